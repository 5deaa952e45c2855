name: synth
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=14.3
  - gcc=14.3
  - cmake=4.4
  - ninja=1.13
  - cadical=3.0.1
  - libz3=5.1.0
  - cli11=2.7.2
  - cpp-httplib=0.43.2
  - catch2=3.16.0
  - nlohmann_json=3.12.0
  - fmt=12.2.0
  - gmp=6.3.0
  - nauty=2.9.3
  - openssl=3.6
  - zstd=1.5.7
