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
  # Development
  - pip
  - pytest
  - pytest-xdist
  - hypothesis
  - ruff
  - mypy
  - openpyxl
  - geopandas
  - setuptools
  # Peers, for benchmarks
  - statsforecast>=2
  # conda-forge's releases of these are older.
  - pip:
      - chardet>=7.8
      - python-calamine>=0.12
