// Proof-number search, for games where a position takes long to judge. It always works on the leaf that would settle
// the root with the least effort. It keeps no proof, only the moves from which one can be written.
#pragma once

#include <fmt/format.h>

#include <mutex>
#include <unordered_map>

#include "base/budget.hpp"
#include "base/stats.hpp"
#include "base/threads.hpp"
#include "kernel/games/arena.hpp"
#include "synth/best_first/journal.hpp"
#include "synth/best_first/word_set.hpp"

namespace synth {

template <class Set>
struct Judgement {
  /// Set where no search is needed.
  std::optional<bool> mover_wins;
  /// The free cells that the winner needs: for the result, or else for the threats that rule out the other moves.
  Set zone;
  /// Those that are left, the most promising first.
  std::vector<Cell> moves;
  /// Moves that are left too, but that lose unless one of those wins. Each comes with the answer that undoes it.
  std::vector<std::pair<Cell, Cell>> reversible;
};

/// Each thread gets a copy of the analyst. That has `judge` and `play`, and says whether its zones mean anything, how
/// many moves are `in_focus`, what each of the others adds to the effort, and how much each later place in the order
/// does.
template <class Analyst>
class ProofNumbers {
 public:
  using Set = Analyst::Set;
  using State = Placement<Set>;
  struct Solution {
    bool mover_wins = false;
    Set zone;
    /// The winning move, or the losing ones that need an answer of their own. None where the analyst can tell.
    std::vector<Cell> moves;
  };

  /// With a folder, it saves what it solves there, and starts from what is there.
  ProofNumbers(const Analyst& analyst, const State& root, int threads, const std::optional<Path>& folder)
      : analysts_(threads, analyst), top_(root) {
    if (folder) journal_.emplace(*folder, [&](VarintReader& record) { read_solved(record); });
  }

  /// Goes on for about so many positions. Returns whether the root is solved.
  bool run(double positions) {
    const double end = static_cast<double>(nodes_.size()) + positions;
    Node* root = nodes_.contains(top_) ? &nodes_.at(top_) : &enter(top_, analysts_[0].judge(top_));
    std::optional<Budget::Reprieve> reprieve;
    if (journal_) reprieve.emplace();
    try {
      in_parallel(static_cast<int>(analysts_.size()), [&](int thread) { work(*root, analysts_[thread], end); });
    } catch (const Stopped&) {
      if (journal_) journal_->save();
      throw;
    }
    if (journal_) journal_->save();
    return root->solved;
  }

  /// Null unless it is solved.
  [[nodiscard]] const Solution* solution(const State& state) const {
    const auto found = nodes_.find(state);
    return found != nodes_.end() && found->second.solved ? &found->second.solution : nullptr;
  }

 private:
  struct Node;
  struct Child {
    Node* node = nullptr;
    Cell move = 0;
    bool busy = false;
  };
  struct Node {
    const State* state = nullptr;
    /// The effort to show that the mover wins, and that he loses.
    float to_win = 1;
    float to_lose = 1;
    int workers = 0;
    bool solved = false;
    std::vector<Child> children;
    std::vector<std::pair<Cell, Cell>> reversible;
    /// Until it is solved, the zone is that of the judgement.
    Solution solution;
  };

  void work(Node& root, Analyst& analyst, double end) {
    std::vector<Node*> path;
    std::unique_lock lock(mutex_);
    while (!root.solved && static_cast<double>(nodes_.size()) < end) {
      poll();
      Child* child = descend(root, path);
      if (child == nullptr) {
        lock.unlock();
        std::this_thread::yield();
        lock.lock();
        continue;
      }
      const Cell move = child->move;
      child->busy = true;
      for (Node* node : path) ++node->workers;
      lock.unlock();
      const State state = analyst.play(*path.back()->state, move);
      lock.lock();
      Node* node = nodes_.contains(state) ? &nodes_.at(state) : nullptr;
      if (node == nullptr) {
        lock.unlock();
        Judgement<Set> judgement = analyst.judge(state);
        lock.lock();
        node = nodes_.contains(state) ? &nodes_.at(state) : &enter(state, std::move(judgement));
      }
      if (!path.back()->solved) *child = {node, move};
      for (auto above = path.rbegin(); above != path.rend(); --(*above++)->workers) refresh(**above);
      report(root);
    }
  }

  Node& enter(const State& state, Judgement<Set> judgement) {
    ++stats().positions;
    auto& [key, node] = *nodes_.try_emplace(state).first;
    node.state = &key;
    node.solution.zone = judgement.zone;
    node.reversible = std::move(judgement.reversible);
    for (const Cell move : judgement.moves) node.children.push_back({nullptr, move});
    if (judgement.mover_wins) solve(node, {*judgement.mover_wins, judgement.zone, {}});
    refresh(node);
    return node;
  }

  /// Returns a move to judge, with the path to it. Null where it meets a node that is solved, or all in work.
  Child* descend(Node& root, std::vector<Node*>& path) {
    path.clear();
    for (Node* node = &root;;) {
      Child* best = refresh(*path.emplace_back(node));
      if (best == nullptr || best->node == nullptr) return best;
      node = best->node;
    }
  }

  /// The cells that the winner needs after the move, seen from before it.
  static Set zone_after(const Node& node, const Child& child, bool mover_wins) {
    const State& next = *child.node->state;
    return child.node->solution.zone | (mover_wins ? next.theirs - node.state->mine : next.mine - node.state->theirs);
  }

