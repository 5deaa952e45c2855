// As much of a strategy as a page can hold, found by playing it. docs/web.md describes the keys.
#pragma once

#include "present/page/bout.hpp"

namespace synth {

/// One line from the first setup is played to its end. Then come the other setups, and the other moves, the earliest
/// first, until the page is large or a few seconds have passed.
Json saved_plays(const Certificate& certificate, const std::vector<Setup>& setups);

}  // namespace synth
