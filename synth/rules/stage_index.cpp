#include "synth/rules/stage_index.hpp"

#include "base/linear.hpp"

namespace synth {
namespace {

std::vector<std::vector<Gate>> guards_of(const Stage& stage) {
  std::vector<std::vector<Gate>> guards;
  for (const Action& action : stage.actions) guards.push_back(stage.gates.conjuncts(action.enabled));
  return guards;
}

}  // namespace

StageIndex::StageIndex(const Stage& stage)
    : guards(stage.gates, guards_of(stage)), finishes(stage.gates, list_finishes(stage)), avoids(list_effects(stage)) {}

std::vector<std::vector<Gate>> StageIndex::list_finishes(const Stage& stage) {
  constexpr std::size_t kMostWays = 4096;
  std::vector<std::vector<Gate>> ways;
  for (int move = 0; const Action& action : stage.actions) {
    const auto wins = [&](const Branch& branch) { return branch.end == win_of(stage.mover); };
    wins_first.push_back(static_cast<int>(std::ranges::find_if_not(action.branches, wins) - action.branches.begin()));
    for (const Branch& branch : action.branches) {
      if (!wins(branch)) continue;
      const std::vector<Gate> failures = stage.gates.conjuncts(-branch.when);
      for (const Gate failure :
           failures.size() * stage.actions.size() <= kMostWays ? failures : std::vector{-branch.when}) {
        ways.push_back(joined(stage.gates.conjuncts(action.enabled), stage.gates.conjuncts(-failure)));
        finishers.push_back(move);
      }
    }
    ++move;
  }
  return ways;
}

std::vector<std::optional<std::vector<Sieve::Mask>>> StageIndex::list_effects(const Stage& stage) {
  std::vector<std::optional<std::vector<Sieve::Mask>>> effects(stage.actions.size());
  for (std::size_t move = 0; move < effects.size(); ++move) {
    const std::vector<Branch>& branches = stage.actions[move].branches;
    const Branch& last = branches.back();
    if (wins_first[move] + 1 != std::ssize(branches) || last.end != End::kNone || !last.open_values.empty() ||
        last.target != target.value_or(last.target))
      continue;
    target = last.target;
    std::vector<Sieve::Mask>& masks = effects[move].emplace();
    for (const auto& [when, fact] : last.effects.writes()) {
      if (when != kFalseGate) masks.emplace_back(fact / kWordBits, Word{1} << (fact % kWordBits));
    }
  }
  return effects;
}

}  // namespace synth
