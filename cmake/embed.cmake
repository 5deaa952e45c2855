# Compiles text files into the program, so that it needs no data files. It also runs as a script, with `cmake -P`.

# synth_embed(TABLE PART PATTERN...): generated/TABLE.inc gets a pair {name, text} for each file. PART is the part of
# the file's name to keep, as get_filename_component calls it.
function(synth_embed table part)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE patterns)
  if(CMAKE_SCRIPT_MODE_FILE)
    file(GLOB paths ${patterns})
  else()
    file(GLOB paths CONFIGURE_DEPENDS ${patterns})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  endif()
  set(entries "")
  foreach(path IN LISTS paths)
    get_filename_component(name ${path} ${part})
    get_filename_component(extension ${path} LAST_EXT)
    string(SUBSTRING ${extension} 1 -1 delimiter)
    file(READ ${path} text)
    string(APPEND entries "{\"${name}\", R\"${delimiter}(${text})${delimiter}\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${table}.inc CONTENT "@entries@" @ONLY)
endfunction()

synth_embed(lean_sources NAME_WE export/lean/*.lean)
synth_embed(page_sources NAME present/page/*.html present/page/*.css present/page/*.js)
