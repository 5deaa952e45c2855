#include "kernel/games/positional/paths.hpp"

#include <fmt/format.h>

#include "base/budget.hpp"
#include "base/poll.hpp"

namespace synth {
namespace {

constexpr std::size_t kMostPathCells = 100'000'000;

/// Listing recurses once for each cell.
constexpr std::size_t kLongestPath = 10'000;

/// The list is copied whole as it grows, and again when its repeats are removed.
void require_room(const SetFamily& paths) {
  constexpr std::size_t kBetweenLooks = 4096;
  if (paths.total_cells() > kMostPathCells)
    throw Stopped(Reason::kMemory, fmt::format("the paths are too many to list: over {}", paths.size()));
  if (paths.size() % kBetweenLooks != 0) return;
  const std::size_t bytes = (paths.total_cells() * sizeof(Cell)) + (paths.size() * sizeof(std::size_t));
  require_memory(static_cast<double>(bytes), fmt::format("a list of more than {} paths", paths.size()));
}

class PathLister {
 public:
  explicit PathLister(const PositionalRules& rules)
      : source_(rules.cells.size()), target_(source_ + 1), next_(target_ + 1), banned_(target_ + 1) {
    auto around = rules.path.neighbours(target_ + 1);
    for (const auto& [terminal, border] :
         {std::pair(source_, &rules.path.start), std::pair(target_, &rules.path.end)}) {
      around[terminal] = *border;
      for (const Cell cell : *border) around[cell].push_back(terminal);
    }
    const Bits black = rules.initial_stones(Colour::kBlack);
    const Bits free = rules.free_cells();
    // Two free cells are neighbours here where only Black's stones lie between them.
    std::vector<Cell> seen_from(target_ + 1, -1);
    for (Cell from = 0; from <= target_; ++from) {
      if (from < source_ && !free.test(from)) continue;
      poll();
      seen_from[from] = from;
      for (std::vector<Cell> todo = around[from]; !todo.empty();) {
        const Cell cell = todo.back();
        todo.pop_back();
        if (std::exchange(seen_from[cell], from) == from) continue;
        if (cell >= source_ || free.test(cell)) {
          next_[from].push_back(cell);
        } else if (black.test(cell)) {
          todo.insert(todo.end(), around[cell].begin(), around[cell].end());
        }
      }
    }
    measure_distances();
  }

  void list(int stones, SetFamily& into) {
    ++banned_[source_];
    extend(source_, stones, into);
  }

 private:
  /// How many free cells a path needs from each cell on, that cell included.
  void measure_distances() {
    distance_.assign(target_ + 1, kMostCells + 1);
    distance_[target_] = 0;
    std::vector<Cell> queue{target_};
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const Cell cell : next_[queue[i]]) {
        if (cell == source_ || distance_[cell] <= kMostCells) continue;
        distance_[cell] = distance_[queue[i]] + 1;
        queue.push_back(cell);
      }
    }
  }

  void extend(Cell last, int stones, SetFamily& into) {
    poll();
    if (path_.size() > kLongestPath)
      throw Stopped(Reason::kMemory, fmt::format("a path is longer than the limit of {} cells", kLongestPath));
    if (distance_[last] == 1) {
      into.add(path_);
      require_room(into);
      return;
    }
    for (const Cell cell : next_[last]) ++banned_[cell];
    for (const Cell cell : next_[last]) {
      if (banned_[cell] > 1 || distance_[cell] > stones) continue;
      path_.push_back(cell);
      extend(cell, stones - 1, into);
      path_.pop_back();
    }
    for (const Cell cell : next_[last]) --banned_[cell];
  }

  Cell source_;
  Cell target_;
  std::vector<std::vector<Cell>> next_;
  std::vector<int> distance_;
  /// How many cells of the path are beside each cell.
  std::vector<int> banned_;
  std::vector<Cell> path_;
};

}  // namespace

void list_paths(const PositionalRules& rules, int stones, SetFamily& into) {
  if (rules.path.possible()) PathLister(rules).list(stones, into);
}

}  // namespace synth
