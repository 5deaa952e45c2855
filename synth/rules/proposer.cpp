#include "synth/rules/proposer.hpp"

#include <ranges>

#include "encode/places.hpp"
#include "kernel/rules/substituted.hpp"

namespace synth {

Proposer::Proposer(const Machine& machine, Exprs& exprs, const Stage& stage, std::unique_ptr<SatSolver> solver)
    : machine_(machine),
      exprs_(exprs),
      values_(exprs),
      place_(with_digits(stage)),
      layout_(layout_with_digits()),
      lowering_(exprs, layout_, gates_),
      circuit_of_(gates_, layout_, circuit_),
      solver_(std::move(solver)),
      clauses_(circuit_, *solver_) {
  Expr goes_well = kOne;
  for (const Exit& exit : std::views::reverse(place_.exits))
    goes_well =
        exprs.choice(exit.when, exit.end == End::kNone || exit.end == win_of(place_.mover) ? kOne : kZero, goes_well);
  clauses_.require(literal(exprs.all({place_.legal, goes_well})));
}

Place Proposer::with_digits(const Stage& stage) {
  const Place& place = machine_.rules().places[stage.key.place];
  std::vector<std::pair<int, Expr>> bound;
  for (const int variable : keyed_variables(place, 0, machine_.layout()))
    bound.emplace_back(variable, exprs_.constant(stage.key.values[bound.size()]));
  std::vector<Expr> inside;
  for (const Pick& pick : place.picks) {
    Substitution so_far(exprs_);
    for (const auto& [variable, value] : bound) so_far.bind(variable, value);
    const Range own = exprs_.variable(pick.variable).range;
    Range range = exprs_.wholes_between(so_far(pick.low), so_far(pick.high));
    range.low = std::max(range.low, own.low);
    if (own.high && (!range.high || own.high < range.high)) range.high = own.high;
    range.whole = own.whole;
    bound.emplace_back(pick.variable, picks_.emplace_back(in_digits(exprs_, range, digits_)));
    inside.push_back(exprs_.at_most(picks_.back(), exprs_.constant(range.high.value())));
  }
  for (const auto& [variable, value] : bound) values_.bind(variable, value);
  Place made = substituted(place, values_);
  made.legal = exprs_.all({made.legal, exprs_.all(inside)});
  return made;
}

Layout Proposer::layout_with_digits() const { return {exprs_, joined(machine_.layout().variables(), digits_)}; }

void Proposer::escape(const Stage& target, std::span<const Word> barred) {
  std::vector<Expr> untaken;
  for (const Exit& exit : place_.exits) {
    std::vector<Expr> inside = joined(untaken, {exit.when});
    untaken.push_back(exprs_.negation(exit.when));
    if (exit.end != End::kNone || exit.place != target.key.place) continue;
    const std::unordered_map<int, Expr> updates(exit.updates.begin(), exit.updates.end());
    for (std::size_t keyed = 0; const int variable : machine_.rules().places[exit.place].live) {
      const Expr next = updates.contains(variable) ? updates.at(variable) : values_(exprs_.read(variable));
      if (!machine_.layout().holds(variable)) {
        inside.push_back(exprs_.equal(next, exprs_.constant(target.key.values[keyed++])));
        continue;
      }
      const Slot& slot = layout_[variable];
      for (std::size_t i = 0; const Rational& value : exprs_.variable(variable).values) {
        if ((barred[slot.word] & slot.fact(i++)) != 0)
          inside.push_back(exprs_.negation(exprs_.equal(next, exprs_.constant(value))));
      }
    }
    const Lits clause = {~literal(exprs_.all(std::move(inside)))};
    clauses_.require_any(clause);
  }
}

std::optional<Values> Proposer::propose(const Word* state, const Values& earlier) {
  std::vector<int> assumptions;
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    const Expr same = exprs_.equal(picks_[i], exprs_.constant(earlier[i]));
    if (same == kOne) continue;
    if (!switches_.contains(same)) {
      const Lits clause = {~(switches_[same] = circuit_.input()), literal(same)};
      clauses_.require_any(clause);
    }
    if (const int assumed = clauses_.find(switches_[same]); assumed != 0) assumptions.push_back(assumed);
  }
  for (const int variable : place_.live) {
    if (!machine_.layout().holds(variable)) continue;
    const Slot& slot = layout_[variable];
    for (int number = std::countr_zero(state[slot.word] & slot.field) - std::countr_zero(slot.field);
         const Lit bit : circuit_of_.bits(variable)) {
      if (const int assumed = clauses_.find(number % 2 == 1 ? bit : ~bit); assumed != 0) assumptions.push_back(assumed);
      number /= 2;
    }
  }
  if (solver_->solve(assumptions, std::nullopt) != true) return std::nullopt;
  Values values;
  for (const Expr pick : picks_) values.push_back(model_value(pick));
  return values;
}

Rational Proposer::model_value(Expr pick) {
  Substitution model(exprs_);
  for (const int digit : exprs_.variables_in({pick})) {
    std::size_t number = 0;
    for (std::size_t weight = 1; const Lit bit : circuit_of_.bits(digit)) {
      if (const int used = clauses_.find(bit); used != 0 && solver_->holds(used)) number += weight;
      weight *= 2;
    }
    const Values& values = exprs_.variable(digit).values;
    model.bind(digit, exprs_.constant(values[std::min(number, values.size() - 1)]));
  }
  return exprs_.value(model(pick));
}

}  // namespace synth
