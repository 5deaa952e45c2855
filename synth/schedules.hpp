// One schedule of engines for each kind of game. Each throws `Stopped` unless it has published the answer.
#pragma once

#include "synth/ask.hpp"

namespace synth {

void decide(const ArenaGame& game, const Settings& settings, const Publish& publish);
void decide(const CompiledGame& game, const Settings& settings, const Publish& publish);

/// For rules over whole numbers and reals. Returns false where so many questions to the solver did not suffice.
bool decide_by_regions(const CompiledGame& game, const Settings& settings, const Publish& publish,
                       Count most_questions);

}  // namespace synth
