// One schedule of engines for each kind of game. Each throws `Stopped` unless it has published the answer.
#pragma once

#include "synth/ask.hpp"

namespace synth {

void decide(const ArenaGame& game, const Settings& settings, const Publish& publish);
void decide(const CompiledGame& game, const Settings& settings, const Publish& publish);
void decide(const Triangle& game, const Settings& settings, const Publish& publish);

}  // namespace synth
