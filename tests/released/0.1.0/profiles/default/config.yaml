# Loads by itself, also beside --profile, and wins over it. So it sets nothing that a site would.
__use_yte__: true
__definitions__:
  - import os, sys
force-use-threads: true # a job is milliseconds of work; a process for each would cost seconds
rerun-incomplete: true
?if not (os.getenv("SNAKEMAKE_PROFILE") or any(word.startswith("--profile") for word in sys.argv)):
  scheduler: greedy
  scheduler-subsample: 16 # or each finished job has the inputs of hundreds of others looked at
  max-jobs-per-timespan: 100000/1s
