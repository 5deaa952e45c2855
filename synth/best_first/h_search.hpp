// Builds one player's connections from smaller ones (Anshelevich's H-search). Two that meet at a group make a sum.
// Two that meet at a free cell make a threat, which needs that cell first. Threats with no cell in common make a
// connection.
#pragma once

#include "base/budget.hpp"
#include "synth/best_first/path_graph.hpp"

namespace synth {

template <class Set>
class HSearch {
 public:
  /// Has no key where it is a connection. It rests on two connections, on some threats, or on an edge.
  struct Built {
    /// With the key.
    Set carrier;
    std::array<Cell, 2> ends;
    Cell key = kPass;
    bool by_answers = false;
    bool superseded = false;
    /// A range of `parts`.
    int first = 0;
    int count = 0;
  };
  struct Listed {
    Set carrier;
    int built;
  };

  explicit HSearch(int vertices)
      : vertices_(vertices),
        pairs_(static_cast<std::size_t>(vertices) * vertices),
        linked_(vertices),
        done_with_(vertices) {}

  /// Stops once the borders are connected, or, for the player to move, once he has a threat to connect them.
  void run(const PathGraph<Set>& graph, const Set& free, bool to_move) {
    for (const int index : used_) pairs_[index].clear();
    used_.clear();
    built_.clear();
    parts_.clear();
    queue_.clear();
    graph_ = &graph;
    free_ = free;
    for (const Cell vertex : free | graph.groups() | graph.borders()) linked_[vertex] = done_with_[vertex] = {};
    if (graph.connected()) return add_connection({{}, {graph.border(0), graph.border(1)}}, {});
    for (const Cell vertex : free | graph.groups()) {
      for (const Cell beside : graph.direct(vertex)) {
        if (beside > vertex) add_connection({{}, {vertex, beside}}, {});
      }
    }
    for (std::size_t next = 0; next < queue_.size() && crossings().empty() && (!to_move || threats().empty()); ++next) {
      poll();
      if (!built_[queue_[next]].superseded) extend(queue_[next]);
    }
  }

  /// Between the borders.
  [[nodiscard]] const std::vector<Listed>& crossings() const {
    return pairs_[index_of(graph_->border(0), graph_->border(1))].connections;
  }
  [[nodiscard]] const std::vector<Listed>& threats() const {
    return pairs_[index_of(graph_->border(0), graph_->border(1))].threats;
  }
  /// The vertices that this one has a connection to.
  [[nodiscard]] const Set& linked(Cell vertex) const { return linked_[vertex]; }
  [[nodiscard]] const Built& operator[](int built) const { return built_[built]; }
  [[nodiscard]] std::span<const int> parts(const Built& built) const {
    return std::span(parts_).subspan(built.first, built.count);
  }

  /// Adds threats to `chosen` for as long as one lessens what they have in `common`. It favours a small `all`.
  static void narrow(std::span<const Listed> threats, Set& common, Set& all, std::vector<int>& chosen) {
    while (common.any()) {
      const Listed* best = nullptr;
      std::pair<int, int> worth{0, 1};
      for (const Listed& threat : threats) {
        const std::pair mine((common - threat.carrier).count(), 1 + (2 * (threat.carrier - all).count()));
        if (mine.first * worth.second > worth.first * mine.second) std::tie(best, worth) = std::pair(&threat, mine);
      }
      if (best == nullptr) return;
      common &= best->carrier;
      all |= best->carrier;
      chosen.push_back(best->built);
    }
  }

 private:
  /// No carrier in a list holds another.
  struct Pair {
    std::vector<Listed> connections;
    std::vector<Listed> threats;
    Set common;
    bool used = false;

    void clear() {
      connections.clear();
      threats.clear();
      used = false;
    }
  };

  [[nodiscard]] int index_of(Cell a, Cell b) const { return (std::min(a, b) * vertices_) + std::max(a, b); }

  Pair& pair_of(const Built& built) {
    const int index = index_of(built.ends[0], built.ends[1]);
    if (!std::exchange(pairs_[index].used, true)) {
      used_.push_back(index);
      pairs_[index].common = free_;
    }
    return pairs_[index];
  }

