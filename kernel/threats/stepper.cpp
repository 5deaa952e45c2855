#include "kernel/threats/stepper.hpp"

#include <span>

#include "base/lists.hpp"
#include "base/poll.hpp"
#include "kernel/sums/alternation.hpp"

namespace synth::threats {

using sums::require_form;

std::vector<Values> choices_at(const Exprs& exprs, const Place& place) {
  constexpr Count kMostPicked = 4096;
  std::vector<Values> choices(1);
  for (const Pick& pick : place.picks) {
    const Range& range = exprs.variable(pick.variable).range;
    const Count size = range.size(kMostPicked / std::ssize(choices)).value_or(0);
    require_form(size > 0, "a pick has too many choices to list");
    for (const Values& earlier : std::exchange(choices, {})) {
      for (int i = 0; i < size; ++i) choices.push_back(joined(earlier, {range.low.value() + i}));
    }
  }
  return choices;
}

void Stepper::stand_at(Situation& situation, State state) {
  poll();
  situation_ = &situation;
  state_ = std::move(state);
  ++stands_;
}

Diagram Stepper::value(Expr expr) {
  if (known_[expr].first != stands_) known_[expr] = {stands_, situation_->simplified(worked_out(expr))};
  return known_[expr].second;
}

Diagram Stepper::worked_out(Expr expr) {
  const Exprs& exprs = rules_.exprs;
  const Op op = exprs.op(expr);
  const std::vector<Expr>& operands = exprs.operands(expr);
  require_form(op != Op::kSum && op != Op::kEntry && !is_function(op), "it needs more than arithmetic");
  if (op == Op::kConstant) return diagrams_.constant(exprs.value(expr));
  if (op == Op::kVariable) {
    require_form(state_[exprs.newest(expr)] != kUnknownValue, "a variable does not follow from who owns which cell");
    return state_[exprs.newest(expr)];
  }
  if (op == Op::kSelect) return selection(operands);
  Diagram result = value(operands[0]);
  if (op == Op::kNot) return diagrams_.negation(result);
  if (op == Op::kFloor) return diagrams_.apply(op, result, result);
  for (const Expr operand : std::span(operands).subspan(1)) {
    if ((op == Op::kAnd && result == kNever) || (op == Op::kOr && result == kAlways)) break;
    result = diagrams_.apply(op, result, value(operand));
  }
  return result;
}

/// An index that names no later entry takes the first.
Diagram Stepper::selection(const std::vector<Expr>& operands) {
  const Diagram index = value(operands[0]);
  if (diagrams_.is_constant(index)) return value(selected(operands, diagrams_.value(index)));
  Diagram result = value(operands[1]);
  for (int entry = 1; entry + 1 < std::ssize(operands); ++entry) {
    const Diagram is_chosen = diagrams_.apply(Op::kEqual, index, diagrams_.constant(entry));
    if (!situation_->allows(is_chosen)) continue;
    result = diagrams_.apply(Op::kAdd, diagrams_.apply(Op::kTimes, is_chosen, value(operands[entry + 1])),
                             diagrams_.apply(Op::kTimes, diagrams_.negation(is_chosen), result));
  }
  return result;
}

State Stepper::updated(const Exit& exit) {
  State next = state_;
  for (const auto& [variable, term] : exit.updates) next[variable] = value(term);
  return next;
}

State Stepper::with_picks(const Arrival& at, const Values& picked) {
  State state = at.state;
  for (std::size_t i = 0; i < picked.size(); ++i)
    state[rules_.places[at.place].picks[i].variable] = diagrams_.constant(picked[i]);
  return state;
}

/// Sends each board where `going` holds through the first exit that is open there. The others stay in `going`.
void Stepper::take_first(const std::vector<Exit>& exits, Diagram& going, Outcome& outcome,
                         std::vector<Arrival>& onward) {
  for (const Exit& exit : exits) {
    if (going == kNever) return;
    const Diagram taken = situation_->simplified(diagrams_.apply(Op::kAnd, going, value(exit.when)));
    if (taken == kNever) continue;
    going = situation_->simplified(diagrams_.apply(Op::kAnd, going, diagrams_.negation(value(exit.when))));
    if (exit.end == End::kNone) {
      onward.push_back({taken, exit.place, updated(exit)});
      continue;
    }
    Diagram& ended = exit.end == End::kFault ? outcome.fault : outcome.wins[winner_if(exit.end == End::kHero)];
    ended = diagrams_.apply(Op::kOr, ended, taken);
  }
}

Outcome Stepper::after_move(Situation& situation, const Arrival& at, const Values& picked) {
  constexpr int kMostForcedMoves = 300;
  Outcome outcome;
  std::vector<Arrival> onward;
  Diagram going = kAlways;
  stand_at(situation, with_picks(at, picked));
  take_first(rules_.places[at.place].exits, going, outcome, onward);
  for (int steps = 0; !onward.empty(); ++steps) {
    require_form(steps < kMostForcedMoves, "play goes round between two picks");
    Arrival now = std::move(onward.back());
    onward.pop_back();
    const Place& place = rules_.places[now.place];
    stand_at(situation, now.state);
    take_first(place.endings, now.when, outcome, onward);
    if (place.picks.empty()) {
      take_first(place.exits, now.when, outcome, onward);
    } else if (now.when != kNever) {
      outcome.arrivals.push_back(std::move(now));
    }
  }
  return outcome;
}

}  // namespace synth::threats
