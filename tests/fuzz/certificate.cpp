#include <sstream>

#include "harness.hpp"
#include "strategy/validation.hpp"
#include "upgrade/open.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return synth::test::survive(data, size, [](const std::string& text) {
    std::istringstream in(text);
    synth::check_certificate(synth::read_certificate(in), {.playouts = 2});
  });
}
