// `.game` files in the table of front ends.
#include "kernel/games/front_end.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "kernel/games/language/compiler.hpp"

namespace synth {
namespace {

class ProgramScript final : public Script {
 public:
  explicit ProgramScript(language::Program program)
      : program_(std::make_shared<const language::Program>(std::move(program))) {}

  [[nodiscard]] std::string player(int number) const override { return program_->symbols[number]; }
  [[nodiscard]] Rules compile(int hero) const override { return language::compile(*program_, hero); }
  [[nodiscard]] Source source() const override { return program_; }
  [[nodiscard]] std::string key() const override {
    return "A move is its picked values, joined by commas. On a board, the first index is the column.";
  }

 private:
  std::shared_ptr<const language::Program> program_;
};

/// The values under "set".
std::map<std::string, Rational> settings_of(const Field& question) {
  std::map<std::string, Rational> settings;
  const auto set = question.find("set");
  if (!set) return settings;
  if (!set->json().is_object()) set->fail("must be an object");
  for (const auto& [name, value] : set->json().items()) {
    const std::string text = value.is_string() ? value.get<std::string>() : dump(value);
    const auto number = Rational::parse(text);
    if (!number)
      throw InputError(fmt::format("{} cannot be set to {}: write 7, 0.5 or 180/7", quote(name), quote(text)));
    settings[name] = *number;
  }
  return settings;
}

std::shared_ptr<const Script> read_program(const std::vector<SourceFile>& files, const Field& question) {
  return std::make_shared<ProgramScript>(language::parse_program(files[0], settings_of(question)));
}

}  // namespace

FrontEnd language_front_end() { return {"game", {".game"}, 1, "players", {"set"}, read_program}; }

}  // namespace synth
