#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "export/lean/export.hpp"
#include "export/lean/sources.hpp"
#include "export/lean/stones_tables.hpp"

namespace synth {
namespace {

std::string lean_rules(const Stones& game, const std::string& start) {
  const std::pair<std::string, std::string> rules = {
      "RULES",
      filled_in(lean_source("stones_rules"), {{"ADJACENT", game.board ? "KnightAdj" : "Adjacent"}, {"START", start}})};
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

/// As a list, or as a set.
std::string lean_sites(const Stones& game, const std::vector<Cell>& cells, bool as_set) {
  std::vector<std::string> sites;
  for (const Cell cell : cells)
    sites.push_back(game.board ? fmt::format("({}, {})", cell % game.board->width, cell / game.board->width)
                               : std::to_string(cell));
  std::string set = "∅";
  for (const std::string& site : std::views::reverse(sites)) set = fmt::format("(insert ({} : Site) {})", site, set);
  return as_set ? set : fmt::format("[{}]", fmt::join(sites, ", "));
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
  if (sites == 0) throw InputError("Lean export needs a game with a cell");
  require_fits_lean(sites, kMostSites, "cells");
  const std::string stones = lean_sites(game, game.red, false) + " " + lean_sites(game, game.blue, false);
  const Count fuel = game.fuel.value_or(sites);
  std::string text = lean_rules(game, fmt::format("{} {} {}", fuel, lean_sites(game, game.red, true),
                                                  lean_sites(game, game.blue, true))) +
                     lean_sources({"tables", "stones_reduction", "stones_bridge", "stones_checker"});
  text += fmt::format(
      "{0}def start : Nat := {1}\ntheorem described : Describes start {2} := by decide +kernel\n"
      "theorem on_lists {{K : Nat}} : AmyEnsures F K ↔ Ensures K {3} {2} := canEnsure_iff (red := {4}) (blue := {5}) "
      "(by decide)\n\n",
      kCertificateHeading, lean_mask(game.open_cells()), stones, fuel, lean_sites(game, game.red, false),
      lean_sites(game, game.blue, false));
  if (std::ranges::any_of(proofs, [](const auto& proof) { return !proof->whole; })) text += lean_rows(*game.graph);
  std::vector<LeanClaim> claims;
  for (const auto& proof : proofs) {
    const Stones bounded = with_bound(game, proof->bound);
    if (proof->winner == Side::kHero) {
      text += lean_strategy(bounded, *proof, "amy");
      claims.emplace_back(fmt::format("AmyEnsures F {}", proof->bound),
                          fmt::format("on_lists.mpr (lower_bound {} described (by decide) amy_wins)", bounded.need()));
      continue;
    }
    const bool runs_dry = bounded.need() > fuel;
    if (!runs_dry) text += lean_strategy(bounded, *proof, "ben");
    const std::string bound = fmt::format("upper_bound {} described ({}) _ (on_lists.mp h)", bounded.need(),
                                          runs_dry ? ".inl (by decide)" : ".inr ben_wins");
    claims.emplace_back(game.bound ? fmt::format("¬ AmyEnsures F {}", proof->bound)
                                   : fmt::format("(∀ K, AmyEnsures F K → K ≤ {})", proof->bound - 1),
                        game.bound ? fmt::format("fun h => absurd ({}) (by decide)", bound)
                                   : fmt::format("fun _ h => Nat.le_of_lt_succ ({})", bound));
  }
  return text + lean_result(claims);
}

}  // namespace synth
