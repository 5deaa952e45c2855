#include "kernel/positional_form/goals.hpp"

#include <algorithm>
#include <set>

#include "base/poll.hpp"

namespace synth {

void add_minimal(MinimalSets& sets, const Bits& set) {
  constexpr std::size_t kMostSets = 5000;
  poll();
  if (std::ranges::any_of(sets, [&](const Bits& old) { return old.subset_of(set); })) return;
  std::erase_if(sets, [&](const Bits& old) { return set.subset_of(old); });
  sets.push_back(set);
  expect_positional(sets.size() <= kMostSets);
}

GoalReader::GoalReader(Exprs& exprs, const Rules& rules, const std::vector<CellContents>& cells)
    : exprs_(exprs), rules_(rules), cells_(cells) {
  for (Cell cell = 0; cell < std::ssize(cells); ++cell) {
    for (const auto& entry : cells[cell].taken[Side::kHero])
      expect_positional(cell_of_variable_.emplace(entry.first, cell).second);
  }
}

std::optional<Cell> GoalReader::cell_of(Expr condition) {
  std::set<Cell> read;
  for (const int variable : exprs_.variables_in({condition})) {
    expect_positional(cell_of_variable_.contains(variable));
    read.insert(cell_of_variable_.at(variable));
  }
  return read.size() == 1 ? std::optional(*read.begin()) : std::nullopt;
}

std::pair<bool, bool> GoalReader::truths_at(Cell cell, Expr condition, std::optional<Side> owner) {
  Both<bool, std::set<bool>> truths;
  const auto try_out = [&](const Contents& contents, bool is_owned) {
    Substitution there(exprs_);
    for (const auto& [variable, value] : contents) there.bind(variable, value);
    if (!contents.empty()) truths[is_owned].insert(there(condition) == kOne);
  };
  try_out(cells_[cell].free, false);
  for (const Side side : {Side::kHero, Side::kFoe}) try_out(cells_[cell].taken[side], owner.value_or(side) == side);
  expect_positional(truths[true].size() == 1 && truths[false].size() <= 1);
  return {truths[true].contains(true), (truths[false].empty() ? truths[true] : truths[false]).contains(true)};
}

/// Where so many of the conditions have that truth.
MinimalSets GoalReader::at_least(const std::vector<Expr>& conditions, bool truth, Count needed,
                                 std::optional<Side> owner) {
  const Count size = std::ssize(conditions);
  if (needed > size) return {};
  // By count: the sets that make so many of the conditions so far.
  std::vector<MinimalSets> making(std::max<Count>(needed, 0) + 1);
  making[0] = {Bits(static_cast<int>(cells_.size()))};
  for (Count done = 0; done < size; ++done) {
    const MinimalSets& own = sets_of(conditions[done], truth, owner);
    for (Count count = std::min(needed, done + 1); count >= std::max<Count>(1, needed - (size - 1 - done)); --count) {
      for (const Bits& earlier : making[count - 1]) {
        for (const Bits& set : own) add_minimal(making[count], earlier | set);
      }
    }
  }
  return making.back();
}

/// Of a count of conditions against a constant.
MinimalSets GoalReader::of_comparison(Expr comparison, bool truth, std::optional<Side> owner) {
  const std::vector<Expr>& sides = exprs_.operands(comparison);
  const bool from_below = exprs_.is_constant(sides[0]);
  expect_positional(exprs_.is_constant(sides[from_below ? 0 : 1]));
  Rational limit = exprs_.value(sides[from_below ? 0 : 1]);
  std::vector<Expr> counted;
  for (const Expr term : split_by(Op::kAdd, sides[from_below ? 1 : 0])) {
    expect_positional(exprs_.is_constant(term) || exprs_.range(term).is_truth());
    exprs_.is_constant(term) ? void(limit = limit - exprs_.value(term)) : counted.push_back(term);
  }
  // It says that at least so many are true, or else denies that, and then so many are false.
  const Rational least = from_below ? -(-limit).floor() : limit.floor() + 1;
  const Count needed = std::clamp<Rational>(least, 0, Rational::of(std::ssize(counted) + 1)).count().value();
  if (from_below == truth) return at_least(counted, true, needed, owner);
  return at_least(counted, false, std::ssize(counted) - needed + 1, owner);
}

MinimalSets GoalReader::of_parts(Expr condition, bool truth, std::optional<Side> owner) {
  const std::vector<Expr>& parts = exprs_.operands(condition);
  const Op op = exprs_.op(condition);
  if (op == Op::kNot) return sets_of(parts[0], !truth, owner);
  if (op == Op::kEqual) return sets_of(exprs_.between(parts[1], parts[0], parts[1]), truth, owner);
  if (op == Op::kAtMost) return of_comparison(condition, truth, owner);
  expect_positional(op == Op::kAnd || op == Op::kOr);
  return at_least(parts, truth, (op == Op::kAnd) == truth ? std::ssize(parts) : 1, owner);
}

const MinimalSets& GoalReader::sets_of(Expr condition, bool truth, std::optional<Side> owner) {
  if (const auto known = known_.find({condition, truth, owner}); known != known_.end()) return known->second;
  Bits set(static_cast<int>(cells_.size()));
  MinimalSets sets;
  if (exprs_.is_constant(condition)) {
    if ((condition == kOne) == truth) sets = {set};
  } else if (const auto cell = cell_of(condition)) {
    const auto [if_owned, otherwise] = truths_at(*cell, condition, owner);
    expect_positional(if_owned == truth || otherwise != truth);
    if (otherwise != truth) set.set(*cell);
    if (if_owned == truth) sets = {set};
  } else {
    sets = of_parts(condition, truth, owner);
  }
  return known_[{condition, truth, owner}] = std::move(sets);
}

std::vector<Expr> GoalReader::split_by(Op op, Expr condition) const {
  return exprs_.op(condition) == op ? exprs_.operands(condition) : std::vector{condition};
}

bool GoalReader::is_recursive(Expr condition) const {
  return !exprs_.is_constant(condition) &&
         std::ranges::all_of(split_by(Op::kOr, condition), [&](Expr call) { return rules_.recursions.contains(call); });
}

/// Each unknown must say that a cell of its own is owned, and unless that is a start, that one of some other unknowns
/// holds.
PathGoal GoalReader::path_of(Expr condition, Side owner) {
  std::map<int, Expr> equations;
  std::vector<int> todo;
  for (const Expr call : split_by(Op::kOr, condition)) {
    for (const auto& [variable, body] : *rules_.recursions.at(call).equations) equations[variable] = body;
    todo.push_back(rules_.recursions.at(call).variable);
  }
  const std::vector<int> ends = todo;
  const auto is_unknown = [&](int variable) { return equations.contains(variable); };
  std::map<int, Cell> cell_of_unknown;
  std::map<Cell, std::vector<int>> leans_on;
  std::set<Cell> starts;
  while (!todo.empty()) {
    const int unknown = todo.back();
    todo.pop_back();
    if (equations.at(unknown) == kZero || cell_of_unknown.contains(unknown)) continue;
    std::vector<Expr> own;
    std::vector<Expr> calls;
    for (const Expr part : split_by(Op::kAnd, equations.at(unknown)))
      (std::ranges::any_of(exprs_.variables_in({part}), is_unknown) ? calls : own).push_back(part);
    const auto cell = cell_of(exprs_.all(own));
    expect_positional(cell && calls.size() <= 1 && leans_on.try_emplace(*cell).second &&
                      truths_at(*cell, exprs_.all(own), owner) == std::pair(true, false));
    cell_of_unknown[unknown] = *cell;
    if (calls.empty()) starts.insert(*cell);
    for (const Expr call : calls.empty() ? calls : split_by(Op::kOr, calls[0])) {
      expect_positional(exprs_.op(call) == Op::kVariable && is_unknown(exprs_.newest(call)));
      leans_on[*cell].push_back(todo.emplace_back(exprs_.newest(call)));
    }
  }
  const auto cells_of = [&](const std::vector<int>& unknowns) {
    std::set<Cell> found;
    for (const int unknown : unknowns) {
      if (cell_of_unknown.contains(unknown)) found.insert(cell_of_unknown.at(unknown));
    }
    return found;
  };
  // Past its last start, a path has only edges that go both ways. So edges between starts change nothing, and those
  // with a neighbour in common get one, as they have on a board.
  std::set<Edge> edges;
  for (const auto& [cell, unknowns] : leans_on) {
    for (const Cell next : cells_of(unknowns)) {
      expect_positional(starts.contains(next) || cells_of(leans_on.at(next)).contains(cell));
      if (next != cell) edges.emplace(std::minmax(cell, next));
      for (const Cell beside : starts.contains(next) ? cells_of(unknowns) : std::set<Cell>()) {
        if (beside < next && starts.contains(beside)) edges.emplace(beside, next);
      }
    }
  }
  const std::set<Cell> last = cells_of(ends);
  return {{edges.begin(), edges.end()}, {starts.begin(), starts.end()}, {last.begin(), last.end()}};
}

}  // namespace synth
