// Replies that agree with examples: the simplest terms, in as few cases as will do.
#pragma once

#include <optional>
#include <vector>

#include "synth/boards/ideas.hpp"

namespace synth::boards {

/// A turn of the winner's, and the moves that would do there.
struct Example {
  Position at;
  /// The picks that the round has had so far.
  std::vector<int> picked;
  std::vector<Numbers> good;
  bool can_win_at_once = false;
  bool any_move_will_do = false;
};

/// The examples are all at one place.
std::optional<std::vector<Reply>> fitted(Workshop& shop, const Idea& idea, Side winner, std::vector<Example>& examples);

}  // namespace synth::boards
