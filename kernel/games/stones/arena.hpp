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

  [[nodiscard]] Position start() const override { return {0, open_}; }
  [[nodiscard]] Side mover(int ply) const override { return ply % 2 == 0 ? Side::kHero : Side::kFoe; }
  [[nodiscard]] bool legal(const Position& position, Cell move) const override;
  [[nodiscard]] Position play(const Position& position, Cell move) const override;
  using Arena::survey;
  [[nodiscard]] Survey survey(const Position& position, const Bits& answered) override;
  [[nodiscard]] Bits zone(const Bits& lemma, Side /*winner*/) const override { return lemma; }
  [[nodiscard]] Cell settled_move(const Position& position) override { return position.facts.first(); }
  [[nodiscard]] bool keeps_rules(const Symmetry& symmetry) const override;
  [[nodiscard]] Cell cell_of(Move move, Move /*anchor*/) const override { return static_cast<Cell>(move); }
  [[nodiscard]] Move move_of(Cell cell, Move /*anchor*/) const override { return cell; }

 private:
  std::shared_ptr<const Graph> graph_;
  Bits open_;
};

inline std::unique_ptr<StonesArena> make_arena(const Stones& game) { return std::make_unique<StonesArena>(game); }

}  // namespace synth
