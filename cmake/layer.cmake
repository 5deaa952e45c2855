# One target for each folder. A layer's include path holds a link to its own folder and no other, so
# including a header of a layer that it does not use fails to build.

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # These misfire inside std::optional, std::variant, std::string and std::vector.
  add_compile_options(-Wno-maybe-uninitialized -Wno-restrict -Wno-free-nonheap-object)
  # These two only shorten the build.
  add_compile_options(-pipe $<$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,13>:-ffold-simple-inlines>)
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
  # These test each use of a pointer, and nearly double the time to compile. ASan catches only some of what they would.
  add_compile_options(-fno-sanitize=alignment,null,object-size,pointer-overflow,vptr)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SYNTH_SANITIZE})
endif()

# synth_layer(FOLDER USES targets... [HIDES targets...] [EXCEPT folder] [OPTIMISE option [BUT patterns...]]): HIDES are not
# passed on to the layers above, and EXCEPT is a layer of its own inside this one. Only the inner loops of a search or a
# check repay a full optimiser. Other layers, and the folders and files after BUT, get -Og, which compiles soonest.
function(synth_layer folder)
  string(REPLACE "/" "_" name ${folder})
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT;OPTIMISE" "USES;HIDES;BUT")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  # The entry points have targets of their own.
  list(FILTER sources EXCLUDE REGEX "/(main|synth)\\.cpp$")
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "/${arg_EXCEPT}/[^/]*$")
  endif()
  set(targets synth_${name})
  if(arg_BUT)
    list(JOIN arg_BUT "|" patterns)
    set(cold ${sources})
    list(FILTER cold INCLUDE REGEX "/${folder}/(${patterns})(/[^/]*|\\.cpp)$")
    list(REMOVE_ITEM sources ${cold})
    add_library(synth_${name}_cold OBJECT ${cold})
    target_compile_options(synth_${name}_cold PRIVATE $<$<CONFIG:Release>:-Og>)
    list(APPEND sources $<TARGET_OBJECTS:synth_${name}_cold>)
    list(APPEND targets synth_${name}_cold)
  endif()
  add_library(synth_${name} STATIC ${sources})
  if(NOT arg_OPTIMISE)
    set(arg_OPTIMISE -Og)
  endif()
  target_compile_options(synth_${name} PRIVATE $<$<CONFIG:Release>:${arg_OPTIMISE}>)
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  get_filename_component(parent ${view}/${folder} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)
  foreach(target IN LISTS targets)
    target_include_directories(${target} PUBLIC ${view})
    target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_HIDES})
  endforeach()
  set_target_properties(${targets} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
