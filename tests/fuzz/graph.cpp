#include "harness.hpp"
#include "kernel/games/graphs/reader.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return synth::test::survive(data, size, [](const std::string& text) { synth::parse_graph(text, "input"); });
}
