"""What Snakemake runs: the config, the stages, their runner and the paper's claims."""
