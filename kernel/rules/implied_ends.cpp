#include "kernel/rules/implied_ends.hpp"

#include <algorithm>
#include <ranges>

namespace synth {
namespace {

/// Finds a bound on one variable, from above or from below, in terms of older ones.
class EndFinder {
 public:
  EndFinder(Exprs& exprs, int variable, bool above) : exprs_(exprs), variable_(variable), above_(above) {}

  /// One that holds wherever the condition has that truth. `kNoExpr` where none is found.
  Expr end_where(Expr condition, bool truth) {
    constexpr int kMostSteps = 10'000;
    if (exprs_.newest(condition) < variable_ || ++steps_ > kMostSteps) return kNoExpr;
    const std::vector<Expr>& parts = exprs_.operands(condition);
    switch (const Op op = exprs_.op(condition)) {
      case Op::kNot: return end_where(parts[0], !truth);
      case Op::kAnd:
      case Op::kOr: return end_of_list(parts, truth, (op == Op::kAnd) == truth);
      case Op::kEqual: return end_where(exprs_.between(parts[1], parts[0], parts[1]), truth);
      case Op::kSelect:
        if (!is_choice(condition)) return kNoExpr;
        return end_where(either(parts[0], signed_by(parts[2], truth), signed_by(parts[1], truth)), true);
      case Op::kAtMost:
        return truth ? end_below_zero(exprs_.minus(parts[0], parts[1]), false)
                     : end_below_zero(exprs_.minus(parts[1], parts[0]), true);
      default: return kNoExpr;
    }
  }

 private:
  /// A multiple of the variable, and a rest that reads only older ones.
  struct Line {
    Rational slope;
    std::vector<Expr> rest;
    /// What was in the way, if it is no such thing.
    Expr obstacle = kNoExpr;
    /// Its factor, where it stands just once and is the only obstacle. Otherwise 0.
    Rational obstacle_factor;
  };

  [[nodiscard]] bool is_choice(Expr expr) const {
    const std::vector<Expr>& parts = exprs_.operands(expr);
    return exprs_.op(expr) == Op::kSelect && parts.size() == 3 && exprs_.range(parts[0]).is_truth();
  }
  Expr signed_by(Expr condition, bool truth) { return truth ? condition : exprs_.negation(condition); }
  Expr either(Expr test, Expr then, Expr otherwise) {
    return exprs_.any({exprs_.all({test, then}), exprs_.all({exprs_.negation(test), otherwise})});
  }

  /// Where all the parts hold, the tightest of their ends does. Where one of them does, the loosest, if each has one.
  Expr end_of_list(const std::vector<Expr>& parts, bool truth, bool all_hold) {
    Expr end = kNoExpr;
    for (const Expr part : parts) {
      const Expr own = end_where(part, truth);
      if (own == kNoExpr && !all_hold) return kNoExpr;
      if (own == kNoExpr || end == kNoExpr) {
        end = std::max(own, end);
      } else {
        end = exprs_.choice(all_hold == above_ ? exprs_.at_most(own, end) : exprs_.at_most(end, own), own, end);
      }
    }
    return end;
  }

  /// Adds a multiple of a number to the line.
  void add(Line& line, const Rational& factor, Expr number) {
    const std::vector<Expr>& parts = exprs_.operands(number);
    if (number == exprs_.read(variable_)) {
      line.slope = line.slope + factor;
    } else if (exprs_.op(number) == Op::kAdd) {
      for (const Expr part : parts) add(line, factor, part);
    } else if (exprs_.op(number) == Op::kTimes && exprs_.is_constant(parts[0])) {
      add(line, factor * exprs_.value(parts[0]), parts[1]);
    } else {
      line.rest.push_back(exprs_.times(exprs_.constant(factor), number));
      if (exprs_.newest(number) >= variable_)
        std::tie(line.obstacle, line.obstacle_factor) = std::pair(number, line.obstacle == kNoExpr ? factor : 0);
    }
  }

  /// The number with another term in place of one that it adds up.
  Expr with_term(Expr number, Expr old, Expr term) {
    if (number == old) return term;
    if (exprs_.op(number) != Op::kAdd && exprs_.op(number) != Op::kTimes) return number;
    std::vector<Expr> parts = exprs_.operands(number);
    for (Expr& part : parts) part = with_term(part, old, term);
    return exprs_.make(exprs_.op(number), std::move(parts));
  }

  /// Where the number is at most 0, or `strictly` below it.
  Expr end_below_zero(Expr number, bool strictly) {
    Line line;
    add(line, 1, number);
    if (line.obstacle != kNoExpr) {
      if (!is_choice(line.obstacle)) return kNoExpr;
      const std::vector<Expr>& parts = exprs_.operands(line.obstacle);
      const auto test_with = [&](Expr term) {
        const Expr changed = with_term(number, line.obstacle, term);
        return strictly ? exprs_.less(changed, kZero) : exprs_.at_most(changed, kZero);
      };
      // Where the choice is the greatest of two, or minus the least, both are small enough.
      const bool adds = line.obstacle_factor > 0;
      if (line.obstacle_factor != 0 && parts[0] == exprs_.at_most(parts[adds ? 1 : 2], parts[adds ? 2 : 1]))
        return end_where(exprs_.all({test_with(parts[1]), test_with(parts[2])}), true);
      return end_where(either(parts[0], test_with(parts[2]), test_with(parts[1])), true);
    }
    if (line.slope == 0 || (line.slope > 0) != above_) return kNoExpr;
    // The variable is whole, so the greatest value of it, or of its negative, is a floor.
    const Expr limit = exprs_.times(exprs_.constant(-1 / line.slope.magnitude()), exprs_.make(Op::kAdd, line.rest));
    const Expr most =
        strictly && exprs_.range(limit).whole ? exprs_.minus(limit, kOne) : exprs_.make(Op::kFloor, {limit});
    return above_ ? most : exprs_.minus(kZero, most);
  }

  Exprs& exprs_;
  int variable_;
  bool above_;
  int steps_ = 0;
};

}  // namespace

void add_implied_ends(Exprs& exprs, Place& place) {
  const auto is_open = [](const Pick& pick) { return pick.low == kNoExpr; };
  const auto is_open_real = [&](const Pick& pick) {
    return is_open(pick) && !exprs.variable(pick.variable).range.whole;
  };
  if (std::ranges::none_of(place.picks, is_open) || std::ranges::any_of(place.picks, is_open_real)) return;
  std::vector<Pick> picks = place.picks;
  Expr possible = exprs.any({place.legal, place.faulty});
  for (Pick& pick : std::views::reverse(picks)) {
    if (is_open(pick)) {
      pick.low = possible == kZero ? kOne : EndFinder(exprs, pick.variable, false).end_where(possible, true);
      pick.high = possible == kZero ? kZero : EndFinder(exprs, pick.variable, true).end_where(possible, true);
      if (pick.low == kNoExpr || pick.high == kNoExpr) return;
    }
    // A later pick must have some value, which may bound the earlier ones.
    if (pick.among == kNoExpr) possible = exprs.all({possible, exprs.at_most(pick.low, pick.high)});
  }
  place.picks = std::move(picks);
}

}  // namespace synth
