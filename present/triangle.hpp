// What is proved of the triangle game, in its own words and in a picture.
#pragma once

#include "kernel/games/triangle/triangle.hpp"
#include "present/explain.hpp"

namespace synth {

std::string triangle_headline(const CompiledGame& game, const Verdict& verdict);
/// What the names in a side's rules stand for.
std::string triangle_legend(const Triangle& triangle, Side side);
/// The winning regions in the triangle of angles, below a heading of that size. Returns the page's size, or nothing
/// where the certificate is of another game or its regions are not polygons.
std::optional<Spot> draw_angles(Svg& svg, const Certificate& certificate, Spot heading);

}  // namespace synth
