// A legend's names, looked up in the rules.
#pragma once

#include "kernel/lemmas/cases.hpp"
#include "kernel/lemmas/legend.hpp"
#include "kernel/lemmas/totals.hpp"
#include "kernel/rules/names.hpp"

namespace synth {

/// The fields of variables with so many values. Word 0 holds a stage's number, and no field straddles two words.
std::vector<FactField> fields_for(const std::vector<Legend::Variable>& variables);

struct Binding {
  /// Throws `Refusal` for a name that the rules lack, and where a variable that matters has no value.
  Binding(const Rules& game, const Legend& legend);

  struct Site {
    PlaceId place = kStartPlace;
    bool stepwise = false;
    int picked = 0;
    /// By the rules' own numbers.
    std::map<int, ListedVariable> listed;
    std::vector<NamedVariable> exact;
    /// All that the listed variables have.
    Bits facts;
  };
  struct Stage {
    int site = 0;
    std::vector<Rational> values;
  };

  const Rules& rules;
  std::vector<FactField> fields;
  /// Of one lemma's facts.
  int words = 1;
  std::vector<Site> sites;
  std::vector<Stage> stages;
  std::unordered_map<std::string, int> moves;
  /// The running totals, weighed so that more serves the proof's winner. A stage stands for any of no less worth.
  Weights totals;
};

}  // namespace synth
