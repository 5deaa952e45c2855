// Where a play is in a checked proof: at a lemma, seen through the symmetries of the links that led there.
#pragma once

#include "kernel/lemmas/checker.hpp"

namespace synth {

class RulesCursor {
 public:
  /// At the start of the game. The arguments must outlive it.
  RulesCursor(const BoundProof& bound, Turns& turns)
      : bound_(&bound), turns_(&turns), lemma_(bound.proof.lemmas.root()) {}

  /// `kSettled` once the proof has nothing more to say, and then nothing below may be called.
  [[nodiscard]] LemmaId lemma() const { return lemma_; }
  [[nodiscard]] Turns::Turn& turn() const { return turns_->at(bound_->stage_of(lemma_), true); }
  [[nodiscard]] const std::vector<Turns::Step>& steps() const { return turns_->steps(turn()); }

  /// Nothing unless the winner is to move, and the proof has a move for him.
  [[nodiscard]] std::optional<int> winning_step() const {
    for (int step = 0; turn().place->mover == bound_->proof.winner && step < std::ssize(steps()); ++step) {
      if (link_for(step) != nullptr) return step;
    }
    return std::nullopt;
  }

  void advance(int step) {
    const Link* link = link_for(step);
    lemma_ = link == nullptr ? kSettled : link->lemma;
    if (link != nullptr && link->symmetry != 0) seen_through_.push_back(link->symmetry);
  }

 private:
  [[nodiscard]] const Link* link_for(int step) const {
    for (const int symmetry : seen_through_)
      step = bound_->symmetries[symmetry - 1].steps[bound_->stage_of(lemma_)].at(step);
    const auto links = bound_->proof.lemmas.links(lemma_);
    const auto found = std::ranges::find(links, steps()[step].number, &Link::move);
    return found == links.end() ? nullptr : &*found;
  }

  const BoundProof* bound_;
  Turns* turns_;
  std::vector<int> seen_through_;
  LemmaId lemma_;
};

}  // namespace synth
