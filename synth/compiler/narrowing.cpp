#include "synth/compiler/narrowing.hpp"

#include <algorithm>
#include <set>

#include "base/random.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/rules/substituted.hpp"

namespace synth {
namespace {

/// The entries of an array share one guess.
std::string family_of(const Variable& variable) { return variable.name.substr(0, variable.name.find('[')); }

/// By family. Empty where some has too many.
std::map<std::string, Range> values_in_play(const Machine& machine, std::uint64_t seed) {
  constexpr int kPlays = 12;
  constexpr int kLongestPlay = 200;
  constexpr Count kMostSeen = 48;
  std::map<std::string, Range> seen;
  Random random(seed);
  Evaluator truth;
  for (int play = 0; play < kPlays; ++play) {
    Bits state = machine.origin();
    for (int step = 0; step < kLongestPlay; ++step) {
      const StageKey& key = machine.stage_of(state.words().data()).key;
      for (std::size_t i = 0;
           const int number : keyed_variables(machine.rules().places[key.place], 0, machine.layout())) {
        const Variable& variable = machine.rules().exprs.variable(number);
        const Range here{key.values[i], key.values[i], key.values[i].is_whole()};
        Range& range = seen.try_emplace(family_of(variable), here).first->second;
        range = hull(range, here);
        if (variable.labels || !range.size(kMostSeen)) return {};
        ++i;
      }
      const std::vector<int> moves = machine.moves(state.words().data(), truth);
      if (moves.empty() || machine.ending(state.words().data(), truth) != End::kNone) break;
      if (machine.play(state, random.pick(moves), truth) != End::kNone) break;
    }
  }
  return seen;
}

/// With a margin, as far as the type allows.
Variable narrow_variable(const Variable& wide, const Range& seen) {
  const Rational margin = ((*seen.high - *seen.low) / 8).floor() + 1;
  Range range{std::max(wide.range.low, std::optional(*seen.low - margin)), *seen.high + margin};
  if (wide.range.high) range.high = std::min(range.high, wide.range.high);
  return Variable::over(wide.name, range);
}

/// `images` gives each variable its new number.
void rename_variables(Exprs& exprs, Place& place, const std::map<int, int>& images, const std::set<int>& guessed) {
  for (int& variable : place.live) variable = images.at(variable);
  for (Pick& pick : place.picks) pick.variable = images.at(pick.variable);
  for (Exit& exit : std::exchange(place.exits, {})) {
    std::vector<Expr> inside;
    for (auto& [variable, value] : exit.updates) {
      if (guessed.contains(variable)) inside.push_back(in_range(exprs, images.at(variable), value));
      variable = images.at(variable);
    }
    if (const Expr leaves = exprs.all({exit.when, exprs.negation(exprs.all(inside))}); leaves != kZero)
      place.exits.push_back({leaves, End::kFault});
    place.exits.push_back(std::move(exit));
  }
}

}  // namespace

std::shared_ptr<const Rules> narrowed(const Machine& machine, std::uint64_t seed) {
  constexpr Count kMovesForGuess = 20'000;
  std::set<int> variables;
  std::set<int> guessed;
  std::map<int, Pick> picks;
  for (const Place& place : machine.rules().places) {
    variables.insert(place.live.begin(), place.live.end());
    for (const Pick& pick : place.picks) variables.insert(picks.emplace(pick.variable, pick).first->first);
    for (const int variable : keyed_variables(place, 0, machine.layout())) guessed.insert(variable);
  }
  // With a single variable, a stage for each of its values is as good.
  if (guessed.empty() || guessed.size() + machine.layout().variables().size() == 1) return nullptr;
  // The machine writes out an open sum only where its ends are exact.
  for (Expr expr = 0; expr < machine.rules().exprs.size(); ++expr) {
    if (machine.rules().exprs.op(expr) == Op::kSum) return nullptr;
  }
  std::map<std::string, Range> seen;
  try {
    const Machine::Allowance allowance(machine, kMovesForGuess);
    seen = values_in_play(machine, seed);
  } catch (const AllowanceSpent&) {
    return nullptr;
  }
  Rules rules = machine.rules();
  Substitution renamed(rules.exprs);
  std::map<int, int> images;
  // All get new numbers, in their old order, so that each pick stays newer than what it reads.
  for (const int number : variables) {
    Variable old = rules.exprs.variable(number);
    if (picks.contains(number) && old.range.whole && old.values.empty()) {
      const Range ends = rules.exprs.wholes_between(renamed(picks.at(number).low), renamed(picks.at(number).high));
      if (ends.size(kMostNarrowValues).value_or(0) > 0) old = Variable::over(old.name, ends);
    }
    if (guessed.contains(number) && !seen.contains(family_of(old))) return nullptr;
    images[number] =
        rules.exprs.add_variable(guessed.contains(number) ? narrow_variable(old, seen.at(family_of(old))) : old);
    renamed.bind(number, rules.exprs.read(images[number]));
  }
  for (Place& place : rules.places) {
    place = substituted(std::move(place), renamed);
    rename_variables(rules.exprs, place, images, guessed);
  }
  return std::make_shared<const Rules>(std::move(rules));
}

}  // namespace synth
