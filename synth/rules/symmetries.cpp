#include "synth/rules/symmetries.hpp"

#include <set>

#include "base/random.hpp"
#include "solvers/automorphisms.hpp"
#include "synth/rules/naming.hpp"

namespace synth {
namespace {

/// A vertex for each variable, gate, action and branch. A colour tells what a vertex does, but not to which variables.
class RulesGraph {
 public:
  explicit RulesGraph(const Layout& layout)
      : layout_(layout), owners_(static_cast<std::size_t>(layout.words()) * kWordBits) {
    for (const int variable : layout.variables()) {
      const Slot& slot = layout[variable];
      const int vertex = add(std::popcount(slot.field), {});
      for_each_bit({&slot.field, 1}, [&](int bit) {
        owners_[(slot.word * kWordBits) + bit] = {vertex, bit - std::countr_zero(slot.field)};
      });
    }
  }

  void add_stage(const Stage& stage) {
    stage_ = &stage;
    gates_.clear();
    const std::uint64_t tint = scramble(stage.number);
    for (std::uint64_t rank = 0; const auto& ending : stage.endings) add(scramble(tint + ++rank), {gate(ending.first)});
    for (const Action& action : stage.actions) {
      std::vector<int> parts = {add(kGuard, {gate(action.enabled)})};
      for (const Branch& branch : action.branches) {
        std::vector<int> effects = {gate(branch.when)};
        for (const auto& [when, fact] : branch.effects.writes()) {
          if (when != kFalseGate)
            effects.push_back(add(kEffect + owners_[fact].second, {owners_[fact].first, gate(when)}));
        }
        parts.push_back(
            add(scramble(scramble(parts.size() + (8 * branch.target.place)) + static_cast<int>(branch.end)), effects));
      }
      add(tint, parts);
    }
  }

  std::vector<std::uint64_t> colours;
  std::vector<Edge> edges;

 private:
  static constexpr std::uint64_t kGuard = 100;
  static constexpr std::uint64_t kEffect = 200;

  int add(std::uint64_t colour, const std::vector<int>& parts) {
    for (const int part : std::set(parts.begin(), parts.end())) {
      if (part >= 0) edges.emplace_back(part, colours.size());
    }
    colours.push_back(colour);
    return static_cast<int>(colours.size()) - 1;
  }

  /// A gate and its negation are two vertices. A constant has none.
  int gate(Gate signed_gate) {
    if (std::abs(signed_gate) == kTrueGate) return -1;
    if (const auto known = gates_.find(signed_gate); known != gates_.end()) return known->second;
    const Gates::Node& node = stage_->gates[signed_gate];
    std::vector<int> parts;
    std::uint64_t colour = scramble((2 * node.least) + (signed_gate > 0 ? 1 : 0));
    for (const Gate operand : node.operands) colour += scramble(colours[parts.emplace_back(gate(operand))]);
    if (parts.empty()) {
      const Slot& slot = layout_[node.variable];
      colour = scramble(scramble(stage_->gates.facts_of(signed_gate) >> std::countr_zero(slot.field)));
      parts = {owners_[(slot.word * kWordBits) + std::countr_zero(slot.field)].first};
    }
    return gates_[signed_gate] = add(colour, parts);
  }

  const Layout& layout_;
  /// By fact: its variable's vertex, and its value's number.
  std::vector<std::pair<int, int>> owners_;
  const Stage* stage_ = nullptr;
  std::unordered_map<Gate, int> gates_;
};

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

SymmetryGroup no_symmetries(const Machine& machine) {
  return {static_cast<int>(machine.layout().variables().size()), {}, nullptr};
}

SymmetryGroup symmetries_of(const Machine& machine) {
  constexpr int kMostVertices = 100'000;
  constexpr std::size_t kMostPlaces = 200;
  constexpr std::size_t kMostVariables = 200;
  const std::size_t variables = machine.layout().variables().size();
  if (!machine.all_narrow() || machine.rules().places.size() > kMostPlaces || variables > kMostVariables)
    return no_symmetries(machine);
  RulesGraph graph(machine.layout());
  for (const Stage* stage : later_stages(machine)) {
    if (graph.colours.size() <= kMostVertices) graph.add_stage(*stage);
  }
  const std::vector<Symmetry> generators = automorphisms(graph.colours, graph.edges, kMostVertices);
  return {static_cast<int>(variables), generators, generators.empty() ? nullptr : symmetry_test(machine)};
}

}  // namespace synth
