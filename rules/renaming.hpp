// A symmetry of finite rules: a permutation of the narrow variables that takes each stage to itself.
#pragma once

#include "rules/machine.hpp"

namespace synth {

/// The stages that moves can lead to, whatever their guards. Every live variable must be narrow.
std::vector<const Stage*> later_stages(const Machine& machine);

class Renaming {
 public:
  /// `targets` numbers the variables as the layout lists them. Nothing unless it is a permutation that keeps each
  /// ending, and takes each action to an action, in all of `later_stages`.
  static std::optional<Renaming> of(const Machine& machine, const std::vector<std::int32_t>& targets);

  /// Of a state, or a set of states.
  void apply(const Word* states, Word* image) const;
  /// The action that does in the image what this one does in the state.
  [[nodiscard]] int action(const Stage& stage, int before) const { return actions_.at(stage.number).at(before); }

 private:
  Renaming() = default;

  int words_ = 0;
  /// By fact.
  std::vector<int> facts_;
  std::map<int, std::vector<int>> actions_;
};

/// For each fact, the one that a permutation of the layout's variables takes it to.
std::vector<int> fact_images(const Layout& layout, const std::vector<std::int32_t>& targets);

}  // namespace synth
