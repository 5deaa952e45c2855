#include "synth/regions/oracle.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "base/budget.hpp"
#include "base/lists.hpp"
#include "kernel/arithmetic/decide.hpp"

namespace synth {
namespace {

/// The equalities of an exit's condition about a value that it stores, as equalities about that variable.
std::vector<Expr> tests_of_stored(Exprs& exprs, const Exit& exit) {
  std::vector<Expr> tests;
  for (const Expr test : comparisons_in(exprs, exit.when)) {
    for (const auto& [variable, value] : exit.updates) {
      const std::vector<Expr>& sides = exprs.operands(test);
      if (exprs.op(test) == Op::kEqual && sides[0] == value)
        tests.push_back(exprs.equal(exprs.read(variable), sides[1]));
    }
  }
  return tests;
}

/// That the real variables still have the sum that the exit gives them.
Expr sum_is_kept(Exprs& exprs, const Exit& exit) {
  Expr variables = kZero;
  Expr values = kZero;
  for (const auto& [variable, value] : exit.updates) {
    if (exprs.variable(variable).range.whole) continue;
    variables = exprs.plus(variables, exprs.read(variable));
    values = exprs.plus(values, value);
  }
  return exprs.equal(variables, values);
}

/// The comparison with each of the values that a choice in it may take, as `min(a, b) > 0` gives `a > 0` and `b > 0`.
std::vector<Expr> tests_of_choices(Exprs& exprs, Expr test) {
  constexpr std::size_t kMostTests = 16;
  const std::vector<Expr>& sides = exprs.operands(test);
  std::vector<Expr> tests;
  for (std::size_t side = 0; side < 2 && exprs.op(test) == Op::kAtMost; ++side) {
    if (exprs.op(sides[side]) != Op::kSelect) continue;
    for (const Expr entry : std::span(exprs.operands(sides[side])).subspan(1)) {
      const Expr one = side == 0 ? exprs.at_most(entry, sides[1]) : exprs.at_most(sides[0], entry);
      const std::vector<Expr> inner = tests_of_choices(exprs, one);
      tests = joined(tests, inner.empty() ? std::vector{one} : inner);
      if (tests.size() > kMostTests) return {};
    }
    break;
  }
  return tests;
}

/// Conditions that might be invariants: signs, what the rules compare, what a pick promises of the values that are
/// kept, and the sum at the start.
std::set<Expr> candidate_invariants(const Rules& rules, Exprs& exprs) {
  std::set<Expr> candidates = {kZero};
  const auto add = [&](Expr condition) {
    for (const Expr test : comparisons_in(exprs, condition)) {
      for (const Expr one : joined({test}, tests_of_choices(exprs, test)))
        candidates.insert({one, exprs.negation(one)});
    }
  };
  for (const Place& place : rules.places) {
    for (const int variable : place.live)
      add(exprs.any({exprs.at_most(kZero, exprs.read(variable)), exprs.at_most(exprs.read(variable), kZero)}));
    for (const Exit& exit : joined(place.endings, place.exits)) {
      Substitution kept(exprs);
      for (const auto& [variable, value] : exit.updates) {
        if (exprs.op(value) == Op::kVariable) kept.bind(exprs.newest(value), exprs.read(variable));
        if (&place == rules.places.data() && !exprs.is_constant(value)) add(exprs.equal(exprs.read(variable), value));
      }
      if (&place == rules.places.data() && exit.updates.size() > 2) add(sum_is_kept(exprs, exit));
      add(exit.when);
      std::ranges::for_each(tests_of_stored(exprs, exit), add);
      add(kept(exprs.all({place.legal, rules.assumption})));
      for (const Exit& rival : place.exits) add(kept(rival.when));
    }
  }
  return candidates;
}

/// Starts from all the candidates, and drops those that some move breaks.
std::vector<Expr> find_invariants(const Terrain& terrain, Oracle& oracle) {
  const Rules& rules = terrain.rules;
  Exprs& exprs = oracle.exprs;
  std::vector<Cube> kept(rules.places.size());
  for (PlaceId place{1}; place < std::ssize(kept); ++place) kept[place] = terrain.tests_at(exprs, place);
  std::vector<bool> stale(kept.size(), true);
  while (std::ranges::count(stale, true) > 0) {
    for (std::size_t index = 0; index < kept.size(); ++index) {
      if (!stale[index]) continue;
      stale[index] = false;
      const Place& place = rules.places[index];
      for (std::size_t i = 0; const Expr taken : exit_conditions(exprs, place)) {
        const Exit& exit = place.exits[i++];
        if (exit.end != End::kNone) continue;
        Substitution next = after_exit(exprs, exit);
        while (const auto point = oracle.find_quickly(exprs.all({rules.assumption, exprs.all(kept[index]), taken,
                                                                 exprs.negation(next(exprs.all(kept[exit.place])))}))) {
          At at(exprs, *point);
          std::erase_if(kept[exit.place], [&](Expr candidate) { return !at.holds(next(candidate)); });
          stale[exit.place] = true;
        }
      }
    }
  }
  std::vector<Expr> invariants;
  for (Cube& cube : kept) {
    const Expr broken = exprs.all({rules.assumption, exprs.negation(exprs.all(cube))});
    // Those with no choice in them are plainer, if they say as much.
    Cube plain = cube;
    std::erase_if(plain, [&](Expr literal) {
      return !tests_of_choices(exprs, exprs.op(literal) == Op::kNot ? exprs.operands(literal)[0] : literal).empty();
    });
    if (plain != cube && !oracle.find_quickly(exprs.all(joined(plain, {broken})))) cube = plain;
    invariants.push_back(exprs.all(joined(widened(exprs, cube, broken, oracle.quickly()), {rules.assumption})));
  }
  return invariants;
}

}  // namespace

bool Oracle::rounds_a_real(Expr expr) {
  if (const auto known = rounding_.find(expr); known != rounding_.end()) return known->second;
  const std::vector<Expr>& parts = exprs.operands(expr);
  const bool here = (exprs.op(expr) == Op::kFloor || exprs.op(expr) == Op::kModulo) && !exprs.range(parts[0]).whole;
  return rounding_[expr] = here || std::ranges::any_of(parts, [&](Expr part) { return rounds_a_real(part); });
}

void Oracle::charge(std::size_t work) {
  asked += static_cast<Count>(work);
  if (meanwhile) meanwhile(asked);
  if (asked > most) throw OutOfQuestions();
}

bool Oracle::manages(Count questions, const std::function<void()>& work) {
  const Count outer = std::exchange(most, std::min(most, asked + questions));
  bool done = true;
  try {
    work();
  } catch (const OutOfQuestions&) {
    done = false;
  }
  most = outer;
  if (asked > most) throw OutOfQuestions();
  return done;
}

std::optional<Assignment> Oracle::find(Expr condition) {
  if (exprs.is_constant(condition) || rounds_a_real(condition)) return find_quickly(condition);
  constexpr std::size_t kCall = 300;
  constexpr std::size_t kComparison = 30;
  charge(kCall + (kComparison * comparisons_in(exprs, condition).size()));
  if (!solver_) solver_.emplace(exprs, seed_);
  auto point = solver_->model(condition);
  if (point && !At(exprs, *point).holds(condition))
    throw Stopped(Reason::kSolverGaveUp, "Z3's model does not satisfy its formula");
  return point;
}

std::optional<Assignment> Oracle::find_quickly(Expr condition) {
  constexpr std::size_t kNodesInUnit = 8;
  const std::size_t step = rounds_a_real(condition) ? 50 : 5;
  charge(comparisons_in(exprs, condition).size() * 4);
  return find_point(exprs, condition, [&](std::size_t nodes) { charge(step + (nodes / kNodesInUnit)); });
}

std::vector<int> Terrain::variables_at(PlaceId place) const {
  std::vector<int> variables;
  std::ranges::set_union(rules.places[place].live, rules.parameters, std::back_inserter(variables));
  return variables;
}

std::vector<Expr> Terrain::tests_at(Exprs& exprs, PlaceId place) const {
  const std::vector<int> known = variables_at(place);
  std::vector<Expr> readable;
  for (const Expr test : tests) {
    if (std::ranges::all_of(exprs.variables_in({test}),
                            [&](int variable) { return std::ranges::binary_search(known, variable); }))
      readable.push_back(test);
  }
  return readable;
}

std::vector<Expr> exit_conditions(Exprs& exprs, const Place& place) {
  std::vector<Expr> before = {place.legal};
  std::vector<Expr> taken;
  for (const Exit& ending : place.endings) before.push_back(exprs.negation(ending.when));
  for (const Exit& exit : place.exits) {
    taken.push_back(exprs.all(joined(before, {exit.when})));
    before.push_back(exprs.negation(exit.when));
  }
  return taken;
}

Expr cell_at(Exprs& exprs, const std::vector<Expr>& terms, const Assignment& point) {
  At at(exprs, point);
  Cube cell;
  for (const Expr term : terms) cell.push_back(exprs.equal(term, exprs.constant(at(term))));
  return exprs.all(cell);
}

Terrain::Terrain(const Rules& game, Oracle& oracle)
    : Outline(game), rules(game), tests(candidate_invariants(game, oracle.exprs)) {
  invariants = find_invariants(*this, oracle);
  Exprs& exprs = oracle.exprs;
  for (std::size_t index = 0; const Place& place : rules.places) {
    std::vector<Expr> faults = {place.faulty};
    for (std::size_t i = 0; const Expr taken : exit_conditions(exprs, place))
      faults.push_back(place.exits[i++].end == End::kFault ? taken : kZero);
    for (const Exit& ending : place.endings) faults.push_back(ending.end == End::kFault ? ending.when : kZero);
    may_fault = oracle.find_quickly(exprs.all({invariants[index++], exprs.any(faults)})).has_value() || may_fault;
  }
}

}  // namespace synth
