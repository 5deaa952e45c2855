#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lean/export.hpp"
#include "lean/sources.hpp"
#include "lean/stones_tables.hpp"

namespace synth {
namespace {

std::string lean_rules(const Stones& game) {
  const std::pair<std::string, std::string> rules = {"RULES", std::string(lean_source("stones_rules"))};
  if (game.board) {
    return filled_in(
        lean_source("stones_board"),
        {{"WIDTH", std::to_string(game.board->width)}, {"HEIGHT", std::to_string(game.board->height)}, rules});
  }
  std::vector<std::string> lists;
  for (Cell vertex = 0; vertex < game.graph->size(); ++vertex)
    lists.push_back(fmt::format("[{}]", fmt::join(game.graph->neighbours(vertex), ", ")));
  return filled_in(lean_source("stones_graph"), {{"SIZE", std::to_string(game.graph->size())},
                                                 {"NEIGHBOURS", fmt::format("[{}]", fmt::join(lists, ",\n  "))},
                                                 rules});
}

std::string lean_sites(const Stones& game, const std::vector<Cell>& cells) {
  std::vector<std::string> sites;
  for (const Cell cell : cells)
    sites.push_back(game.board ? fmt::format("({}, {})", cell % game.board->width, cell / game.board->width)
                               : std::to_string(cell));
  return fmt::format("[{}]", fmt::join(sites, ", "));
}

std::string lean_rows(const Graph& graph) {
  Bits rows(graph.size() * graph.size());
  for (Cell cell = 0; cell < graph.size(); ++cell) {
    Bits spared = Bits::full(graph.size());
    spared.reset(cell);
    for (const Cell beside : graph.neighbours(cell)) spared.reset(beside);
    rows.add_range(cell * graph.size(), spared, 0, graph.size());
  }
  return fmt::format("def rows : Nat := {}\ntheorem rows_hold : RowsHold rows := by decide +kernel\n\n",
                     lean_mask(rows));
}

/// The data of one side's proof, and a theorem about the open cells, named after the side.
std::string lean_strategy(const Stones& game, const Proof& proof, const std::string& name) {
  StonesArena arena(game);
  const bool amy = proof.winner == Side::kHero;
  const std::string claim =
      fmt::format("theorem {}_wins : {}Wins Near {} true (Has start) :=\n  ", name, amy ? "" : "¬ ", arena.plies());
  std::optional<Template> whole = proof.whole;
  if (arena.survey(arena.start()).winner) whole = counting_as_template(game.open_cells(), proof.winner);
  if (whole) {
    return fmt::format("def {0} : List {1} := {2}\n\n{3}{4}_sound ({5} := {0}) (by decide +kernel)\n\n", name,
                       amy ? "Nat" : "(List Nat)", lean_groups(*whole, identity(arena.cells())), claim, whole->kind,
                       amy ? "cells" : "parts");
  }
  const LeanTables tables = lean_tables(arena, proof, name);
  const std::string sound =
      fmt::format("(tables_sound (amy := {}) (n := {}) (t := true) (mask := {}) rows_hold {} (by decide +kernel))", amy,
                  arena.plies(), lean_mask(tables.root), name);
  const std::string_view covers = "(within_sound (by decide +kernel))";
  return tables.definitions + "\n" + claim +
         (amy ? fmt::format("({}.mpr rfl).mono {}\n\n", sound, covers)
              : fmt::format("fun wins => nomatch {}.mp (wins.mono {})\n\n", sound, covers));
}

}  // namespace

std::string lean_of(const Stones& game, const Proofs& proofs) {
  constexpr int kMostSites = 1600;
  const int sites = game.graph->size();
  if (sites == 0 || sites > kMostSites)
    throw InputError(fmt::format("Lean export takes from 1 to {} cells, and this game has {}", kMostSites, sites));
  const std::string stones = lean_sites(game, game.red) + " " + lean_sites(game, game.blue);
  const std::string start = fmt::format("{} {}", game.fuel.value_or(sites), stones);
  std::string text = fmt::format(
      "{}\n{}\n{}\n/-! ## The certificate -/\n\ndef start : Nat := {}\ntheorem described : Describes start {} := by "
      "decide +kernel\n\n",
      lean_rules(game), lean_source("stones_reduction"), lean_source("stones_checker"), lean_mask(game.open_cells()),
      stones);
  if (std::ranges::any_of(proofs, [](const auto& proof) { return !proof->whole; })) text += lean_rows(*game.graph);
  std::vector<std::string> claims;
  std::vector<std::string> terms;
  for (const auto& proof : proofs) {
    const Stones bounded = with_bound(game, proof->bound);
    if (proof->winner == Side::kHero) {
      text += lean_strategy(bounded, *proof, "amy");
      claims.push_back(fmt::format("CanEnsure {} {}", proof->bound, start));
      terms.push_back(fmt::format("lower_bound {} described (by decide) amy_wins", bounded.need()));
      continue;
    }
    const bool runs_dry = bounded.need() > game.fuel.value_or(sites);
    if (!runs_dry) text += lean_strategy(bounded, *proof, "ben");
    const std::string bound = fmt::format("upper_bound {} described ({}) _ h", bounded.need(),
                                          runs_dry ? ".inl (by decide)" : ".inr ben_wins");
    claims.push_back(game.bound ? fmt::format("¬ CanEnsure {} {}", proof->bound, start)
                                : fmt::format("(∀ K, CanEnsure K {} → K ≤ {})", start, proof->bound - 1));
    terms.push_back(game.bound ? fmt::format("fun h => absurd ({}) (by decide)", bound)
                               : fmt::format("fun _ h => Nat.le_of_lt_succ ({})", bound));
  }
  const std::string proof = fmt::format("{}", fmt::join(terms, ",\n   "));
  return text + fmt::format("theorem result : {} :=\n  {}\n", fmt::join(claims, " ∧ "),
                            terms.size() == 1 ? proof : "⟨" + proof + "⟩");
}

}  // namespace synth
