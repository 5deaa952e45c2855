// What the engines for compiled rules are asked, and what they share.
#pragma once

#include "kernel/proofs/proof.hpp"
#include "synth/compiler/machine.hpp"

namespace synth {

/// The actions of a play, each with its stage.
using Trail = std::vector<std::pair<const Stage*, int>>;

/// Remembers the shortest play that was seen to end in a fault.
class FaultLog {
 public:
  void note(const Trail& trail) {
    const std::scoped_lock lock(mutex_);
    if (!trail_ || trail.size() < trail_->size()) trail_ = trail;
  }
  /// While no engine runs.
  [[nodiscard]] const std::optional<Trail>& trail() const { return trail_; }

 private:
  std::mutex mutex_;
  std::optional<Trail> trail_;
};

/// Turns the machine's number of each lemma's stage into a place in a list, which it returns.
inline std::vector<StageKey> stages_listed(std::initializer_list<Lemmas*> parts, const Machine& machine) {
  std::vector<StageKey> stages;
  std::unordered_map<Word, Word> numbers;
  for (Lemmas* lemmas : parts) {
    for (LemmaId lemma = kFirstLemma; lemma < lemmas->size(); ++lemma) {
      Word& number = lemmas->first_word(lemma);
      const auto [entry, fresh] = numbers.try_emplace(number, numbers.size());
      if (fresh) stages.push_back(machine.stage_of(&number).key);
      number = entry->second;
    }
  }
  return stages;
}

}  // namespace synth
