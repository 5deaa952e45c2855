#include "synth/regions/runs.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/lists.hpp"

namespace synth {
namespace {

/// The values first, first + step, ..., last of a direction.
struct EvenRun {
  Expr direction = kZero;
  Rational step;
  Rational first;
  Rational last;

  [[nodiscard]] Expr condition(Exprs& exprs) const {
    const auto rest_of = [&](Expr number) { return exprs.make(Op::kModulo, {number, exprs.constant(step)}); };
    return exprs.all({exprs.equal(rest_of(direction), rest_of(exprs.constant(first))),
                      exprs.between(exprs.constant(first), direction, exprs.constant(last))});
  }
};

/// The run whose condition the piece is.
std::optional<EvenRun> run_in(Exprs& exprs, Expr piece) {
  EvenRun run;
  for (const Expr part : exprs.op(piece) == Op::kAnd ? exprs.operands(piece) : std::vector<Expr>()) {
    const std::vector<Expr>& sides = exprs.operands(part);
    if (exprs.op(part) == Op::kAtMost && exprs.is_constant(sides[0])) run.first = exprs.value(sides[0]);
    if (exprs.op(part) == Op::kAtMost && exprs.is_constant(sides[1])) run.last = exprs.value(sides[1]);
    if (exprs.op(part) == Op::kEqual && exprs.op(sides[0]) == Op::kModulo) {
      run.direction = exprs.operands(sides[0])[0];
      run.step = exprs.value(exprs.operands(sides[0])[1]);
    }
  }
  return run.step > 0 && run.first < run.last && run.condition(exprs) == piece ? std::optional(run) : std::nullopt;
}

/// Whether a value that many steps on may still come into play. A remainder costs each question as much as a list of
/// some dozens of values, so a run that cannot grow longer than that is better left as a list.
bool may_grow_long(Exprs& exprs, const EvenRun& run, const IsInside& is_inside) {
  constexpr int kMostListed = 64;
  const auto is_out_of_play = [&](const Rational& value) {
    return is_inside(exprs.equal(run.direction, exprs.constant(value)), {});
  };
  return !is_out_of_play(run.first + (kMostListed * run.step)) || !is_out_of_play(run.last - (kMostListed * run.step));
}

/// Those that are pieces already, and those that several equalities begin.
std::vector<EvenRun> runs_among(Exprs& exprs, const std::vector<Expr>& pieces, const IsInside& is_inside) {
  constexpr std::size_t kFewestInRun = 7;
  std::map<Expr, EvenRun> runs;
  std::map<Expr, std::set<Rational>> values;
  for (const Expr piece : pieces) {
    const std::vector<Expr>& sides = exprs.operands(piece);
    if (exprs.op(piece) == Op::kEqual && exprs.is_constant(sides[1])) values[sides[0]].insert(exprs.value(sides[1]));
    if (const std::optional<EvenRun> run = run_in(exprs, piece)) runs.try_emplace(run->direction, *run);
  }
  for (const auto& [direction, set] : values) {
    EvenRun run{direction, 0, *set.begin(), *set.rbegin()};
    for (const Rational& value : set) run.step = gcd(run.step, value - run.first);
    const bool has_no_gap = run.first + (run.step * Rational::of(std::ssize(set) - 1)) == run.last;
    if (set.size() >= kFewestInRun && has_no_gap && !exprs.range(direction).whole &&
        may_grow_long(exprs, run, is_inside))
      runs.try_emplace(direction, run);
  }
  std::vector<EvenRun> found;
  for (const auto& entry : runs) found.push_back(entry.second);
  return found;
}

/// Moves one end outwards as far as the pieces allow, by up to about twice the run's length.
void lengthen(Exprs& exprs, EvenRun& run, int sign, const std::function<bool(Expr)>& is_covered) {
  Rational& end = sign > 0 ? run.last : run.first;
  const auto reaches = [&](const Rational& steps) {
    const Rational far = end + (sign * steps * run.step);
    return is_covered(EvenRun{run.direction, run.step, std::min(end, far), std::max(end, far)}.condition(exprs));
  };
  if (!reaches(1)) return;
  Rational stride = 1;
  while (stride * run.step <= run.last - run.first) stride = stride * 2;
  for (; stride >= 1; stride = stride / 2) {
    if (reaches(stride)) end = end + (sign * stride * run.step);
  }
}

}  // namespace

std::vector<Expr> with_runs_folded(Exprs& exprs, const std::vector<Expr>& pieces, const IsInside& is_inside) {
  std::vector<Expr> folded;
  for (EvenRun& run : runs_among(exprs, pieces, is_inside)) {
    for (const int sign : {1, -1}) {
      // Past the invariant's own end, every value would count as covered.
      const Expr next = exprs.constant(sign > 0 ? run.last + run.step : run.first - run.step);
      if (!is_inside(exprs.equal(run.direction, next), {}))
        lengthen(exprs, run, sign, [&](Expr region) { return is_inside(region, pieces); });
    }
    folded.push_back(run.condition(exprs));
  }
  std::vector<Expr> rest = pieces;
  if (!folded.empty()) std::erase_if(rest, [&](Expr piece) { return is_inside(piece, folded); });
  return joined(std::move(folded), rest);
}

}  // namespace synth
