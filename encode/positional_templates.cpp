// The foe's pairing: disjoint pairs of cells, one inside each of the hero's live sets.
#include <fmt/format.h>

#include <map>

#include "encode/cardinality.hpp"
#include "encode/templates.hpp"

namespace synth {
namespace {

TemplateFormula build_pairing(const SetFamily& sets, const std::function<std::string(Cell)>& name) {
  TemplateFormula pairing;
  Circuit& circuit = pairing.formula.circuit;
  std::map<Edge, Lit> paired;
  std::map<Cell, Lits> pairs_at;
  Lits conditions;
  sets.for_each([&](std::span<const Cell> set) {
    Lits inside;
    for (auto a = set.begin(); a != set.end(); ++a) {
      for (auto b = a + 1; b != set.end(); ++b) {
        const auto [entry, fresh] = paired.try_emplace({*a, *b});
        if (fresh) {
          entry->second = circuit.input();
          for (const Cell cell : {*a, *b}) pairs_at[cell].push_back(entry->second);
          if (name)
            pairing.formula.notes.push_back(
                {fmt::format("{} is paired with {}:", name(*a), name(*b)), {entry->second}});
        }
        inside.push_back(entry->second);
      }
    }
    conditions.push_back(circuit.any(inside));
  });
  for (const auto& [cell, pairs] : pairs_at) conditions.push_back(at_most_one(circuit, pairs));
  pairing.formula.output = circuit.all(conditions);
  pairing.decode = [paired](const std::function<bool(Lit)>& holds) {
    Template strategy{"pairing", {}};
    for (const auto& [pair, lit] : paired) {
      if (holds(lit)) strategy.groups.push_back({pair.first, pair.second});
    }
    return strategy;
  };
  return pairing;
}

}  // namespace

TemplateBlueprint pairing_template(SetFamily sets, std::function<std::string(Cell)> name) {
  double gates = 0;
  sets.for_each([&](std::span<const Cell> set) { gates += static_cast<double>(set.size() * set.size()); });
  return {gates, [sets = std::move(sets), name = std::move(name)] { return build_pairing(sets, name); }};
}

TemplateBlueprints templates_of(const Positional& game, Side side) {
  if (side == Side::kHero) return {};
  const auto reduced = std::make_shared<const ReducedGame>(game);
  if (reduced->winner_at_end == Side::kHero || reduced->hero_moves_singly[0] == 0 || !reduced->opening.empty())
    return {impossible_template()};
  return {pairing_template(reduced->sets[Side::kHero], [rules = game.rules, reduced](Cell cell) {
    return rules->cells[reduced->file_cell[cell]];
  })};
}

}  // namespace synth
