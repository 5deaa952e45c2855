// The lemmas of a race.
#pragma once

#include <array>
#include <limits>
#include <vector>

#include "kernel/sums/parts.hpp"
#include "kernel/sums/reserve.hpp"
#include "kernel/sums/tape.hpp"

namespace synth::sums {

/// The standings that their mover loses. He also loses with fewer spare moves.
class Losses {
 public:
  static constexpr int kNever = std::numeric_limits<int>::min();

  /// The most spare moves with which he is known to lose.
  [[nodiscard]] int most_spare(const Standing& now) const {
    const int number = sets_[now.mover].find(now.live);
    return number == PartIndex::kAbsent ? kNever : spare_[now.mover][number];
  }
  [[nodiscard]] bool contains(const Standing& now) const { return now.spare <= most_spare(now); }
  void add(const Standing& now);

 private:
  std::array<PartIndex, 2> sets_;
  std::array<std::vector<int>, 2> spare_;
};

/// Why a mover wins: by his reserve, or else by the move whose number is one less.
inline constexpr int kByReserve = 0;

/// Throws `Refusal` unless the mover wins for that reason.
void require_win(Reserves& reserves, const Losses& losses, const Standing& now, int reason);

/// Checks each lemma, which says that a mover loses, and notes that. Throws `Refusal`.
Losses check_losses(const Race& race, TapeReader tape, int threads);

}  // namespace synth::sums
