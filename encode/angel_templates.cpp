// The Angel's layers, looked for in boxes of growing size.
#include <fmt/format.h>

#include <cmath>
#include <map>

#include "encode/cardinality.hpp"
#include "encode/templates.hpp"

namespace synth {
namespace {

using Layer = std::map<Point, Lit>;

/// With `one_region`, all rounds have the same layer, which reads best.
TemplateFormula build_layers(const Angel& game, int box, bool one_region) {
  TemplateFormula result;
  Circuit& circuit = result.formula.circuit;
  std::vector<Layer> layers = {{{Point{}, Lit::kTrue}}};
  Lits conditions;
  for (Count round = 1; round <= game.bound.value(); ++round) {
    const auto radius = static_cast<int>(std::min<Count>(box, game.range(round)));
    Layer layer = one_region && round > 1 ? layers.back() : Layer();
    for_each_within(radius, [&](Point square) {
      if (!game.unburned(square) || layer.contains(square)) return;
      layer[square] = circuit.input();
      result.formula.notes.push_back({fmt::format("{} is in layer {}:", spell(square), round), {layer[square]}});
    });
    // In a small box, many squares reach the same rectangle.
    std::map<std::pair<Point, Point>, Lit> roomy;
    for (const auto& [from, in_layer] : layers.back()) {
      const Point low{std::max(-radius, from.x - game.power), std::max(-radius, from.y - game.power)};
      const Point high{std::min(radius, from.x + game.power), std::min(radius, from.y + game.power)};
      if (!roomy.contains({low, high})) {
        Lits reached;
        for (auto to = layer.lower_bound(low); to != layer.end() && to->first <= high; ++to) {
          if (to->first.y >= low.y && to->first.y <= high.y) reached.push_back(to->second);
        }
        roomy[{low, high}] = at_least(circuit, reached, (game.burns * round) + 1);
      }
      conditions.push_back(circuit.any({~in_layer, roomy[{low, high}]}));
    }
    layers.push_back(std::move(layer));
  }
  result.formula.output = circuit.all(conditions);
  result.decode = [layers](const std::function<bool(Lit)>& holds) {
    Template strategy{"layers", {}};
    for (const Layer& layer : std::span(layers).subspan(1)) {
      auto& group = strategy.groups.emplace_back();
      for (const auto& [square, lit] : layer) {
        if (holds(lit)) group.insert(group.end(), {square.x, square.y});
      }
    }
    return strategy;
  };
  return result;
}

double layers_gates(const Angel& game, double box) {
  const auto rounds = static_cast<double>(game.bound.value());
  const double rectangles = 2 * box <= game.power ? 1 : std::pow((2 * box) + 1, 2);
  const double reached = std::pow((2 * std::min<double>(box, game.power)) + 1, 2);
  return rounds * ((10 * std::pow((2 * box) + 1, 2)) + (rectangles * counting_gates(reached, game.burns * rounds / 2)));
}

}  // namespace

TemplateBlueprints templates_of(const Angel& game, Side side) {
  if (side == Side::kFoe) return {};
  const Count rounds = game.bound.value();
  if (rounds > best_template_bound(game, side)) return {impossible_template()};
  const Count widest = std::min<Count>(game.range(rounds), kMostCoordinate);
  // The last layer has more squares than are burned in all.
  const auto smallest =
      static_cast<Count>(std::ceil((std::sqrt(static_cast<double>((game.burns * rounds) + 1)) - 1) / 2));
  TemplateBlueprints boxes;
  for (Count box = std::min(smallest, widest);; box = std::min(widest, box + 1 + (box / 4))) {
    for (const bool one_region : {true, false}) {
      if (one_region && box > game.power) continue;
      boxes.push_back({layers_gates(game, static_cast<double>(box)),
                       [=] { return build_layers(game, static_cast<int>(box), one_region); }});
    }
    if (box == widest) return boxes;
  }
}

Count best_template_bound(const Angel& game, Side /*side*/) {
  const Count side = (2 * game.range(1)) + 1;
  return game.burns == 0 ? kMostCount : ((side * side) - 1) / game.burns;
}

}  // namespace synth
