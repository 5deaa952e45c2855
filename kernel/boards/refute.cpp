// Each entry, sum and step that is not linear becomes a new variable, which only allows more cases. Laws are then
// added, which lose none. So if `find_point` finds no case, there was none. A point that it does find only guides the
// choice of the next laws.
#include "kernel/boards/refute.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "base/lists.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/boards/frame.hpp"
#include "kernel/boards/laws.hpp"
#include "kernel/boards/polynomial.hpp"
#include "kernel/boards/residues.hpp"

namespace synth::boards {
namespace {

class Refuter {
 public:
  /// `side` is that of the board's blocks.
  Refuter(Rules& rules, Expr condition, int side) : rules_(rules), exprs_(rules.exprs), side_(side) {
    assume(condition, 0);
  }

  bool refutes(const OnStep& on_step) {
    constexpr std::size_t kMostLaws = 4000;
    int reach = 0;
    while (assumed_.size() < kMostLaws) {
      const auto point = find_point(exprs_, exprs_.all(assumed_), on_step);
      if (!point) return true;
      At at(exprs_, *point);
      while (!adds_laws(at, reach)) {
        if (++reach > kMostReach) return false;
      }
    }
    return false;
  }

 private:
  /// A term's age is the number of instances that it took to come to it. The laws are tried at ever older terms.
  static constexpr int kMostReach = 2;

  struct Sum {
    Total total;
    std::optional<Search> search;
    int age = 0;
    /// Whether more is asked of it than whether it is positive.
    bool is_counted = false;
    bool has_witness = false;
    bool has_period = false;
    bool has_bounds = false;
    std::set<Point> instances;
  };

  void assume(Expr condition, int age) {
    age_ = age;
    const Expr law = linear(plain(condition));
    assumed_.push_back(law);
  }

  /// The witnesses that the law makes may be anywhere in their blocks.
  template <class MakeLaw>
  void assume_with_witnesses(const MakeLaw& make_law, int age) {
    const int first_witness = exprs_.variables();
    assume(exprs_.any(residue_cases(rules_, make_law(), side_, first_witness)), age);
  }

  Expr linear(Expr expr) {
    if (exprs_.operands(expr).empty()) return expr;
    if (const auto known = images_.find(expr); known != images_.end()) return known->second;
    const Op op = exprs_.op(expr);
    if (op == Op::kSum) return name_sum(expr);
    std::vector<Expr> operands = exprs_.operands(expr);
    const bool asks_for_some = op == Op::kAtMost && operands[0] == kOne;
    const bool asks_for_none = op == Op::kEqual && operands[1] == kZero;
    for (Expr& operand : operands) {
      const Expr original = std::exchange(operand, linear(operand));
      if (op == Op::kEntry) operand = linear(normal(exprs_, operand));
      if (exprs_.op(original) == Op::kSum && !asks_for_some && !asks_for_none)
        sums_[sum_numbers_.at(original)].is_counted = true;
    }
    const Expr image = linear_step(exprs_.make(op, std::move(operands)));
    return images_[expr] = image;
  }

  /// For a step whose operands are linear.
  Expr linear_step(Expr step) {
    const Op op = exprs_.op(step);
    if (op != Op::kEntry && !is_function(op) && by_cases(exprs_, step) != kNoExpr) return step;
    if (const auto known = images_.find(step); known != images_.end()) return known->second;
    if (op == Op::kTimes && normal(exprs_, step) != step && expansions_.insert(step).second)
      return linear(normal(exprs_, step));
    const Expr name = images_[step] = new_name(step);
    const std::vector<std::pair<Expr, int>> earlier = unknowns_;
    unknowns_.emplace_back(step, age_);
    for (const auto& [other, age] : earlier) {
      const Expr law = op == Op::kEntry ? plain(congruence_law(exprs_, step, other)) : kOne;
      if (law != kOne) assume(law, age_);
    }
    if (op == Op::kModulo) assume(remainder_law(exprs_, step), age_);
    return name;
  }

  Expr name_sum(Expr sum) {
    sum_numbers_[sum] = sums_.size();
    sums_.push_back({total_of(exprs_, sum), search_of(rules_, sum), age_});
    return images_[sum] = new_name(sum);
  }

  Expr new_name(Expr term) { return exprs_.read(exprs_.add_variable({"unknown", exprs_.range(term)})); }

  /// Returns whether it found any.
  bool adds_laws(At& at, int reach) {
    const std::size_t before = assumed_.size();
    const std::size_t known = sums_.size();
    add_broken_congruences(at);
    const auto is_positive = [&](const Sum& sum) { return at(images_.at(sum.total.sum)) > 0; };
    for (std::size_t i = 0; i < known; ++i) {
      Sum& sum = sums_[i];
      if (sum.search && is_positive(sum) && !std::exchange(sum.has_witness, true))
        assume_with_witnesses([&] { return witness_law(rules_, *sum.search); }, sum.age);
      if (sum.is_counted) add_counting_laws(sum);
    }
    if (assumed_.size() > before) return true;
    std::vector<Expr> entries;
    for (const auto& [step, age] : unknowns_) {
      if (exprs_.op(step) == Op::kEntry && age <= reach) entries.push_back(step);
    }
    for (std::size_t i = 0; i < known; ++i) {
      Sum& sum = sums_[i];
      if (sum.search && sum.age <= reach && !is_positive(sum)) add_instances(sum, entries, at, reach);
    }
    for (std::size_t i = 0; i < known && reach == kMostReach && assumed_.size() == before; ++i)
      add_bounds(sums_[i], entries);
    return assumed_.size() > before;
  }

