# One target for each folder. A layer's include path holds a link to its own folder and no other, so
# including a header of a layer that it does not use fails to build.

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # These misfire inside std::optional, std::variant, std::string and std::vector.
  add_compile_options(-Wno-maybe-uninitialized -Wno-restrict -Wno-free-nonheap-object)
  # The compiler collects no garbage until it holds 1 GB, which saves an eighth of its time.
  add_compile_options(--param=ggc-min-heapsize=1000000)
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
  # These test each use of a pointer, as ASan does, and nearly double the time to compile.
  add_compile_options(-fno-sanitize=alignment,null,object-size,pointer-overflow,vptr)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SYNTH_SANITIZE})
endif()

# synth_layer(FOLDER USES targets... [HIDES targets...] [EXCEPT folder]): HIDES are not passed on to the layers
# above, and EXCEPT is a layer of its own inside this one.
function(synth_layer folder)
  string(REPLACE "/" "_" name ${folder})
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT" "USES;HIDES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  # The entry points have targets of their own.
  list(FILTER sources EXCLUDE REGEX "/(main|synth)\\.cpp$")
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "/${arg_EXCEPT}/[^/]*$")
  endif()
  add_library(synth_${name} STATIC ${sources})
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  get_filename_component(parent ${view}/${folder} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)
  target_include_directories(synth_${name} PUBLIC ${view})
  target_link_libraries(synth_${name} PUBLIC ${arg_USES} PRIVATE ${arg_HIDES})
  set_target_properties(synth_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
