# Loads by itself, also beside --profile, and wins over it. So it sets nothing that a site would.
force-use-threads: true # a thread hands its job to a warm worker; a new process would cost seconds
rerun-incomplete: true
nolock: true # each study has a lock of its own, which ends with its process
logger: recnav
