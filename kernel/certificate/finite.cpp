#include "kernel/certificate/finite.hpp"

#include "kernel/connections/connections.hpp"
#include "kernel/games/kinds.hpp"
#include "kernel/lemmas/checker.hpp"
#include "kernel/monotone/verify.hpp"
#include "kernel/positional_form/form.hpp"
#include "kernel/proofs/require.hpp"

namespace synth {

void verify_proof(const Game& game, const Proof& proof, int threads) {
  match(
      *at_bound(game, proof.bound),
      [&](const CompiledGame& compiled) {
        if (proof.legend) return check_rules_lemmas(compiled.rules(), proof, threads);
        const auto form = positional_form(compiled);
        require(form.has_value(), "the lemmas have no legend, and the game is not a positional one");
        verify_proof(form->game, form->proof_in_form(proof), threads);
      },
      [&](const Positional& sets) {
        proof.connections ? check_connections(sets, proof, threads) : verify_monotone(sets, proof, threads);
      },
      [&](const auto& monotone) { verify_monotone(monotone, proof, threads); });
}

const Proof* proof_for(const Proofs& proofs, Side side) {
  const auto found = std::ranges::find(proofs, side, [](const auto& proof) { return proof->winner; });
  return found == proofs.end() ? nullptr : found->get();
}

Verdict verdict_of(const Game& game, const Proofs& proofs) {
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

void verify_proofs(const Game& game, const Proofs& proofs, const Verdict& claim, int threads) {
  require(!proofs.empty(), "there is no proof");
  require(verdict_of(game, proofs) == claim, "the claim is not what the proof is for");
  for (const auto& proof : proofs) {
    require(!game.bound || proof->bound == game.bound, "a proof is for another bound than the question");
    require(proof.get() == proof_for(proofs, proof->winner), "there are two proofs for one player");
    verify_proof(game, *proof, threads);
  }
}

}  // namespace synth
