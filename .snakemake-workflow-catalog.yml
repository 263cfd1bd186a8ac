usage:
  mandatory-flags:
    desc: >-
      The rules call the recnav package, so it must be installed beside Snakemake.
      `pip install .` in a clone installs both.
    flags: --force-use-threads
  software-stack-deployment: # the rules share one environment, which scripts/run builds
    conda: false
    apptainer: false
    apptainer+conda: false
  report: true
