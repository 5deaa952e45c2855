#include "referees/language/window.hpp"

#include <algorithm>

#include "kernel/games/language/symbolic.hpp"

namespace synth::language {

std::optional<Domain> window_of_pick(const Program& program, const Statement& pick, const Evaluation& memory,
                                     std::size_t picked) {
  // The ends are those that the compiler would find. A margin lets a playout notice where they are too tight.
  constexpr int kMargin = 2;
  const auto is_real = [&](int name) { return program.names[name].type.form == Type::Form::kReal; };
  if (std::ranges::any_of(pick.names, is_real)) return std::nullopt;
  Exprs exprs;
  Symbolic now(program, exprs);
  for (const Rational& value : memory.cells) now.cells.push_back(exprs.constant(value));
  Place place;
  now.add_picks(pick, place);
  if (place.picks[picked].low == kNoExpr) return std::nullopt;
  Substitution known(exprs);
  for (std::size_t done = 0; const int index : pick.names) {
    const Name& name = program.names[index];
    for (int cell = name.cell; cell < name.cell + name.size && done < picked; ++cell) {
      const auto position = std::ranges::find(name.type.values, memory.cells[cell]) - name.type.values.begin();
      known.bind(place.picks[done++].variable,
                 exprs.constant(name.type.values.empty() ? memory.cells[cell] : Rational::of(position)));
    }
  }
  const Rational low = exprs.value(known(place.picks[picked].low)) - kMargin;
  return Domain{nullptr, low, std::max<Rational>(0, exprs.value(known(place.picks[picked].high)) + kMargin - low + 1)};
}

}  // namespace synth::language
