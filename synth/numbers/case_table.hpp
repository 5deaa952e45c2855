// Small cases of a game on whole numbers, with who wins each.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "synth/numbers/stepper.hpp"

namespace synth {

class CaseTable {
 public:
  /// A state's number, or one of the negative values below.
  using Entry = int;
  static constexpr Entry kOutside = -4;
  static constexpr Entry entry_of(End end) { return -1 - static_cast<int>(end); }

  CaseTable(const Rules& rules, Stepper& stepper, Count most_states)
      : rules_(rules), stepper_(stepper), most_states_(most_states) {}

  /// Tests the place's endings first. `kOutside` once the table is full.
  Entry add_root(PlaceId place, const Coordinates& values);
  /// Adds all that the roots lead to, while there is room.
  void explore();
  /// After that, finds the winners.
  void solve();

  [[nodiscard]] int size() const { return static_cast<int>(places_.size()); }
  [[nodiscard]] PlaceId place(Entry state) const { return places_[state]; }
  [[nodiscard]] Side mover(Entry state) const { return rules_.places[places_[state]].mover; }
  [[nodiscard]] std::span<const Count> values(Entry state) const {
    return std::span(values_).subspan(first_value_[state], rules_.places[places_[state]].live.size());
  }
  /// In the order in which the stepper visits them, and then `kOutside` if there may be more.
  [[nodiscard]] std::span<const Entry> moves(Entry state) const {
    return std::span(moves_).subspan(first_move_[state], first_move_[state + 1] - first_move_[state]);
  }
  /// Nothing where that depends on what is outside the table, or where faults leave neither side a strategy.
  [[nodiscard]] std::optional<Side> winner(Entry entry) const;

 private:
  Entry add(PlaceId place, const Coordinates& values);
  /// Where the side that endless play does not serve forces its win, or else with `generous` a fault or a way out.
  [[nodiscard]] std::vector<bool> attractor(const std::vector<std::vector<Entry>>& sources, bool generous) const;

  const Rules& rules_;
  Stepper& stepper_;
  Count most_states_;
  /// By a hash alone: a clash can only spoil a guess.
  std::unordered_map<std::uint64_t, Entry> numbers_;
  std::vector<PlaceId> places_;
  std::vector<std::size_t> first_value_;
  std::vector<Count> values_;
  std::vector<std::size_t> first_move_ = {0};
  std::vector<Entry> moves_;
  std::vector<std::optional<Side>> winners_;
};

}  // namespace synth
