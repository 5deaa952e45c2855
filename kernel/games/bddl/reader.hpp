// BDDL, the board games of Shaik and van de Pol: see docs/bddl-gdl.md.
#pragma once

#include "kernel/games/front_end.hpp"

namespace synth::bddl {

/// The first two are also the players' numbers.
enum class Colour : std::uint8_t { kBlack, kWhite, kOpen };

/// A constant, or else the parameter of its axis and an offset.
struct Coordinate {
  bool relative = false;
  int value = 0;
};

/// Column and row, from 1.
using Point = std::array<int, 2>;

struct Literal {
  std::array<Coordinate, 2> place;
  Colour colour = Colour::kOpen;
  bool negated = false;

  [[nodiscard]] bool accepts(Colour found) const { return (found == colour) != negated; }
};
using Literals = std::vector<Literal>;

struct Operator {
  std::string name;
  Literals precondition;
  Literals effect;
  int line = 0;

  /// A parameter that the action never uses is spelt as the constant in its place.
  [[nodiscard]] Point plain(Point at) const;
  [[nodiscard]] std::string spell(Point at) const;
};

struct Problem {
  Point size{};
  /// Row by row.
  std::vector<Colour> start;
  Count depth = 0;
  bool black_second = false;
  /// By player. A goal holds where one of its lines does.
  std::array<std::vector<Operator>, 2> actions;
  std::array<std::vector<Literals>, 2> goals;

  [[nodiscard]] std::vector<Point> points() const;
  /// The number of the literal's cell, unless it is off the board.
  [[nodiscard]] std::optional<int> cell(const Literal& literal, Point at) const;
  [[nodiscard]] bool fits(const Literals& literals, Point at) const;
};

/// Black's first move, where he is second.
inline constexpr std::string_view kDummy = "pass";

/// Throws `InputError`.
Problem read_problem(const SourceFile& domain, const SourceFile& problem);
Rules compile(const Problem& problem, int hero);

}  // namespace synth::bddl
