// Points with labels, and the simplest descriptions that fit them.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "kernel/automata/automaton.hpp"
#include "kernel/rules/expr.hpp"
#include "synth/numbers/stepper.hpp"

namespace synth {

/// A variable that has the value origin + stride * u at the coordinate u, so that no guess depends on its unit.
struct Scale {
  int variable = 0;
  Count origin = 0;
  Count stride = 1;

  [[nodiscard]] Expr coordinate(Exprs& exprs) const;
};

/// For values from `low` on. Digits are those of the number itself, unless it starts far from 0.
Count origin_below(Count low, Count stride);

struct LabelledPoint {
  /// None is negative.
  Coordinates at;
  bool label = false;
};

struct Sample {
  Sample(std::vector<Scale> axes, std::vector<LabelledPoint> all, Count box);

  std::vector<Scale> scales;
  /// From the origin outwards.
  std::vector<LabelledPoint> points;
  /// Of the box that the points fill. Those in its outer part are kept for testing.
  Count side;
  /// A guess is made from the first so many, and must fit the others too.
  std::size_t training = 0;
};

/// Visits each point whose coordinates are below the sides.
void each_point(const Coordinates& sides, const std::function<void(const Coordinates&)>& visit);
/// Of the largest cube that has at most so many points, but at least 2.
Count side_of_cube(Count points, std::size_t dimensions);

/// Comparisons and remainders of the variables.
std::optional<Expr> learn_formula(Exprs& exprs, const Sample& sample);
/// Its tracks are numbered as the coordinates are.
std::optional<Automaton> learn_automaton(Digits digits, const Sample& sample);
/// One coordinate for each track in turn.
bool accepts_point(const Automaton& automaton, const Coordinates& point);

}  // namespace synth
