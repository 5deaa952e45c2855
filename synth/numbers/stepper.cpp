#include "synth/numbers/stepper.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "kernel/automata/automaton.hpp"
#include "kernel/rules/picks.hpp"

namespace synth {
namespace {

constexpr double kRoundingSlack = 1e-7;
constexpr std::uint64_t kAlwaysCurrent = std::numeric_limits<std::uint64_t>::max();

/// Those too large to be exact come out alike.
Count nearest_count(double value) {
  constexpr double kLargest = 1e15;
  return std::isnan(value) ? 0 : std::llround(std::clamp(value, -kLargest, kLargest));
}

}  // namespace

Stepper::Stepper(Rules& rules) : rules_(rules) {
  Exprs& exprs = rules.exprs;
  for (const Place& place : rules.places) {
    std::vector<Expr>& conditions = possible_.emplace_back();
    for (const Pick& pick : place.picks)
      conditions.push_back(loosened(exprs, exprs.any({place.legal, place.faulty}), pick.variable + 1));
  }
  for (Expr expr = 0; expr < exprs.size(); ++expr) {
    const bool constant = exprs.is_constant(expr);
    terms_.push_back({exprs.op(expr), exprs.operands(expr), constant ? exprs.value(expr).approximate() : 0,
                      constant || exprs.op(expr) == Op::kVariable ? kAlwaysCurrent : 0});
  }
}

void Stepper::set_one(int variable, double value) {
  terms_[rules_.exprs.read(variable)].value = value;
  ++stamp_;
}

void Stepper::set(std::span<const int> variables, std::span<const Count> values) {
  for (std::size_t i = 0; i < variables.size(); ++i) set_one(variables[i], static_cast<double>(values[i]));
}

double Stepper::value(Expr expr) {
  Term& term = terms_[expr];
  if (term.stamp < stamp_) {
    term.value = compute(term);
    term.stamp = stamp_;
  }
  return term.value;
}

double Stepper::compute(const Term& term) {
  const std::vector<Expr>& parts = term.operands;
  const auto part_holds = [&](Expr part) { return holds(part); };
  switch (term.op) {
    case Op::kNot: return holds(parts[0]) ? 0 : 1;
    case Op::kAnd: return std::ranges::all_of(parts, part_holds) ? 1 : 0;
    case Op::kOr: return std::ranges::any_of(parts, part_holds) ? 1 : 0;
    case Op::kEqual: return std::abs(value(parts[0]) - value(parts[1])) <= kRoundingSlack ? 1 : 0;
    case Op::kAtMost: return value(parts[0]) <= value(parts[1]) + kRoundingSlack ? 1 : 0;
    case Op::kTimes: return value(parts[0]) * value(parts[1]);
    case Op::kDivide: return value(parts[1]) == 0 ? 0 : value(parts[0]) / value(parts[1]);
    case Op::kFloor: return std::floor(value(parts[0]) + kRoundingSlack);
    case Op::kSelect: {
      const Count index = nearest_count(value(parts[0]));
      return value(parts[index >= 0 && index + 1 < std::ssize(parts) ? index + 1 : 1]);
    }
    case Op::kAdd: {
      double total = 0;
      for (const Expr part : parts) total += value(part);
      return total;
    }
    case Op::kModulo: {
      const double modulus = value(parts[1]);
      return modulus == 0 ? 0 : value(parts[0]) - (modulus * std::floor((value(parts[0]) / modulus) + kRoundingSlack));
    }
    default:
      if (!is_function(term.op)) throw NoAutomaton("this operation cannot be tabulated");
      return computed(term.op, Rational::of(nearest_count(value(parts[0]))),
                      Rational::of(nearest_count(value(parts.back()))))
          .approximate();
  }
}

End Stepper::ending_at(PlaceId place) {
  for (const Exit& ending : rules_.places[place].endings) {
    if (holds(ending.when)) return ending.end;
  }
  return End::kNone;
}

bool Stepper::each_move(PlaceId place, std::span<const Count> values, const Visit& visit) {
  constexpr Count kLeastReach = 24;
  state_.assign(values.begin(), values.end());
  set(rules_.places[place].live, state_);
  reach_ = kLeastReach;
  for (const Count one : state_) reach_ += std::abs(one);
  picks_.resize(rules_.places[place].picks.size());
  return pick_from(place, 0, visit);
}

bool Stepper::pick_from(PlaceId place, std::size_t index, const Visit& visit) {
  constexpr Count kMostTried = 1'000'000;
  constexpr Count kStepsInTest = 3;
  constexpr Count kStepsInMove = 8;
  const Place& here = rules_.places[place];
  if (index == here.picks.size()) {
    if (!holds(here.legal) && !holds(here.faulty)) return true;
    WorkMeter::add(kStepsInMove);
    land(here);
    visit(picks_, landing_);
    return true;
  }
  const Pick& pick = here.picks[index];
  const bool has_ends = pick.low != kNoExpr;
  const Count low = has_ends ? nearest_count(std::ceil(value(pick.low) - kRoundingSlack)) : -reach_;
  const Count high = has_ends ? nearest_count(std::floor(value(pick.high) + kRoundingSlack)) : reach_;
  if (high - low > kMostTried) return false;
  WorkMeter::add(kStepsInTest * std::max<Count>(1, high - low));
  bool complete = true;
  for (Count choice = low; choice <= high; ++choice) {
    set_one(pick.variable, static_cast<double>(picks_[index] = choice));
    if (!holds(possible_[place][index])) continue;
    bool moved = false;
    if (has_ends || std::abs(choice) < reach_) {
      complete = pick_from(place, index + 1, visit) && complete;
    } else {
      pick_from(place, index + 1, [&](const Coordinates& /*picks*/, const Landing& /*landing*/) { moved = true; });
    }
    complete = complete && !moved;
  }
  return complete;
}

void Stepper::land(const Place& place) {
  const Exit& exit = *std::ranges::find_if(place.exits, [&](const Exit& one) { return holds(one.when); });
  landing_.end = holds(place.faulty) ? End::kFault : exit.end;
  if (landing_.end != End::kNone) return;
  const Place& target = rules_.places[landing_.place = exit.place];
  landing_.values.clear();
  for (const int variable : target.live) {
    const auto update = std::ranges::find(exit.updates, variable, &std::pair<int, Expr>::first);
    landing_.values.push_back(
        nearest_count(value(update == exit.updates.end() ? rules_.exprs.read(variable) : update->second)));
  }
  if (target.endings.empty()) return;
  set(target.live, landing_.values);
  landing_.end = ending_at(exit.place);
  set(place.live, state_);
}

}  // namespace synth
