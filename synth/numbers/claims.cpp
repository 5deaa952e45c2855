#include "synth/numbers/claims.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/json.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/smt_terms.hpp"
#include "kernel/arithmetic/words.hpp"
#include "kernel/automata/relations.hpp"
#include "strategy/set_words.hpp"

namespace synth {
namespace {

using StartLabels = std::vector<LabelledPoint>;

/// The points hold the parameters' values.
Sample sample_of_starts(const Rules& rules, const Coordinates& corner, StartLabels points, Count side) {
  std::vector<Scale> scales;
  for (std::size_t i = 0; i < corner.size(); ++i) {
    scales.push_back({rules.parameters[i], origin_below(corner[i], 1)});
    for (LabelledPoint& point : points) point.at[i] -= scales[i].origin;
  }
  return {std::move(scales), std::move(points), side};
}

/// A guess at a formula for a set of starts, from about so many of them.
std::optional<Expr> formula_for_starts(Rules& rules, Stepper& stepper, const Coordinates& corner, Count points,
                                       const std::function<bool(const Coordinates&)>& is_in) {
  const Count side = side_of_cube(points, corner.size());
  StartLabels labels;
  each_start(rules, stepper, corner, side,
             [&](const Coordinates& values) { labels.push_back({values, is_in(values)}); });
  return learn_formula(rules.exprs, sample_of_starts(rules, corner, std::move(labels), side));
}

/// The same set, with a track for each parameter in their order.
Automaton over_all_parameters(const Rules& rules, const Automaton& set) {
  const auto stay = [](Recurrence::State at, int /*letter*/) { return at; };
  const auto accept = [](Recurrence::State /*at*/) { return true; };
  return both(automaton_by(set.digits, rules.parameters, {stay, accept}), set);
}

std::optional<std::string> guessed_words(Rules& rules, const Sample& sample) {
  if (const std::optional<Expr> formula = learn_formula(rules.exprs, sample))
    return condition_words(rules.exprs, *formula);
  for (const Digits digits : {Digits(), kFibonacciDigits, Digits{3}}) {
    const std::optional<Automaton> learnt = learn_automaton(digits, sample);
    if (!learnt) continue;
    Translator translator(rules.exprs, digits);
    std::vector<Expr> coordinates;
    for (const Scale& scale : sample.scales) coordinates.push_back(scale.coordinate(rules.exprs));
    const Automaton care = translator.truth(rules.assumption);
    const auto words = set_words(translator, rules.parameters, translator.applied(*learnt, coordinates, care), care);
    return words ? in_prose(words->holds) : automaton_phrase(*learnt) + " accepts";
  }
  return std::nullopt;
}

}  // namespace

Verdict claim_where(Exprs& exprs, Expr condition) {
  const auto name = [&](Expr expr) {
    return exprs.op(expr) == Op::kVariable ? smt_name(exprs.variable(exprs.newest(expr)).name) : "";
  };
  return {.answer = true, .condition = SmtPrinter(exprs, name).truth(condition)};
}

std::optional<Verdict> claim_by_automata(Automata& automata, Translator& translator, const Coordinates& corner) {
  constexpr Count kFewestPoints = 512;
  constexpr Count kMostPoints = 32'768;
  Rules& rules = automata.rules;
  const Automaton won =
      starts_won(translator, rules, *std::ranges::find(automata.proofs, Side::kHero, &AutomatonProof::winner));
  if (rules.parameters.empty()) return Verdict{.answer = !won.is_empty()};
  const Automaton set = over_all_parameters(rules, won);
  const Automaton care = translator.truth(rules.assumption);
  const auto is_won = [&](Coordinates values) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] -= translator.rungs(rules.parameters[i]).least;
    return !set.is_empty() && accepts_point(set, values);
  };
  Stepper stepper(rules);
  for (Count points = kFewestPoints; points <= kMostPoints; points *= 4) {
    const std::optional<Expr> formula = formula_for_starts(rules, stepper, corner, points, is_won);
    if (formula && agree_within(translator.truth(*formula), set, care)) return claim_where(rules.exprs, *formula);
    if (points == kFewestPoints && set_words(translator, rules.parameters, set, care)) break;
  }
  if (std::ranges::any_of(rules.parameters, [&](int variable) { return translator.rungs(variable) != Rungs(); }))
    return std::nullopt;
  return Verdict{.answer = true, .automaton = dump(automaton_json(rules.exprs, set))};
}

Expr shortest_form(Rules& rules, Expr condition) {
  constexpr Count kPoints = 1024;
  constexpr std::size_t kMostParameters = 4;
  Exprs& exprs = rules.exprs;
  if (exprs.is_constant(condition) || rules.parameters.size() > kMostParameters) return condition;
  const std::optional<Coordinates> corner = least_parameters(rules);
  if (!corner) return condition;
  Stepper stepper(rules);
  const auto holds = [&](const Coordinates& values) {
    stepper.set(rules.parameters, values);
    return stepper.holds(condition);
  };
  const std::optional<Expr> formula = formula_for_starts(rules, stepper, *corner, kPoints, holds);
  if (!formula || condition_words(exprs, *formula).size() >= condition_words(exprs, condition).size()) return condition;
  const Expr differs =
      exprs.any({exprs.all({*formula, exprs.negation(condition)}), exprs.all({condition, exprs.negation(*formula)})});
  return find_point(exprs, exprs.all({rules.assumption, differs})) ? condition : *formula;
}

std::string small_cases_words(const CompiledGame& game, Rules& rules, const SmallCases& cases,
                              const Coordinates& corner) {
  constexpr std::size_t kListed = 12;
  StartLabels labels;
  for (const auto& [values, entry] : cases.starts) {
    if (const auto winner = cases.table.winner(entry)) labels.push_back({values, winner == Side::kHero});
  }
  if (labels.empty() || rules.parameters.empty()) return "";
  std::vector<std::string> names;
  std::vector<std::string> range;
  for (std::size_t i = 0; i < corner.size(); ++i) {
    names.push_back(rules.exprs.variable(rules.parameters[i]).name);
    const auto value_of = [&](const LabelledPoint& point) { return point.at[i]; };
    range.push_back(fmt::format("{} ≤ {}", names[i], value_of(std::ranges::max(labels, {}, value_of))));
  }
  // The rarer outcome is listed.
  const bool wins = 2 * std::ranges::count(labels, true, &LabelledPoint::label) < std::ssize(labels);
  std::vector<std::string> listed;
  for (const auto& [values, label] : labels) {
    if (label != wins || listed.size() > kListed) continue;
    std::vector<std::string> texts;
    for (const Count value : values) texts.push_back(std::to_string(value));
    listed.push_back(listed.size() == kListed ? "..." : tuple_words(texts));
  }
  const std::string hero = game.player(Side::kHero);
  std::string text = fmt::format("in a table of {} cases with {}, {} {} ", labels.size(), fmt::join(range, " and "),
                                 hero, wins ? "wins" : "fails");
  text += listed.empty() ? "nowhere" : fmt::format("at {} = {}", tuple_words(names), fmt::join(listed, ", "));
  if (const auto guess = guessed_words(rules, sample_of_starts(rules, corner, std::move(labels), cases.side)))
    text += fmt::format("; a guess that fits that table, and is not proved: {} wins exactly where {}", hero, *guess);
  return printable(text);
}

}  // namespace synth
