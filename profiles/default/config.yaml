# Loads by itself, also beside --profile, and wins over it: cores and resources stay out.
force-use-threads: true # a job is milliseconds of work; a process for each would cost seconds
scheduler: greedy
rerun-incomplete: true
