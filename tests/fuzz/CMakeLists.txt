# Configure with Clang, -DSYNTH_FUZZ=ON and -DSYNTH_SANITIZE=fuzzer-no-link,address.
foreach(reader certificate game graph)
  add_executable(fuzz_${reader} ${reader}.cpp)
  target_link_libraries(fuzz_${reader} PRIVATE synth_check)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
endforeach()
add_custom_target(fuzzers DEPENDS fuzz_certificate fuzz_game fuzz_graph)
