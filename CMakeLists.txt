cmake_minimum_required(VERSION 3.25)
project(synth VERSION 0.1.0 DESCRIPTION "Certified strategies for two-player games" LANGUAGES CXX)

option(SYNTH_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SYNTH_WERROR "Treat warnings as errors" OFF)
option(SYNTH_FUZZ "Build the libFuzzer harnesses (needs Clang)" OFF)
set(SYNTH_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/dependencies.cmake)
include(cmake/layer.cmake)

synth_layer(base USES fmt::fmt-header-only Threads::Threads gmp::gmpxx)
synth_layer(games USES synth_base)
synth_layer(check USES synth_games nlohmann_json::nlohmann_json)
synth_layer(encode USES synth_games)
synth_layer(solvers USES synth_encode HIDES cadical::cadical z3::z3 nauty::nauty)
synth_layer(synth USES synth_check synth_solvers)
synth_layer(benchmarks USES synth_synth)
synth_layer(cli USES synth_benchmarks CLI11::CLI11)
# Only the rules and the engines repay a slow compile.
foreach(layer check encode solvers)
  target_compile_options(synth_${layer} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()
foreach(layer benchmarks cli)
  target_compile_options(synth_${layer} PRIVATE $<$<CONFIG:Release>:-O0>)
endforeach()
target_compile_definitions(synth_cli PRIVATE SYNTH_VERSION="${PROJECT_VERSION}")
include(cmake/embed_lean.cmake)

add_executable(synth_program cli/main.cpp)
set_target_properties(synth_program PROPERTIES OUTPUT_NAME synth)
target_link_libraries(synth_program PRIVATE synth_cli)

# The public library shows the one public header, and nothing else.
add_library(synth_library SHARED synth/synth.cpp)
target_link_libraries(synth_library PRIVATE synth_synth)
target_compile_options(synth_library PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_options(synth_library PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(synth_library PROPERTIES
  OUTPUT_NAME synth EXPORT_NAME synth VERSION ${PROJECT_VERSION} SOVERSION 0
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

include(cmake/install.cmake)
if(SYNTH_TESTS OR SYNTH_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
