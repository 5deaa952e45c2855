// Amy's reserve and Ben's partition. Both count the slack, which is small, and not the total.
#include <fmt/format.h>

#include <cmath>

#include "base/budget.hpp"
#include "encode/cardinality.hpp"
#include "encode/matching.hpp"
#include "encode/templates.hpp"

namespace synth {
namespace {

using Holds = std::function<bool(Lit)>;
using Parts = std::vector<std::vector<Cell>>;

Lits cell_inputs(Formula& formula, const Stones& game, const Bits& open, std::string_view meaning) {
  Lits inputs(game.graph->size(), Lit::kFalse);
  open.for_each([&](Cell cell) {
    inputs[cell] = formula.circuit.input();
    formula.notes.push_back({fmt::format("{} {}:", game.graph->names()[cell], meaning), {inputs[cell]}});
  });
  return inputs;
}

std::vector<Cell> cells_that_hold(const Lits& inputs, const Holds& holds) {
  std::vector<Cell> cells;
  for (Cell cell = 0; cell < std::ssize(inputs); ++cell) {
    if (inputs[cell] != Lit::kFalse && holds(inputs[cell])) cells.push_back(cell);
  }
  return cells;
}

/// Each pair of a matching holds at most one cell of the reserve, so few pairs may be empty.
TemplateFormula build_reserve(const Stones& game, const Matching& matching) {
  TemplateFormula reserve;
  Circuit& circuit = reserve.formula.circuit;
  const Bits open = game.open_cells();
  const Lits kept = cell_inputs(reserve.formula, game, open, "is in the reserve");
  Lits conditions;
  for (const auto& [a, b] : game.graph->edges()) conditions.push_back(~circuit.all({kept[a], kept[b]}));
  Lits used;
  open.for_each([&](Cell cell) {
    const Cell mate = matching.mate[cell];
    if (mate < cell) used.push_back(mate == kPass ? kept[cell] : circuit.any({kept[cell], kept[mate]}));
  });
  conditions.push_back(at_least(circuit, used, (2 * game.need()) - 1));
  reserve.formula.output = circuit.all(conditions);
  reserve.decode = [kept](const Holds& holds) { return Template{"reserve", {cells_that_hold(kept, holds)}}; };
  return reserve;
}

/// What fewer than `need` parts of four cells could hold, less the open cells.
Count allowed_waste(const Stones& game) { return (4 * (game.need() - 1)) - game.open_cells().count(); }

bool has_triangle(const Graph& graph, const Bits& open) {
  return std::ranges::any_of(graph.edges(), [&](const Edge& edge) {
    poll();
    const auto [few, many] = std::minmax(edge.first, edge.second, [&](Cell a, Cell b) {
      return graph.neighbours(a).size() < graph.neighbours(b).size();
    });
    return open.test(few) && open.test(many) &&
           std::ranges::any_of(graph.neighbours(few), [&, other = many](Cell third) {
             return open.test(third) && graph.adjacent(other, third);
           });
  });
}

/// Without triangles, a part is a four-cycle, a path of three cells, or any two loose cells. A path
/// wastes one place of four, and so does each loose cell.
TemplateFormula build_tiling(const Stones& game) {
  TemplateFormula tiling;
  Circuit& circuit = tiling.formula.circuit;
  const Bits open = game.open_cells();
  const Count waste = allowed_waste(game);
  const Parts parts = cycles_and_paths(*game.graph, open, waste > 0);
  const Lits loose = cell_inputs(tiling.formula, game, waste > 0 ? open : Bits(), "is loose");
  std::vector<Lits> covering(game.graph->size());
  open.for_each([&](Cell cell) { covering[cell] = {loose[cell]}; });
  std::vector<Lits> wasting = covering;
  Lits used;
  for (const auto& part : parts) {
    used.push_back(circuit.input());
    std::string text = "part";
    for (const Cell cell : part) {
      covering[cell].push_back(used.back());
      text += " " + game.graph->names()[cell];
    }
    tiling.formula.notes.push_back({text + ":", {used.back()}});
    if (part.size() == 3) wasting[part[0]].push_back(used.back());
  }
  Lits conditions;
  Lits wasted;
  open.for_each([&](Cell cell) {
    conditions.push_back(circuit.all({circuit.any(covering[cell]), at_most_one(circuit, covering[cell])}));
    wasted.push_back(circuit.any(wasting[cell]));
  });
  conditions.push_back(at_most(circuit, wasted, waste));
  tiling.formula.output = circuit.all(conditions);
  tiling.decode = [=](const Holds& holds) {
    Template partition{"partition", {}};
    for (const int index : cells_that_hold(used, holds)) partition.groups.push_back(parts[index]);
    add_loose_cells(partition.groups, cells_that_hold(loose, holds));
    return partition;
  };
  return tiling;
}

/// On any graph: one input for each cell and part. The i-th open cell is in one of the first i parts.
TemplateFormula build_colouring(const Stones& game) {
  TemplateFormula colouring;
  Circuit& circuit = colouring.formula.circuit;
  const Bits open = game.open_cells();
  std::vector<Lits> in_part;
  Bits later = open;
  for (Count part = 1; part < game.need() && later.any(); ++part) {
    in_part.push_back(cell_inputs(colouring.formula, game, later, fmt::format("is in part {}", part)));
    later.reset(later.first());
  }
  Lits conditions;
  open.for_each([&](Cell cell) {
    Lits somewhere;
    for (const Lits& members : in_part) {
      somewhere.push_back(members[cell]);
      Lits apart = members;
      apart[cell] = Lit::kFalse;
      for (const Cell beside : game.graph->neighbours(cell)) apart[beside] = Lit::kFalse;
      conditions.push_back(circuit.any({~members[cell], at_most(circuit, apart, 1)}));
    }
    conditions.push_back(circuit.any(somewhere));
  });
  colouring.formula.output = circuit.all(conditions);
  colouring.decode = [=](const Holds& holds) {
    Template partition{"partition", {}};
    Bits left = open;
    for (const Lits& members : in_part) {
      std::vector<Cell> part = cells_that_hold(members, holds);
      std::erase_if(part, [&](Cell cell) { return !left.test(cell); });
      for (const Cell cell : part) left.reset(cell);
      if (!part.empty()) partition.groups.push_back(part);
    }
    return partition;
  };
  return colouring;
}

TemplateBlueprints partition_templates(const Stones& game) {
  const Bits open = game.open_cells();
  const double cells = open.count();
  const auto waste = static_cast<double>(allowed_waste(game));
  double paths = 0;
  open.for_each([&](Cell cell) { paths += std::pow(game.graph->neighbours(cell).size(), 2) / 2; });
  const double cycles = game.board ? paths / 5 : paths * std::max(1.0, paths / std::max(1.0, cells * cells));
  const TemplateBlueprint tiling{12 * (cycles + (waste > 0 ? paths : 0)) + counting_gates(cells, waste + 1),
                                 [game] { return build_tiling(game); }};
  const TemplateBlueprint colouring{3 * cells * cells * std::min(cells, static_cast<double>(game.need())),
                                    [game] { return build_colouring(game); }};
  if (!game.board && has_triangle(*game.graph, open))
    return waste < 0 ? TemplateBlueprints{colouring} : TemplateBlueprints{tiling, colouring};
  if (waste < 0) return {impossible_template()};
  return {tiling};
}

}  // namespace

Parts cycles_and_paths(const Graph& graph, const Bits& open, bool paths) {
  Parts parts;
  open.for_each([&](Cell middle) {
    std::vector<Cell> around = graph.neighbours(middle);
    std::erase_if(around, [&](Cell cell) { return !open.test(cell); });
    for (auto left = around.begin(); left != around.end(); ++left) {
      poll();
      for (auto right = left + 1; right != around.end(); ++right) {
        if (paths) parts.push_back({middle, *left, *right});
        for (const Cell far : graph.neighbours(*left)) {
          if (std::min(far, *left) > middle && open.test(far) && graph.adjacent(far, *right))
            parts.push_back({middle, *left, far, *right});
        }
      }
    }
  });
  return parts;
}

void add_loose_cells(Parts& parts, const std::vector<Cell>& loose) {
  for (std::size_t i = 0; i < loose.size(); ++i) (i % 2 == 0 ? parts.emplace_back() : parts.back()).push_back(loose[i]);
}

TemplateBlueprints templates_of(const Stones& game, Side side) {
  if (side == Side::kFoe)
    return game.need() == 0 ? TemplateBlueprints{impossible_template()} : partition_templates(game);
  const Bits open = game.open_cells();
  const Matching matching = large_matching(*game.graph, open);
  const double groups = open.count() - matching.pairs;
  const double size = (2 * static_cast<double>(game.need())) - 1;
  if (!game.has_fuel() || size > groups) return {impossible_template()};
  const double gates = static_cast<double>(game.graph->edges().size()) + counting_gates(groups, size);
  return {{gates, [game, matching] { return build_reserve(game, matching); }}};
}

Count best_template_bound(const Stones& game, Side side) {
  const Bits open = game.open_cells();
  const Count red = std::ssize(game.red);
  if (side == Side::kFoe)
    return red + 1 + (!game.board && has_triangle(*game.graph, open) ? 1 : (open.count() + 3) / 4);
  const Count need = (open.count() - large_matching(*game.graph, open).pairs + 1) / 2;
  return red + std::min(need, game.fuel.value_or(need));
}

}  // namespace synth
