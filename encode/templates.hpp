// Each game's strategies with holes, as SAT instances.
#pragma once

#include "encode/formula.hpp"
#include "kernel/games/angel/arena.hpp"
#include "kernel/games/positional/arena.hpp"
#include "kernel/games/stones/arena.hpp"

namespace synth {

/// The instances for one side of a bounded question, the most restricted first. The last is satisfiable
/// exactly where the template exists. None where the side has no template.
using TemplateBlueprints = std::vector<TemplateBlueprint>;
TemplateBlueprints templates_of(const Stones& game, Side side);
TemplateBlueprints templates_of(const Angel& game, Side side);
TemplateBlueprints templates_of(const Positional& game, Side side);

/// The most that the side's template could prove, as far as counting tells.
Count best_template_bound(const Stones& game, Side side);
Count best_template_bound(const Angel& game, Side side);
inline Count best_template_bound(const Positional& game, Side /*side*/) { return game.last_bound(); }

/// Whether a template that proves more than was asked is the smaller instance, and so worth a try.
template <class Game>
inline constexpr bool kTightTemplatesAreSmaller = std::is_same_v<Game, Stones>;

/// The conflicts that the templates get before any other method has a turn.
inline double template_patience(const Stones& game) { return 30.0 * game.graph->size(); }
inline double template_patience(const Angel& /*game*/) { return 2000; }
inline double template_patience(const Positional& /*game*/) { return 1000; }

/// Ben's parts on a graph with no triangle: the four-cycles, and if asked the paths of three cells, middle cell first.
std::vector<std::vector<Cell>> cycles_and_paths(const Graph& graph, const Bits& open, bool paths);

/// Makes a part of each two loose cells, and one of any that is left over.
void add_loose_cells(std::vector<std::vector<Cell>>& parts, const std::vector<Cell>& loose);

/// Disjoint pairs of cells, one inside each set.
TemplateBlueprint pairing_template(SetFamily sets, std::function<std::string(Cell)> name = nullptr);

/// For a template that plainly cannot exist.
inline TemplateBlueprint impossible_template() {
  return {0, [] {
            TemplateFormula none;
            none.formula.output = Lit::kFalse;
            return none;
          }};
}

}  // namespace synth
