// The moves of rules over small whole numbers, computed quickly. It rounds, so it serves only to make guesses.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "kernel/rules/rules.hpp"

namespace synth {

using Coordinates = std::vector<Count>;

/// Where a move leads: an end, or a place with the values of its live variables.
struct Landing {
  End end = End::kNone;
  PlaceId place = kStartPlace;
  Coordinates values;
};

class Stepper {
 public:
  /// It copies what it needs of the graph, so it knows no term that is made later.
  explicit Stepper(Rules& rules);

  void set(std::span<const int> variables, std::span<const Count> values);
  double value(Expr expr);
  bool holds(Expr expr) { return value(expr) != 0; }

  /// The first of the place's endings that holds for the values that are set.
  End ending_at(PlaceId place);
  /// Visits each legal or faulty move, with its picks. Returns false where there may be more than it has visited.
  using Visit = std::function<void(const Coordinates& picks, const Landing& landing)>;
  bool each_move(PlaceId place, std::span<const Count> values, const Visit& visit);

 private:
  struct Term {
    Op op = Op::kConstant;
    std::vector<Expr> operands;
    double value = 0;
    /// The value is current where this is at least the stepper's.
    std::uint64_t stamp = 0;
  };
  double compute(const Term& term);
  void set_one(int variable, double value);
  bool pick_from(PlaceId place, std::size_t index, const Visit& visit);
  void land(const Place& place);

  const Rules& rules_;
  std::vector<Term> terms_;
  std::uint64_t stamp_ = 1;
  /// By place and pick: a condition on the picks so far that every move meets.
  std::vector<std::vector<Expr>> possible_;
  /// How far from 0 a pick with no ends is tried.
  Count reach_ = 0;
  Coordinates state_;
  Coordinates picks_;
  Landing landing_;
};

}  // namespace synth
