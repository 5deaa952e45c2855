// `.game` files in the table of front ends.
#include "kernel/games/front_end.hpp"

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

std::shared_ptr<const Script> read_program(const std::vector<SourceFile>& files, const Field& question) {
  return std::make_shared<ProgramScript>(language::parse_program(files[0], settings_of(question)));
}

}  // namespace

FrontEnd language_front_end() { return {"game", {".game"}, 1, "players", {"set"}, read_program}; }

}  // namespace synth
