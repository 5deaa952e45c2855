#include "encode/unroll.hpp"

#include <fmt/format.h>

#include <bit>

namespace synth {
namespace {

Lits start_facts(const Arena& arena) {
  Lits facts(arena.fact_bits(), Lit::kFalse);
  arena.start().facts.for_each([&](int fact) { facts[fact] = Lit::kTrue; });
  return facts;
}

/// The hero wins from this ply on, given whether he does from the next.
Lit hero_wins(Circuit& circuit, Side mover, const PlyCircuit& step, Lit later) {
  const bool hero = mover == Side::kHero;
  const Lit mover_wins = circuit.all({step.legal, circuit.any({step.wins, hero ? later : ~later})});
  return hero ? mover_wins : ~mover_wins;
}

/// A move as a number in binary, lowest bit first. A number past the list chooses no cell.
struct BinaryMove {
  Lits bits;
  Lits chosen;

  BinaryMove(Circuit& circuit, const std::vector<Cell>& moves, int cells) : chosen(cells, Lit::kFalse) {
    while ((std::size_t{1} << bits.size()) < moves.size()) bits.push_back(circuit.input());
    for (std::size_t number = 0; number < moves.size(); ++number) {
      Lits digits;
      for (const Lit bit : bits) digits.push_back(((number >> digits.size()) & 1) != 0 ? bit : ~bit);
      chosen[moves[number]] = circuit.all(digits);
    }
  }
};

void note_first_move(Formula& formula, const Plies& plies, const Wording& wording) {
  constexpr std::size_t kInLine = 10;
  formula.notes.push_back({"A move is a number in binary, lowest bit first. A bit shown as - is free.", {}});
  formula.notes.push_back(
      {"A number past the list, or a cell that is taken, is a pass. The first move's numbers are:", {}});
  const std::vector<Cell> moves = plies.moves(0);
  for (std::size_t number = 0; number < moves.size(); ++number) {
    if (number % kInLine == 0) formula.notes.push_back({"cells", {}});
    formula.notes.back().text += fmt::format(" {}={}", number, wording.cell(moves[number]));
  }
}

void note_move(Formula& formula, const Plies& plies, const Wording& wording, int ply, const Lits& bits) {
  if (ply == 0) note_first_move(formula, plies, wording);
  formula.notes.push_back({fmt::format("move {} by {}:", ply + 1, wording.player[plies.arena.mover(ply)]), bits});
}

Formula build_unrolled(const Plies& plies, const Wording& wording) {
  const Arena& arena = plies.arena;
  Formula formula;
  Lits facts = start_facts(arena);
  std::vector<PlyCircuit> steps;
  for (int ply = 0; ply < arena.plies(); ++ply) {
    const BinaryMove move(formula.circuit, plies.moves(ply), arena.cells());
    formula.blocks.push_back({arena.mover(ply) == Side::kFoe, move.bits});
    note_move(formula, plies, wording, ply, move.bits);
    steps.push_back(plies.encode(formula.circuit, ply, facts, move.chosen));
    facts = std::exchange(steps.back().next, {});
  }
  formula.output = constant(arena.winner_at_end() == Side::kHero);
  for (int ply = arena.plies() - 1; ply >= 0; --ply)
    formula.output = hero_wins(formula.circuit, arena.mover(ply), steps[ply], formula.output);
  return formula;
}

Lit expand_from(Formula& formula, const Plies& plies, const Wording& wording, int ply, const Lits& facts) {
  const Arena& arena = plies.arena;
  if (ply == arena.plies()) return constant(arena.winner_at_end() == Side::kHero);
  const auto after = [&](const Lits& chosen) {
    const PlyCircuit step = plies.encode(formula.circuit, ply, facts, chosen);
    return hero_wins(formula.circuit, arena.mover(ply), step, expand_from(formula, plies, wording, ply + 1, step.next));
  };
  const std::vector<Cell> moves = plies.moves(ply);
  if (arena.mover(ply) == Side::kHero || moves.empty()) {
    const BinaryMove move(formula.circuit, moves, arena.cells());
    if (ply == 0) note_move(formula, plies, wording, ply, move.bits);
    return after(move.chosen);
  }
  Lits branches;
  for (const Cell move : moves) {
    Lits chosen(arena.cells(), Lit::kFalse);
    chosen[move] = Lit::kTrue;
    branches.push_back(after(chosen));
  }
  return formula.circuit.all(branches);
}

}  // namespace

Blueprint unrolled(const Plies& plies, const Wording& wording) {
  return {plies.gates, [&] { return build_unrolled(plies, wording); }};
}

Blueprint expanded(const Plies& plies, const Wording& wording) {
  constexpr double kBeyondAnyDisk = 1e30;
  const Arena& arena = plies.arena;
  double copies = 1;
  double gates = 0;
  for (int ply = 0; ply < arena.plies() && gates < kBeyondAnyDisk; ++ply) {
    if (arena.mover(ply) == Side::kFoe) copies *= std::max(1.0, static_cast<double>(plies.moves(ply).size()));
    gates += copies * plies.gates / arena.plies();
  }
  return {gates, [&] {
            Formula formula;
            formula.output = expand_from(formula, plies, wording, 0, start_facts(plies.arena));
            return formula;
          }};
}

}  // namespace synth
