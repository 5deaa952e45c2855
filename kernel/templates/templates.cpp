#include "kernel/templates/templates.hpp"

#include "kernel/games/positional/arena.hpp"
#include "kernel/games/stones/arena.hpp"
#include "kernel/proofs/require.hpp"

namespace synth {
namespace {

using Groups = std::vector<std::vector<Cell>>;

template <class GameArena>
GameArena& arena_as(Arena& arena) {
  auto* own = dynamic_cast<GameArena*>(&arena);
  require(own != nullptr, "the template belongs to another game");
  return *own;
}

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

// Reserve: open cells, no two adjacent, one for each ply left. Amy takes one and Ben spoils at most one.

Bits reserve_cells(const Arena& arena, const Position& position, const Groups& groups) {
  Bits reserve = cells_of(arena, groups);
  require(reserve.subset_of(position.facts), "a cell of the reserve is not open to Amy");
  require(reserve.count() >= arena.plies() - position.ply, "the reserve is too small");
  return reserve;
}

void check_reserve(Arena& arena, const Position& position, const Groups& groups) {
  const Graph& graph = arena_as<StonesArena>(arena).graph();
  const Bits reserve = reserve_cells(arena, position, groups);
  reserve.for_each([&](Cell cell) {
    for (const Cell beside : graph.neighbours(cell))
      require(!reserve.test(beside), "two cells of the reserve are adjacent");
  });
}

Cell reserve_move(Arena& arena, const Position& position, const Groups& groups, Cell /*last*/) {
  return (cells_of(arena, groups) & position.facts).first();
}

// Paired reserve: as many open cells, each adjacent to at most one other. Amy takes a lone cell if
// there is one. If not, the cells are even in number and the plies odd, so she can afford to lose two.

Count neighbours_among(const Graph& graph, Cell cell, const Bits& cells) {
  return std::ranges::count_if(graph.neighbours(cell), [&](Cell beside) { return cells.test(beside); });
}

void check_paired_reserve(Arena& arena, const Position& position, const Groups& groups) {
  const Graph& graph = arena_as<StonesArena>(arena).graph();
  const Bits reserve = reserve_cells(arena, position, groups);
  reserve.for_each([&](Cell cell) {
    require(neighbours_among(graph, cell, reserve) <= 1, "a cell of the reserve is adjacent to two others");
  });
}

Cell paired_reserve_move(Arena& arena, const Position& position, const Groups& groups, Cell /*last*/) {
  const Bits left = cells_of(arena, groups) & position.facts;
  for (const Cell cell : left.members()) {
    if (neighbours_among(arena_as<StonesArena>(arena).graph(), cell, left) == 0) return cell;
  }
  return left.first();
}

// Partition: in a part, each cell is adjacent to all the others but at most one. Ben answers on that
// one, which closes the part, so Amy gets at most one stone in each.

void check_partition(Arena& arena, const Position& position, const Groups& parts) {
  const auto& stones = arena_as<StonesArena>(arena);
  require(position.facts.subset_of(cells_of(arena, parts)), "an open cell is in no part");
  require(std::ssize(parts) < stones.need(position.ply), "there are too many parts");
  for (const auto& part : parts) {
    for (const Cell cell : part) {
      const auto apart = [&](Cell mate) { return mate != cell && !stones.graph().adjacent(cell, mate); };
      require(std::ranges::count_if(part, apart) <= 1, "a cell of a part has two others that are not adjacent to it");
    }
  }
}

Cell partition_move(Arena& /*arena*/, const Position& position, const Groups& parts, Cell last) {
  for (const auto& part : parts) {
    if (std::ranges::count(part, last) == 0) continue;
    for (const Cell mate : part) {
      if (position.facts.test(mate)) return mate;
    }
  }
  return kPass;
}

// Pairing: the foe answers inside a pair, so the hero never finishes a set that holds one. Against any
// other sets she plays the potential on the unpaired cells, as if every paired cell were his.

std::vector<Cell> partners(const Arena& arena, const Groups& pairs) {
  std::vector<Cell> partner(arena.cells(), kPass);
  for (const auto& pair : pairs) {
    require(pair.size() == 2, "a pair has not two cells");
    partner[pair[0]] = pair[1];
    partner[pair[1]] = pair[0];
  }
  return partner;
}

void check_pairing(Arena& arena, const Position& position, const Groups& pairs) {
  auto& positional = arena_as<PositionalArena>(arena);
  require(positional.game().hero_moves_singly[position.ply] != 0, "a pairing does not answer two moves running");
  cells_of(arena, pairs);
  const auto rest = positional.beside_pairs(position, partners(arena, pairs));
  const Potential at_her_turn = rest.potential + (arena.mover(position.ply) == Side::kHero ? rest.heaviest_weight : 0);
  require(at_her_turn < kPotentialOne, "the sets that hold no pair are too heavy");
}

Cell pairing_move(Arena& arena, const Position& position, const Groups& pairs, Cell last) {
  const std::vector<Cell> partner = partners(arena, pairs);
  if (last != kPass && partner[last] != kPass) return partner[last];
  return arena_as<PositionalArena>(arena).beside_pairs(position, partner).heaviest;
}

struct TemplateKind {
  std::string_view name;
  Side winner;
  void (*check)(Arena&, const Position&, const Groups&);
  Cell (*move)(Arena&, const Position&, const Groups&, Cell);
};

constexpr std::array kTemplateKinds = {
    TemplateKind{kReserve, Side::kHero, check_reserve, reserve_move},
    TemplateKind{kPairedReserve, Side::kHero, check_paired_reserve, paired_reserve_move},
    TemplateKind{kPartition, Side::kFoe, check_partition, partition_move},
    TemplateKind{kPairing, Side::kFoe, check_pairing, pairing_move},
};

const TemplateKind& kind_of(const Template& strategy) {
  const auto* kind = std::ranges::find(kTemplateKinds, strategy.kind, &TemplateKind::name);
  require(kind != kTemplateKinds.end(), "there is no such template for this game");
  return *kind;
}

}  // namespace

void check_template(Arena& arena, const Position& position, const Template& strategy, Side winner) {
  if (strategy.kind == kCounting) {
    require(arena.survey(position).winner == winner, "counting does not give the position to the claimed winner");
    return;
  }
  const TemplateKind& kind = kind_of(strategy);
  require(kind.winner == winner, "the template is a strategy for the other player");
  require(position.ply < arena.plies(), "the game is over before the template starts");
  require(!arena.exact(position.ply), "a template cannot start on a restricted first move");
  kind.check(arena, position, strategy.groups);
}

Cell template_move(Arena& arena, const Position& position, const Template& strategy, Cell last) {
  if (strategy.kind == kCounting) return arena.settled_move(position);
  return kind_of(strategy).move(arena, position, strategy.groups, last);
}

}  // namespace synth
