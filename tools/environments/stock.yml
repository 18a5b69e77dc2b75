# QGIS with only the libraries that its installers for Windows and macOS bring.
name: popdecomp-stock
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - qgis=3.44
  - numpy
  - scipy
  - pandas
  - shapely>=2
  - pip
  - pytest
  - hypothesis
