# Loads by itself, also beside --profile, and wins over it. So it sets none of a site's limits.
force-use-threads: true # a thread hands its job to a warm worker; a new process would cost seconds
scheduler: greedy # the default one takes longer to choose a job than most jobs take
rerun-incomplete: true
nolock: true # each study has a lock of its own, which ends with its process
logger: recnav
