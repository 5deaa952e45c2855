// Rules with arrays of open size, played at one size. It is quick rather than exact: no verdict rests on it.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <memory>
#include <vector>

#include "kernel/rules/rules.hpp"

namespace synth::boards {

/// The values of the parameters, or of a place's picks.
using Numbers = std::vector<double>;

struct Grid {
  std::vector<int> lows;
  std::vector<int> sizes;
  /// The last index is the fastest.
  Numbers cells;
};

struct Position {
  PlaceId place = kStartPlace;
  End end = End::kNone;
  /// By variable. A pick keeps its value until it is made again.
  Numbers values;
  std::vector<std::pair<int, std::shared_ptr<const Grid>>> grids;

  [[nodiscard]] bool is_over() const { return end != End::kNone; }
  void set(int variable, double value);
};

/// A calculator has done all the steps that it was allowed.
struct OutOfSteps : std::exception {};

class Calculator {
 public:
  /// The rules must outlive it, and their graph may go on growing.
  explicit Calculator(const Rules& game) : rules(game) {}

  double value(Position& at, Expr term);
  bool holds(Position& at, Expr condition) { return value(at, condition) != 0; }
  /// Calls `visit` with the box's indices set to each point in turn, until it returns true. Returns whether it did.
  bool any_point(Position& at, const Box& box, const std::function<bool()>& visit, std::size_t from = 0);

  /// At place 0.
  [[nodiscard]] Position before_start(const Numbers& size) const;
  /// Leaves a place whose picks are set, and returns the exit that it takes.
  const Exit& step(Position& at);
  /// These go on to the next pick, or the end.
  Position start(const Numbers& size);
  Position after(Position at, const Numbers& picks);

  void set_picks(Position& at, const Numbers& picks) const;
  bool is_legal(Position& at, const Numbers& picks);
  /// The legal moves that meet the condition, up to so many. Each pick must have finitely many choices.
  std::vector<Numbers> moves(Position& at, Expr condition = kOne, std::size_t most = SIZE_MAX);
  [[nodiscard]] const Place& place(const Position& at) const { return rules.places[at.place]; }

  const Rules& rules;
  Count steps = 0;
  Count most_steps = std::numeric_limits<Count>::max();

 private:
  struct Node {
    Op op;
    int variable;
    double constant;
    const Expr* operands;
    int count;
    /// Of a sum whose terms are not negative.
    bool only_grows;
  };

  void catch_up(Position& at);
  double compute(Position& at, Expr term);
  double entry(Position& at, const Node& node);
  /// It may stop once the total is `enough`.
  double sum(Position& at, const Node& node, double enough);
  std::shared_ptr<const Grid> grid_of(Position& at, const Box& box, Expr entry);
  void go_on(Position& at);

  std::vector<Node> nodes_;
};

}  // namespace synth::boards
