# The oldest QGIS that we support, with the older generation of numpy and pandas.
name: popdecomp-qgis-3.40
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - qgis=3.40
  - numpy=1.26
  - scipy
  - pandas=2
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
  - pip
  - pytest
  - pytest-xdist
  - hypothesis
  - openpyxl
  - geopandas
  - setuptools
  # conda-forge's releases of these are older.
  - pip:
      - chardet>=7.8
      - python-calamine>=0.12
