#include "synth/guides/stones_leaves.hpp"

#include "base/budget.hpp"
#include "encode/matching.hpp"
#include "encode/templates.hpp"
#include "kernel/templates/templates.hpp"

namespace synth {

std::optional<Leaf> StonesLeaves::reserve(const Bits& open, int size) {
  // Any matching bounds the lone cells, and a greedy one mostly suffices to say no.
  int groups = 0;
  Bits unmatched = open;
  open.for_each([&](Cell cell) {
    if (!unmatched.test(cell)) return;
    ++groups;
    const auto& around = graph_.neighbours(cell);
    const auto mate =
        std::ranges::find_if(around, [&](Cell beside) { return beside > cell && unmatched.test(beside); });
    if (mate != around.end()) unmatched.reset(*mate);
  });
  const int most_pairs = 1 + (size / 4);
  if (groups + most_pairs < size) return std::nullopt;
  const Matching matching = large_matching(graph_, open);
  if (open.count() - matching.pairs + most_pairs < size) return std::nullopt;

  Bits kept(graph_.size());
  std::ranges::fill(degree_, 0);
  const auto keep_those = [&](const Bits& candidates, const auto& fits) {
    candidates.for_each([&](Cell cell) {
      if (size == 0 || kept.test(cell) || !fits(cell)) return;
      --size;
      kept.set(cell);
      for (const Cell beside : graph_.neighbours(cell)) ++degree_[beside];
    });
  };
  const auto lone = [&](Cell cell) { return degree_[cell] == 0; };
  keep_those(koenig_set(open, matching.mate), lone);
  keep_those(open, lone);
  const std::string_view kind = size == 0 ? kReserve : kPairedReserve;
  keep_those(open, [&](Cell cell) {
    return degree_[cell] == 1 &&
           std::ranges::any_of(graph_.neighbours(cell), [&](Cell mate) { return kept.test(mate) && lone(mate); });
  });
  if (size > 0) return std::nullopt;
  return Leaf{Side::kHero, kept, {std::string(kind), {kept.members()}}};
}

/// Takes the unmatched cells, and then the mate of each cell that a taken one rules out.
Bits StonesLeaves::koenig_set(const Bits& open, const std::vector<Cell>& mate) const {
  Bits taken(graph_.size());
  Bits undecided = open;
  std::vector<Cell> todo;
  const auto spread = [&](Cell root) {
    for (todo = {root}; !todo.empty();) {
      const Cell cell = todo.back();
      todo.pop_back();
      if (!undecided.test(cell)) continue;
      undecided.reset(cell);
      taken.set(cell);
      for (const Cell beside : graph_.neighbours(cell)) {
        if (undecided.test(beside) && mate[beside] != kPass) todo.push_back(mate[beside]);
        undecided.reset(beside);
      }
    }
  };
  open.for_each([&](Cell cell) {
    if (mate[cell] == kPass) spread(cell);
  });
  open.for_each(spread);
  return taken;
}

std::optional<std::vector<std::vector<Cell>>> StonesLeaves::partition(const Bits& open, int parts) {
  const int waste = (4 * parts) - open.count();
  if (waste < 0) return std::nullopt;
  cells_ = open.members();
  std::ranges::fill(covered_, 1);
  std::ranges::fill(degree_, 0);
  for (const Cell cell : cells_) mark(cell, 1);
  parts_.clear();
  steps_left_ = 60 + (2 * static_cast<int>(cells_.size()));
  if (!cover(waste)) return std::nullopt;
  std::vector<std::vector<Cell>> groups;
  std::vector<Cell> loose;
  for (const Part& part : parts_) {
    if (part[1] == kPass) {
      loose.push_back(part[0]);
    } else {
      groups.emplace_back(part.begin(), std::ranges::find(part, kPass));
    }
  }
  add_loose_cells(groups, loose);
  return groups;
}

void StonesLeaves::mark(Cell cell, int change) {
  covered_[cell] = change < 0 ? 1 : 0;
  for (const Cell beside : graph_.neighbours(cell)) degree_[beside] += change;
}

/// Covers the cell with the fewest neighbours first. A path wastes one place, and so does a loose cell.
bool StonesLeaves::cover(int waste) {
  poll();
  Cell cell = kPass;
  int left = 0;
  int least_waste = 0;
  for (const Cell candidate : cells_) {
    if (covered_[candidate] != 0) continue;
    ++left;
    least_waste += std::max(0, 2 - degree_[candidate]);
    if (cell == kPass || degree_[candidate] < degree_[cell]) cell = candidate;
  }
  if (left == 0) return true;
  if (least_waste > 2 * waste) return false;
  // Each part is weighed by the neighbours that it takes from the rest.
  std::vector<std::pair<int, Part>> choices;
  const auto offer = [&](const Part& part, int penalty) {
    for (const Cell member : part) penalty += member == kPass ? 0 : degree_[member];
    choices.emplace_back(penalty, part);
  };
  constexpr int kWastePenalty = 1000;
  for (const Cell near : graph_.neighbours(cell)) {
    if (covered_[near] != 0 || std::ssize(choices) > steps_left_) continue;
    for (const Cell far : graph_.neighbours(near)) {
      if (covered_[far] != 0 || far == cell) continue;
      if (waste > 0) offer({cell, near, far, kPass}, kWastePenalty);
      for (const Cell other : graph_.neighbours(cell)) {
        if (other > near && other != far && covered_[other] == 0 && graph_.adjacent(other, far))
          offer({cell, near, far, other}, 0);
      }
    }
    for (const Cell other : graph_.neighbours(cell)) {
      if (waste > 0 && other > near && covered_[other] == 0) offer({cell, near, other, kPass}, kWastePenalty);
    }
  }
  if (waste > 0) offer({cell, kPass, kPass, kPass}, 2 * kWastePenalty);
  std::ranges::sort(choices);
  return std::ranges::any_of(choices, [&](const auto& choice) {
    return --steps_left_ >= 0 && cover_with(choice.second, choice.second[3] == kPass ? waste - 1 : waste);
  });
}

bool StonesLeaves::cover_with(const Part& part, int waste) {
  const std::span<const Cell> members(part.begin(), std::ranges::find(part, kPass));
  for (const Cell member : members) mark(member, -1);
  parts_.push_back(part);
  if (cover(waste)) return true;
  parts_.pop_back();
  for (const Cell member : members) mark(member, 1);
  return false;
}

}  // namespace synth
