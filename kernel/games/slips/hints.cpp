#include "kernel/games/slips/hints.hpp"

#include <fmt/format.h>

#include <set>

#include "kernel/games/language/program.hpp"

namespace synth {
namespace {

void add_hint_lines(const language::Block& block, std::set<int>& lines) {
  for (const language::Statement& statement : block) {
    if (statement.form == language::Statement::Form::kHint) lines.insert(statement.at.line);
    add_hint_lines(statement.body, lines);
    add_hint_lines(statement.otherwise, lines);
  }
}

}  // namespace

std::vector<std::string> unread_hints(const CompiledGame& game) {
  const Source source = game.source();
  const auto* program = std::get_if<std::shared_ptr<const language::Program>>(&source);
  if (program == nullptr || game.rules().parameters.empty()) return {};
  std::set<int> lines;
  add_hint_lines((*program)->body, lines);
  for (const Place& place : game.rules().places) {
    for (const Hint& hint : place.hints) lines.erase(hint.line);
  }
  std::vector<std::string> warnings;
  for (const int line : lines) {
    warnings.push_back(
        fmt::format("line {}: this hint is not used: it may name only what is in scope where play next stops, and "
                    "still matters there",
                    line));
  }
  return warnings;
}

}  // namespace synth
