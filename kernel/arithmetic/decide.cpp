// A search over the atoms that learns a clause from each contradiction. The simplex method finds those over the
// reals, and the Omega test those that need whole numbers. It branches only on what the present point breaks.
#include "kernel/arithmetic/decide.hpp"

#include <ranges>
#include <set>

#include "base/omega.hpp"
#include "base/poll.hpp"
#include "base/simplex.hpp"
#include "kernel/arithmetic/atoms.hpp"

namespace synth {
namespace {

using Clause = std::vector<int>;

class Decider {
 public:
  explicit Decider(const AtomCircuit& circuit)
      : circuit_(circuit),
        columns_(static_cast<int>(circuit.whole.size())),
        simplex_(columns_, circuit.directions),
        states_(circuit.nodes.size()),
        watchers_(2 * circuit.nodes.size()) {
    for (int gate = 2; gate < std::ssize(circuit.nodes); ++gate) {
      Clause all = {gate};
      for (const int operand : circuit.nodes[gate].operands) {
        add_clause({-gate, operand});
        all.push_back(-operand);
      }
      if (all.size() > 1) add_clause(all);
    }
    for (const auto& atoms : circuit.atoms_of) {
      for (auto looser = std::next(atoms.begin()); looser != atoms.end(); ++looser)
        add_clause({-std::prev(looser)->second, looser->second});
    }
  }

  /// The columns' values.
  std::optional<Values> solve(const std::function<void(std::size_t)>& on_step) {
    for (const int root : joined({1}, circuit_.roots)) {
      if (truth(root) < 0) return std::nullopt;
      if (truth(root) == 0) assign(root, -1);
    }
    for (;; poll()) {
      if (on_step) on_step(states_.size());
      std::optional<Clause> conflict = propagate();
      if (!conflict) {
        int choice = broken_choice([&](int direction) { return simplex_.value(columns_ + direction); });
        if (choice == 0) {
          const auto point = whole_point(conflict);
          if (point)
            choice = broken_choice([&](int direction) { return Nudged{circuit_.directions[direction].at(*point), 0}; });
          if (point && choice == 0) return point;
        }
        if (choice != 0) {
          ++level_;
          assign(choice, -1);
        }
      }
      if (conflict && !learn(*conflict)) return std::nullopt;
    }
  }

 private:
  struct State {
    int truth = 0;
    int level = 0;
    /// The clause that forced it, or -1.
    int reason = -1;
    int last_conflict = 0;
  };

  [[nodiscard]] int truth(int literal) const { return literal > 0 ? states_[literal].truth : -states_[-literal].truth; }
  [[nodiscard]] const AtomCircuit::Node& node(int literal) const { return circuit_.nodes[std::abs(literal)]; }
  std::vector<int>& watchers(int literal) { return watchers_[(2 * std::abs(literal)) + (literal < 0 ? 1 : 0)]; }

  /// The bound that an atom's literal sets: an upper one if it is positive.
  [[nodiscard]] Nudged bound_of(int literal) const {
    const AtomCircuit::Node& atom = node(literal);
    if (literal > 0) return {atom.limit, atom.strict ? -1 : 0};
    return circuit_.is_whole(circuit_.directions[atom.direction]) ? Nudged{atom.limit + 1, 0}
                                                                  : Nudged{atom.limit, atom.strict ? 0 : 1};
  }

  int add_clause(Clause clause) {
    for (std::size_t i = 0; clause.size() > 1 && i < 2; ++i)
      watchers(clause[i]).push_back(static_cast<int>(clauses_.size()));
    clauses_.push_back(std::move(clause));
    return static_cast<int>(clauses_.size()) - 1;
  }

  void assign(int literal, int reason) {
    State& state = states_[std::abs(literal)];
    state = {literal > 0 ? 1 : -1, level_, reason, state.last_conflict};
    trail_.push_back(literal);
    if (node(literal).direction >= 0)
      simplex_.add_bound(columns_ + node(literal).direction, literal > 0, {bound_of(literal), -literal});
  }

  /// Returns a clause that follows from the condition and is false, if it comes to one.
  std::optional<Clause> propagate() {
    for (; propagated_ < trail_.size(); ++propagated_) {
      const int failed = -trail_[propagated_];
      std::vector<int>& watching = watchers(failed);
      for (std::size_t i = watching.size(); i-- > 0;) {
        Clause& clause = clauses_[watching[i]];
        if (clause[0] == failed) std::swap(clause[0], clause[1]);
        if (truth(clause[0]) > 0) continue;
        const auto other =
            std::find_if(clause.begin() + 2, clause.end(), [&](int literal) { return truth(literal) >= 0; });
        if (other == clause.end() && truth(clause[0]) < 0) return clause;
        if (other == clause.end()) {
          assign(clause[0], watching[i]);
          continue;
        }
        std::swap(clause[1], *other);
        watchers(clause[1]).push_back(std::exchange(watching[i], watching.back()));
        watching.pop_back();
      }
    }
    return simplex_.conflict();
  }

