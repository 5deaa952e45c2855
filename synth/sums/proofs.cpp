#include "synth/sums/proofs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "synth/sums/layout.hpp"
#include "synth/sums/nimber_search.hpp"
#include "synth/sums/race_search.hpp"
#include "synth/sums/row_search.hpp"

namespace synth::sums {
namespace {

/// By bisection.
Count least_parameter(const Rules& rules, Exprs& exprs) {
  require_form(rules.parameters.size() == 1, "there are several open parameters");
  const auto reaches_down_to = [&](Count value) {
    const Expr that_low = exprs.at_most(exprs.read(rules.parameters[0]), exprs.constant(Rational::of(value)));
    return find_point(exprs, exprs.all({rules.assumption, that_low})).has_value();
  };
  Count low = -kMostCount;
  Count high = kMostCount;
  require_form(!reaches_down_to(low) && reaches_down_to(high), "the parameter has no least value");
  while (low + 1 < high) {
    const Count middle = low + ((high - low) / 2);
    (reaches_down_to(middle) ? high : low) = middle;
  }
  return high;
}

/// The least step with which the second half of the table repeats, twice at least.
std::optional<Count> likely_period(const std::vector<int>& table) {
  for (Count step = 1; 3 * step <= std::ssize(table); ++step) {
    if (2 * (settles_at(table, step) + step) <= std::ssize(table)) return step;
  }
  return std::nullopt;
}

Found period_from(OpenHeap& heap, Count least, Count base) {
  // A guard may ask for a remainder that the nimbers do not show.
  constexpr Count kMostMultiple = 12;
  constexpr Count kFirstLength = 48;
  for (Count end = least + heap.offset() + kFirstLength;; end += (end - base) / 2) {
    announce(fmt::format("looking for a period among the heaps below {}", end));
    const std::vector<int> table = heap.table(end);
    const std::optional<Count> period = likely_period(table);
    for (Count multiple = 1; period && multiple <= kMostMultiple; ++multiple) {
      const Count step = multiple * *period;
      if (!heap.repeats(table, step)) continue;
      return {.proof = {{"form", "period"}, {"least", least}, {"base", base}, {"end", end}, {"step", step}},
              .period = heap.period_of(table, step)};
    }
  }
}

}  // namespace

Found solve_placement(const Conflicts& graph, const Exprs& exprs, Wanted wanted) {
  Placement game(graph, slots_for(graph, exprs));
  Found found{{{"form", "placement"}, {"slots", Json::array()}}};
  for (const int move : game.slots().moves)
    found.proof["slots"].push_back(move == Slots::kEmpty ? Json() : Json(graph.moves[move].name));
  found.proof["step"] = game.slots().step;
  found.proof["symmetries"] = game.slots().symmetries;
  Sums start;
  game.start(start);
  NimberSearch search(game);
  found.first_wins = !search.sum_has(start, 0, 0);
  if (wanted != Wanted::kWinner) found.nimber = search.nimber_of_sum(start, 0);
  if (wanted == Wanted::kOptions) {
    Sums options;
    for (const Sums::Term& term : start[0]) game.options(start.part(term), options);
    for (int option = 0; option < options.size(); ++option) search.nimber_of_sum(options, option);
  }
  if (const auto slot = search.reply(start, 0, 0)) found.proof["first"] = *slot;
  found.proof["lemmas"] = search.take_lemmas();
  return found;
}

Found solve_race(const Conflicts& graph, int threads) {
  const std::vector<Symmetry> symmetries = symmetries_among(graph, graph.size());
  const Race race(graph, symmetries);
  RaceResult result = search_race(race, threads);
  Found found{{{"form", "race"}, {"symmetries", symmetries}}, result.reason.has_value()};
  found.proof["moves"] = Json::array({Json(race.names(0)), Json(race.names(1))});
  if (result.reason) found.proof["first"] = *result.reason;
  found.proof["lemmas"] = std::move(result.lemmas);
  return found;
}

Found solve_rows(const RowRules& rules) {
  const std::string swap = swap_for(rules);
  Rows rows(rules, swap);
  RowSearch search(rows);
  const auto move = search.first_move();
  std::string texts;
  std::vector<int> zeros;
  for (int row = 0; row < rows.size(); ++row) {
    texts += (row == 0 ? "" : " ") + rows.text(row);
    if (rows.is_zero(row)) zeros.push_back(row);
  }
  Found found{{{"form", "rows"}, {"swap", swap}, {"rows", texts}, {"zeros", zeros}}, move.has_value()};
  if (std::string first; move) {
    move->write(first);
    found.proof["first"] = first;
  }
  found.proof["lemmas"] = search.take_lemmas();
  return found;
}

Found solve_by_table(Parts&& game, const char* form, Count most_options) {
  Nimbers nimbers;
  const int nimber = tabulate_start(game, nimbers, most_options);
  return {Json::object({{"form", form}}), nimber != 0, nimber};
}

Found find_period(const Rules& rules, Alternation& game) {
  // A last move may take more than there is.
  constexpr Count kOverdraft = 100;
  std::string cause;
  for (const Count floor : {Count{0}, Count{1}, -kOverdraft}) {
    try {
      const Count least = least_parameter(rules, game.exprs);
      const Count base = floor == 1 ? least : std::min(floor, least);
      OpenHeap heap(rules, game, least, base);
      return period_from(heap, least, base);
    } catch (const InputError& error) {
      if (cause.empty()) cause = error.what();
    }
  }
  throw InputError("--nimber with an open parameter needs a game of heaps with linear rules, but here " + cause +
                   ": give the parameter a value or a range with --set");
}

}  // namespace synth::sums
