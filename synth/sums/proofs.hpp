// For each form of sum: runs its engine, and writes what that finds as a certificate holds it.
#pragma once

#include <limits>
#include <nlohmann/json.hpp>
#include <optional>

#include "kernel/sums/sums.hpp"

namespace synth::sums {

struct Found {
  Json proof;
  bool first_wins = false;
  std::optional<Count> nimber;
  std::optional<Period> period;
};

/// Each includes the one before. The last is the nimber after each first move.
enum class Wanted : std::uint8_t { kWinner, kNimber, kOptions };

Found solve_placement(const Conflicts& graph, const Exprs& exprs, Wanted wanted);
Found solve_race(const Conflicts& graph, int threads);
Found solve_rows(const RowRules& rules);
/// Throws `WrongForm` as `tabulate` does.
Found solve_by_table(Parts&& game, const char* form, Count most_options = std::numeric_limits<Count>::max());
/// Goes on until a limit strikes, where the nimbers have no period. Throws `InputError` unless it is a game of one
/// heap.
Found find_period(const Rules& rules, Alternation& game);

}  // namespace synth::sums
