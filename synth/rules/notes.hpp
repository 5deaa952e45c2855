// What a checkpoint of compiled rules holds beside its lemmas: stages, whose numbers differ from run to run, and a
// fault.
#pragma once

#include "synth/rules/query.hpp"
#include "synth/search/archive.hpp"

namespace synth {

class RulesNotes final : public SearchNotes {
 public:
  RulesNotes(const Machine& machine, FaultLog& faults) : machine_(machine), faults_(faults) {}

  [[nodiscard]] Bits all_facts() const override {
    Bits all = machine_.layout().all_facts();
    all.words()[0] = ~Word{0};
    return all;
  }

  std::vector<StageKey> list_stages(std::initializer_list<Lemmas*> parts) override {
    return stages_listed(parts, machine_);
  }

  void number_stages(Lemmas& lemmas, const std::vector<StageKey>& stages) override {
    std::vector<Word> numbers;
    for (const StageKey& key : stages) numbers.push_back(machine_.stage(key).number);
    for (LemmaId lemma = kFirstLemma; lemma < lemmas.size(); ++lemma) {
      if (lemmas.first_word(lemma) >= numbers.size()) throw InputError("a lemma of the checkpoint has no stage");
      lemmas.first_word(lemma) = numbers[lemmas.first_word(lemma)];
    }
  }

  [[nodiscard]] std::optional<std::vector<std::int32_t>> fault() const override {
    if (!faults_.trail()) return std::nullopt;
    std::vector<std::int32_t> actions;
    for (const auto& step : *faults_.trail()) actions.push_back(step.second);
    return actions;
  }

  void note_fault(const std::vector<std::int32_t>& actions) override {
    Bits state = machine_.origin();
    Evaluator truth;
    Trail trail;
    End end = End::kNone;
    for (const int action : actions) {
      if (end != End::kNone || std::ranges::count(machine_.moves(state.words().data(), truth), action) == 0) break;
      trail.emplace_back(&machine_.stage_of(state.words().data()), action);
      end = machine_.play(state, action, truth);
    }
    if ((end == End::kNone ? machine_.ending(state.words().data(), truth) : end) != End::kFault)
      throw InputError("the checkpoint names a fault that the game does not have");
    faults_.note(trail);
  }

 private:
  const Machine& machine_;
  FaultLog& faults_;
};

}  // namespace synth
