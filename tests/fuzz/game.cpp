#include "harness.hpp"
#include "kernel/games/positional/reader.hpp"
#include "kernel/games/positional/reduced.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return synth::test::survive(data, size, [](const std::string& text) {
    const synth::Positional game(synth::parse_positional(text, "input"));
    const synth::ReducedGame reduced(with_bound(game, game.last_bound()));
  });
}
