// A depth-first search of a race, which stops where a reserve decides it.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "kernel/sums/losses.hpp"

namespace synth::sums {

class RaceSearch {
 public:
  explicit RaceSearch(const Race& race) : race_(race), reserves_(race) {}

  /// Why the mover wins, as `require_win` takes it. Nothing where he loses, which is then a lemma.
  std::optional<int> reason_to_win(const Standing& now);
  /// As `check_losses` reads them.
  std::string take_lemmas() { return std::move(lemmas_); }

 private:
  /// What is known of some live moves: the mover loses with so many spare moves or fewer, and wins with so many or
  /// more.
  struct Known {
    std::int16_t loses_with = std::numeric_limits<std::int16_t>::min();
    std::int16_t wins_with = std::numeric_limits<std::int16_t>::max();
    std::int16_t reason = 0;
  };
  struct Child {
    int promise;
    int move;
    Standing standing;
  };

  std::optional<int> search(const Standing& now);
  std::optional<int> expand(const Standing& now);
  std::optional<int> list_children(const Standing& now, std::vector<Child>& children);
  [[nodiscard]] Known known(const Standing& now) const;
  Known& entry(const Standing& now);

  const Race& race_;
  Reserves reserves_;
  std::array<PartIndex, 2> sets_;
  std::array<std::vector<Known>, 2> known_;
  std::string lemmas_;
};

}  // namespace synth::sums
