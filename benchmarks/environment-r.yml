name: popdecomp-r
channels:
  - conda-forge
  - nodefaults
dependencies:
  - r-forecast
