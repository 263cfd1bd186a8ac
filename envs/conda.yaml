# What PyPI lacks, and the libraries that graph-tool is built against. The rest is requirements.txt.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - graph-tool-base=2.98
  - graphviz=14.1.2
  - numpy=2.5.4
  - scipy=1.18.1
  - pip
