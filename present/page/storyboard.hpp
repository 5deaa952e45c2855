// One play of a strategy against the best defence, as a strip of pictures.
#pragma once

#include "base/svg.hpp"
#include "present/explain.hpp"

namespace synth {

/// Draws it below a page of that size, and returns the page's new size. With open parameters, small values are taken.
Spot draw_storyboard(Svg& svg, const Certificate& certificate, const View& view, Spot page);

}  // namespace synth