  /// The moves that this one's refutation leaves open.
  static Set left_by(const Node& node, const Child& child) {
    return Analyst::kHasZones ? zone_after(node, child, false) : node.state->free - Set::only(child.move);
  }

  /// Works out the node's numbers from its children's, and returns the child to work on.
  Child* refresh(Node& node) {
    if (node.solved) return nullptr;
    Set open = node.state->free;
    for (const Child& child : node.children) {
      if (child.node == nullptr || !child.node->solved) continue;
      if (!child.node->solution.mover_wins) return solve(node, {true, zone_after(node, child, true), {child.move}});
      open &= left_by(node, child);
    }
    const auto live = std::ranges::count_if(node.children, [&](const Child& child) { return open.test(child.move); });
    if (live == 0) return solve(node, loss_of(node));
    // Only the first few moves are in focus. Each that falls lets in another.
    const int in_focus = Analyst::in_focus(*node.state, static_cast<int>(live));
    node.to_win = std::numeric_limits<float>::max();
    node.to_lose = Analyst::kWeightOutOfFocus * static_cast<float>(std::max<Count>(0, live - in_focus));
    std::pair<float, Child*> best{0, nullptr};
    for (int rank = 0; Child& child : node.children) {
      if (!open.test(child.move)) continue;
      if (rank == in_focus) break;
      const float effort =
          (child.node == nullptr ? 1 : child.node->to_lose) * (1 + (Analyst::kDoubt * static_cast<float>(rank++)));
      node.to_win = std::min(node.to_win, effort);
      node.to_lose += child.node == nullptr ? 1 : child.node->to_win;
      const float shunned = child.node == nullptr ? effort : effort + static_cast<float>(child.node->workers);
      if (!child.busy && (best.second == nullptr || shunned < best.first)) best = {shunned, &child};
    }
    return best.second;
  }

  /// Keeps few refutations, and those with small zones, so that more moves above need none of their own.
  Solution loss_of(const Node& node) const {
    Solution loss{false, node.solution.zone, {}};
    Set open;
    for (const Child& child : node.children) open |= Set::only(child.move);
    Set undone;
    for (const auto& entry : node.reversible) undone |= Set::only(entry.first);
    while (open.any()) {
      std::pair<float, const Child*> best{0, nullptr};
      for (const Child& child : node.children) {
        if (child.node == nullptr || !child.node->solved) continue;
        const Set left = left_by(node, child);
        const float worth =
            static_cast<float>((open - left).count()) / static_cast<float>(1 + (left - loss.zone).count());
        if (worth > best.first) best = {worth, &child};
      }
      const Set left = left_by(node, *best.second);
      open &= left;
      undone &= left;
      loss.zone |= left;
      loss.moves.push_back(best.second->move);
    }
    for (const auto& [move, answer] : node.reversible) {
      if (undone.test(move)) loss.zone |= Set::only(move) | Set::only(answer);
    }
    return loss;
  }

  Child* solve(Node& node, Solution solution) {
    node.solved = true;
    node.solution = std::move(solution);
    node.children = std::vector<Child>();
    node.reversible = {};
    if (!journal_) return nullptr;
    std::string& record = journal_->pending();
    for (const Set& set : {node.state->mine, node.state->theirs, node.state->free, node.solution.zone}) {
      for (const Word word : set.words) append_varint(record, word);
    }
    append_varint(
        record, (((node.solution.moves.size() * 2) + node.state->heros_turn) * 2) + (node.solution.mover_wins ? 1 : 0));
    for (const Cell move : node.solution.moves) append_varint(record, move);
    return nullptr;
  }

  void read_solved(VarintReader& record) {
    State state;
    Solution solution;
    for (Set* set : {&state.mine, &state.theirs, &state.free, &solution.zone}) {
      for (Word& word : set->words) word = record.any();
    }
    const Word shape = record.any();
    solution.mover_wins = shape % 2 == 1;
    state.heros_turn = shape / 2 % 2;
    while (solution.moves.size() < shape / 4) solution.moves.push_back(static_cast<Cell>(record.below(Set::kCapacity)));
    if (!Set::of(solution.moves).subset_of(state.free)) throw InputError("it is damaged: a move is not free");
    const auto [entry, fresh] = nodes_.try_emplace(state);
    if (fresh) entry->second = {.state = &entry->first, .solved = true, .solution = std::move(solution)};
  }

  void report(const Node& root) {
    constexpr Count kBetweenReports = 256;
    if (++steps_ % kBetweenReports != 0) return;
    if (journal_) journal_->save_if_due();
    const auto settled = std::ranges::count_if(
        root.children, [](const Child& child) { return child.node != nullptr && child.node->solved; });
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start_;
    announce(fmt::format("searching best first, openings {}/{}, {}k positions, {}, {:.1f}k/s", settled,
                         root.children.size(), nodes_.size() / 1000, format_bytes(resident_bytes()),
                         static_cast<double>(steps_) / seconds.count() / 1000));
  }

  std::vector<Analyst> analysts_;
  State top_;
  std::mutex mutex_;
  std::unordered_map<State, Node, typename State::Hash> nodes_;
  std::optional<Journal> journal_;
  Count steps_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace synth
