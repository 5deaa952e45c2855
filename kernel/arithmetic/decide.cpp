// A search over the atoms that learns a clause from each contradiction. The simplex method finds those over the
// reals, and the Omega test those that need whole numbers. It branches only on what the present point breaks.
#include "kernel/arithmetic/decide.hpp"

#include <algorithm>
#include <set>

#include "base/omega.hpp"
#include "base/poll.hpp"
#include "base/simplex.hpp"
#include "kernel/arithmetic/atoms.hpp"

namespace synth {
namespace {

using Clause = std::vector<int>;

/// The truth of a circuit's literals at one point, whatever the search has assigned to them.
class PointTruth {
 public:
  /// `values` are those of the directions.
  PointTruth(const AtomCircuit& circuit, std::span<const Nudged> values)
      : circuit_(circuit), values_(values), known_(circuit.nodes.size()) {}

  bool holds(int literal) {
    std::optional<bool>& known = known_[std::abs(literal)];
    if (!known) known = node_holds(circuit_.nodes[std::abs(literal)]);
    return *known == (literal > 0);
  }

 private:
  bool node_holds(const AtomCircuit::Node& node) {
    if (node.is_atom()) return values_[node.direction] <= node.most;
    return std::ranges::all_of(node.operands, [&](int operand) { return holds(operand); });
  }

  const AtomCircuit& circuit_;
  std::span<const Nudged> values_;
  std::vector<std::optional<bool>> known_;
};

class Decider {
 public:
  explicit Decider(const AtomCircuit& circuit)
      : circuit_(circuit),
        columns_(static_cast<int>(circuit.whole.size())),
        simplex_(columns_, circuit.directions),
        states_(circuit.nodes.size()),
        watchers_(2 * circuit.nodes.size()) {
    // A gate implies each operand, and all of them imply the gate.
    for (int gate = 2; gate < std::ssize(circuit.nodes); ++gate) {
      if (node(gate).is_atom()) continue;
      Clause all_imply_gate = {gate};
      for (const int operand : node(gate).operands) {
        add_clause({-gate, operand});
        all_imply_gate.push_back(-operand);
      }
      add_clause(std::move(all_imply_gate));
    }
    // A bound on a direction implies the next looser one.
    for (const auto& atoms : circuit.atoms_of) {
      for (auto looser = std::next(atoms.begin()); looser != atoms.end(); ++looser)
        add_clause({-std::prev(looser)->second, looser->second});
    }
  }

  /// The columns' values. There are none only where the empty clause has been derived.
  std::optional<Values> solve(const std::function<void(std::size_t)>& on_step) {
    for (const int root : joined({AtomCircuit::kTrue}, circuit_.roots)) {
      if (is_false(root)) return std::nullopt;
      if (!is_true(root)) assign(root, kNoReason);
    }
    for (;; poll()) {
      if (on_step) on_step(states_.size());
      std::optional<Clause> conflict = propagate();
      if (!conflict) conflict = simplex_.conflict();
      if (!conflict && decided_at(simplex_.values().subspan(columns_))) continue;
      if (!conflict) {
        std::optional<Values> point = exact_point(conflict);
        if (point && !decided_at(directions_at(*point))) return point;
      }
      if (conflict && !learn(*conflict)) return std::nullopt;
    }
  }

 private:
  static constexpr int kNoReason = -1;
  struct State {
    /// 1 for true, -1 for false, and 0 while it is open.
    int truth = 0;
    /// The number of decisions that it came after.
    int level = 0;
    /// The clause that forced it.
    int reason = kNoReason;
    /// The number of clauses that there were when it was last in a conflict.
    int last_conflict = 0;
  };

  [[nodiscard]] const AtomCircuit::Node& node(int literal) const { return circuit_.nodes[std::abs(literal)]; }
  State& state(int literal) { return states_[std::abs(literal)]; }
  [[nodiscard]] bool is_true(int literal) const { return states_[std::abs(literal)].truth * literal > 0; }
  [[nodiscard]] bool is_false(int literal) const { return is_true(-literal); }
  std::vector<int>& watchers(int literal) { return watchers_[(2 * std::abs(literal)) + (literal < 0 ? 1 : 0)]; }

