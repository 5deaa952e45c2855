#include "kernel/sums/alternation.hpp"

#include <algorithm>
#include <string>

#include "base/poll.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/rules/loop_tests.hpp"
#include "kernel/rules/multiset.hpp"

namespace synth::sums {
namespace {

/// A round that is written out over more places than this is not looked at.
constexpr std::size_t kMostPlacesInRound = 16;

/// From one pick to the next.
struct Passage {
  Expr faulty = kZero;
  Bindings updates;
  PlaceId place = kStartPlace;
};

/// Follows a place's exits, and the forced moves after them. All exits but one must be faults.
Passage passage_from(const Rules& rules, Exprs& exprs, PlaceId from) {
  Passage passage{.place = from};
  for (std::size_t steps = 0; steps == 0 || rules.places[passage.place].picks.empty(); ++steps) {
    const Place& place = rules.places[passage.place];
    require_form(steps < kMostPlacesInRound && (steps == 0 || place.endings.empty()),
                 "play can end or go round between two picks");
    Substitution before = substitution_of(exprs, passage.updates);
    for (const Exit& exit : std::span(place.exits).first(place.exits.size() - 1)) {
      require_form(exit.end != End::kNone, "the players do not simply take turns");
      require_form(exit.end == End::kFault, "play can end while there are moves left");
      passage.faulty = exprs.any({passage.faulty, before(exit.when)});
    }
    const Exit& onward = place.exits.back();
    require_form(onward.end == End::kNone, "play can end while there are moves left");
    for (const auto& [variable, value] : onward.updates) passage.updates[variable] = before(value);
    passage.place = onward.place;
  }
  return passage;
}

/// Where the endings of a place hold. Each must be a loss for its mover.
Expr lost_on_arrival(Exprs& exprs, const Place& place) {
  std::vector<Expr> conditions;
  for (const Exit& ending : place.endings) {
    require_form(ending.end == win_of(other(place.mover)) && ending.score == kNoExpr,
                 "play can end otherwise than by a loss of the player to move");
    conditions.push_back(ending.when);
  }
  return exprs.any(std::move(conditions));
}

/// Takes the wins and losses off the start, and returns them.
std::vector<Exit> ends_at_start(Rules& rules) {
  std::vector<Exit>& exits = rules.places[0].exits;
  const auto goes_on = [](const Exit& exit) { return exit.end == End::kNone || exit.end == End::kFault; };
  // With one way on, whatever is no end or fault takes it.
  if (std::ranges::count(exits, End::kNone, &Exit::end) != 1 || exits.back().end != End::kNone) return {};
  const auto first = std::stable_partition(exits.begin(), exits.end(), goes_on);
  std::vector<Exit> ends(first, exits.end());
  exits.erase(first, exits.end());
  return ends;
}

bool same_values(const Exprs& exprs, const Pick& one, const Pick& another) {
  const Range& a = exprs.variable(one.variable).range;
  const Range& b = exprs.variable(another.variable).range;
  const bool spelt_alike = one.labels && another.labels ? *one.labels == *another.labels : one.labels == another.labels;
  return a.low == b.low && a.high == b.high && a.whole == b.whole && spelt_alike;
}

/// Gives each sum a variable that depends only on its range and on how many sums it nests, so that sums which differ
/// only in their own variables become one expression.
class SumRenamer {
 public:
  explicit SumRenamer(Exprs& exprs) : exprs_(exprs) {}

  bool same(Expr one, Expr another) { return one == another || renamed(one).expr == renamed(another).expr; }

 private:
  struct Renamed {
    Expr expr;
    int depth = 0;
  };

  Renamed renamed(Expr expr) {
    std::vector<Expr> operands = exprs_.operands(expr);
    if (operands.empty()) return {expr};
    if (const auto known = images_.find(expr); known != images_.end()) return known->second;
    int depth = 0;
    for (Expr& operand : operands) {
      const Renamed inner = renamed(operand);
      operand = inner.expr;
      depth = std::max(depth, inner.depth);
    }
    if (exprs_.op(expr) == Op::kSum) {
      const Range range = exprs_.range(operands[0]);
      const auto [entry, fresh] = variables_.try_emplace({++depth, range.text()}, exprs_.variables());
      if (fresh) exprs_.add_variable({"index", range});
      operands[3] = substitution_of(exprs_, {{exprs_.newest(operands[0]), exprs_.read(entry->second)}})(operands[3]);
      operands[0] = exprs_.read(entry->second);
    }
    return images_[expr] = {depth == 0 ? expr : exprs_.make(exprs_.op(expr), std::move(operands)), depth};
  }

