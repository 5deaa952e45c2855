// The Angel's closed forms for a whole game. They use absolute squares and no arena, so they hold for
// any power and any number of rounds.
#pragma once

#include "kernel/games/angel/angel.hpp"

namespace synth {

/// The radius that the Devil can burn out before she has left it, if there is one.
std::optional<int> doomed_radius(const Angel& game);
/// Who wins by counting squares, if either does.
std::optional<Side> winner_by_squares(const Angel& game);

/// Layers 1 to n of a `layers` template, whose groups list x, y, x, y and so on.
std::vector<std::set<Point>> layers_of(const Template& strategy);

void check_whole(const Angel& game, const Template& strategy, Side winner);

}  // namespace synth
