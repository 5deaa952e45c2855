// `.game` files in the table of front ends.
#include "kernel/games/front_end.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "kernel/games/language/compiler.hpp"

namespace synth {
namespace {

class ProgramScript final : public Script {
 public:
  ProgramScript(language::Program program, bool asks_value)
      : program_(std::make_shared<const language::Program>(std::move(program))), asks_value_(asks_value) {}

  [[nodiscard]] std::string player(int number) const override { return program_->symbols[number]; }
  [[nodiscard]] Rules compile(int hero) const override { return language::compile(*program_, hero); }
  [[nodiscard]] Source source() const override { return program_; }
  [[nodiscard]] bool asks_value() const override { return asks_value_; }
  [[nodiscard]] std::string aim(int hero) const override {
    if (!program_->threshold) return Script::aim(hero);
    return fmt::format("force a score of at {} {}", hero == 0 ? "least" : "most", program_->threshold->text());
  }
  [[nodiscard]] std::string key() const override {
    return "A move is its picked values, joined by commas, with or without their names. On a board, the first index is "
           "the column.";
  }

 private:
  std::shared_ptr<const language::Program> program_;
  bool asks_value_;
};

std::string as_typed(const Json& value) { return value.is_string() ? value.get<std::string>() : dump(value); }

/// The numbers under "set". Its arrays go into `arrays`.
language::Settings settings_of(const Field& question, language::ArraySettings& arrays) {
  language::Settings settings;
  const auto set = question.find("set");
  if (!set) return settings;
  if (!set->json().is_object()) set->fail("must be an object");
  for (const auto& [name, value] : set->json().items()) {
    const std::string text = as_typed(value);
    if (text.starts_with('[')) {
      arrays[name] = text;
      continue;
    }
    const auto number = Rational::parse(text);
    if (!number)
      throw InputError(fmt::format("{} cannot be set to {}: write 7, 0.5 or 180/7", quote(name), quote(text)));
    settings[name] = *number;
  }
  return settings;
}

std::shared_ptr<const Script> read_program(const std::vector<SourceFile>& files, const Field& question) {
  language::ArraySettings arrays;
  const language::Settings settings = settings_of(question, arrays);
  language::Program program = language::parse_program(files[0], settings, arrays);
  const auto score = question.find("score");
  if (score && !program.has_scores) throw InputError("this game has no scores, as it has no 'end with score'");
  const std::string text = score ? as_typed(score->json()) : "0";
  if (program.has_scores && text != "win") {
    program.threshold = Rational::parse(text);
    if (!program.threshold)
      throw InputError(fmt::format("a score is a number such as -3 or 7/2, or win, and not {}", quote(text)));
  }
  const bool asks_value = program.has_scores && !score;
  return std::make_shared<ProgramScript>(std::move(program), asks_value);
}

}  // namespace

FrontEnd language_front_end() { return {"game", {".game"}, 1, "players", {"set", "score", "nimber"}, read_program}; }

}  // namespace synth