  Exprs& exprs_;
  std::map<Expr, Renamed> images_;
  std::map<std::pair<int, std::string>, int> variables_;
};

constexpr Count kMostChoices = 2'000'000;

/// What the next pick may be, in ascending order.
Values candidates_for(Exprs& exprs, const Pick& pick, const Bindings& picked) {
  require_form(pick.low != kNoExpr, "a pick has infinitely many choices");
  Substitution known = substitution_of(exprs, picked);
  Values values;
  if (pick.among != kNoExpr && exprs.is_constant(known(pick.among))) {
    values = members_of(exprs.value(known(pick.among)));
    values.erase(std::unique(values.begin(), values.end()), values.end());
  } else {
    const Range ends = exprs.wholes_between(known(pick.low), known(pick.high));
    const auto size = ends.size(kMostChoices);
    require_form(size.has_value(), "a pick has too many choices to list");
    for (int i = 0; i < size.value(); ++i) values.push_back(ends.low.value() + i);
  }
  // The guard was simplified on the strength of the variable's own range.
  std::erase_if(values, [&](const Rational& value) { return !exprs.variable(pick.variable).range.contains(value); });
  return values;
}

void extend_choice(Exprs& exprs, std::span<const Pick> picks, Bindings& picked, Count& left,
                   const std::function<void(const Bindings&)>& visit) {
  poll();
  require_form(--left >= 0, "a pick has too many choices to list");
  if (picks.empty()) return visit(picked);
  for (const Rational& value : candidates_for(exprs, picks[0], picked)) {
    picked[picks[0].variable] = exprs.constant(value);
    extend_choice(exprs, picks.subspan(1), picked, left, visit);
  }
  picked.erase(picks[0].variable);
}

}  // namespace

Alternation alternation_of(const Rules& written) {
  Rules rules = with_tests_as_endings(written);
  const std::vector<Exit> early = ends_at_start(rules);
  Alternation game{rules.exprs};
  Exprs& exprs = game.exprs;
  require_form(rules.places[0].endings.empty(), "play can end before the first pick");
  Passage passage = passage_from(rules, exprs, kStartPlace);
  game.start = passage.updates;
  game.start_faulty = passage.faulty;
  game.first = rules.places[passage.place].mover;
  std::vector<Expr> at_start = {lost_on_arrival(exprs, {.endings = early, .mover = game.first})};
  for (const auto& [variable, value] : game.start) at_start.push_back(exprs.equal(exprs.read(variable), value));
  game.over[0] = exprs.all(std::move(at_start));
  // The places may come round only after some turns, but each player must have the same moves at all of his.
  std::vector<int> seen;
  for (Side mover = game.first;; mover = other(mover)) {
    const Place& place = rules.places[passage.place];
    require_form(place.mover == mover && place.counted, "the players do not simply take turns");
    if (std::ranges::count(seen, passage.place) > 0) return game;
    require_form(seen.size() < kMostPlacesInRound, "the moves change from round to round");
    seen.push_back(passage.place);
    const int turn = mover == game.first ? 0 : 1;
    game.over[turn] = exprs.any({game.over[turn], lost_on_arrival(exprs, place)});
    passage = passage_from(rules, exprs, passage.place);
    const Moves moves{place.picks, place.legal, exprs.any({place.faulty, exprs.all({place.legal, passage.faulty})}),
                      passage.updates};
    Moves& known = game.turns[turn];
    if (seen.size() <= 2) known = moves;
    require_form(same_moves(exprs, known, moves), "the moves change from round to round");
  }
}

Expr ending_with_moves_left(Alternation& game) {
  constexpr std::size_t kMostEffort = 200'000;
  Exprs& exprs = game.exprs;
  const Expr over = exprs.any({game.over[0], game.over[1]});
  if (over == kZero) return over;
  const auto& [one, another] = game.turns;
  const Expr has_move = exprs.any({one.legal, one.faulty, another.legal, another.faulty});
  std::size_t effort = 0;
  const auto spend = [&](std::size_t size) { require_form((effort += size + 1) < kMostEffort, "too long"); };
  try {
    return find_point(exprs, exprs.all({over, has_move}), spend) ? over : kZero;
  } catch (const InputError&) {
    return over;
  }
}

bool same_moves(Exprs& exprs, const Moves& one, const Moves& another) {
  if (one.picks.size() != another.picks.size()) return false;
  Bindings renaming;
  for (std::size_t i = 0; i < one.picks.size(); ++i) {
    if (!same_values(exprs, one.picks[i], another.picks[i])) return false;
    if (one.picks[i].variable != another.picks[i].variable)
      renaming[another.picks[i].variable] = exprs.read(one.picks[i].variable);
  }
  const Moves renamed = moves_at(exprs, another, renaming);
  SumRenamer sums(exprs);
  const auto same_update = [&](const auto& a, const auto& b) {
    return a.first == b.first && sums.same(a.second, b.second);
  };
  return sums.same(renamed.legal, one.legal) && sums.same(renamed.faulty, one.faulty) &&
         std::ranges::equal(renamed.updates, moves_at(exprs, one, {}).updates, same_update);
}

Moves moves_at(Exprs& exprs, const Moves& moves, const Bindings& bindings) {
  Substitution now = substitution_of(exprs, bindings);
  Moves result{moves.picks, now(moves.legal), now(moves.faulty)};
  for (Pick& pick : result.picks) {
    for (Expr* end : {&pick.low, &pick.high, &pick.among}) *end = now(*end);
  }
  for (const auto& [variable, value] : moves.updates) {
    if (now(value) != now(exprs.read(variable))) result.updates[variable] = now(value);
  }
  return result;
}

void for_each_choice(Exprs& exprs, std::span<const Pick> picks, const std::function<void(const Bindings&)>& visit) {
  Bindings picked;
  Count left = 2 * kMostChoices;
  extend_choice(exprs, picks, picked, left, visit);
}

std::string move_name(const Exprs& exprs, std::span<const Pick> picks, const Bindings& picked) {
  std::string name;
  for (const Pick& pick : picks)
    name += (&pick == picks.data() ? "" : ",") + pick.spell(exprs.value(picked.at(pick.variable)));
  return name;
}

}  // namespace synth::sums
