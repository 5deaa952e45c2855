// Every front end gets the input. A form feed parts the two files of BDDL.
#include <nlohmann/json.hpp>

#include "harness.hpp"
#include "kernel/games/file_game.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return synth::test::survive(data, size, [](const std::string& text) {
    const std::size_t split = text.find('\f');
    std::vector<synth::SourceFile> files = {{"input", text.substr(0, split)}};
    if (split != std::string::npos) files.push_back({"problem", text.substr(split + 1)});
    const synth::Json question = synth::Json::object();
    for (const synth::FrontEnd& row : synth::front_ends()) {
      try {
        if (row.files == files.size())
          static_cast<void>(row.read(files, synth::Field(question, "the question"))->compile(0));
      } catch (const synth::InputError&) {
        continue;
      }
    }
  });
}
