if(SYNTH_FUZZ)
  add_subdirectory(fuzz)
endif()
if(NOT SYNTH_TESTS)
  return()
endif()

# The pinned environment has Catch2 3, and Debian 12 has Catch2 2.
find_package(Catch2 REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(synth_tests ${sources} ${PROJECT_SOURCE_DIR}/api/synth.cpp)
target_include_directories(synth_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/support)
target_link_libraries(synth_tests PRIVATE synth_cli Catch2::Catch2)
if(Catch2_VERSION VERSION_LESS 3)
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(catch_main OBJECT ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
  target_compile_options(catch_main PRIVATE -O0 -g0 -fno-sanitize=all)
  target_link_libraries(synth_tests PRIVATE catch_main)
else()
  target_link_libraries(synth_tests PRIVATE Catch2::Catch2WithMain)
endif()
target_compile_options(synth_tests PRIVATE -O0)
target_compile_definitions(synth_tests PRIVATE
  SYNTH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SYNTH_PROGRAM="$<TARGET_FILE:synth_program>"
  SYNTH_CHECK_PROGRAM="$<TARGET_FILE:synth_check_program>")
add_dependencies(synth_tests synth_program synth_check_program)

# One ctest entry for each tag. `large` is too slow for a sanitizer, and `all` needs outside programs.
function(synth_tags label)
  foreach(tag IN LISTS ARGN)
    add_test(NAME ${tag} COMMAND synth_tests "[${tag}]")
    set_tests_properties(${tag} PROPERTIES LABELS ${label} TIMEOUT 600)
  endforeach()
endfunction()
synth_tags(unit scores form base readers rules agreement threads mutation formats triangle play cli bench language programs conformance
  arithmetic bddl gdl around best-first endless automata boards sums threats page)
synth_tags(large examples values limits bad-solvers long-runs tables)
synth_tags(all peers backends splitting lean lean-arithmetic lean-automata lean-boards lean-finite lean-random
  lean-sums tables-parallel tables-slurm)

function(synth_script name label)
  add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/scripts/${name}.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 600 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()
synth_script(readme large)
synth_script(package all)

# Debian's own Python is the one that sees its Selenium.
foreach(name package server browser)
  add_test(NAME python-${name} COMMAND /usr/bin/python3 -B -m unittest test_${name})
  set_tests_properties(python-${name} PROPERTIES LABELS all TIMEOUT 600 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/python
    ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/python ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin)
endforeach()
