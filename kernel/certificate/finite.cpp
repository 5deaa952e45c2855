#include "kernel/certificate/finite.hpp"

#include "kernel/connections/connections.hpp"
#include "kernel/lemmas/checker.hpp"
#include "kernel/monotone/lemmas.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/templates/angel.hpp"
#include "kernel/templates/templates.hpp"
#include "strategy/playouts.hpp"

namespace synth {
namespace {

/// A game's closed forms are those of its arena, at the start. Only the Angel's need no arena.
const Angel* as_angel(const Game& game) { return dynamic_cast<const Angel*>(&game); }

void check_on_arena(const ArenaGame& game, const Proof& proof, int threads) {
  require(proof.bound <= kMostCount, "the bound is out of range");
  if (proof.whole && as_angel(game) != nullptr) {
    check_whole(*as_angel(game), *proof.whole, proof.winner);
  } else if (const auto arena = game.arena(); proof.whole) {
    check_template(*arena, arena->start(), *proof.whole, proof.winner);
  } else {
    check_lemmas(*arena, proof.lemmas, proof.winner, threads);
  }
}

}  // namespace

std::optional<Side> counting_winner(const ArenaGame& game) {
  if (const Angel* angel = as_angel(game)) return winner_by_squares(*angel);
  const auto arena = game.arena();
  return arena->survey(arena->start()).winner;
}

std::unique_ptr<Player> make_player(const RefereedGame& game, const Proof& proof) {
  const auto bounded = at_bound(game, proof.bound);
  if (proof.connections) return connection_player(dynamic_cast<const Positional&>(*bounded), proof);
  if (const auto* compiled = dynamic_cast<const CompiledGame*>(bounded.get())) return rules_player(*compiled, proof);
  if (proof.whole && as_angel(*bounded) != nullptr) return whole_player(*as_angel(*bounded), proof);
  return arena_player(dynamic_cast<const ArenaGame&>(*bounded).arena(), proof);
}

Validation check_proof(const RefereedGame& game, const Proof& proof, const CheckOptions& options) {
  const auto bounded = at_bound(game, proof.bound);
  if (proof.connections) {
    const auto* positional = dynamic_cast<const Positional*>(bounded.get());
    if (positional == nullptr) throw Refusal("only a positional game has connections");
    check_connections(*positional, proof, options.threads);
  } else if (const auto* compiled = dynamic_cast<const CompiledGame*>(bounded.get())) {
    check_rules_lemmas(compiled->rules(), proof, options.threads);
  } else {
    check_on_arena(dynamic_cast<const ArenaGame&>(*bounded), proof, options.threads);
  }
  return play_out(*bounded, *make_player(game, proof), proof.winner, options);
}

const Proof* proof_for(const Proofs& proofs, Side side) {
  const auto found = std::ranges::find(proofs, side, [](const auto& proof) { return proof->winner; });
  return found == proofs.end() ? nullptr : found->get();
}

Verdict verdict_of(const RefereedGame& game, const Proofs& proofs) {
  Verdict verdict;
  const Proof* hero = proof_for(proofs, Side::kHero);
  const Proof* foe = proof_for(proofs, Side::kFoe);
  if (game.bound) {
    if (!proofs.empty()) verdict.answer = proof_for(proofs, game.asked_side()) != nullptr;
    return verdict;
  }
  if (game.hero_wins_low_bounds()) {
    verdict.lower = hero != nullptr ? hero->bound : 0;
    if (foe != nullptr) verdict.upper = foe->bound - 1;
  } else {
    if (foe != nullptr && foe->bound >= game.last_bound()) {
      verdict.answer = false;
      return verdict;
    }
    verdict.lower = foe != nullptr ? foe->bound + 1 : 0;
    if (hero != nullptr) verdict.upper = hero->bound;
  }
  if (verdict.lower == verdict.upper) {
    verdict.answer = true;
    verdict.value = verdict.lower;
  }
  return verdict;
}

void add_validation(Validation& total, const Validation& one, const RefereedGame& game, const Proofs& proofs,
                    Side side) {
  total.playouts += one.playouts;
  const std::optional<bool> answer = verdict_of(game, proofs).answer;
  if (answer == (side == game.asked_side()) && (*answer || !game.has_draws())) total.move = one.move;
}

Validation check_proofs(const RefereedGame& game, const Proofs& proofs, const CheckOptions& options) {
  require(!proofs.empty(), "there is no proof");
  Validation total;
  for (const auto& proof : proofs) {
    require(!game.bound || proof->bound == game.bound, "a proof is for another bound than the question");
    require(proof.get() == proof_for(proofs, proof->winner), "there are two proofs for one player");
    add_validation(total, check_proof(game, *proof, options), game, proofs, proof->winner);
  }
  return total;
}

}  // namespace synth
