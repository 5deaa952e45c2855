#include "kernel/games/gdl/ground_play.hpp"

#include <algorithm>
#include <map>

#include "base/lists.hpp"

namespace synth::gdl {

GroundPlay::GroundPlay(const Match& match) : possible_(match.grounding.possible), holds_(possible_.terms.size()) {
  const auto arguments = [&](Ground atom) {
    return std::vector(possible_.terms.arguments(atom).begin(), possible_.terms.arguments(atom).end());
  };
  std::map<std::vector<Ground>, Ground> by_arguments;
  for (const Ground atom : joined(possible_.atoms(kTrue), possible_.atoms(kDoes))) by_arguments[arguments(atom)] = atom;
  for (const Keyword keyword : {kInit, kNext, kLegal, kGoal, kTerminal}) {
    for (const Ground atom : possible_.atoms(keyword)) {
      if (match.description.needs[keyword] == Needs::kNothing) holds_[atom] = 1;
      if (const auto found = by_arguments.find(arguments(atom)); found != by_arguments.end())
        brings_[atom] = found->second;
    }
  }
  std::vector<bool> needs_moves(holds_.size());
  for (const Ground atom : possible_.atoms(kDoes)) needs_moves[atom] = true;
  for (const std::vector<Ground>& atoms : ground_strata(match.description, possible_.terms, match.grounding.rules)) {
    Stratum stratum;
    bool is_later = false;
    for (const Ground atom : atoms) {
      for (const GroundRule& rule : *stratum.emplace_back(atom, &match.grounding.rules.at(atom)).second) {
        for (const Ground part : joined(rule.positive, rule.negative)) is_later = is_later || needs_moves[part];
      }
    }
    for (const Ground atom : atoms) needs_moves[atom] = is_later;
    (is_later ? of_moves_ : of_state_).push_back(std::move(stratum));
  }
}

void GroundPlay::derive(const std::vector<Stratum>& strata) {
  const auto is_true = [&](Ground atom) { return holds(atom); };
  const auto applies = [&](const GroundRule& rule) {
    ++work;
    return std::ranges::all_of(rule.positive, is_true) && std::ranges::none_of(rule.negative, is_true);
  };
  for (const Stratum& stratum : strata) {
    for (const auto& entry : stratum) holds_[entry.first] = 0;
    for (bool grown = true; std::exchange(grown, false);) {
      for (const auto& [atom, rules] : stratum) {
        if (holds(atom) || std::ranges::none_of(*rules, applies)) continue;
        holds_[atom] = 1;
        grown = stratum.size() > 1;
      }
    }
  }
}

void GroundPlay::enter(const std::vector<Ground>& state) {
  for (const Ground fact : possible_.atoms(kTrue)) holds_[fact] = 0;
  for (const Ground atom : state) holds_[brings_.at(atom)] = 1;
  derive(of_state_);
}

std::vector<Ground> GroundPlay::next_after(std::array<Ground, 2> moves) {
  for (const Ground legal : moves) holds_[brings_.at(legal)] = 1;
  derive(of_moves_);
  for (const Ground legal : moves) holds_[brings_.at(legal)] = 0;
  std::vector<Ground> next;
  std::ranges::copy_if(possible_.atoms(kNext), std::back_inserter(next), [&](Ground atom) { return holds(atom); });
  work += std::ssize(possible_.atoms(kNext));
  return next;
}

}  // namespace synth::gdl
