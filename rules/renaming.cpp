#include "rules/renaming.hpp"

#include <numeric>
#include <set>

#include "base/budget.hpp"

namespace synth {
namespace {

/// Writes a stage's parts, with its facts moved, into gates that both sides of a comparison share.
class StageImage {
 public:
  StageImage(const Machine& machine, const Stage& stage, const std::vector<int>& facts, Gates& shared)
      : layout_(machine.layout()), stage_(stage), facts_(facts), shared_(shared), images_(stage.gates.size(), kAlways) {
    std::vector<int> owner(facts.size());
    for (const int variable : layout_.variables())
      owner[(layout_[variable].word * kWordBits) + std::countr_zero(layout_[variable].field)] = variable;
    for (Gate gate = 2; gate < stage.gates.size(); ++gate) {
      const Gates::Node& node = stage.gates[gate];
      if (stage.gates.is_atom(gate)) {
        const int lowest = std::countr_zero(node.holds | node.fails);
        const int moved = facts[(node.word * kWordBits) + lowest];
        images_[gate] =
            shared_.atom(owner[moved], layout_[owner[moved]], (node.holds >> lowest) << (moved % kWordBits));
        continue;
      }
      std::vector<Gate> operands = node.operands;
      for (Gate& operand : operands) operand = image(operand);
      images_[gate] = shared_.at_least(std::move(operands), node.least);
    }
  }

  [[nodiscard]] Gate image(Gate gate) const { return gate > 0 ? images_[gate] : -images_[-gate]; }

  /// All that the action does, as numbers.
  [[nodiscard]] std::vector<int> signature(int index) const {
    const Action& action = stage_.actions[index];
    std::vector<int> numbers = {image(action.enabled), image(action.faulty)};
    for (const Branch& branch : action.branches) {
      std::set<std::pair<int, Gate>> effects;
      for (const auto& [when, fact] : branch.effects.writes()) effects.emplace(facts_[fact], image(when));
      numbers.insert(numbers.end(), {image(branch.when), static_cast<int>(branch.end), branch.target.place,
                                     branch.target.phase, static_cast<int>(effects.size())});
      for (const auto& [fact, when] : effects) numbers.insert(numbers.end(), {fact, when});
    }
    return numbers;
  }

 private:
  const Layout& layout_;
  const Stage& stage_;
  const std::vector<int>& facts_;
  Gates& shared_;
  std::vector<Gate> images_;
};

/// Each action's image, if the stage is its own.
std::optional<std::vector<int>> action_images(const Machine& machine, const Stage& stage,
                                              const std::vector<int>& facts) {
  std::vector<int> unmoved(facts.size());
  std::iota(unmoved.begin(), unmoved.end(), 0);
  Gates shared;
  const StageImage before(machine, stage, unmoved, shared);
  const StageImage after(machine, stage, facts, shared);
  for (const auto& ending : stage.endings) {
    if (before.image(ending.first) != after.image(ending.first)) return std::nullopt;
  }
  std::multimap<std::vector<int>, int> unused;
  for (int action = 0; action < std::ssize(stage.actions); ++action) unused.emplace(before.signature(action), action);
  std::vector<int> images;
  for (int action = 0; action < std::ssize(stage.actions); ++action) {
    poll();
    const auto match = unused.find(after.signature(action));
    if (match == unused.end()) return std::nullopt;
    images.push_back(unused.extract(match).mapped());
  }
  return images;
}

}  // namespace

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

std::optional<Renaming> Renaming::of(const Machine& machine, const std::vector<std::int32_t>& targets) {
  const Layout& layout = machine.layout();
  if (!machine.all_narrow() || targets.size() != layout.variables().size()) return std::nullopt;
  const auto size = [&](std::size_t i) { return std::popcount(layout[layout.variables()[i]].field); };
  std::vector<bool> hit(targets.size());
  for (std::size_t i = 0; const std::int32_t target : targets) {
    if (target < 0 || target >= std::ssize(targets) || hit[target] || size(i++) != size(target)) return std::nullopt;
    hit[target] = true;
  }
  Renaming renaming;
  renaming.words_ = layout.words();
  renaming.facts_ = fact_images(layout, targets);
  for (const Stage* stage : later_stages(machine)) {
    auto images = action_images(machine, *stage, renaming.facts_);
    if (!images) return std::nullopt;
    renaming.actions_[stage->number] = *std::move(images);
  }
  return renaming;
}

void Renaming::apply(const Word* states, Word* image) const {
  std::fill_n(image, words_, 0);
  image[0] = states[0];
  for_each_bit({states + 1, states + words_}, [&](int fact) {
    const unsigned moved = facts_[kWordBits + fact];
    image[moved / kWordBits] |= Word{1} << (moved % kWordBits);
  });
}

}  // namespace synth
