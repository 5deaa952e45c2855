#include "synth/threats/search.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/hash.hpp"
#include "base/poll.hpp"
#include "base/stats.hpp"
#include "base/threads.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/sums/tape.hpp"
#include "kernel/threats/replies.hpp"
#include "synth/threats/table.hpp"
#include "synth/work_signs.hpp"

namespace synth::threats {
namespace {

/// What the threads have in common.
struct SharedSearch {
  static constexpr Count kNoAllowance = std::numeric_limits<Count>::max();

  WinTable table;
  /// The positions that may still be searched before the table grows.
  std::atomic<Count> allowance = kNoAllowance;
  WorkSigns signs;
};

struct RoundIsOver : std::exception {};

class ThreatSearch {
 public:
  ThreatSearch(const Board& board, SharedSearch& shared, bool alone) : board_(board), shared_(shared), alone_(alone) {
    for (const int player : {0, 1}) {
      for (const Word set : board.game().sets[player])
        for_each_cell(set, [&](int cell) { sets_through_[player][cell].push_back(set); });
    }
  }

  /// Of a position with a free cell, in which the mover cannot win at once.
  std::optional<int> winning_cell(const Position& now) {
    return search({now, {board_.threats(now, 0), board_.threats(now, 1)}, hash_of(now)});
  }

  /// The available cells that leave the other no win at once.
  [[nodiscard]] Word safe_cells(Word free, Word other_threats) const {
    Word cells = board_.available(free);
    if ((cells & other_threats) != 0) cells &= other_threats;
    for_each_cell(other_threats == 0 ? 0 : cells, [&](int cell) {
      if ((board_.available(free & ~only_cell(cell)) & other_threats) != 0) cells &= ~only_cell(cell);
    });
    return cells;
  }

 private:
  struct Node {
    Position position;
    std::array<Word, 2> threats;
    Word hash;
    /// Of the move that led here.
    int cell;
    int promise;
  };
  using Children = std::vector<Node>;

  [[nodiscard]] Word hash_of(const Position& now) const {
    const Position least = board_.standard(now);
    return scramble(scramble(least.open[0] + 1) + least.open[1]);
  }

  /// All but its hash. A move's promise is in the sets that it advances, and in those of the other that it spoils.
  [[nodiscard]] Node child_of(const Node& node, int player, int cell) const {
    constexpr int kThreatWorth = 56;
    // By the cells that a set still lacks, apart from this one.
    constexpr std::array kOwnWorth = {0, 5, 25, 5};
    constexpr std::array kSpoiltWorth = {0, 33, 12, 5};
    const Word others = ~only_cell(cell);
    Node child{node.position.after(player, cell), {node.threats[0] & others, node.threats[1] & others}, 0, cell, 0};
    const Word free = child.position.free();
    for (const Word set : sets_through_[player][cell]) {
      const int lacking = (set & ~node.position.open[player]) == 0 ? std::popcount(set & free) : 0;
      child.threats[player] |= lacking == 1 ? set & free : 0;
      child.promise += kOwnWorth[std::min(lacking, 3)];
    }
    for (const Word set : sets_through_[1 - player][cell]) {
      const int lacking = (set & ~node.position.open[1 - player]) == 0 ? std::popcount(set & free) : 0;
      child.promise += kSpoiltWorth[std::min(lacking, 3)];
    }
    child.promise += kThreatWorth * std::popcount(child.threats[player]);
    return child;
  }

  /// Lists the moves, best first. Returns one that is seen to win, if there is any.
  std::optional<int> list_children(const Node& node, Children& children) const {
    const int player = board_.mover(node.position);
    children.clear();
    for (Word rest = safe_cells(node.position.free(), node.threats[1 - player]); rest != 0; rest &= rest - 1) {
      const Node child = child_of(node, player, std::countr_zero(rest));
      const Word free = child.position.free();
      const Word own_threats = child.threats[player];
      if (board_.is_hopeless(child.position, own_threats)) return child.cell;
      if (free == 0) continue;
      if (safe_cells(free, own_threats) == 0) return child.cell;
      children.push_back(child);
    }
    for (Node& child : children) shared_.table.prefetch(child.hash = hash_of(child.position));
    std::ranges::sort(children, {}, [](const Node& child) { return child.cell - (kWordBits * child.promise); });
    for (const Node& child : children) {
      if (shared_.table.find(child.hash) == false) return child.cell;
    }
    return std::nullopt;
  }

