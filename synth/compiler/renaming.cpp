#include "synth/compiler/renaming.hpp"

#include <set>

namespace synth {

std::vector<const Stage*> later_stages(const Machine& machine) {
  std::vector<const Stage*> stages = {&machine.stage({})};
  std::set<StageKey> seen;
  for (std::size_t done = 0; done < stages.size(); ++done) {
    for (const Action& action : stages[done]->actions) {
      for (const Branch& branch : action.branches) {
        if (branch.end == End::kNone && seen.insert(branch.target).second)
          stages.push_back(&machine.stage(branch.target));
      }
    }
  }
  stages.erase(stages.begin());
  return stages;
}

std::vector<int> fact_images(const Layout& layout, const std::vector<std::int32_t>& targets) {
  std::vector<int> images(static_cast<std::size_t>(layout.words()) * kWordBits);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Slot& from = layout[layout.variables()[i]];
    const Slot& to = layout[layout.variables()[targets[i]]];
    for (int value = 0; value < std::popcount(from.field); ++value) {
      images[(from.word * kWordBits) + std::countr_zero(from.field) + value] =
          (to.word * kWordBits) + std::countr_zero(to.field) + value;
    }
  }
  return images;
}

}  // namespace synth
