// It is Pugh's Omega test with a record of each step. Rounding a bound is a split whose other side fails at once.
#include "export/lean/refutation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <set>

#include "base/errors.hpp"
#include "base/lists.hpp"
#include "base/omega.hpp"
#include "base/poll.hpp"
#include "export/lean/table.hpp"

namespace synth {
namespace {

/// A bound, as a sum of multiples of what Lean knows. Each thing that it knows has a number.
struct WeightedRow : Constraint {
  std::map<int, Rational> weights;

  [[nodiscard]] bool is_false() const { return term.width() == 0 && !allows(term.constant().sign()); }

  /// The factor must be positive.
  WeightedRow& add(const WeightedRow& other, const Rational& factor) {
    term.add(other.term, factor);
    if (other.relation == Relation::kLess) relation = Relation::kLess;
    for (const auto& [fact, weight] : other.weights) weights[fact] = weights[fact] + (factor * weight);
    return *this;
  }
};

using WeightedRows = std::vector<WeightedRow>;

WeightedRow row_sum(WeightedRow first, const WeightedRow& second, const Rational& factor = 1) {
  return std::move(first.add(second, factor));
}

/// A sum where it has no branches. Otherwise it splits on a choice that is known, or else on a term.
struct RefutationStep {
  std::map<int, Rational> weights;
  std::optional<int> choice;
  Term split;
  std::vector<RefutationStep> branches;
  /// What its parent lets it know, and what it uses of all that is known.
  std::vector<int> given;
  std::set<int> used;

  static RefutationStep sum(const WeightedRow& row) {
    const auto facts = std::views::keys(row.weights);
    return {.weights = row.weights, .used = {facts.begin(), facts.end()}};
  }

  /// Returns whether it uses any of them.
  bool is_given(std::vector<int> facts) {
    if (std::ranges::none_of(facts, [&](int fact) { return used.contains(fact); })) return false;
    given = std::move(facts);
    return true;
  }

  void add_branch(RefutationStep branch) {
    used.insert(branch.used.begin(), branch.used.end());
    branches.push_back(std::move(branch));
  }
};

Polyhedron constraints_of(const WeightedRows& rows) { return {rows.begin(), rows.end()}; }

/// What the rows say of the other variables. With an `equality` in that variable, only its halves are added to others.
WeightedRows shadow_of(const WeightedRows& rows, int variable, const WeightedRows& equality = {}) {
  WeightedRows rest;
  for (const WeightedRow& row : rows) {
    const Rational factor = row.term.factor(variable);
    if (factor == 0) rest.push_back(row);
    if (factor < 0 && equality.empty()) continue;
    for (const WeightedRow& other : equality.empty() ? rows : equality) {
      const Rational opposed = other.term.factor(variable);
      if (factor * opposed < 0) rest.push_back(row_sum(row, other, -factor / opposed));
    }
  }
  return rest;
}

class Refuter {
 public:
  explicit Refuter(const std::vector<bool>& whole) : whole_(whole) {}

  std::string write(const std::vector<LinearShape>& shapes) {
    Case all;
    std::vector<int> known;
    for (const LinearShape& shape : shapes) push(shape, all, known);
    return text_of(by_cases(all), known);
  }

 private:
  struct Case {
    WeightedRows rows;
    std::vector<std::pair<int, const LinearShape*>> choices;
  };
  /// Each variable of the rows, as a term in those that Lean has. The two sets have the same whole points.
  using Basis = std::vector<Term>;

  WeightedRow new_fact(Constraint constraint) { return {std::move(constraint), {{facts_++, 1}}}; }

  /// As `Shape.push` in Lean.
  void push(const LinearShape& shape, Case& into, std::vector<int>& facts) {
    if (shape.kind == LinearShape::Kind::kBoth) {
      for (const LinearShape& part : shape.parts) push(part, into, facts);
      return;
    }
    facts.push_back(facts_);
    if (shape.kind == LinearShape::Kind::kRow) {
      into.rows.push_back(new_fact(shape.row));
    } else {
      into.choices.emplace_back(facts_++, &shape);
    }
  }