  void count_position() {
    constexpr Count kBatch = 256;
    if (++positions_ % kBatch != 0) return;
    poll();
    stats().positions += kBatch;
    if (shared_.allowance.fetch_sub(kBatch) < kBatch) throw RoundIsOver();
  }

  bool wins(const Node& node) {
    if (const auto known = shared_.table.find(node.hash)) return *known;
    const Count before = positions_;
    const bool result = search(node).has_value();
    shared_.table.store(node.hash, result, positions_ - before);
    return result;
  }

  std::optional<int> search(const Node& node) {
    constexpr int kWorthSharing = 12;
    count_position();
    const int free = std::popcount(node.position.free());
    Children& children = children_[free];
    if (const auto cell = list_children(node, children)) return cell;
    const auto is_lost = [&](const Node& child) { return !wins(child); };
    if (!alone_ && free >= kWorthSharing) {
      const Node* child = shared_.signs.first_success(children, is_lost);
      return child == nullptr ? std::nullopt : std::optional(child->cell);
    }
    const auto child = std::ranges::find_if(children, is_lost);
    return child == children.end() ? std::nullopt : std::optional(child->cell);
  }

  const Board& board_;
  SharedSearch& shared_;
  bool alone_;
  std::array<std::array<std::vector<Word>, kWordBits>, 2> sets_through_;
  /// By the number of free cells.
  std::array<Children, kWordBits + 1> children_;
  Count positions_ = 0;
};

/// In rounds, between which the table grows. A round soon gets back to where the last one stopped.
bool first_player_wins(const Board& board, SharedSearch& shared, int threads) {
  constexpr int kMoreBits = 2;
  constexpr std::size_t kWorthThreads = 1 << 16;
  constexpr double kShareOfMemory = 0.25;
  if (board.winning_claims(board.start()) != 0) return true;
  for (;; shared.table.grow(kMoreBits)) {
    const std::size_t size = shared.table.size();
    const bool may_grow = static_cast<double>(sizeof(Word) * (size << kMoreBits)) < kShareOfMemory * spare_memory();
    shared.allowance = may_grow ? static_cast<Count>(size / 2) : SharedSearch::kNoAllowance;
    const int workers = size < kWorthThreads ? 1 : threads;
    std::atomic<bool> decided = false;
    std::atomic<bool> wins = false;
    in_parallel(workers, [&](int /*thread*/) {
      try {
        wins = ThreatSearch(board, shared, workers == 1).winning_cell(board.start()).has_value();
        decided = true;
        shared.allowance = 0;
      } catch (const RoundIsOver&) {
        return;
      }
    });
    if (decided) return wins;
  }
}

}  // namespace

Solution solve(const Board& board, int threads) {
  SharedSearch shared;
  Solution solution{first_player_wins(board, shared, threads) ? 0 : 1};
  announce("collecting the winner's replies");
  shared.allowance = SharedSearch::kNoAllowance;
  ThreatSearch search(board, shared, true);
  Replies replies(board);
  // A reply that leads into what is already shown keeps the proof small.
  const auto reply_to = [&](const Position& now) {
    const Word cells = search.safe_cells(now.free(), board.threats(now, 1 - solution.winner));
    if (std::has_single_bit(cells)) return std::countr_zero(cells);
    for (Word rest = cells; rest != 0; rest &= rest - 1) {
      if (replies.is_lost(now.after(solution.winner, std::countr_zero(rest)))) return std::countr_zero(rest);
    }
    const std::optional<int> cell = search.winning_cell(now);
    require(cell.has_value(), "the search took two positions for one");
    return cell.value();
  };
  replies.show_win(solution.winner, [&](const Position& now) {
    const int cell = reply_to(now);
    sums::write_number(solution.replies, std::popcount(board.available(now.free()) & (only_cell(cell) - 1)));
    return cell;
  });
  return solution;
}

}  // namespace synth::threats
