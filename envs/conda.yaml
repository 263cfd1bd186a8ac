# What PyPI lacks, and what must share its C++ runtime: the libraries that graph-tool is built
# against, and PyArrow. The rest is requirements.txt.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - graph-tool-base=2.98
  - graphviz=14.1.2
  - numpy=2.5.4
  - scipy=1.18.1
  - pyarrow=25.0.0
  - pip
