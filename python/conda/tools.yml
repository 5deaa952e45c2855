name: synth-packaging
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rattler-build
