#include "synth/boards/reopening.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "kernel/boards/verify.hpp"

namespace synth::boards {
namespace {

bool is_set_whole(const language::Name& name) {
  return name.role == language::Name::Role::kParam && name.constant && name.constant->is_whole() && !name.is_derived;
}

/// Whether the source can be read with those parameters open, and the last then gives a side.
bool adds_a_side(const CompiledGame& game, const std::vector<std::string>& names) {
  try {
    const Rules rules = OpenRules(game, names).rules;
    return std::ranges::any_of(rules.arrays, [&](const auto& array) {
      return std::ranges::any_of(rules.exprs.variables_in(joined(array.second.lows, array.second.highs)),
                                 [&](int variable) { return rules.exprs.variable(variable).name == names.back(); });
    });
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::vector<std::string> worth_reopening(const language::Program& program) {
  constexpr int kSmallBoard = 30;
  constexpr int kSmallValue = 6;
  int cells = 0;
  for (const language::Name& name : program.names) {
    if (name.role == language::Name::Role::kVar && name.assigned && !name.axes.empty())
      cells = std::max(cells, name.size);
  }
  std::vector<std::string> names;
  for (const language::Name& name : program.names) {
    if (cells <= kSmallBoard || !is_set_whole(name)) continue;
    if (name.constant > Rational(kSmallValue) || language::reopened(program, {name.text}).has_open_arrays)
      names.push_back(name.text);
  }
  return names;
}

std::vector<std::string> long_sides(const CompiledGame& game) {
  constexpr int kShortSide = 3;
  const auto program = std::get<std::shared_ptr<const language::Program>>(game.source());
  std::vector<std::string> names;
  for (const language::Name& name : program->names) {
    if (is_set_whole(name) && name.constant > Rational(kShortSide) && adds_a_side(game, joined(names, {name.text})))
      names.push_back(name.text);
  }
  return names;
}

}  // namespace synth::boards
