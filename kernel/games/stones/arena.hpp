// The stones game, reduced. A fact is "this cell is open to Amy".
//
// Amy wins by making all her plies, one for each stone that she needs. A stone of Ben's on a cell
// that is not open is a pass. She gains a stone each round, so fuel matters at the start alone.
#pragma once

#include "kernel/games/arena.hpp"
#include "kernel/games/stones/stones.hpp"

namespace synth {

class StonesArena final : public Arena {
 public:
  explicit StonesArena(const Stones& game);
  [[nodiscard]] std::unique_ptr<Arena> clone() const override { return std::make_unique<StonesArena>(*this); }

  [[nodiscard]] const Graph& graph() const { return *graph_; }
  /// The stones that Amy has yet to place.
  [[nodiscard]] int need(int ply) const { return (plies() - ply + 1) / 2; }
  [[nodiscard]] Count neighbours_among(Cell cell, const Bits& among) const {
    return std::ranges::count_if(graph_->neighbours(cell), [&](Cell beside) { return among.test(beside); });
  }

  [[nodiscard]] Position start() const override { return {0, open_}; }
  [[nodiscard]] Side mover(int ply) const override { return ply % 2 == 0 ? Side::kHero : Side::kFoe; }
  [[nodiscard]] bool legal(const Position& position, Cell move) const override;
  [[nodiscard]] Position play(const Position& position, Cell move) const override;
  using Arena::survey;
  [[nodiscard]] Survey survey(const Position& position, const Bits& answered) override;
  [[nodiscard]] Bits zone(const Bits& lemma, Side /*winner*/) const override { return lemma; }
  void check_own_template(const Position& position, const Template& strategy, Side winner) override;
  [[nodiscard]] bool keeps_rules(const Symmetry& symmetry) const override;

 private:
  std::shared_ptr<const Graph> graph_;
  Bits open_;
};

inline std::unique_ptr<StonesArena> make_arena(const Stones& game) { return std::make_unique<StonesArena>(game); }

}  // namespace synth
