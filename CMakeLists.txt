cmake_minimum_required(VERSION 3.25)
project(synth VERSION 0.1.0 DESCRIPTION "Certified strategies for two-player games" LANGUAGES CXX)

option(SYNTH_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SYNTH_WERROR "Treat warnings as errors" OFF)
option(SYNTH_FUZZ "Build the libFuzzer harnesses (needs Clang)" OFF)
option(SYNTH_BUNDLE "Install the shared libraries that are not the system's beside the programs" ON)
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

synth_layer(base USES fmt::fmt Threads::Threads gmp::gmpxx nlohmann_json::nlohmann_json HIDES zstd::zstd OpenSSL::Crypto
  OPTIMISE -O2)
synth_layer(kernel USES synth_base OPTIMISE -O2 BUT automata boards positional_form regions
  "games/(bddl|gdl|graphs|open_arrays|rpg|slips|triangle|file_game|table)" .*/question
  "games/language/(code|front_end|kinds|parse_.*|program|tokens)"
  "arithmetic/(smt_terms|words)" "certificate/(certificate|document|legend_.*|subject|value)")
synth_layer(referees USES synth_kernel OPTIMISE -O1)
synth_layer(strategy USES synth_referees)
synth_layer(upgrade USES synth_kernel)
synth_layer(encode USES synth_referees OPTIMISE -O2)
synth_layer(solvers USES synth_encode HIDES cadical::cadical z3::z3 nauty::nauty)
synth_layer(synth USES synth_strategy synth_upgrade synth_solvers OPTIMISE -O3 BUT boards endless numbers regions
  .*schedule ask bounds checked checkpoint_folder emit scores/scores specialist)
synth_layer(present USES synth_strategy)
synth_layer(export USES synth_present)
synth_layer(jobs USES synth_base)
synth_layer(benchmarks USES synth_synth synth_jobs)
# A baseline is fair only if it is optimised as the engines are.
set_source_files_properties(benchmarks/plain.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
synth_layer(api/common USES synth_present synth_upgrade)
synth_layer(api USES synth_api_common synth_synth synth_export synth_jobs EXCEPT api/common)
synth_layer(cli/common USES synth_api_common CLI11::CLI11)
synth_layer(cli USES synth_cli_common synth_api synth_benchmarks HIDES synth_httplib EXCEPT cli/common)
target_compile_definitions(synth_cli_common PUBLIC SYNTH_VERSION="${PROJECT_VERSION}")
include(cmake/embed.cmake)
target_include_directories(synth_export PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_include_directories(synth_present PRIVATE ${PROJECT_BINARY_DIR}/generated)

add_executable(synth_program cli/main.cpp)
set_target_properties(synth_program PROPERTIES OUTPUT_NAME synth)
target_link_libraries(synth_program PRIVATE synth_cli)
target_compile_options(synth_program PRIVATE $<$<CONFIG:Release>:-O0>)

add_executable(synth_check_program cli/common/main.cpp)
set_target_properties(synth_check_program PROPERTIES OUTPUT_NAME synth-check)
target_link_libraries(synth_check_program PRIVATE synth_cli_common)
target_compile_options(synth_check_program PRIVATE $<$<CONFIG:Release>:-O0>)

# The linker keeps the first copy that it meets of an inline function, so the optimised layers must come first.
foreach(layer synth kernel base encode referees)
  target_sources(synth_program PRIVATE $<TARGET_OBJECTS:synth_${layer}>)
endforeach()
foreach(layer kernel base referees)
  target_sources(synth_check_program PRIVATE $<TARGET_OBJECTS:synth_${layer}>)
endforeach()

# The public library shows the one public header, and nothing else.
add_library(synth_library SHARED api/synth.cpp)
target_link_libraries(synth_library PRIVATE synth_api)
target_compile_options(synth_library PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_options(synth_library PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(synth_library PROPERTIES
  OUTPUT_NAME synth EXPORT_NAME synth VERSION ${PROJECT_VERSION} SOVERSION 1
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

include(cmake/install.cmake)
if(SYNTH_TESTS OR SYNTH_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
