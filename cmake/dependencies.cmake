# The libraries, from the pinned environment or from the system.

find_package(Threads REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

# For libraries that do not ship a CMake package everywhere.
function(synth_find target header library)
  find_path(SYNTH_${library}_INCLUDE ${header} REQUIRED)
  find_library(SYNTH_${library}_LIBRARY ${library} REQUIRED)
  add_library(${target} UNKNOWN IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION ${SYNTH_${library}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${SYNTH_${library}_INCLUDE}
    INTERFACE_LINK_LIBRARIES "${ARGN}")
endfunction()

synth_find(gmp::gmp gmp.h gmp)
synth_find(gmp::gmpxx gmpxx.h gmpxx gmp::gmp)
synth_find(cadical::cadical cadical.hpp cadical)
synth_find(z3::z3 z3++.h z3)
synth_find(zstd::zstd zstd.h zstd)
synth_find(nauty::nauty nauty/nauty.h nauty)

# cpp-httplib comes with a CMake package, but Debian's only with flags for pkg-config. Where it is just a header, its
# package would turn on TLS and compression, which the server has no use for.
find_package(httplib CONFIG QUIET)
add_library(synth_httplib INTERFACE IMPORTED)
if(NOT httplib_FOUND)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  target_link_libraries(synth_httplib INTERFACE PkgConfig::httplib)
elseif(HTTPLIB_IS_COMPILED)
  target_link_libraries(synth_httplib INTERFACE httplib::httplib)
else()
  target_include_directories(synth_httplib INTERFACE ${HTTPLIB_INCLUDE_DIR})
endif()