  static bool holds_at(const LinearShape& shape, const Values& point) {
    if (shape.kind == LinearShape::Kind::kRow) return shape.row.allows(shape.row.term.at(point).sign());
    const auto holds = [&](const LinearShape& part) { return holds_at(part, point); };
    return shape.kind == LinearShape::Kind::kBoth ? std::ranges::all_of(shape.parts, holds)
                                                  : std::ranges::any_of(shape.parts, holds);
  }

  void count_step() {
    constexpr Count kMostSteps = 5000;
    poll();
    require_fits_lean(static_cast<double>(++steps_), kMostSteps, "steps for one fact of arithmetic");
  }

  /// Takes a point that meets the rows, and splits on the latest choice that fails there.
  RefutationStep by_cases(const Case& current) {
    count_step();
    const MixedSolution solution = solve_mixed(constraints_of(current.rows), whole_);
    if (!solution.point) {
      Basis basis;
      for (int i = 0; i < std::ssize(whole_); ++i) basis.push_back(Term::variable(i));
      return by_arithmetic(core_of(current.rows, solution), basis);
    }
    const auto broken = std::ranges::find_if(std::views::reverse(current.choices), [&](const auto& choice) {
      return !holds_at(*choice.second, *solution.point);
    });
    if (broken == current.choices.rend()) throw InputError("this proof needs arithmetic in Lean that is not linear");
    RefutationStep step{.choice = broken->first, .used = {broken->first}};
    for (const LinearShape& part : broken->second->parts) {
      Case narrower = current;
      std::vector<int> facts;
      push(part, narrower, facts);
      RefutationStep branch = by_cases(narrower);
      if (!branch.is_given(facts)) return branch;
      step.add_branch(std::move(branch));
    }
    return step;
  }

  static WeightedRows core_of(const WeightedRows& rows, const MixedSolution& solution) {
    WeightedRows core;
    solution.core.for_each([&](int index) { core.push_back(rows[index]); });
    return core;
  }

  [[nodiscard]] std::optional<int> real_in(const Term& term) const {
    for (int i = 0; i < term.width(); ++i) {
      if (!whole_[i] && term.factor(i) != 0) return i;
    }
    return std::nullopt;
  }

  /// The whole term is at most 0, or at least 1. `then` refutes each side, given the row that says so.
  template <typename Then>
  RefutationStep split_on(const Term& term, const Basis& basis, const Then& then) {
    RefutationStep step{.split = term.constant()};
    for (int i = 0; i < term.width(); ++i) step.split.add(basis[i], term.factor(i));
    for (const bool below : {true, false}) {
      const int fact = facts_;
      RefutationStep branch = then(below, new_fact(below ? at_most(term, 0) : at_most(1, term)));
      if (!branch.is_given({fact})) return branch;
      step.add_branch(std::move(branch));
    }
    return step;
  }

  /// The rows must have no point.
  RefutationStep by_arithmetic(WeightedRows rows, const Basis& basis) {
    count_step();
    if (const auto wrong = std::ranges::find_if(rows, &WeightedRow::is_false); wrong != rows.end())
      return RefutationStep::sum(*wrong);
    std::erase_if(rows, [](const WeightedRow& row) { return row.term.width() == 0; });
    for (WeightedRow& row : rows) row = row_sum({at_most(0, 0)}, row, coprime_scale(row.term));
    std::optional<WeightedRows> equality;
    for (const WeightedRow& row : rows) {
      for (const WeightedRow& other : rows) {
        const WeightedRow gap = row_sum(row, other);
        if (gap.is_false()) return RefutationStep::sum(gap);
        if (gap.term == Term()) equality = {row, other};
      }
    }
    for (const WeightedRow& row : rows) {
      if (const auto real = real_in(row.term)) return by_arithmetic(without(rows, *real).value(), basis);
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (rows[i].relation == Relation::kLess || !rows[i].term.constant().is_whole())
        return by_rounding(rows, i, basis);
    }
    if (equality) return by_equality(std::move(rows), *std::move(equality), basis);
    for (int variable = 0; variable < std::ssize(whole_); ++variable) {
      if (std::ranges::none_of(rows, [&](const WeightedRow& row) { return row.term.factor(variable) != 0; })) continue;
      if (auto rest = without(rows, variable)) return by_arithmetic(*std::move(rest), basis);
    }
    return by_slicing(rows, basis);
  }

