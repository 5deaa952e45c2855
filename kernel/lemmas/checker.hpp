// The check of lemmas about a compiled game.
//
// A lemma says that the winner wins from each state of a set: the hero within so many picks, and the foe for so
// many. Every demand has one form: no state of the set meets these conditions. Where a play that never ends would not
// serve the winner, links point only to earlier lemmas, so by induction all hold.
#pragma once

#include "kernel/lemmas/symmetry.hpp"
#include "kernel/proofs/proof.hpp"

namespace synth {

/// A proof whose legend and symmetries hold in the rules.
struct BoundProof {
  /// Throws `Refusal` where they do not. The arguments must outlive it.
  BoundProof(const Rules& rules, const Proof& whole);

  [[nodiscard]] int stage_of(LemmaId lemma) const { return static_cast<int>(proof.lemmas.facts(lemma)[0]); }
  [[nodiscard]] const Binding::Site& site_of(LemmaId lemma) const {
    return binding.sites[binding.stages[stage_of(lemma)].site];
  }

  const Proof& proof;
  Binding binding;
  std::vector<RulesSymmetry> symmetries;
};

/// For one thread. Each check throws `Refusal`.
class RulesChecker {
 public:
  explicit RulesChecker(const BoundProof& bound);

  /// All that must be in range, in every lemma, before any is checked.
  void check_form(LemmaId lemma) const;
  void check(LemmaId lemma);
  /// The part of that which is about one step of the lemma's turn, with a link for it that need not be the lemma's.
  void check_step(LemmaId lemma, int step, const Link& link);
  [[nodiscard]] Turns& turns() { return turns_; }

 private:
  /// Adds conditions to those of the case at hand, for its own life.
  class Suppose;

  Turns::Turn& take_up(LemmaId lemma);
  bool possible(Condition condition);
  bool is_over(const Turns::Turn& turn, Count picks);
  void make_step(Turns::Turn& turn, Turns::Step& step, Count picks, const Link& link);
  void enter(const Turns::Turn& turn, const Turns::Step& step, Turns::Way& way, Count picks, const Link& link);
  void require_won(Turns::Turn& turn, Count picks);

  const BoundProof& bound_;
  const Lemmas& lemmas_;
  Side winner_;
  Turns turns_;
  /// The lemma at hand, and what is supposed of its states.
  std::span<const Word> facts_;
  Count picks_ = 0;
  std::vector<Condition> supposed_;
  /// By move of the legend: the last link that had it.
  std::vector<std::pair<LemmaId, Link>> links_;
};

/// Throws `Refusal` unless the proof holds at its own bound.
void check_rules_lemmas(const Rules& rules, const Proof& proof, int threads);

}  // namespace synth
