// The triangle game of IMO 2026, problem 4, in exact degrees.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "kernel/games/arithmetic.hpp"
#include "kernel/games/game.hpp"

namespace synth {

inline constexpr int kStraight = 180;

using Angles = std::array<Rational, 3>;

/// `MulanWins theta start`, or without a start `MulanCanGuarantee theta`.
struct Triangle final : Game {
  explicit Triangle(std::optional<Rational> angle = std::nullopt, std::optional<Count> most_cuts = std::nullopt)
      : theta(std::move(angle)), cuts(most_cuts) {}

  [[nodiscard]] std::shared_ptr<Game> clone() const override { return std::make_shared<Triangle>(*this); }
  [[nodiscard]] Json json() const override;
  [[nodiscard]] std::string player(Side side) const override { return side == Side::kHero ? "Mulan" : "Shan-Yu"; }
  [[nodiscard]] std::string aim() const override;

  /// Without it, the question is which θ win.
  std::optional<Rational> theta;
  /// The most cuts that Mulan may make.
  std::optional<Count> cuts;
  std::optional<Angles> start;
};

/// The question with no bound on the cuts and no θ. Its parameter `total` is 180/θ.
Question triangle_for_every_angle();

/// From "37.5", "180/7" or "60°". Throws `InputError` unless it is between 0 and 180.
Rational parse_angle(std::string_view text);
/// From "150,20,10". Throws `InputError` unless they make a triangle.
Angles parse_triangle(std::string_view text);
std::string spell(const Angles& angles);

/// Which of a triangle's angles are the apex α and the base angles β and γ.
struct Naming {
  int apex;
  int beta;
  int gamma;
};
/// The first three keep the cyclic order, and have apex 0, 1 and 2.
inline constexpr std::array<Naming, 6> kNamings = {{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}, {0, 2, 1}, {1, 0, 2}, {2, 1, 0}}};

/// `IsCut`: the halves L and R, or nothing unless γ < x < 180 − β.
std::optional<std::array<Angles, 2>> cut(const Angles& angles, Naming naming, const Rational& x);

/// The same rules as linear maps, with one move for each naming. The variables are the angles A, B
/// and C, then θ where the question leaves it open, and then x.
ArithmeticGame arithmetic_game(const Triangle& game);
/// The triangles that Shan-Yu may start with.
Polyhedron starts_of(const Triangle& game);
/// Of the state's variables, as a certificate spells them.
std::vector<std::string> variable_names(const Triangle& game);

}  // namespace synth
