# Installation and the CPack archive. Shared libraries from outside the system's folders, such as
# those of the pinned environment, are bundled in lib/synth.

include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_RPATH_USE_LINK_PATH OFF)
set_target_properties(synth_program synth_check_program synth_library PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/synth")
# An old-style run path also serves the bundled libraries' own dependencies.
target_link_options(synth_program PRIVATE LINKER:--disable-new-dtags)
target_link_options(synth_check_program PRIVATE LINKER:--disable-new-dtags)
target_link_options(synth_library PRIVATE LINKER:--disable-new-dtags)
target_compile_features(synth_library INTERFACE cxx_std_17)

if(SKBUILD)
  # A wheel has only the programs. pip puts these two folders at bin and at the top of its environment.
  set(programs_folder ${SKBUILD_SCRIPTS_DIR})
  set(bundle_folder ${SKBUILD_DATA_DIR}/lib/synth)
else()
  set(programs_folder bin)
  set(bundle_folder lib/synth)
  # scripts/synth builds only the programs, so installing builds what is missing or out of date.
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${CMAKE_COMMAND}]] --build [[${PROJECT_BINARY_DIR}]]
    --config [[$<CONFIG>]] --target synth_program synth_check_program synth_library)")
endif()
install(TARGETS synth_program synth_check_program RUNTIME_DEPENDENCY_SET synth_runtime
  RUNTIME DESTINATION ${programs_folder})
if(SYNTH_BUNDLE)
  install(RUNTIME_DEPENDENCY_SET synth_runtime
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
    POST_EXCLUDE_REGEXES "^/(usr/)?lib"
    LIBRARY DESTINATION ${bundle_folder})
endif()
if(SKBUILD)
  return()
endif()

install(TARGETS synth_library EXPORT synth LIBRARY DESTINATION lib INCLUDES DESTINATION include)
install(FILES api/synth.hpp DESTINATION include/synth)
install(FILES LICENSE README.md DESTINATION share/doc/synth)
install(DIRECTORY docs examples DESTINATION share/doc/synth)

install(EXPORT synth FILE synthConfig.cmake NAMESPACE synth:: DESTINATION lib/cmake/synth)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/synthConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/synthConfigVersion.cmake DESTINATION lib/cmake/synth)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VENDOR "The synth project")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
include(CPack)
