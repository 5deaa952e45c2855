// The triangle game of IMO 2026, problem 4, in exact degrees. It is a program in the game language.
#pragma once

#include <array>

#include "kernel/games/compiled.hpp"

namespace synth {

inline constexpr int kStraight = 180;

using Angles = std::array<Rational, 3>;

struct Triangle {
  /// Without it, the question is which θ win. The rules then have angles in units of θ, and their parameter `total` is
  /// 180/θ.
  std::optional<Rational> theta;
  /// Without it, Shan-Yu chooses.
  std::optional<Angles> start;
};

/// `MulanWins theta start`, or without a start `MulanCanGuarantee theta`. Its bound counts Mulan's cuts.
Question triangle_question(const Triangle& triangle, std::optional<Count> cuts = std::nullopt);
/// Null for any other game, and for the question that has neither a θ nor a bound, which is played as its program.
const Triangle* triangle_of(const CompiledGame& game);

/// From "37.5", "180/7" or "60°". Throws `InputError` unless it is between 0 and 180.
Rational parse_angle(std::string_view text);
/// From "150,20,10". Throws `InputError` unless they make a triangle.
Angles parse_triangle(std::string_view text);
std::string spell(const Angles& angles);

}  // namespace synth
