// A strategy that is listed state by state, for the checker in states.lean.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "export/lean/game_text.hpp"
#include "export/lean/table.hpp"

namespace synth {

inline constexpr std::size_t kStatesInTheorem = 64;
inline constexpr double kOperationsInSecond = 20'000;

/// A place, and the values of its fields.
using ListedState = std::pair<PlaceId, Values>;

struct ListedMove {
  /// A state leads only to those of lower rank, if play must end.
  mpz_class rank;
  mpz_class digits;
};

mpz_class whole_number(const Rational& value);

/// About how many operations it takes to test a move of the place, and to make one.
std::pair<double, double> move_costs(const Exprs& exprs, const Place& place);

/// Defines a `Strategy` of that name. It ends with `NAMETable_holds`: each row passes that method of the strategy.
std::string strategy_text(GameText& text, int places, const std::map<ListedState, ListedMove>& states,
                          const std::string& name, const std::string& test, std::size_t states_in_theorem);

}  // namespace synth
