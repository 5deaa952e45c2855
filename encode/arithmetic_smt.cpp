#include "encode/arithmetic_smt.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/budget.hpp"

namespace synth {
namespace {

using Texts = std::vector<std::string>;

std::string smt_number(const Rational& value) {
  if (value < 0) return "(- " + smt_number(-value) + ")";
  const Rational bottom = value.denominator();
  return bottom == 1 ? value.text() + ".0" : fmt::format("(/ {}.0 {}.0)", (value * bottom).text(), bottom.text());
}

std::string smt_apply(std::string_view function, const Texts& arguments, const std::string& unit) {
  if (arguments.size() <= 1) return arguments.empty() ? unit : arguments[0];
  return fmt::format("({} {})", function, fmt::join(arguments, " "));
}

std::string smt_term(const Term& term, const Texts& names) {
  Texts parts;
  for (int i = 0; i < term.width(); ++i) {
    if (term.factor(i) != 0) parts.push_back(term.factor(i) == 1 ? names[i] : fmt::format("(* {} {})", smt_number(term.factor(i)), names[i]));
  }
  if (term.constant() != 0) parts.push_back(smt_number(term.constant()));
  return smt_apply("+", parts, "0.0");
}

std::string smt_polyhedron(const Polyhedron& polyhedron, const Texts& names) {
  constexpr std::array kSigns = {"=", "<", "<="};
  Texts parts;
  for (const auto& [term, relation] : polyhedron) parts.push_back(fmt::format("({} {} 0.0)", kSigns[static_cast<int>(relation)], smt_term(term, names)));
  return smt_apply("and", parts, "true");
}

std::string smt_binder(std::span<const std::string> names, std::string_view sort) {
  Texts parts;
  for (const std::string& name : names) parts.push_back(fmt::format("({} {})", name, sort));
  return fmt::format("({})", fmt::join(parts, " "));
}

Texts numbered(const Texts& names, Count round) {
  Texts result;
  for (const std::string& name : names) result.push_back(fmt::format("{}{}", name, round));
  return result;
}

/// Chooses among `options` with one Boolean for each but the last.
std::string smt_choice(const Texts& options, const Texts& switches) {
  std::string choice = options.back();
  for (std::size_t i = options.size() - 1; i-- > 0;) choice = fmt::format("(ite {} {} {})", switches[i], options[i], choice);
  return choice;
}

Texts switch_names(std::string_view stem, Count round, std::size_t options) {
  Texts names;
  for (std::size_t i = 1; i < options; ++i) names.push_back(fmt::format("{}{}_{}", stem, round, i));
  return names;
}

/// Opens five brackets: the goal, or a legal move after which, for each outcome, what follows holds.
void write_round(std::ostream& out, const ArithmeticGame& game, const Texts& names, Count round) {
  const Texts now = numbered(names, round);
  const Texts next = numbered(names, round + 1);
  const Texts pick = switch_names("move", round, game.moves.size());
  const Texts keep = switch_names("keep", round, std::max<std::size_t>(2, game.moves[0].outcomes.size()));
  Texts legal;
  for (const ArithmeticMove& move : game.moves) legal.push_back(smt_polyhedron(move.legal, now));
  std::string chosen = smt_binder(std::span(now).subspan(game.variables), "Real");
  if (!pick.empty()) chosen = chosen.substr(0, chosen.size() - 1) + " " + smt_binder(pick, "Bool").substr(1);
  out << fmt::format("(exists {}\n (and {}\n (forall {}\n (let (", chosen, smt_choice(legal, pick), smt_binder(keep, "Bool"));
  for (int variable = 0; variable < game.variables; ++variable) {
    Texts by_move;
    for (const ArithmeticMove& move : game.moves) {
      Texts by_outcome;
      for (const LinearMap& outcome : move.outcomes) by_outcome.push_back(smt_term(outcome[variable], now));
      by_move.push_back(smt_choice(by_outcome, keep));
    }
    out << fmt::format("\n  ({} {})", next[variable], smt_choice(by_move, pick));
  }
  out << ")\n";
}

}  // namespace

Sizes write_arithmetic(std::ostream& out, const ArithmeticGame& game, const Polyhedron& starts, Count moves,
                       const std::vector<std::string>& names, const Heading& heading) {
  write_smt_heading(out, "LRA", heading);
  out << fmt::format("; In round r, the state is {}r and the first player chooses {}r.\n", fmt::join(std::span(names).first(game.variables), "r, "),
                     fmt::join(std::span(names).subspan(game.variables), "r, "));
  out << "; She makes the i-th kind of move for the first mover_i that holds, or else the last kind.\n"
         "; Her opponent picks an outcome in the same way, with keepr_i.\n";
  const Texts first = numbered(names, 0);
  out << fmt::format("(assert (forall {} (=> {}\n", smt_binder(std::span(first).first(game.variables), "Real"), smt_polyhedron(starts, first));
  for (Count round = 0; round <= moves; ++round) {
    poll();
    Texts goal;
    for (const Polyhedron& piece : game.goal) goal.push_back(smt_polyhedron(piece, numbered(names, round)));
    out << (round < moves ? "(or " : "") << smt_apply("or", goal, "false") << '\n';
    if (round < moves) write_round(out, game, names, round);
  }
  for (Count round = 0; round < moves; ++round) out << ")))))";
  out << ")))\n(check-sat)\n(exit)\n";
  return {{"variables", game.variables + (moves * (game.parameters + std::ssize(game.moves) + std::ssize(game.moves[0].outcomes) - 2))}, {"blocks", 1 + (2 * moves)}};
}

}  // namespace synth
