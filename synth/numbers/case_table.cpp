#include "synth/numbers/case_table.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "kernel/automata/automaton.hpp"

namespace synth {

CaseTable::Entry CaseTable::add(PlaceId place, const Coordinates& values) {
  constexpr Count kLargestValue = 1'000'000'000;
  constexpr Count kStepsInState = 20;
  std::uint64_t hash = scramble(place + 1);
  for (const Count value : values) {
    if (std::abs(value) > kLargestValue) return kOutside;
    hash = scramble(hash + value + 1);
  }
  if (const auto known = numbers_.find(hash); known != numbers_.end()) return known->second;
  if (size() >= most_states_) return kOutside;
  WorkMeter::add(kStepsInState);
  places_.push_back(place);
  first_value_.push_back(values_.size());
  values_.insert(values_.end(), values.begin(), values.end());
  return numbers_[hash] = size() - 1;
}

CaseTable::Entry CaseTable::add_root(PlaceId place, const Coordinates& values) {
  stepper_.set(rules_.places[place].live, values);
  const End end = stepper_.ending_at(place);
  return end == End::kNone ? add(place, values) : entry_of(end);
}

void CaseTable::explore() {
  constexpr std::size_t kMostMoves = 30'000'000;
  const Stepper::Visit note = [&](const Coordinates& /*picks*/, const Landing& landing) {
    moves_.push_back(landing.end == End::kNone ? add(landing.place, landing.values) : entry_of(landing.end));
  };
  for (Entry state = 0; state < size(); ++state) {
    if (moves_.size() > kMostMoves || !stepper_.each_move(place(state), values(state), note))
      moves_.push_back(kOutside);
    first_move_.push_back(moves_.size());
  }
}

std::vector<bool> CaseTable::attractor(const std::vector<std::vector<Entry>>& sources, bool generous) const {
  const Side attacker = other(rules_.endless);
  const auto is_goal = [&](Entry entry) {
    return entry == entry_of(win_of(attacker)) || (generous && entry < 0 && entry != entry_of(win_of(rules_.endless)));
  };
  // How many more of a state's moves must be won before it is.
  std::vector<Count> wanting;
  std::vector<Entry> won;
  for (Entry state = 0; state < size(); ++state) {
    wanting.push_back((mover(state) == attacker ? 1 : std::ssize(moves(state))) -
                      std::ranges::count_if(moves(state), is_goal));
    if (wanting.back() <= 0) won.push_back(state);
  }
  std::vector<bool> inside(size());
  for (std::size_t done = 0; done < won.size(); ++done) {
    inside[won[done]] = true;
    for (const Entry source : sources[won[done]]) {
      if (--wanting[source] == 0) won.push_back(source);
    }
  }
  return inside;
}

void CaseTable::solve() {
  WorkMeter::add(std::ssize(moves_));
  std::vector<std::vector<Entry>> sources(size());
  for (Entry state = 0; state < size(); ++state) {
    for (const Entry target : moves(state)) {
      if (target >= 0) sources[target].push_back(state);
    }
  }
  const std::vector<bool> surely = attractor(sources, false);
  const std::vector<bool> perhaps = attractor(sources, true);
  winners_.resize(size());
  for (Entry state = 0; state < size(); ++state) {
    if (surely[state] || !perhaps[state]) winners_[state] = surely[state] ? other(rules_.endless) : rules_.endless;
  }
}

std::optional<Side> CaseTable::winner(Entry entry) const {
  if (entry >= 0) return winners_[entry];
  if (entry == entry_of(End::kHero) || entry == entry_of(End::kFoe)) return winner_if(entry == entry_of(End::kHero));
  return std::nullopt;
}

}  // namespace synth
