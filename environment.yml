# From this folder: conda env create -f environment.yml
name: roc-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipywidgets
  - jupyterlab
  - matplotlib-base
  - numpy
  - pandas
  - scikit-learn
  - scipy
  - pip
  # The course itself. pip adds the rest of pyproject.toml's list, and holds to its versions.
  - pip:
      - --editable .
