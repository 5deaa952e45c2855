#include "kernel/certificate/finite.hpp"

#include "kernel/connections/connections.hpp"
#include "kernel/games/kinds.hpp"
#include "kernel/lemmas/checker.hpp"
#include "kernel/monotone/lemmas.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/templates/angel.hpp"
#include "kernel/templates/templates.hpp"

namespace synth {
namespace {

void verify_on_arena(const ArenaGame& game, const Proof& proof, int threads) {
  require(proof.bound <= kMostCount && !proof.connections, "the bound is out of range, or the game has no connections");
  const auto arena = game.arena();
  if (proof.whole) return check_template(*arena, arena->start(), *proof.whole, proof.winner);
  check_lemmas(*arena, proof.lemmas, proof.winner, threads);
}

}  // namespace

std::optional<Side> counting_winner(const ArenaGame& game) {
  const auto on_arena = [&](const Game& /*other*/) {
    const auto arena = game.arena();
    return arena->survey(arena->start()).winner;
  };
  return match(game, [](const Angel& angel) { return winner_by_squares(angel); }, on_arena);
}

void verify_proof(const RefereedGame& game, const Proof& proof, int threads) {
  const auto on_arena = [&](const ArenaGame& monotone) { verify_on_arena(monotone, proof, threads); };
  match(
      *at_bound(game, proof.bound),
      [&](const CompiledGame& compiled) { check_rules_lemmas(compiled.rules(), proof, threads); },
      [&](const Positional& sets) { proof.connections ? check_connections(sets, proof, threads) : on_arena(sets); },
      // The Angel's closed forms need no arena, which could be too large to build.
      [&](const Angel& angel) {
        const bool closed = proof.whole && !proof.connections && proof.bound <= kMostCount;
        closed ? check_whole(angel, *proof.whole, proof.winner) : on_arena(angel);
      },
      on_arena);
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

void verify_proofs(const RefereedGame& game, const Proofs& proofs, const Verdict& claim, int threads) {
  require(!proofs.empty(), "there is no proof");
  require(verdict_of(game, proofs) == claim, "the claim is not what the proof is for");
  for (const auto& proof : proofs) {
    require(!game.bound || proof->bound == game.bound, "a proof is for another bound than the question");
    require(proof.get() == proof_for(proofs, proof->winner), "there are two proofs for one player");
    verify_proof(game, *proof, threads);
  }
}

}  // namespace synth
