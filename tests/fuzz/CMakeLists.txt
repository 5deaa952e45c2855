# Configure with Clang, -DSYNTH_FUZZ=ON and -DSYNTH_SANITIZE=fuzzer-no-link,address.
add_custom_target(fuzzers)
foreach(reader certificate game graph languages)
  add_executable(fuzz_${reader} ${reader}.cpp)
  target_link_libraries(fuzz_${reader} PRIVATE synth_strategy synth_upgrade)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${reader})
endforeach()