  /// A gate that is false needs a false operand. Returns a literal to try for one that has none at the point, or 0.
  template <class ValueOf>
  int broken_choice(const ValueOf& value_of) {
    std::vector<int> holds(states_.size());
    const std::function<bool(int)> at_point = [&](int literal) {
      const int index = std::abs(literal);
      if (holds[index] == 0) {
        const bool atom = node(index).direction >= 0;
        holds[index] = (atom ? value_of(node(index).direction) <= bound_of(index)
                             : std::ranges::all_of(node(index).operands, std::cref(at_point)))
                           ? 1
                           : -1;
      }
      return (holds[index] > 0) == (literal > 0);
    };
    std::pair<int, int> best{-1, 0};
    for (const int literal : trail_) {
      const std::vector<int>& operands = node(literal).operands;
      if (literal > 0 || std::ranges::any_of(operands, [&](int operand) { return truth(operand) < 0; }) ||
          at_point(literal))
        continue;
      for (const int operand : operands) {
        if (truth(operand) == 0 && states_[std::abs(operand)].last_conflict >= best.first)
          best = {states_[std::abs(operand)].last_conflict, -operand};
      }
    }
    return best.second;
  }

  /// A point that meets the atoms assigned so far, and is whole where it must be. Without one, it sets the conflict.
  std::optional<Values> whole_point(std::optional<Clause>& conflict) const {
    std::vector<int> literals;
    Polyhedron asserted;
    for (const int literal : trail_) {
      if (node(literal).direction < 0) continue;
      const Nudged bound = bound_of(literals.emplace_back(literal));
      asserted.push_back({(literal > 0 ? 1 : -1) * (circuit_.directions[node(literal).direction] - Term(bound.value)),
                          bound.nudge == 0 ? Relation::kAtMost : Relation::kLess});
    }
    const auto fits = [&](int column) {
      return !circuit_.whole[column] || (simplex_.value(column).value.is_whole() && simplex_.value(column).nudge == 0);
    };
    if (std::ranges::all_of(std::views::iota(0, columns_), fits)) {
      for (Rational nudge = 1;; nudge = nudge / 4) {
        Values point;
        for (int column = 0; column < columns_; ++column)
          point.push_back(simplex_.value(column).value + (nudge * simplex_.value(column).nudge));
        if (contains(asserted, point)) return point;
      }
    }
    MixedSolution solution = solve_mixed(asserted, circuit_.whole);
    if (!solution.point)
      solution.core.for_each([&, &clause = conflict.emplace()](int index) { clause.push_back(-literals[index]); });
    return std::move(solution.point);
  }

  void undo_last() {
    if (node(trail_.back()).direction >= 0) simplex_.drop_bound();
    states_[std::abs(trail_.back())].truth = 0;
    trail_.pop_back();
    propagated_ = std::min(propagated_, trail_.size());
  }

  /// Resolves the false clause back to one literal of its last level, and asserts that. False where nothing is left.
  bool learn(const Clause& conflict) {
    std::set<std::pair<int, int>, std::greater<>> by_level;
    const auto include = [&](const Clause& clause, int except) {
      for (const int literal : clause) {
        State& state = states_[std::abs(literal)];
        state.last_conflict = static_cast<int>(clauses_.size());
        if (literal != except && state.level > 0) by_level.emplace(state.level, literal);
      }
    };
    include(conflict, 0);
    while (by_level.size() > 1 && by_level.begin()->first == std::next(by_level.begin())->first) {
      const State state = states_[std::abs(trail_.back())];
      if (by_level.erase({state.level, -trail_.back()}) > 0) include(clauses_[state.reason], trail_.back());
      undo_last();
    }
    if (by_level.empty()) return false;
    Clause learnt;
    for (const auto& entry : by_level) learnt.push_back(entry.second);
    level_ = learnt.size() == 1 ? 0 : std::next(by_level.begin())->first;
    while (states_[std::abs(trail_.back())].level > level_) undo_last();
    assign(learnt[0], add_clause(learnt));
    return true;
  }

  const AtomCircuit& circuit_;
  int columns_;
  Simplex simplex_;
  std::vector<State> states_;
  std::vector<Clause> clauses_;
  /// By literal, the clauses that have it as one of their first two.
  std::vector<std::vector<int>> watchers_;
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
