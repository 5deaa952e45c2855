# One target for each folder. A layer's include path holds a link to its own folder and no other, so
# including a header of a layer that it does not use fails to build.

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # These two misfire inside std::optional, std::variant and std::string.
  add_compile_options(-Wno-maybe-uninitialized -Wno-restrict)
endif()
if(SYNTH_WERROR)
  add_compile_options(-Werror)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # The search lives on counting bits.
  add_compile_options(-mpopcnt)
endif()
if(SYNTH_SANITIZE)
  add_compile_options(-fsanitize=${SYNTH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SYNTH_SANITIZE})
endif()

# synth_layer(NAME USES targets... [HIDES targets...]): HIDES are not passed on to the layers above.
function(synth_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;HIDES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.cpp)
  # The two entry points have targets of their own.
  list(FILTER sources EXCLUDE REGEX "/(main|synth)\\.cpp$")
  add_library(synth_${name} STATIC ${sources})
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${view}/${name} SYMBOLIC)
  target_include_directories(synth_${name} PUBLIC ${view})
  target_link_libraries(synth_${name} PUBLIC ${arg_USES} PRIVATE ${arg_HIDES})
  set_target_properties(synth_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
