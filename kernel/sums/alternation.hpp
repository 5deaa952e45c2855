// The rules that every sum needs: two players move in turn, and whoever cannot move loses.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "kernel/arithmetic/cases.hpp"
#include "kernel/rules/rules.hpp"

namespace synth::sums {

/// The rules lack the form that was asked for. The message says what they have instead.
struct WrongForm : InputError {
  using InputError::InputError;
};

inline void require_form(bool holds, const char* otherwise) {
  if (!holds) throw WrongForm(otherwise);
}

/// What some variables stand for.
using Bindings = std::map<int, Expr>;

/// One player's moves. A move is a value for each pick.
struct Moves {
  std::vector<Pick> picks;
  Expr legal = kOne;
  /// Where the guard or the effects meet a fault.
  Expr faulty = kZero;
  Bindings updates;
};

struct Alternation {
  Exprs exprs;
  Side first = Side::kHero;
  /// The first player's, and the second's.
  std::array<Moves, 2> turns;
  /// These two read only the open parameters.
  Bindings start;
  Expr start_faulty = kZero;
  /// By turn: where the rules say outright that the mover has lost. That is allowed only where he has no move anyway.
  std::array<Expr, 2> over = {kZero, kZero};
};

/// Throws `WrongForm` where the rules have anything more: an extra turn, a draw, or a win for the player to move.
Alternation alternation_of(const Rules& written);

/// Where either player's `over` holds, or else never, if a short argument shows that nobody has a move there.
Expr ending_with_moves_left(Alternation& game);

/// Whether the two are the same expressions, but for the variables of their picks.
bool same_moves(Exprs& exprs, const Moves& one, const Moves& another);

/// Leaves out the updates that then change nothing.
Moves moves_at(Exprs& exprs, const Moves& moves, const Bindings& bindings);

/// Calls `visit` with each choice of values that lies within the ends of the picks, in lexicographic order.
/// Throws `WrongForm` where they are too many.
void for_each_choice(Exprs& exprs, std::span<const Pick> picks, const std::function<void(const Bindings&)>& visit);

/// The picked values, joined by commas.
std::string move_name(const Exprs& exprs, std::span<const Pick> picks, const Bindings& picked);

}  // namespace synth::sums
