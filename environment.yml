name: popdecomp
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
  - scikit-learn
  - py-xgboost-cpu
  - pytorch-cpu
  # With pytorch-cpu the solver picks MKL, and qgis_process still links to OpenBLAS.
  - libopenblas
  - statsmodels
  - pyqtgraph
  - matplotlib-base
  - pyarrow
  - distributed
  - charset-normalizer
  # Development
  - pip
  - pytest
  - pytest-xdist
  - hypothesis
  - ruff
  - mypy
  - openpyxl
  - setuptools
  # Peers, for benchmarks
  - statsforecast>=2
