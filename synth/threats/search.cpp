#include "synth/threats/search.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <limits>
#include <mutex>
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
#include "synth/pages.hpp"
#include "synth/threats/table.hpp"
#include "synth/work_signs.hpp"

namespace synth::threats {
namespace {

/// What the threads have in common.
struct SharedSearch {
  static constexpr Count kNoAllowance = std::numeric_limits<Count>::max();

  explicit SharedSearch(const Board& board) {
    for (const int player : {0, 1}) {
      for (const Word set : board.game().sets[player])
        for_each_cell(set, [&](int cell) { sets_through[player][cell].push_back(set); });
    }
  }

  /// By player and cell.
  std::array<std::array<std::vector<Word>, kWordBits>, 2> sets_through;
  WinTable table;
  /// The positions that may still be searched before the table grows.
  std::atomic<Count> allowance = kNoAllowance;
  WorkSigns signs;
};

struct RoundIsOver : std::exception {};

class ThreatSearch {
 public:
  ThreatSearch(const Board& board, SharedSearch& shared, bool alone) : board_(board), shared_(shared), alone_(alone) {}

  /// Of a position with a free cell, in which the mover cannot win at once.
  bool is_won(const Position& now) { return search(node_at(now)); }

  /// Of such a position that is won. A move to where another has led keeps the proof small, so `reached` has the hashes
  /// of some of those positions.
  int reply_to(const Position& now, const Pages& reached) {
    const Node node = node_at(now);
    Children& children = children_[std::popcount(now.free())];
    if (const auto cell = list_children(node, children)) return *cell;
    const auto slot_of = [&](const Node& child) {
      return std::atomic_ref(reached.data()[child.hash % reached.size()]);
    };
    for (const Node& child : children) {
      if (slot_of(child).load(std::memory_order_relaxed) == child.hash) return child.cell;
    }
    const Node* child = children.size() == 1 ? children.data() : first_lost(children);
    require(child != nullptr, "the search took two positions for one");
    slot_of(*child).store(child->hash, std::memory_order_relaxed);
    return child->cell;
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

  /// All but its hash.
  [[nodiscard]] Node node_at(const Position& now) const {
    return {now, {board_.threats(now, 0), board_.threats(now, 1)}};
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
    for (const Word set : shared_.sets_through[player][cell]) {
      const int lacking = (set & ~node.position.open[player]) == 0 ? std::popcount(set & free) : 0;
      child.threats[player] |= lacking == 1 ? set & free : 0;
      child.promise += kOwnWorth[std::min(lacking, 3)];
    }
    for (const Word set : shared_.sets_through[1 - player][cell]) {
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
    const bool result = search(node);
    shared_.table.store(node.hash, result, positions_ - before);
    return result;
  }

  /// A child that its mover loses, or null.
  const Node* first_lost(const Children& children) {
    constexpr int kWorthSharing = 11;
    for (const Node& child : children) {
      if (shared_.table.find(child.hash) == false) return &child;
    }
    const auto is_lost = [&](const Node& child) { return !wins(child); };
    if (!alone_ && !children.empty() && std::popcount(children[0].position.free()) >= kWorthSharing)
      return shared_.signs.first_success(children, is_lost);
    const auto child = std::ranges::find_if(children, is_lost);
    return child == children.end() ? nullptr : &*child;
  }

  bool search(const Node& node) {
    count_position();
    Children& children = children_[std::popcount(node.position.free())];
    return list_children(node, children) || first_lost(children) != nullptr;
  }

  const Board& board_;
  SharedSearch& shared_;
  bool alone_;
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
        wins = ThreatSearch(board, shared, workers == 1).is_won(board.start());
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
  SharedSearch shared(board);
  Solution solution{first_player_wins(board, shared, threads) ? 0 : 1};
  announce("collecting the winner's replies");
  shared.allowance = SharedSearch::kNoAllowance;
  constexpr std::size_t kEntriesToOneReached = 8;
  const Pages reached(shared.table.size() / kEntriesToOneReached);
  std::mutex writing;
  const auto source = [&](int batch, std::span<const Position> asked) {
    ThreatSearch search(board, shared, true);
    std::vector<int> cells;
    std::string text;
    for (const Position& now : asked) {
      cells.push_back(search.reply_to(now, reached));
      sums::write_number(text, std::popcount(board.available(now.free()) & (only_cell(cells.back()) - 1)));
    }
    const std::scoped_lock lock(writing);
    if (batch >= std::ssize(solution.replies)) solution.replies.resize(batch + 1);
    solution.replies[batch] = std::move(text);
    return cells;
  };
  Replies(board).show_win(solution.winner, source, threads);
  return solution;
}

}  // namespace synth::threats
