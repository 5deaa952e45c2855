// The check of a lemma proof.
//
// The game is monotone, so a lemma holds if it holds in the one position that it names. Links only
// point to earlier lemmas, so by induction all hold, and the root covers the start.
#pragma once

#include "kernel/games/arena.hpp"
#include "kernel/proofs/proof.hpp"

namespace synth {

inline Position position_of(const Lemmas& lemmas, LemmaId lemma) {
  return {lemmas.label(lemma), Bits(lemmas.facts(lemma))};
}

/// The facts of the lemma that a link points to, under its symmetry.
inline Bits linked_facts(const Arena& arena, const Lemmas& lemmas, const Link& link) {
  const auto facts = lemmas.facts(link.lemma);
  return link.symmetry == 0 ? Bits(facts) : arena.image(facts, lemmas.symmetries[link.symmetry - 1]);
}

/// Throws `Refusal` unless the lemmas show that `winner` wins from the arena's start.
void check_lemmas(const Arena& arena, const Lemmas& lemmas, Side winner, int threads);

}  // namespace synth
