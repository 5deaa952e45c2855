// Where one side wins, by nested fixpoints. All that it finds is won, with rules and ranks to show it, but it may miss
// some: a least fixpoint is cut short or leaps ahead, and a greatest one is narrowed by a guess.
//
// A leap guesses a term that falls round a loop. It solves the game in which a step that lowers the term wins at once,
// if it stays in the region, and one that raises it loses. The term cannot fall for ever, so the region is won.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "synth/endless/measure.hpp"
#include "synth/endless/steps.hpp"
#include "synth/endless/unions.hpp"

namespace synth::endless {

class Pursuit {
 public:
  Pursuit(const Terrain& terrain, Exprs& exprs, Steps& steps, Unions& unions, Side side);

  /// Each adds to `won` at some hubs, inside the domain: where he forces his way into it, and where he does that or
  /// else wins by the colours. With more patience they find more. Where they throw, what they have added stands.
  void attract(const std::vector<PlaceId>& hubs, const Sets& domain, int patience);
  void outlast(const std::vector<PlaceId>& hubs, const Sets& domain, int patience);

  [[nodiscard]] const Sets& won() const { return won_; }
  RegionProof proof();

 private:
  /// A leap that is being tried.
  struct Leap {
    /// By place. It is `kNoExpr` outside the loop.
    std::vector<Expr> terms;
    Sets won_before;
    Sets hoped;
  };

  /// An entry of the ranks: a level, or else the term of a leap.
  struct Stage {
    Count colour = 0;
    Expr level = kNoExpr;
    const Leap* leap = nullptr;
  };

  /// A part of the game, and how the ranks in it begin.
  struct Task {
    std::vector<PlaceId> hubs;
    Sets domain;
    std::vector<Stage> stages;
    /// No colour in the domain is greater, unless it is good for him.
    Count colour = 0;
  };

  /// States of one hub, and the step that he makes from them.
  struct Layer {
    Step step;
    Expr region = kZero;
    RankPath path;
    /// The last entry of the path at the hub's spokes.
    Expr onward = kZero;
  };

  /// A bound of a hub's region that has moved outwards, and how far if that is known.
  struct Frontier {
    Bound bound;
    std::optional<Rational> stride;
    /// Guesses at the region that it will sweep over, the likeliest first.
    std::vector<Expr> hopes = {kOne};
    /// How far it has moved, where that is a term in the parameters.
    Expr turn = kZero;
  };

  /// What a least fixpoint has seen of one hub.
  struct Growth {
    int times = 0;
    int next_leap = 2;
    std::vector<Frontier> latest;
    std::map<Direction, Rational> limits;
  };
  using Growths = std::map<PlaceId, Growth>;

  /// Adds to the sets, within a task.
  using Solver = std::function<void(const Task&, Sets&)>;

  [[nodiscard]] Expr colour_at(PlaceId hub) const;
  Expr open_at(PlaceId hub, const Task& task, const Sets& won);
  bool is_empty(PlaceId hub, Expr region);
  Expr new_level();
  [[nodiscard]] static int leaps_in(const Task& task);
  Task within(Task task, Count colour);

  Expr lands(const Task& task, PlaceId hub, PlaceId from, const Exit& exit, const Sets& into);
  bool extend(const Task& task, PlaceId hub, Expr wanted, const Sets& into, Sets& won, bool is_goal);
  void attract(const Task& task, Sets& won);
  void solve(Task task, Sets& won);
  void seek_colour(const Task& task, Count colour, Sets& won);
  void shun_colour(const Task& task, Sets& won);
  void solve_below(const Task& task, Count colour, Sets& won);
  bool sustain(Task task, Sets& won, int exact_rounds, const Solver& solver,
               const std::function<bool(const Sets&)>& is_worthwhile);

  Expr turn_from(const Bounds& old, const Bound& bound);
  void note_growth(Growth& growth, Expr before, Expr after);
  std::vector<Frontier> frontiers_to_try(const Growth& growth, Expr region);
  std::vector<std::vector<PlaceId>> loops_through(PlaceId hub, const Task& task, const Sets& won, Expr term);
  bool leap_past(const Frontier& frontier, const Task& task, PlaceId hub, Growths& growths, Sets& won,
                 const Solver& solver);
  void try_leaps(const Task& task, PlaceId hub, Growths& growths, Sets& won, const Solver& solver);
  bool leap(Task task, PlaceId hub, std::vector<Expr> terms, const Rational& stride, Sets& won, const Solver& solver);

  const Terrain& terrain_;
  const Rules& rules_;
  Exprs& exprs_;
  Steps& steps_;
  Unions& unions_;
  Side side_;
  /// The colours that places can have, the greatest first.
  std::vector<Count> colours_;
  /// Those of the comparisons in the rules.
  Bounds borders_;
  int patience_ = 1;
  int levels_ = 0;
  Sets won_;
  std::vector<Layer> layers_;
};

}  // namespace synth::endless
