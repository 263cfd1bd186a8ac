# SLURM, with nothing but downloads on the submit host. See docs/cluster.md.
executor: slurm
jobs: 50
cores: 16 # the most that one submission asks for
retries: 2
latency-wait: 60
scheduler: greedy
slurm-init-seconds-before-status-checks: 10
groups:
  build_network: networks
  measure_reachability: networks
  simulate_navigation: networks
group-components:
  networks: 16
