// A state of the machine and the lemma that holds it, seen through the symmetries of the links that led there.
#pragma once

#include "check/rules_lemmas.hpp"

namespace synth {

class RulesCursor {
 public:
  /// At the start of the game. The proof must outlive it.
  explicit RulesCursor(const BoundProof& bound)
      : bound_(&bound), state_(bound.machine->origin()), lemma_(bound.proof.lemmas.root()) {}

  [[nodiscard]] const Word* state() const { return state_.words().data(); }
  [[nodiscard]] const Stage& stage() const { return bound_->machine->stage_of(state()); }
  [[nodiscard]] LemmaId lemma() const { return lemma_; }

  /// Nothing unless the winner is to move, and the proof has a move for him.
  [[nodiscard]] std::optional<int> winning_action() const {
    if (stage().mover != bound_->proof.winner || links().size() != 1) return std::nullopt;
    int action = 0;
    while (as_seen(action) != links()[0].move) ++action;
    return action;
  }

  /// Makes an enabled move. Returns whether the game goes on.
  bool advance(int action, Evaluator& truth) {
    const auto all = links();
    const auto link = std::ranges::find(all, as_seen(action), &Link::move);
    lemma_ = link == all.end() ? kSettled : link->lemma;
    if (link != all.end() && link->symmetry != 0) seen_through_.push_back(link->symmetry);
    return bound_->machine->play(state_, action, truth) == End::kNone;
  }

 private:
  [[nodiscard]] std::span<const Link> links() const {
    return lemma_ == kSettled ? std::span<const Link>() : bound_->proof.lemmas.links(lemma_);
  }
  [[nodiscard]] int as_seen(int action) const {
    for (const int symmetry : seen_through_) action = bound_->renamings[symmetry - 1].action(stage(), action);
    return action;
  }

  const BoundProof* bound_;
  Bits state_;
  std::vector<int> seen_through_;
  LemmaId lemma_;
};

}  // namespace synth
