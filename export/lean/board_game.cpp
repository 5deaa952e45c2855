#include "export/lean/board_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "export/lean/table.hpp"
#include "kernel/boards/refute.hpp"

namespace synth::lean_boards {
namespace {

/// The compiler tests each index that is read. This leaves out the faults that cannot happen and the guards that always
/// hold, given the parameters' `where`, the ends of the picks and the tests before.
PlaceSteps plain_steps(Rules& rules, Place place) {
  Exprs& exprs = rules.exprs;
  Expr given = rules.assumption;
  const auto is_never = [&](Expr condition) { return boards::is_refuted(rules, exprs.all({given, condition})); };
  const auto pass = [&](std::vector<Exit>& exits) {
    for (Exit& exit : exits) {
      if (exit.end == End::kFault && exit.when != kOne && is_never(exit.when)) exit.when = kZero;
      if (exit.when != kOne) given = exprs.all({given, exprs.negation(exit.when)});
    }
  };
  pass(place.endings);
  for (const Pick& pick : place.picks) {
    if (pick.low != kNoExpr) given = exprs.all({given, exprs.between(pick.low, exprs.read(pick.variable), pick.high)});
  }
  if (is_never(place.faulty)) place.faulty = kZero;
  given = exprs.all({given, exprs.negation(place.faulty)});
  std::vector<Expr> guards = exprs.op(place.legal) == Op::kAnd ? exprs.operands(place.legal) : std::vector{place.legal};
  std::erase_if(guards, [&](Expr guard) { return is_never(exprs.negation(guard)); });
  place.legal = exprs.all(std::move(guards));
  given = exprs.all({given, place.legal});
  pass(place.exits);
  return PlaceSteps(exprs, place);
}

}  // namespace

BoardGame::BoardGame(Rules& of_rules) : rules(of_rules), names_(of_rules, false), reading_(of_rules, terms) {
  for (const auto& [variable, name] : names_.names()) reading_.declare(variable, name->text);
  for (const Place& place : rules.places) steps_.push_back(plain_steps(rules, place));
}

std::string BoardGame::arguments(const std::vector<int>& variables, const Reading& values) {
  std::string all;
  for (const int variable : variables) all += ' ' + argument(values[variable]);
  return all;
}

std::string BoardGame::binders(const std::vector<int>& variables, const Reading& values) {
  std::string all;
  for (auto first = variables.begin(); first != variables.end();) {
    const std::string type = values.type_of(*first);
    const auto end =
        std::find_if(first, variables.end(), [&](int variable) { return values.type_of(variable) != type; });
    all += fmt::format(" ({} : {})", arguments({std::exchange(first, end), end}, values).substr(1), type);
  }
  return all;
}

std::string BoardGame::state(PlaceId place, const Reading& values) {
  return '.' + names_.place_name(place) + arguments(fields(place), values);
}

std::string BoardGame::exit_text(const Exit& exit, Reading& values) {
  if (exit.end == End::kFault) return ".fault";
  if (exit.end != End::kNone) return fmt::format(".wins {}", lean_side(winner_if(exit.end == End::kHero)));
  return ".goto (" + state(exit.place, values.after(exit.updates)) + ')';
}

std::string BoardGame::place_body(PlaceId index) {
  const Place& place = rules.places[index];
  const PlaceSteps& parts = steps(index);
  Reading values = reading_;
  values.name_symbols(symbols_);
  std::string body;
  const auto add_test = [&](const Exit& exit) {
    body += fmt::format("  if {} then {} else\n", text(values.claim(exit.when)), exit_text(exit, values));
  };
  std::ranges::for_each(parts.before_picks, add_test);
  for (const Pick& pick : place.picks) {
    const std::string range =
        pick.low == kNoExpr ? "Int" : argument(values.number(pick.low)) + ' ' + argument(values.number(pick.high));
    body += fmt::format("  .{} {} {} fun {} =>", pick.low == kNoExpr ? "choose" : "pick", lean_side(place.mover), range,
                        text(values[pick.variable]));
    body += pick.labels ? printable(fmt::format("  -- from 0: {}", fmt::join(*pick.labels, "; "))) + '\n' : "\n";
  }
  std::for_each(parts.after_picks.begin(), parts.after_picks.end() - 1, add_test);
  return body + "  " + exit_text(parts.after_picks.back(), values) + '\n';
}

std::string BoardGame::definitions() {
  std::string cases;
  std::string places;
  std::string dispatch;
  for (PlaceId place = kStartPlace; place < std::ssize(rules.places); ++place) {
    const std::string& name = names_.place_name(place);
    const std::vector<int> all = joined(rules.parameters, fields(place));
    cases += fmt::format("  | {}{}\n", name, binders(fields(place), reading_));
    places += fmt::format("def {}{} : Turn State :=\n{}\n", name, binders(all, reading_), place_body(place));
    dispatch += fmt::format("  | {} => {}{}\n", state(place, reading_), name, arguments(all, reading_));
  }
  std::string symbols;
  for (const auto& [number, name] : symbols_) symbols += fmt::format("abbrev {} : Int := {}\n", name, number);
  return symbols + (symbols.empty() ? "" : "\n") +
         fmt::format(
             "/-- Where play stands, and the variables that still matter. -/\ninductive State\n{}\n{}def rules{} : "
             "State → "
             "Turn State\n{}",
             cases, places, binders(rules.parameters, reading_), dispatch);
}

}  // namespace synth::lean_boards
