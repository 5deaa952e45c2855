#include "synth/sums/schedule.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/budget.hpp"
#include "base/json.hpp"
#include "kernel/rules/multiset.hpp"
#include "kernel/sums/groups.hpp"
#include "synth/argument.hpp"
#include "synth/sums/proofs.hpp"

namespace synth::sums {
namespace {

void publish_sums(const CompiledGame& game, const Verdict& claim, Json proof, const Settings& settings,
                  const Publish& publish) {
  publish_argument(game, claim, ProofKind::kSums, "sums", std::move(proof), settings, publish);
}

/// Nothing where the game is not of the form that `derive` asks for.
template <class Derive>
auto if_it_fits(const Derive& derive) -> std::optional<decltype(derive())> {
  try {
    return derive();
  } catch (const WrongForm&) {
    return std::nullopt;
  }
}

bool is_multiset(const Alternation& game, int variable) {
  const Labels& labels = game.exprs.variable(variable).labels;
  return labels && labels->of_multiset;
}

/// Tries the forms from the fastest to the most general, whose refusal is the one that names the cause.
Found find_nimber(const Rules& rules, Wanted wanted) {
  Alternation game = alternation_of(rules);
  if (!rules.parameters.empty()) {
    require_form(same_moves(game.exprs, game.turns[0], game.turns[1]), "the players' moves differ");
    return find_period(rules, game);
  }
  if (const auto graph = if_it_fits([&] { return conflicts_of(cell_game_of(game)); })) {
    require_form(graph->impartial(), "the players' moves differ");
    return solve_placement(*graph, game.exprs, wanted);
  }
  const auto by_heaps = [&] { return solve_by_table(Heaps(game, heap_rules_of(game)), "heaps"); };
  if (auto found = if_it_fits(by_heaps)) return std::move(*found);
  return solve_by_table(Groups(game), "groups");
}

/// A way to find out who wins.
struct Plan {
  /// The positions that the general search may see first.
  Count patience = 0;
  std::function<Found()> solve;
};

/// The more moves there are, the less likely the general search is to finish.
Count patience_with(const CellGame& cells) {
  constexpr std::size_t kFewMoves = 32;
  constexpr std::size_t kManyMoves = 128;
  constexpr Count kShortSearch = 100'000;
  constexpr Count kGlance = 5000;
  const std::size_t moves = std::max(cells.moves[0].size(), cells.moves[1].size());
  if (moves > kManyMoves) return 0;
  return moves > kFewMoves ? kGlance : kShortSearch;
}

Plan plan_for_cells(const CellGame& cells, const Exprs& exprs, int threads) {
  const Count patience = patience_with(cells);
  if (auto graph = if_it_fits([&] { return conflicts_of(cells); })) {
    if (graph->impartial())
      return {patience, [own = std::move(*graph), &exprs] { return solve_placement(own, exprs, Wanted::kWinner); }};
    require_form(std::max(graph->firsts, graph->size() - graph->firsts) <= kWordBits, "a player has over 64 moves");
    return {patience, [own = std::move(*graph), threads] { return solve_race(own, threads); }};
  }
  return {patience, [rules = row_rules_of(cells)] { return solve_rows(rules); }};
}

/// A table pays where there are several parts, and their numbers are small enough to count through.
Plan plan_for_table(Alternation& game) {
  constexpr int kLargeNumber = 3000;
  constexpr int kSmallTotal = 100;
  constexpr Count kShortSearch = 20'000;
  constexpr Count kMostOptions = 5'000'000;
  Rational total;
  for (const auto& [variable, start] : game.start) {
    require_form(game.exprs.is_constant(start), "the start is not one position");
    const Rational& value = game.exprs.value(start);
    for (const Rational& number : is_multiset(game, variable) ? members_of(value) : Values{value}) {
      require_form(number.magnitude() <= kLargeNumber, "the parts are too many to list");
      total = total + number.magnitude();
    }
  }
  const Count patience = total > kSmallTotal ? 0 : kShortSearch;
  if (game.start.size() == 1 && is_multiset(game, game.start.begin()->first)) {
    return {patience, [&game, rules = heap_rules_of(game)] { return solve_by_table(Heaps(game, rules), "heaps"); }};
  }
  require_form(Groups(game).size() > 1, "the game is all one part");
  return {patience, [&game] { return solve_by_table(Groups(game), "groups", kMostOptions); }};
}

Plan plan_for(Alternation& game, int threads) {
  if (auto plan = if_it_fits([&] { return plan_for_cells(cell_game_of(game), game.exprs, threads); }))
    return std::move(*plan);
  return plan_for_table(game);
}

}  // namespace

void decide_nimber(const CompiledGame& game, const Settings& settings, const Publish& publish) {
  if (game.bound < kEver) throw InputError("--nimber does not go with --depth or --shortest");
  if (game.json().contains("score") || game.asks_value()) throw InputError("--nimber does not go with scores");
  if (settings.method != Method::kAuto) throw InputError("--nimber has a method of its own: leave out --method");
  if (settings.long_run) throw InputError("--nimber does not go with --checkpoint");
  announce("working out the nimber");
  Found found;
  try {
    found = find_nimber(game.rules(), settings.with_options ? Wanted::kOptions : Wanted::kNimber);
  } catch (const WrongForm& cause) {
    throw InputError(std::string("--nimber needs an impartial game in which whoever is stuck loses, but here ") +
                     cause.what());
  }
  Verdict claim{.answer = true, .value = found.nimber};
  claim.period = found.period;
  publish_sums(game, claim, std::move(found.proof), settings, publish);
}

bool decided_by_sums(const CompiledGame& game, const Settings& settings, const Publish& publish,
                     const std::function<bool(Count)>& search) {
  if (game.bound < kEver || settings.long_run) return false;
  std::optional<Alternation> turns = if_it_fits([&] { return alternation_of(game.rules()); });
  const std::optional<Plan> plan =
      turns ? if_it_fits([&] { return plan_for(*turns, settings.check.threads); }) : std::nullopt;
  if (!turns || !plan) return false;
  if (plan->patience > 0 && search(plan->patience)) return true;
  announce("solving the game by its parts");
  std::optional<Found> found = if_it_fits(plan->solve);
  if (!found) return false;
  const Side winner = found->first_wins ? turns->first : other(turns->first);
  publish_sums(game, {.answer = winner == Side::kHero}, std::move(found->proof), settings, publish);
  return true;
}

}  // namespace synth::sums
