#include "export/lean/idle_faults.hpp"

#include <map>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "base/poll.hpp"
#include "kernel/arithmetic/sums.hpp"

namespace synth {
namespace {

/// Each pick's variable, with its least value and the number of its values.
using PickSpans = std::vector<std::tuple<int, Rational, Count>>;

/// None where the choices are too many to try.
PickSpans spans_at(const Exprs& exprs, const Place& place) {
  Count room = 256;
  PickSpans spans;
  for (const Pick& pick : place.picks) {
    const Range hull = exprs.wholes_between(pick.low, pick.high);
    const Count size = hull.size(room).value_or(0);
    if (size == 0) return {};
    spans.emplace_back(pick.variable, hull.low.value(), size);
    room /= size;
  }
  return spans;
}

bool fails_for_all(Exprs& exprs, Expr condition, std::span<const PickSpans::value_type> spans) {
  if (condition == kZero || spans.empty()) return condition == kZero;
  const auto& [variable, least, size] = spans[0];
  for (Count step = 0; step < size; ++step) {
    poll();
    Substitution picked(exprs);
    picked.bind(variable, exprs.constant(least + Rational::of(step)));
    if (!fails_for_all(exprs, picked(condition), spans.subspan(1))) return false;
  }
  return true;
}

}  // namespace

Rules without_idle_faults(Rules rules) {
  Exprs& exprs = rules.exprs;
  std::map<std::pair<Expr, PickSpans>, bool> tried;
  for (Place& place : rules.places) {
    const PickSpans spans = spans_at(exprs, place);
    const auto is_idle = [&](Expr test) {
      const auto [entry, fresh] = tried.try_emplace({test, spans});
      if (fresh) entry->second = fails_for_all(exprs, test, spans);
      return entry->second;
    };
    std::erase_if(place.exits, [&](const Exit& exit) { return exit.end == End::kFault && is_idle(exit.when); });
    if (!is_idle(place.faulty)) continue;
    std::vector<Expr> guards = parts_of(exprs, Op::kAnd, place.legal);
    std::erase(guards, exprs.negation(std::exchange(place.faulty, kZero)));
    place.legal = exprs.all(std::move(guards));
  }
  return rules;
}

}  // namespace synth
