#include "encode/ply.hpp"

#include <cmath>

#include "encode/cardinality.hpp"

namespace synth {
namespace {

/// The chosen cell has its fact.
Lit chosen_among(Circuit& circuit, const Lits& facts, const Lits& chosen) {
  Lits conditions = {circuit.any(chosen)};
  for (std::size_t cell = 0; cell < chosen.size(); ++cell)
    conditions.push_back(circuit.any({~chosen[cell], facts[cell]}));
  return circuit.all(conditions);
}

PlyCircuit stones_ply(const StonesArena& arena, Circuit& circuit, int ply, const Lits& open, const Lits& chosen) {
  const bool amy = arena.mover(ply) == Side::kHero;
  PlyCircuit step{.next = open};
  for (Cell cell = 0; cell < arena.cells(); ++cell) {
    Lits stays = {open[cell], ~chosen[cell]};
    for (const Cell beside : arena.graph().neighbours(cell)) {
      if (amy) stays.push_back(~chosen[beside]);
    }
    step.next[cell] = circuit.all(stays);
  }
  // Each later ply uses up an open cell, so with fewer the goal is out of reach.
  const Lit hopeful = at_least(circuit, step.next, arena.plies() - ply - 1);
  if (amy) {
    step.legal = circuit.all({chosen_among(circuit, open, chosen), hopeful});
  } else {
    step.wins = ~hopeful;
  }
  return step;
}

/// Moves the frame along one axis by the chosen jump, and keeps the squares within `kept` on each axis.
Lits shifted(const AngelArena& arena, Circuit& circuit, const Lits& facts, const Lits& chosen, Point axis, Point kept) {
  const int jump = arena.jump();
  std::vector<Lits> by_length((2 * jump) + 1);
  for_each_within(jump, [&](Point step) {
    by_length[(step.x * axis.x) + (step.y * axis.y) + jump].push_back(chosen[arena.cell(step)]);
  });
  Lits length;
  for (const Lits& jumps : by_length) length.push_back(circuit.any(jumps));
  Lits next(facts.size(), Lit::kFalse);
  for_each_within(std::max(kept.x, kept.y), [&](Point square) {
    if (std::abs(square.x) > kept.x || std::abs(square.y) > kept.y) return;
    Lits conditions;
    for (int step = -jump; step <= jump; ++step) {
      const Point from = square + Point{axis.x * step, axis.y * step};
      conditions.push_back(
          circuit.any({~length[step + jump], norm(from) <= arena.radius() ? facts[arena.cell(from)] : Lit::kFalse}));
    }
    next[arena.cell(square)] = circuit.all(conditions);
  });
  return next;
}

PlyCircuit angel_ply(const AngelArena& arena, Circuit& circuit, int ply, const Lits& unburned, const Lits& chosen) {
  PlyCircuit step{.next = unburned};
  if (arena.mover(ply) == Side::kFoe) {
    for (Cell cell = 0; cell < arena.cells(); ++cell) step.next[cell] = circuit.all({unburned[cell], ~chosen[cell]});
    return step;
  }
  step.legal = chosen_among(circuit, unburned, chosen);
  const int kept = arena.reach(arena.jumps_left(ply + 1));
  const Lits across = shifted(arena, circuit, unburned, chosen, {1, 0}, {kept, arena.reach(arena.jumps_left(ply))});
  step.next = shifted(arena, circuit, across, chosen, {0, 1}, {kept, kept});
  return step;
}

PlyCircuit positional_ply(const PositionalArena& arena, Circuit& circuit, int ply, const Lits& facts,
                          const Lits& chosen) {
  const Side side = arena.mover(ply);
  PlyCircuit step{.legal = arena.exact(ply) ? circuit.any(chosen) : Lit::kTrue, .next = facts};
  Lits owned(arena.cells(), Lit::kFalse);
  for (Cell cell = 0; cell < arena.cells(); ++cell) {
    const auto fact = [&](int plane) -> Lit& { return step.next[arena.fact(plane, cell)]; };
    if (side == Side::kHero) {
      owned[cell] = fact(kHeroOwns) = circuit.any({fact(kHeroOwns), circuit.all({chosen[cell], fact(kHeroMayUse)})});
      if (arena.foe_has_sets()) fact(kFoeMayNotUse) = circuit.any({fact(kFoeMayNotUse), chosen[cell]});
      continue;
    }
    fact(kHeroMayUse) = circuit.all({fact(kHeroMayUse), ~chosen[cell]});
    if (!arena.foe_has_sets()) continue;
    fact(kFoeDoesNotOwn) = circuit.all({fact(kFoeDoesNotOwn), circuit.any({~chosen[cell], fact(kFoeMayNotUse)})});
    owned[cell] = ~fact(kFoeDoesNotOwn);
  }
  Lits finished;
  arena.game().sets[side].for_each([&](std::span<const Cell> set) {
    Lits cells;
    for (const Cell cell : set) cells.push_back(owned[cell]);
    finished.push_back(circuit.all(cells));
  });
  step.wins = circuit.any(finished);
  return step;
}

}  // namespace

Plies plies_of(const StonesArena& arena) {
  const double cells = arena.cells();
  const double ply_gates = (4 * cells) + static_cast<double>(arena.graph().edges().size()) +
                           counting_gates(cells, std::min(cells, 1.0 * arena.plies()) / 2);
  return {arena, arena.plies() * ply_gates, [&](int /*ply*/) { return arena.start().facts.members(); },
          std::bind_front(stones_ply, std::cref(arena))};
}

Plies plies_of(const AngelArena& arena) {
  double gates = 0;
  for (int ply = 0; ply < arena.plies(); ++ply) {
    gates += std::pow((2 * arena.reach(arena.jumps_left(ply))) + 1, 2) *
             (arena.mover(ply) == Side::kFoe ? 5 : 5 * (arena.jump() + 1));
  }
  const auto moves = [&](int ply) {
    std::vector<Cell> cells;
    const int radius = arena.mover(ply) == Side::kHero ? arena.jump() : arena.reach(arena.jumps_left(ply));
    for_each_within(radius, [&](Point square) { cells.push_back(arena.cell(square)); });
    return cells;
  };
  return {arena, gates, moves, std::bind_front(angel_ply, std::cref(arena))};
}

Plies plies_of(const PositionalArena& arena) {
  const auto& sets = arena.game().sets;
  const auto set_cells = static_cast<double>(sets[Side::kHero].total_cells() + sets[Side::kFoe].total_cells());
  return {arena, arena.plies() * ((6.0 * arena.cells()) + (set_cells / 4)),
          [&](int ply) { return arena.exact(ply) ? arena.game().opening : identity(arena.cells()); },
          std::bind_front(positional_ply, std::cref(arena))};
}

}  // namespace synth
