#include "kernel/positional_form/moves.hpp"

#include <algorithm>
#include <tuple>

#include "base/lists.hpp"
#include "base/poll.hpp"
#include "kernel/rules/names.hpp"
#include "kernel/rules/picks.hpp"
#include "kernel/rules/substituted.hpp"

namespace synth {
namespace {

void add_taking_move(Exprs& exprs, const Place& place, const Values& picked, Substitution& now, TakingTurn& turn) {
  constexpr std::size_t kMostCells = 400;
  expect_positional(now(place.faulty) == kZero && turn.moves.size() < kMostCells);
  if (now(place.legal) == kZero) return;
  TakingMove move{spell_move(place, 0, picked), now(place.legal)};
  PlaceId next = kStartPlace;
  for (const Exit& exit : place.exits) {
    const Expr when = now(exit.when);
    if (when == kZero) continue;
    if (exit.end != End::kNone) {
      move.ends.push_back({when, exit.end});
      if (when == kOne) break;
      continue;
    }
    expect_positional(when == kOne);
    next = exit.place;
    for (const auto& [variable, value] : exit.updates) {
      if (now(value) == exprs.read(variable)) continue;
      expect_positional(exprs.is_constant(now(value)));
      move.writes[variable] = now(value);
    }
    break;
  }
  expect_positional(turn.moves.empty() || turn.next == next);
  turn.next = next;
  turn.moves.push_back(std::move(move));
}

void add_taking_moves(Exprs& exprs, const Place& place, const Values& picked, TakingTurn& turn) {
  constexpr Count kMostValues = 1000;
  poll();
  Substitution now(exprs);
  for (std::size_t i = 0; i < picked.size(); ++i) now.bind(place.picks[i].variable, exprs.constant(picked[i]));
  if (picked.size() == place.picks.size()) return add_taking_move(exprs, place, picked, now, turn);
  const Pick& pick = place.picks[picked.size()];
  expect_positional(exprs.wholes_between(now(pick.low), now(pick.high)).size(kMostValues).has_value());
  const auto choices = choices_of(exprs, pick, now);
  expect_positional(choices.has_value());
  for (const Rational& value : *choices) add_taking_moves(exprs, place, joined(picked, {value}), turn);
}

}  // namespace

bool differ_only_in_target(Exprs& exprs, const Place& one, const Place& another) {
  const auto type_of = [&](const Pick& pick) {
    return std::pair(exprs.variable(pick.variable).range.text(), pick.labels);
  };
  const auto ends_of = [](const Pick& pick) { return std::tie(pick.low, pick.high, pick.among); };
  const auto effects_of = [](const Exit& exit) { return std::tie(exit.when, exit.end, exit.updates); };
  const bool goes_on_last = std::ranges::find(one.exits, End::kNone, &Exit::end) == one.exits.end() - 1;
  if (!goes_on_last || one.mover != another.mover ||
      !std::ranges::equal(one.picks, another.picks, {}, type_of, type_of))
    return false;
  Substitution same_picks(exprs);
  for (std::size_t i = 0; i < one.picks.size(); ++i)
    same_picks.bind(another.picks[i].variable, exprs.read(one.picks[i].variable));
  const Place renamed = substituted(another, same_picks);
  return one.legal == renamed.legal && one.faulty == renamed.faulty &&
         std::ranges::equal(one.picks, renamed.picks, {}, ends_of, ends_of) &&
         std::ranges::equal(one.exits, renamed.exits, {}, effects_of, effects_of);
}

TakingTurn taking_turn(Exprs& exprs, const Place& place) {
  constexpr std::size_t kMostNames = 4;
  expect_positional(place.picks.size() <= kMostNames);
  TakingTurn turn;
  add_taking_moves(exprs, place, {}, turn);
  return turn;
}

}  // namespace synth
