// Seeded programs that use every statement and operator, and their answers by brute force on the interpreter.
#pragma once

#include "base/json.hpp"
#include "kernel/games/compiled.hpp"
#include "referees/language/interpreter.hpp"
#include "testing.hpp"

namespace synth::test {

std::string random_program(Random& random);
/// Such a program can only be run with exact values.
inline bool changes_multiset(const std::string& source) { return has(source, "bag = ") || has(source, "bag -="); }
/// With open parameters, whole or real, and rules that are linear in them.
std::string random_open_program(Random& random);

/// The first player is the hero unless `more` says otherwise.
CompiledGame program_game(const std::string& source, const Json& more = Json::object());

/// All the positions of a program.
class Positions {
 public:
  explicit Positions(const std::string& source, const language::Settings& settings = {});

  /// False where there are too many.
  [[nodiscard]] bool listed() const { return moves_.size() == positions_.size(); }
  /// Whether `side` has a strategy that allows no fault, where `hero` is a player's number.
  [[nodiscard]] bool wins(int hero, Side side, Count bound) const;
  /// Nothing where neither has.
  [[nodiscard]] std::optional<bool> answer(int hero, Count bound) const;

 private:
  std::shared_ptr<const language::Program> program_;
  std::vector<language::Interpreter> positions_;
  /// Where each choice leads, and whether it is legal and not just faulty.
  std::vector<std::vector<std::pair<std::size_t, bool>>> moves_;
};

/// Calls `use` on a share of so many programs that have few enough positions.
void for_random_programs(int count, std::uint64_t seed,
                         const std::function<void(const std::string&, const Positions&, Random&)>& use);

}  // namespace synth::test
