// Tests a game's hints on its small cases.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "kernel/games/compiled.hpp"
#include "synth/numbers/small_cases.hpp"

namespace synth {

/// Takes the hints of these lines out of the rules.
void set_aside(Rules& rules, const std::map<int, std::string>& refuted);

/// By place, where the hero wins if the hints that are not refuted are exact. Where none says what is kept, a player is
/// taken to win just where the move that a hint names for him is legal.
std::map<PlaceId, Expr> hinted_regions(Rules& rules, const std::map<int, std::string>& refuted);

/// The move with these terms is in the picks' ranges, and meets the condition.
Expr with_move(Exprs& exprs, const Place& place, const std::vector<Expr>& terms, Expr condition);

/// What a warning says, with the values of some variables at which the hint fails.
std::string wrong_hint_words(const Exprs& exprs, int line, const std::vector<int>& variables, const Values& values,
                             const std::string& failure);
std::string wrong_move_words(const std::string& player, bool is_legal);

/// By line, a warning for each hint that the cases refute, with the least parameters that do and a line of play.
std::map<int, std::string> refuted_hints(const CompiledGame& game, const Rules& rules, Stepper& stepper,
                                         const SmallCases& cases);

}  // namespace synth
