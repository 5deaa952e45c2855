// A depth-first search of a race, which stops where a reserve decides it.
#pragma once

#include <optional>
#include <string>

#include "kernel/sums/race.hpp"

namespace synth::sums {

struct RaceResult {
  /// Why the first player wins, as `require_win` takes it. Nothing where he loses, which is then a lemma.
  std::optional<int> reason;
  /// As `check_losses` reads them.
  std::string lemmas;
};

RaceResult search_race(const Race& race, int threads);

}  // namespace synth::sums
