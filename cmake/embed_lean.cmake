# Compiles export/lean/*.lean into the program, so that it needs no data files.

file(GLOB lean_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/export/lean/*.lean)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lean_files})
set(lean_entries "")
foreach(path IN LISTS lean_files)
  get_filename_component(name ${path} NAME_WE)
  file(READ ${path} text)
  string(APPEND lean_entries "{\"${name}\", R\"lean(${text})lean\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/lean_sources.inc CONTENT "@lean_entries@" @ONLY)
target_include_directories(synth_export PRIVATE ${PROJECT_BINARY_DIR}/generated)
