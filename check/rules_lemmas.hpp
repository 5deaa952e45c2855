// The check of a lemma proof about compiled rules.
//
// A lemma says that the winner wins from each state of a set: the hero within so many picks, and the foe for so
// many. Each move is evaluated on the whole set, in three values. Where a play that never ends would not serve
// the winner, links point only to earlier lemmas, so every play ends.
#pragma once

#include "check/proof.hpp"
#include "games/compiled.hpp"
#include "rules/renaming.hpp"

namespace synth {

/// A proof's stages and symmetries, found in the rules.
struct BoundProof {
  /// Throws `Refusal` where they are not there. The proof must outlive this.
  BoundProof(const CompiledGame& game, const Proof& whole);

  [[nodiscard]] const Stage& stage_of(LemmaId lemma) const { return *stages.at(proof.lemmas.facts(lemma)[0]); }

  const Proof& proof;
  std::shared_ptr<const Machine> machine;
  std::vector<const Stage*> stages;
  std::vector<Renaming> renamings;
};

/// Throws `Refusal` unless the proof holds at its own bound.
void check_rules_lemmas(const CompiledGame& game, const Proof& proof, int threads);

}  // namespace synth
