name: synth-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22.1.0
  - clang-tools=22.1.0
  - clang-format=22.1.0
  - shellcheck=0.11.0
  - ruff
  - mypy
  - typescript=5.9.3
  - biome=2.4.10
