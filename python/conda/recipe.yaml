# For rattler-build. The package has the programs, the C++ library and the Python package.
package:
  name: synth
  version: 0.1.0

source:
  path: ../..

build:
  script:
    - >-
      cmake -S . -B build-conda -G Ninja $CMAKE_ARGS -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_PREFIX_PATH="$PREFIX"
      -DSYNTH_TESTS=OFF -DSYNTH_BUNDLE=OFF -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=96
    - cmake --build build-conda --parallel "$CPU_COUNT"
    - cmake --install build-conda
    - $PYTHON -m pip install . --no-deps --no-build-isolation --config-settings wheel.cmake=false

requirements:
  build:
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake >=3.25
    - ninja
  host:
    - cadical 3.0.*
    - libz3 5.1.*
    - cli11
    - cpp-httplib
    - nlohmann_json
    - fmt
    - gmp
    - nauty
    - openssl
    - zstd
    - python
    - pip
    - scikit-build-core >=0.11
  run:
    - python
    - ${{ pin_compatible('nauty', upper_bound='x.x') }}

tests:
  - script:
      - synth imo2018 --board 4 --k 4
      - python -c "import synth; assert synth.solve('imo2018', board=4, k=5).answer is False"

about:
  summary: Certified strategies for two-player games
  license: MIT
  license_file: LICENSE
