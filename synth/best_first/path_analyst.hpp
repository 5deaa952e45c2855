// Judges a position of a path game by both players' connections, after filling in what is dead or captured.
#pragma once

#include "kernel/games/positional/path_game.hpp"
#include "synth/best_first/currents.hpp"
#include "synth/best_first/proof_numbers.hpp"

namespace synth {

template <class CellSet>
class PathAnalyst {
 public:
  using Set = CellSet;
  using State = Placement<Set>;
  static constexpr bool kHasZones = true;
  /// Two cells that went to one player.
  struct Capture {
    bool by_hero;
    std::array<Cell, 2> cells;
  };

  explicit PathAnalyst(const PathGame& game)
      : graphs_{PathGraph<Set>(game.neighbours[Colour::kWhite]), PathGraph<Set>(game.neighbours[Colour::kBlack])},
        searches_{HSearch<Set>(game.cells + 2), HSearch<Set>(game.cells + 2)},
        scores_(game.cells) {}

  static int in_focus(const State& /*state*/, int live) { return 1 + ((live + 3) / 4); }
  static constexpr float kWeightOutOfFocus = 0.5F;
  static constexpr float kDoubt = 0.25F;

  State play(const State& state, Cell move) { return filled_in(state.after(move)); }

  /// Leaves its steps in `captures`.
  State filled_in(State state) {
    captures_.clear();
    for (Word side = 0, quiet = 0; quiet < 2; side = 1 - side) quiet = fill_once(state, side) ? 0 : quiet + 1;
    return state;
  }
  [[nodiscard]] const std::vector<Capture>& captures() const { return captures_; }

  /// Leaves the winner's reasons in his search, and in `reasons`. There are none for a cut.
  Judgement<Set> judge(const State& state) {
    const Word mover = state.heros_turn;
    const Word waiting = 1 - mover;
    reasons_.clear();
    if (!graphs_[0].exists()) {
      graphs_[1].look_at(stones_of(state, 1), state.free);
      if (!graphs_[1].possible(stones_of(state, 1))) return {mover == 0};
    }
    Judgement<Set> judgement;
    Set open = state.free;
    if (graphs_[waiting].exists()) {
      const HSearch<Set>& search = searched(state, waiting);
      if (!search.crossings().empty()) return won_by(search.crossings(), false);
      HSearch<Set>::narrow(search.threats(), open, judgement.zone, reasons_);
      find_reversible(graphs_[waiting], state.free, open, judgement);
      if (!open.any() && !reasons_.empty()) {
        for (const auto& [move, answer] : judgement.reversible) judgement.zone |= Set::only(move) | Set::only(answer);
        judgement.mover_wins = false;
        return judgement;
      }
    }
    if (graphs_[mover].exists()) {
      const HSearch<Set>& search = searched(state, mover);
      if (!search.crossings().empty() || !search.threats().empty())
        return won_by(search.crossings().empty() ? search.threats() : search.crossings(), true);
    }
    std::ranges::fill(scores_, 0);
    for (const Word side : {0, 1}) {
      if (graphs_[side].exists()) add_currents(graphs_[side], searches_[side], state.free, scores_);
    }
    for (const Cell cell : open) judgement.moves.push_back(cell);
    std::ranges::stable_sort(judgement.moves, std::greater(), [&](Cell cell) { return scores_[cell]; });
    return judgement;
  }
  [[nodiscard]] const HSearch<Set>& search(bool of_hero) const { return searches_[of_hero ? 1 : 0]; }
  [[nodiscard]] const std::vector<int>& reasons() const { return reasons_; }

 private:
  /// Side 1 is the hero, who is Black.
  static const Set& stones_of(const State& state, Word side) {
    return side == state.heros_turn ? state.mine : state.theirs;
  }

  bool fill_once(State& state, Word side) {
    PathGraph<Set>& graph = graphs_[side];
    if (!graph.exists()) return false;
    Set& stones = side == state.heros_turn ? state.mine : state.theirs;
    graph.look_at(stones, state.free);
    if (graph.connected()) return false;
    for (const Cell cell : state.free) {
      // Only on a Hex board is a cell that one player never needs of no use to the other.
      if (graphs_[0].exists() && graph.is_dead(cell)) {
        state.free -= Set::only(cell);
        return true;
      }
    }
    for (const Cell cell : state.free) {
      for (const Cell partner : graph.touching(cell) & state.free) {
        if (partner < cell || !graph.dies_by(cell, partner) || !graph.dies_by(partner, cell)) continue;
        captures_.push_back({side == 1, {cell, partner}});
        stones |= Set::only(cell) | Set::only(partner);
        state.free -= stones;
        return true;
      }
    }
    return false;
  }

  const HSearch<Set>& searched(const State& state, Word side) {
    graphs_[side].look_at(stones_of(state, side), state.free);
    searches_[side].run(graphs_[side], state.free, side == state.heros_turn);
    return searches_[side];
  }

  Judgement<Set> won_by(const std::vector<typename HSearch<Set>::Listed>& ways, bool mover_wins) {
    const auto best = std::ranges::min(ways, {}, [](const auto& way) { return way.carrier.count(); });
    reasons_ = {best.built};
    return {mover_wins, best.carrier};
  }

  /// Takes out of `open` the moves that the waiting player can make useless. A loss must rest on some threat or reply.
  void find_reversible(const PathGraph<Set>& graph, const Set& free, Set& open, Judgement<Set>& judgement) const {
    for (const Cell cell : open) {
      if (reasons_.empty() && open.count() == 1) return;
      Cell best = kPass;
      for (const Cell answer : graph.touching(cell) & free) {
        if ((best == kPass || judgement.zone.test(answer)) && graph.dies_by(cell, answer)) best = answer;
      }
      if (best == kPass) continue;
      judgement.reversible.emplace_back(cell, best);
      open -= Set::only(cell);
    }
  }

  std::array<PathGraph<Set>, 2> graphs_;
  std::array<HSearch<Set>, 2> searches_;
  std::vector<Capture> captures_;
  std::vector<int> reasons_;
  std::vector<float> scores_;
};

}  // namespace synth
