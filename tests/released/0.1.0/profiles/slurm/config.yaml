# SLURM, with downloads and small jobs on the submit host. See docs/cluster.md.
executor: slurm
jobs: 50
cores: 16 # the most that one submission asks for
retries: 2
latency-wait: 60
scheduler: greedy
slurm-init-seconds-before-status-checks: 10
resources:
  network_jobs: 4 # at a time on the submit host
groups:
  simulate_navigation: walks
group-components:
  walks: 8