  int add_clause(Clause clause) {
    const int number = static_cast<int>(clauses_.size());
    if (clause.size() > 1) {
      watchers(clause[0]).push_back(number);
      watchers(clause[1]).push_back(number);
    }
    clauses_.push_back(std::move(clause));
    return number;
  }

  /// An atom's bound is tagged with the opposite literal, so that the tags of a contradiction are a clause.
  void assign(int literal, int reason) {
    const bool positive = literal > 0;
    state(literal) = {positive ? 1 : -1, level_, reason, state(literal).last_conflict};
    trail_.push_back(literal);
    if (const AtomCircuit::Node& atom = node(literal); atom.is_atom())
      simplex_.add_bound(columns_ + atom.direction, positive, {&atom.bound(positive), -literal});
  }

  void undo_last() {
    if (node(trail_.back()).is_atom()) simplex_.drop_bound();
    state(trail_.back()).truth = 0;
    trail_.pop_back();
    propagated_ = std::min(propagated_, trail_.size());
  }

  /// Assigns the last open literal of each clause whose others are false. Returns a clause that is all false, if it
  /// comes to one. A clause needs a look only when one of its first two literals has become false.
  std::optional<Clause> propagate() {
    for (; propagated_ < trail_.size(); ++propagated_) {
      const int failed = -trail_[propagated_];
      std::vector<int>& watching = watchers(failed);
      for (std::size_t i = watching.size(); i-- > 0;) {
        const int number = watching[i];
        Clause& clause = clauses_[number];
        if (clause[0] == failed) std::swap(clause[0], clause[1]);
        if (is_true(clause[0])) continue;
        const auto spare = std::find_if(clause.begin() + 2, clause.end(), [&](int other) { return !is_false(other); });
        if (spare != clause.end()) {
          std::swap(clause[1], *spare);
          watchers(clause[1]).push_back(number);
          watching[i] = watching.back();
          watching.pop_back();
        } else if (is_false(clause[0])) {
          return clause;
        } else {
          assign(clause[0], number);
        }
      }
    }
    return std::nullopt;
  }

  /// Whether the gate is to be false, though no operand is assigned so, and none is false at the point.
  bool is_broken(int literal, PointTruth& point) const {
    if (literal > 0 || node(literal).is_atom()) return false;
    const auto gives_a_reason = [&](int operand) { return is_false(operand); };
    return std::ranges::none_of(node(literal).operands, gives_a_reason) && !point.holds(literal);
  }

  /// Decides that some operand of a broken gate is false: the one that was in a conflict last. Returns false where no
  /// gate is broken, and then the point meets every literal that is assigned.
  bool decided_at(std::span<const Nudged> directions) {
    PointTruth point(circuit_, directions);
    std::optional<int> best;
    for (const int literal : trail_) {
      if (!is_broken(literal, point)) continue;
      for (const int operand : node(literal).operands) {
        if (!is_true(operand) && (!best || state(operand).last_conflict >= state(*best).last_conflict)) best = operand;
      }
    }
    if (!best) return false;
    ++level_;
    assign(-*best, kNoReason);
    return true;
  }

  [[nodiscard]] std::vector<Nudged> directions_at(const Values& point) const {
    std::vector<Nudged> values;
    for (const Term& direction : circuit_.directions) values.push_back({direction.at(point), 0});
    return values;
  }

  [[nodiscard]] Constraint constraint_of(int literal) const {
    const bool is_upper = literal > 0;
    const Nudged& bound = node(literal).bound(is_upper);
    const Term& direction = circuit_.directions[node(literal).direction];
    const Term excess = is_upper ? direction - bound.value : Term(bound.value) - direction;
    return {excess, bound.nudge == 0 ? Relation::kAtMost : Relation::kLess};
  }