  static bool is_covered(const std::vector<Listed>& list, const Set& carrier) {
    return std::ranges::any_of(list, [&](const Listed& old) { return old.carrier.subset_of(carrier); });
  }

  Listed record(Built built, std::span<const int> parts) {
    if (built.ends[0] > built.ends[1]) std::swap(built.ends[0], built.ends[1]);
    built.first = static_cast<int>(parts_.size());
    built.count = static_cast<int>(parts.size());
    parts_.insert(parts_.end(), parts.begin(), parts.end());
    built_.push_back(built);
    return {built.carrier, static_cast<int>(built_.size()) - 1};
  }

  void add_connection(const Built& built, std::span<const int> parts) {
    Pair& pair = pair_of(built);
    if (is_covered(pair.connections, built.carrier)) return;
    std::erase_if(pair.connections, [&](const Listed& old) {
      return built_[old.built].superseded = built.carrier.subset_of(old.carrier);
    });
    if (std::ssize(pair.connections) >= kMostConnections) return;
    queue_.push_back(pair.connections.emplace_back(record(built, parts)).built);
    linked_[built.ends[0]] |= Set::only(built.ends[1]);
    linked_[built.ends[1]] |= Set::only(built.ends[0]);
  }

  void add_threat(const Built& built, std::span<const int> parts) {
    Pair& pair = pair_of(built);
    if (is_covered(pair.connections, built.carrier) || is_covered(pair.threats, built.carrier)) return;
    const auto replaced =
        std::erase_if(pair.threats, [&](const Listed& old) { return built.carrier.subset_of(old.carrier); });
    if (replaced == 0 && std::ssize(pair.threats) >= kMostThreats && pair.common.subset_of(built.carrier)) return;
    const Listed fresh = pair.threats.emplace_back(record(built, parts));
    pair.common &= built.carrier;
    if (pair.common.any()) return;
    Set common = fresh.carrier;
    Set all = fresh.carrier;
    chosen_ = {fresh.built};
    narrow(pair.threats, common, all, chosen_);
    invariant(!common.any(), "the threats that are listed have as little in common as all that were");
    add_connection({all, built.ends, kPass, true}, chosen_);
  }

  /// Joins the connection to those that have had their turn. Between two free cells only small ones are worth having.
  void extend(int index) {
    const Built first = built_[index];
    done_with_[first.ends[0]] |= Set::only(first.ends[1]);
    done_with_[first.ends[1]] |= Set::only(first.ends[0]);
    for (const int side : {0, 1}) {
      const Cell middle = first.ends[side];
      const Cell from = first.ends[1 - side];
      if (middle >= graph_->border(0)) continue;
      const bool at_group = !free_.test(middle);
      const Set carrier = at_group ? first.carrier : first.carrier | Set::only(middle);
      const int most = at_group ? kMostInSmallSum : kMostInSmallThreat;
      Set targets = done_with_[middle] - first.carrier - Set::only(from) - graph_->direct(from);
      if (free_.test(from) && carrier.count() > most) targets -= free_;
      const Set barred = first.carrier | Set::only(from);
      for (const Cell to : targets) {
        const bool must_be_small = free_.test(from) && free_.test(to);
        for (const Listed& second : pairs_[index_of(middle, to)].connections) {
          if (second.built > index || second.carrier.meets(barred)) continue;
          const Built sum{carrier | second.carrier, {from, to}, at_group ? kPass : middle};
          if (must_be_small && sum.carrier.count() > most) continue;
          at_group ? add_connection(sum, std::array{index, second.built})
                   : add_threat(sum, std::array{index, second.built});
        }
      }
    }
  }

  /// For one pair of ends.
  static constexpr int kMostConnections = 8;
  static constexpr int kMostThreats = 16;
  /// The cells of a carrier between two free cells.
  static constexpr int kMostInSmallSum = 4;
  static constexpr int kMostInSmallThreat = 2;

  int vertices_;
  const PathGraph<Set>* graph_ = nullptr;
  Set free_;
  std::vector<Pair> pairs_;
  std::vector<int> used_;
  std::vector<Set> linked_;
  std::vector<Set> done_with_;
  std::vector<Built> built_;
  std::vector<int> parts_;
  std::vector<int> queue_;
  std::vector<int> chosen_;
};

}  // namespace synth
