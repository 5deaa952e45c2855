#include "kernel/sums/period.hpp"

#include <algorithm>

#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/point.hpp"

namespace synth::sums {

Count settles_at(const std::vector<int>& table, Count step) {
  Count index = std::ssize(table) - step;
  while (index > 0 && table[index - 1] == table[index - 1 + step]) --index;
  return index;
}

OpenHeap::OpenHeap(const Rules& rules, Alternation& game, Count least, Count base)
    : game_(game), exprs_(game.exprs), rules_(heap_rules_of(game)), least_(least), base_(base) {
  require_form(rules.parameters.size() == 1 && exprs_.variable(rules.parameters[0]).range.whole,
               "there is not just one open parameter, of type int");
  const Expr parameter = exprs_.read(rules.parameters[0]);
  const Expr from_least = exprs_.at_most(number(least), parameter);
  require_form(!find_point(exprs_, exprs_.negation(exprs_.equal(rules.assumption, from_least))),
               "the parameter does not take every value from its least on");
  require_form(!find_point(exprs_, exprs_.all({from_least, game.start_faulty})), "the start can meet a fault");

  constexpr const char* kNotOneHeap = "play does not start with one heap, of the parameter plus a constant";
  require_form(rules_.start.size() == 1, kNotOneHeap);
  const Expr at_zero = substitution_of(exprs_, {{rules.parameters[0], kZero}})(rules_.start[0]);
  require_form(exprs_.is_constant(at_zero) && exprs_.value(at_zero).is_whole() &&
                   exprs_.value(at_zero).magnitude() <= Rational::of(kMostCount),
               kNotOneHeap);
  offset_ = exprs_.value(at_zero).count().value();
  const Expr strays = exprs_.negation(exprs_.equal(rules_.start[0], exprs_.plus(parameter, at_zero)));
  require_form(!find_point(exprs_, exprs_.all({from_least, strays})), kNotOneHeap);
  require_shrinking(rules);
}

/// Then play ends, and keeps to the heaps from `base_` up to the first. Faults are sought only among those, as the type
/// of a heap may end at the parameter.
void OpenHeap::require_shrinking(const Rules& rules) {
  const Range range = exprs_.variable(rules_.heap).range;
  require_form(base_ <= least_ + offset_ && range.contains(Rational::of(base_)) && !range.high,
               "the heaps are out of range");
  const Expr heap = exprs_.read(rules_.heap);
  const Expr in_play = exprs_.all({rules.assumption, exprs_.between(number(base_), heap, rules_.start[0])});
  require_form(!find_point(exprs_, exprs_.all({in_play, rules_.moves.faulty})), "a move can meet a fault");
  rules_.moves.faulty = kZero;
  std::vector<Expr> used = {rules_.moves.legal};
  for (const auto& [when, size] : rules_.members) {
    const Expr smaller =
        exprs_.all({exprs_.is_whole(size), exprs_.at_most(number(base_), size), exprs_.less(size, heap)});
    require_form(!find_point(exprs_, exprs_.all({in_play, rules_.moves.legal, when, exprs_.negation(smaller)})),
                 "a move can leave a heap that is not smaller, or is negative");
    used.insert(used.end(), {when, size});
  }
  require_form(std::ranges::count(exprs_.variables_in(used), rules.parameters[0]) == 0,
               "the moves depend on the parameter");
}

std::vector<int> OpenHeap::table(Count end) {
  Heaps heaps(game_, rules_);
  std::vector<int> all;
  for (Count size = base_; size < end; ++size) all.push_back(tabulate(heaps, Heaps::part_of(size), nimbers_));
  return all;
}

OpenHeap::Shifted OpenHeap::shifted(Count more, const std::vector<Count>& shifts) {
  Bindings moved = {{rules_.heap, exprs_.plus(exprs_.read(rules_.heap), number(more))}};
  std::vector<Expr> conditions;
  for (std::size_t i = 0; const Pick& pick : rules_.moves.picks) {
    moved[pick.variable] = exprs_.plus(exprs_.read(pick.variable), number(shifts[i++]));
    conditions.push_back(in_range(exprs_, pick.variable, moved[pick.variable]));
  }
  Substitution now = substitution_of(exprs_, moved);
  conditions.push_back(now(rules_.moves.legal));
  Shifted result{exprs_.all(std::move(conditions))};
  for (const auto& [when, size] : rules_.members) result.members.push_back({now(when), now(size)});
  return result;
}

/// Both moves are legal, and each heap that they leave is the same, or differs by one step among the heaps that repeat.
Expr OpenHeap::alike(const Shifted& small, const Shifted& large, Count step, Count settled) {
  std::vector<Expr> conditions = {small.legal, large.legal};
  for (std::size_t i = 0; i < small.members.size(); ++i) {
    const auto [when, size] = small.members[i];
    const Expr larger = large.members[i].size;
    const Expr a_step_apart =
        exprs_.all({exprs_.equal(larger, exprs_.plus(size, number(step))), exprs_.at_most(number(settled), size)});
    conditions.push_back(exprs_.equal(when, large.members[i].when));
    conditions.push_back(exprs_.any({exprs_.negation(when), exprs_.equal(larger, size), a_step_apart}));
  }
  return exprs_.all(std::move(conditions));
}

/// By induction on the heap h: where each move of h is alike to one of h + step, and the other way round, their options
/// have the same nimbers, and so have they. The move that is alike is sought by moving some of the picks by one step.
bool OpenHeap::repeats(const std::vector<int>& table, Count step) {
  constexpr std::size_t kMostPicks = 6;
  const std::size_t picks = rules_.moves.picks.size();
  require_form(picks <= kMostPicks, "a move has too many picks");
  if (step < 1 || step > std::ssize(table)) return false;
  const Count settled = base_ + settles_at(table, step);
  const Expr past_table = exprs_.at_most(number(base_ + std::ssize(table) - step), exprs_.read(rules_.heap));
  const Shifted small = shifted(0, std::vector<Count>(picks));
  const Shifted large = shifted(step, std::vector<Count>(picks));
  std::vector<Expr> small_unmatched = {past_table, small.legal};
  std::vector<Expr> large_unmatched = {past_table, large.legal};
  for (Word moved = 0; moved < Word{1} << picks; ++moved) {
    std::vector<Count> up;
    std::vector<Count> down;
    for (std::size_t i = 0; i < picks; ++i) down.push_back(-up.emplace_back((moved >> i & 1) != 0 ? step : 0));
    small_unmatched.push_back(exprs_.negation(alike(small, shifted(step, up), step, settled)));
    large_unmatched.push_back(exprs_.negation(alike(shifted(0, down), large, step, settled)));
  }
  return !find_point(exprs_, exprs_.all(small_unmatched)) && !find_point(exprs_, exprs_.all(large_unmatched));
}

/// The least period divides every other, and one whole step shows whether a divisor is a period.
Period OpenHeap::period_of(const std::vector<int>& table, Count step) const {
  const Count first = least_ + offset_ - base_;
  std::vector<int> longer = table;
  for (const Count size = std::max(first, Count{std::ssize(table)}) + (2 * step); std::ssize(longer) < size;)
    longer.push_back(longer[longer.size() - step]);
  longer.erase(longer.begin(), longer.begin() + first);
  Count period = 1;
  while (step % period != 0 || settles_at(longer, period) > std::ssize(longer) - (2 * step)) ++period;
  const Count settled = settles_at(longer, period);
  return {least_ + settled, period, {longer.begin(), longer.begin() + settled + period}};
}

}  // namespace synth::sums
