#include "kernel/templates/templates.hpp"

#include "kernel/games/positional/arena.hpp"
#include "kernel/games/stones/arena.hpp"
#include "kernel/proofs/require.hpp"

namespace synth {
namespace {

constexpr const char* kForeignTemplate = "this player has no such template in this game";

/// All the cells of the groups, which must exist and be distinct.
Bits cells_of(const Arena& arena, const Groups& groups) {
  Bits all(arena.cells());
  for (const auto& group : groups) {
    for (const Cell cell : group) {
      require(cell >= 0 && cell < arena.cells(), "the template names a cell that does not exist");
      require(!all.test(cell), "the template names a cell twice");
      all.set(cell);
    }
  }
  return all;
}

/// Reserve: open cells, no two adjacent, one for each ply left. Amy takes one and Ben spoils at most one.
///
/// Paired reserve: as many open cells, each adjacent to at most one other. Amy takes a lone cell if
/// there is one. If not, the cells are even in number and the plies odd, so she can afford to lose two.
void check_reserve(const StonesArena& arena, const Position& position, const Groups& groups, bool paired) {
  const Bits reserve = cells_of(arena, groups);
  require(reserve.subset_of(position.facts), "a cell of the reserve is not open to Amy");
  require(reserve.count() >= arena.plies() - position.ply, "the reserve is too small");
  reserve.for_each([&](Cell cell) {
    const Count neighbours = arena.neighbours_among(cell, reserve);
    require(paired || neighbours == 0, "two cells of the reserve are adjacent");
    require(neighbours <= 1, "a cell of the reserve is adjacent to two others");
  });
}

/// Partition: in a part, each cell is adjacent to all the others but at most one. Ben answers on that
/// one, which closes the part, so Amy gets at most one stone in each.
void check_partition(const StonesArena& arena, const Position& position, const Groups& parts) {
  require(position.facts.subset_of(cells_of(arena, parts)), "an open cell is in no part");
  require(std::ssize(parts) < arena.need(position.ply), "there are too many parts");
  for (const auto& part : parts) {
    for (const Cell cell : part) {
      const auto apart = [&](Cell mate) { return mate != cell && !arena.graph().adjacent(cell, mate); };
      require(std::ranges::count_if(part, apart) <= 1, "a cell of a part has two others that are not adjacent to it");
    }
  }
}

}  // namespace

void Arena::check_own_template(const Position& /*position*/, const Template& /*strategy*/, Side /*winner*/) {
  throw Refusal(kForeignTemplate);
}

void StonesArena::check_own_template(const Position& position, const Template& strategy, Side winner) {
  if (winner == Side::kHero) {
    require(strategy.kind == kReserve || strategy.kind == kPairedReserve, kForeignTemplate);
    check_reserve(*this, position, strategy.groups, strategy.kind == kPairedReserve);
  } else {
    require(strategy.kind == kPartition, kForeignTemplate);
    check_partition(*this, position, strategy.groups);
  }
}

/// Pairing: the foe answers inside a pair, so the hero never finishes a set that holds one. Against any
/// other sets she plays the potential on the unpaired cells, as if every paired cell were his.
void PositionalArena::check_own_template(const Position& position, const Template& strategy, Side winner) {
  require(strategy.kind == kPairing && winner == Side::kFoe, kForeignTemplate);
  require(game().hero_moves_singly[position.ply] != 0, "a pairing does not answer two moves running");
  cells_of(*this, strategy.groups);
  for (const auto& pair : strategy.groups) require(pair.size() == 2, "a pair has not two cells");
  const Remainder rest = beside_pairs(position, strategy.groups);
  const Potential at_her_turn = rest.potential + (mover(position.ply) == Side::kHero ? rest.heaviest_weight : 0);
  require(at_her_turn < kPotentialOne, "the sets that hold no pair are too heavy");
}

void check_template(Arena& arena, const Position& position, const Template& strategy, Side winner) {
  if (strategy.kind == kCounting) {
    require(arena.survey(position).winner == winner, "counting does not give the position to the claimed winner");
    return;
  }
  require(position.ply < arena.plies(), "the game is over before the template starts");
  require(!arena.exact(position.ply), "a template cannot start on a restricted first move");
  arena.check_own_template(position, strategy, winner);
}

}  // namespace synth