  /// Those of entries are assumed at once. The others are seldom needed.
  void add_broken_congruences(At& at) {
    const auto are_equal = [&](Expr a, Expr b) { return at(a) == at(b); };
    const std::vector<std::pair<Expr, int>> steps = unknowns_;
    for (const auto& [first, age] : steps) {
      for (const auto& [second, other_age] : steps) {
        if (first < second && exprs_.op(first) == exprs_.op(second) && exprs_.op(first) != Op::kEntry &&
            !are_equal(images_.at(first), images_.at(second)) &&
            std::ranges::equal(exprs_.operands(first), exprs_.operands(second), are_equal))
          assume(congruence_law(exprs_, first, second), age);
      }
    }
  }

  void add_instances(Sum& sum, const std::vector<Expr>& entries, At& at, int reach) {
    const Search& search = sum.search.value();
    std::vector<Point> points = points_reading(exprs_, search.condition, search.variables, entries);
    points = joined(points, points_stored(exprs_, search.condition, search.variables));
    if (reach == kMostReach) points = joined(points, points_compared(exprs_, search.condition, search.variables));
    for (const Point& found : points) {
      const Point point = plain(found);
      if (sum.instances.contains(point)) continue;
      const Expr member = member_at(rules_, search, point);
      if (!may_be(exprs_, at, member, true)) continue;
      sum.instances.insert(point);
      assume(exprs_.any({exprs_.negation(member), exprs_.at_most(kOne, search.sum)}), reach + 1);
    }
  }

  /// A sum that reads no array is worked out. One that reads an array which has been written is compared with the other
  /// sums over its box.
  void add_counting_laws(Sum& sum) {
    const Total& total = sum.total;
    if (sum.age > 0) return;
    if (!has_op(exprs_, total.term, Op::kEntry) && !std::exchange(sum.has_period, true)) {
      // A sum like it, with no stores. Nothing rests on the likeness.
      const Expr term = unstored(exprs_, total.term, total.box.indices);
      const Total bare{sum_over(exprs_, total.box, term), total.box, term};
      if (term == total.term) {
        assume(period_law(rules_, total, total.box.indices.size() > 3 ? 1 : period_of(exprs_, {term})), 0);
      } else {
        compare(total, bare);
        compare(bare, total);
      }
    }
    for (std::size_t i = 0; i < sums_.size(); ++i) {  // NOLINT(modernize-loop-convert): a law may add sums.
      const Total& other = sums_[i].total;
      const bool has_same_box = other.box.lows == total.box.lows && other.box.highs == total.box.highs;
      if (sums_[i].is_counted && sums_[i].age == 0 && has_same_box) compare(total, other);
    }
  }

  void compare(const Total& first, const Total& second) {
    if (first.sum == second.sum || !compared_.emplace(first.sum, second.sum).second) return;
    assume_with_witnesses([&] { return difference_law(rules_, first, second, points_changed(first, second)); }, 0);
  }

  /// A count is compared with the counts of no cells and of all, at the cells that are read.
  void add_bounds(Sum& sum, const std::vector<Expr>& entries) {
    constexpr std::size_t kMostPoints = 12;
    const Total& total = sum.total;
    const bool counts_cells = exprs_.range(total.term).is_truth() && has_op(exprs_, total.term, Op::kEntry);
    if (!sum.is_counted || sum.age > 0 || !counts_cells || std::exchange(sum.has_bounds, true)) return;
    std::vector<Point> points = points_reading(exprs_, total.term, total.box.indices, entries);
    points.resize(std::min(points.size(), kMostPoints));
    const Total none{kZero, total.box, kZero};
    const Total all{sum_over(exprs_, total.box, kOne), total.box, kOne};
    assume(difference_law(rules_, none, total, points), 0);
    assume(difference_law(rules_, total, all, points), 0);
  }

  /// The points at which either term reads what has been stored. A map of a block to itself cannot be solved for its
  /// index, so it is taken to be its own inverse.
  std::vector<Point> points_changed(const Total& first, const Total& second) {
    std::set<Point> points;
    for (const Total* one : {&first, &second}) {
      for (const Point& end : points_ending_runs(exprs_, one->term, one->box.indices)) points.insert(plain(end));
      for (const Point& stored : points_stored(exprs_, one->term, one->box.indices)) {
        points.insert(plain(stored));
        for (Point image : cells_paired(exprs_, one->term, one->box.indices)) {
          for (Expr& index : image) index = with_values(rules_, index, one->box.indices, stored);
          points.insert(plain(image));
        }
      }
    }
    return {points.begin(), points.end()};
  }

  Expr plain(Expr condition) { return side_ == 1 ? condition : worked_out(exprs_, condition); }

  Point plain(Point point) {
    for (Expr& index : point) index = side_ == 1 ? index : normal(exprs_, worked_out(exprs_, index));
    return point;
  }

  Rules& rules_;
  Exprs& exprs_;
  int side_;
  std::vector<Expr> assumed_;
  /// The linear form of each term that has been met.
  std::unordered_map<Expr, Expr> images_;
  std::set<Expr> expansions_;
  /// The steps that have become variables, with their ages, and the age of those that come next.
  std::vector<std::pair<Expr, int>> unknowns_;
  int age_ = 0;
  std::deque<Sum> sums_;
  std::set<std::pair<Expr, Expr>> compared_;
  std::map<Expr, std::size_t> sum_numbers_;
};

}  // namespace

bool is_refuted(Rules& rules, Expr condition, const OnStep& on_step) {
  const int side = block_side(rules.exprs, condition);
  const auto fails = [&](Expr one) { return one == kZero || Refuter(rules, one, side).refutes(on_step); };
  return std::ranges::all_of(residue_cases(rules, condition, side, 0), fails);
}

}  // namespace synth::boards
