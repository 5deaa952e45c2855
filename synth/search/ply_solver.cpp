#include "synth/search/ply_solver.hpp"

#include "encode/cardinality.hpp"

namespace synth {

PlySolver::PlySolver(const Plies& plies, int ply, std::unique_ptr<SatSolver> solver)
    : hero_(plies.arena.mover(ply) == Side::kHero),
      all_facts_(plies.arena.all_facts()),
      moves_(plies.moves(ply)),
      facts_(plies.arena.fact_bits(), Lit::kFalse),
      chosen_(plies.arena.cells(), Lit::kFalse),
      solver_(std::move(solver)),
      clauses_(circuit_, *solver_) {
  all_facts_.for_each([&](int fact) { facts_[fact] = circuit_.input(); });
  Lits choices;
  for (const Cell move : moves_) choices.push_back(chosen_[move] = circuit_.input());
  step_ = plies.encode(circuit_, ply, facts_, chosen_);
  clauses_.require(circuit_.all({step_.legal, at_most_one(circuit_, choices)}));
}

void PlySolver::escape(const Bits& lemma) {
  Lits ways = {step_.wins};
  against_mover(lemma).for_each([&](int fact) { ways.push_back(for_mover(step_.next[fact])); });
  clauses_.require_any(ways);
}

std::optional<Cell> PlySolver::propose(const Bits& facts, std::span<const Cell> preferred) {
  constexpr std::size_t kMostTries = 32;
  // The other facts stay free. A model may give some up, and its move is no worse with them.
  std::vector<int> assumptions;
  against_mover(facts).for_each([&](int fact) {
    if (const int literal = clauses_.find(~for_mover(facts_[fact])); literal != 0) assumptions.push_back(literal);
  });
  for (const Cell cell : preferred.first(std::min(preferred.size(), kMostTries))) {
    const int move = clauses_.find(chosen_[cell]);
    if (move == 0) continue;
    assumptions.push_back(move);
    if (solver_->solve(assumptions, std::nullopt) == true) return model_move();
    if (!solver_->failed(move)) return std::nullopt;
    assumptions.pop_back();
  }
  return solver_->solve(assumptions, std::nullopt) == true ? std::optional(model_move()) : std::nullopt;
}

Cell PlySolver::model_move() {
  for (const Cell move : moves_) {
    if (const int literal = clauses_.find(chosen_[move]); literal != 0 && solver_->holds(literal)) return move;
  }
  return kPass;
}

}  // namespace synth