  /// The simplex's point in plain rationals, if it is whole where it must be. It meets the constraints for every nudge
  /// that is small enough, so the loop ends.
  [[nodiscard]] std::optional<Values> simplex_point(const Polyhedron& constraints) const {
    const std::span<const Nudged> columns = simplex_.values().first(columns_);
    for (int i = 0; i < columns_; ++i) {
      if (circuit_.whole[i] && (!columns[i].value.is_whole() || columns[i].nudge != 0)) return std::nullopt;
    }
    for (Rational nudge = 1;; nudge = nudge / 4) {
      Values point;
      for (const Nudged& column : columns) point.push_back(column.value + (nudge * column.nudge));
      if (contains(constraints, point)) return point;
    }
  }

  /// A point that meets the atoms assigned so far, and is whole where it must be. Without one, it sets the conflict.
  std::optional<Values> exact_point(std::optional<Clause>& conflict) const {
    std::vector<int> atoms;
    Polyhedron constraints;
    for (const int literal : trail_) {
      if (!node(literal).is_atom() || !simplex_.is_in_force(columns_ + node(literal).direction, -literal)) continue;
      atoms.push_back(literal);
      constraints.push_back(constraint_of(literal));
    }
    if (auto point = simplex_point(constraints)) return point;
    MixedSolution solution = solve_mixed(constraints, circuit_.whole);
    if (solution.point) return std::move(solution.point);
    Clause not_all;
    solution.core.for_each([&](int index) { not_all.push_back(-atoms[index]); });
    conflict = std::move(not_all);
    return std::nullopt;
  }

  /// Resolves the false clause with the reasons of its literals, until one literal of its last level is left. Each
  /// resolvent follows from the condition. It then goes back to where the result forces that literal.
  /// Returns false where the result is empty.
  bool learn(const Clause& conflict) {
    // As levels and literals, the latest level first. What is false before any decision is left out.
    std::set<std::pair<int, int>, std::greater<>> resolvent;
    const auto include = [&](const Clause& clause, int except) {
      for (const int literal : clause) {
        state(literal).last_conflict = static_cast<int>(clauses_.size());
        if (literal != except && state(literal).level > 0) resolvent.emplace(state(literal).level, literal);
      }
    };
    const auto second_level = [&] { return resolvent.size() < 2 ? 0 : std::next(resolvent.begin())->first; };
    include(conflict, 0);
    while (!resolvent.empty() && resolvent.begin()->first == second_level()) {
      const int last = trail_.back();
      if (resolvent.erase({state(last).level, -last}) > 0) include(clauses_[state(last).reason], last);
      undo_last();
    }
    if (resolvent.empty()) return false;
    level_ = second_level();
    while (state(trail_.back()).level > level_) undo_last();
    Clause learnt;
    for (const auto& [level, literal] : resolvent) learnt.push_back(literal);
    const int forced = learnt[0];
    assign(forced, add_clause(std::move(learnt)));
    return true;
  }

  const AtomCircuit& circuit_;
  int columns_;
  Simplex simplex_;
  std::vector<State> states_;
  std::vector<Clause> clauses_;
  /// By literal, the clauses that have it as one of their first two.
  std::vector<std::vector<int>> watchers_;
  /// The literals that are assigned, in order, and how many of them have been propagated.
  std::vector<int> trail_;
  std::size_t propagated_ = 0;
  int level_ = 0;
};

}  // namespace

std::optional<Assignment> find_point(Exprs& exprs, Expr condition, const std::function<void(std::size_t)>& on_step) {
  if (condition == kZero) return std::nullopt;
  const AtomCircuit circuit(exprs, condition);
  const auto columns = Decider(circuit).solve(on_step);
  if (!columns) return std::nullopt;
  Assignment point;
  for (const auto& [variable, column] : circuit.column_of) point[variable] = (*columns)[column];
  invariant(At(exprs, point).holds(condition), "a point that is found meets its condition");
  return point;
}

}  // namespace synth