  /// Some of the rows' shadow, if that has no point either.
  [[nodiscard]] std::optional<WeightedRows> without(const WeightedRows& rows, int variable) const {
    const WeightedRows shadow = shadow_of(rows, variable);
    const MixedSolution solution = solve_mixed(constraints_of(shadow), whole_);
    return solution.point ? std::nullopt : std::optional(core_of(shadow, solution));
  }

  RefutationStep by_rounding(const WeightedRows& rows, std::size_t index, const Basis& basis) {
    const WeightedRow& row = rows[index];
    const Rational constant = row.term.constant();
    const Rational rounded = row.relation == Relation::kLess ? constant.floor() + 1 : -(-constant).floor();
    return split_on(row.term + Term(rounded - constant), basis, [&](bool below, const WeightedRow& side) {
      if (!below) return RefutationStep::sum(row_sum(row, side));
      WeightedRows tighter = rows;
      tighter[index] = side;
      return by_arithmetic(std::move(tighter), basis);
    });
  }

  /// Takes steps of Euclid's algorithm until some factor is 1 or -1, and then removes that variable.
  RefutationStep by_equality(WeightedRows rows, WeightedRows halves, Basis basis) {
    for (;;) {
      const Term term = halves[0].term;
      int least = term.width() - 1;
      for (int i = 0; i < term.width(); ++i)
        least = term.factor(i) != 0 && term.factor(i).magnitude() < term.factor(least).magnitude() ? i : least;
      if (term.factor(least).magnitude() == 1) return by_arithmetic(shadow_of(rows, least, halves), basis);
      Term old = Term::variable(least);
      for (int i = 0; i < term.width(); ++i) {
        const Rational times = i == least ? 0 : (term.factor(i) / term.factor(least)).floor();
        old.add(Term::variable(i), -times);
        if (times != 0) basis[least].add(basis[i], times);
      }
      for (WeightedRows* some : {&rows, &halves}) {
        for (WeightedRow& row : *some) row.term = row.term.substituted(least, old);
      }
    }
  }

  /// With no whole point, the rows are thin across one of them. That one is tight, or has 1 to spare.
  RefutationStep by_slicing(const WeightedRows& rows, const Basis& basis) {
    const std::vector<bool> all_real(whole_.size());
    for (Rational width = 1;; width = width * 2, count_step()) {
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (solve_mixed(joined(constraints_of(rows), {at_most(rows[i].term + width, 0)}), all_real).point) continue;
        return split_on(rows[i].term + 1, basis, [&](bool below, const WeightedRow& side) {
          WeightedRows slice = joined(rows, {side});
          if (below) slice.erase(slice.begin() + static_cast<std::ptrdiff_t>(i));
          return by_arithmetic(std::move(slice), basis);
        });
      }
    }
  }

  static std::string weights_text(const std::map<int, Rational>& weights, const std::vector<int>& known) {
    Rational unit;
    for (const Rational& weight : std::views::values(weights)) unit = gcd(unit, weight);
    std::vector<std::string> texts;
    for (const int fact : std::views::reverse(known))
      texts.push_back(weights.contains(fact) ? (weights.at(fact) / unit).text() : "0");
    while (texts.back() == "0") texts.pop_back();
    return fmt::format("(.sum [{}])", fmt::join(texts, ", "));
  }

  [[nodiscard]] std::string text_of(const RefutationStep& step, const std::vector<int>& known) const {
    if (step.branches.empty()) return weights_text(step.weights, known);
    std::string text;
    if (step.choice) {
      text = fmt::format("(.cases {}", known.end() - std::ranges::find(known, *step.choice) - 1);
    } else {
      text = "(.split [" + step.split.constant().text();
      for (int i = 0; i < step.split.width(); ++i) text += whole_[i] ? ", " + step.split.factor(i).text() : "";
      text += ']';
    }
    for (const RefutationStep& branch : step.branches) text += ' ' + text_of(branch, joined(known, branch.given));
    return text + ')';
  }

  const std::vector<bool>& whole_;
  int facts_ = 0;
  Count steps_ = 0;
};

}  // namespace

std::string lean_refutation(const std::vector<LinearShape>& shapes, const std::vector<bool>& whole) {
  return Refuter(whole).write(shapes);
}

}  // namespace synth
