// A bound that decides a race: some moves that a player is sure of, against all that the other could make.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kernel/sums/duel.hpp"
#include "kernel/sums/race.hpp"

namespace synth::sums {

/// Some live moves of one player, no two of which conflict. No move of the other spoils more than two of them.
struct Reserve {
  /// No live move of the other spoils these.
  Word safe = 0;
  /// All that would spoil a guard's ward conflicts with the guard. No move spoils a single together with any other but
  /// a guard. The wards are of no kind.
  std::array<Word, kKinds> kinds{};
  std::array<std::uint8_t, kWordBits> ward_of{};
  /// The moves that take from the other as many cells as any move of this player is sure to use.
  Word full = 0;
  /// The other's moves that spoil any of it.
  Word threats = 0;

  [[nodiscard]] Grade grade(int move) const;
  [[nodiscard]] Duel::Counts counts() const;
};

class Reserves {
 public:
  /// The race must outlive it.
  explicit Reserves(const Race& race);

  [[nodiscard]] Reserve choose(const Standing& now, int player) const;
  /// Where this is above 0, he wins by playing the reserve.
  int margin(const Standing& now, int player, const Reserve& reserve);
  bool outlasts(const Standing& now, int player) { return margin(now, player, choose(now, player)) > 0; }

  [[nodiscard]] const Race& race() const { return race_; }
  Duel& duel(int player) { return duels_[player]; }

 private:
  /// In cells, for one player.
  struct Scale {
    /// The least that a move of the other uses. Where that is 0, no cells are counted, and this is 1.
    int move = 1;
    bool counts_cells = false;
    /// The least that his move takes from the other if it spoils anything, and the least that it uses.
    int light = 0;
    int full = 0;
  };
  [[nodiscard]] Scale scale_for(int player) const;

  const Race& race_;
  std::array<Scale, 2> scales_;
  std::vector<Duel> duels_;
};

}  // namespace synth::sums
