#include "kernel/games/stones/arena.hpp"

namespace synth {
namespace {

Arena::Shape stones_shape(const Stones& game) {
  // Needing one stone more than there are cells is as hopeless as needing any more than that.
  const int need = static_cast<int>(std::min<Count>(game.need(), game.graph->size() + 1));
  return {.cells = game.graph->size(), .planes = 1, .plies = std::max(0, (2 * need) - 1), .winner_at_end = Side::kHero};
}

}  // namespace

StonesArena::StonesArena(const Stones& game)
    : Arena(stones_shape(game)), graph_(game.graph), open_(game.has_fuel() ? game.open_cells() : Bits(cells())) {}

bool StonesArena::legal(const Position& position, Cell move) const {
  return mover(position.ply) == Side::kFoe || (move != kPass && position.facts.test(move));
}

Position StonesArena::play(const Position& position, Cell move) const {
  Position next{position.ply + 1, position.facts};
  if (move == kPass) return next;
  next.facts.reset(move);
  if (mover(position.ply) == Side::kHero) {
    for (const Cell beside : graph_->neighbours(move)) next.facts.reset(beside);
  }
  return next;
}

Survey StonesArena::survey(const Position& position, const Bits& answered) {
  if (position.ply >= plies()) return {Side::kHero, {}};
  // Ben can use up an open cell on each of his plies, and Amy uses one on each of hers.
  if (position.facts.count() < plies() - position.ply) return {Side::kFoe, {}};
  return {std::nullopt, position.facts - answered};
}

bool StonesArena::keeps_rules(const Symmetry& symmetry) const {
  return std::ranges::all_of(
      graph_->edges(), [&](const Edge& edge) { return graph_->adjacent(symmetry[edge.first], symmetry[edge.second]); });
}

}  // namespace synth
