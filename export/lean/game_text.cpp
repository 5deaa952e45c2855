#include "export/lean/game_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/linear.hpp"
#include "export/lean/sources.hpp"
#include "export/lean/table.hpp"

namespace synth {
namespace {

bool is_ascii_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// The name's words, joined by `_`. Other scripts are kept.
std::string plain_stem(const std::string& name) {
  std::string spaced = replaced(replaced(printable(name), "«", " "), "»", " ");
  std::ranges::replace_if(spaced, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; }, ' ');
  const std::string stem = fmt::format("{}", fmt::join(split_words(spaced), "_"));
  return stem.empty() || is_ascii_digit(stem[0]) ? "v" + stem : stem;
}

/// A prime keeps a word from being one of Lean's, or of the file's.
std::string identifier(const std::string& stem) {
  if (std::ranges::any_of(stem, [](unsigned char letter) { return letter >= 128; })) return "«" + stem + "'»";
  const bool is_free = stem.size() == 1 ? stem != "R" : is_ascii_digit(stem.back()) && stem[stem.size() - 2] == '_';
  return is_free ? stem : stem + "'";
}

}  // namespace

std::string lean_name(const std::string& name, int copy) {
  return identifier(copy == 1 ? plain_stem(name) : fmt::format("{}_{}", plain_stem(name), copy));
}

PlaceSteps::PlaceSteps(Exprs& exprs, const Place& place) {
  std::vector<Expr> guards = exprs.op(place.legal) == Op::kAnd ? exprs.operands(place.legal) : std::vector{place.legal};
  for (const Pick& pick : place.picks) {
    if (pick.low == kNoExpr) continue;
    std::erase(guards, exprs.at_most(pick.low, exprs.read(pick.variable)));
    std::erase(guards, exprs.at_most(exprs.read(pick.variable), pick.high));
  }
  before_picks = place.endings;
  after_picks = joined<Exit>(
      {{place.faulty, End::kFault}, {exprs.negation(exprs.all(guards)), win_of(other(place.mover))}}, place.exits);
  for (auto* exits : {&before_picks, &after_picks})
    std::erase_if(*exits, [](const Exit& exit) { return exit.when == kZero; });
}

GameText::GameText(Rules& rules, bool finite) : say(finite), rules_(rules) {
  constexpr Count kMostPlaces = 300;
  require_fits_lean(static_cast<double>(rules.places.size()), kMostPlaces, "places in the rules");
  std::map<std::string, int> taken;
  for (const int variable : rules.parameters) name_variable(variable, false, taken);
  for (const Place& place : rules.places) {
    for (const int variable : place.live) name_variable(variable, false, taken);
  }
  std::map<int, int> on_line;
  for (const Place& place : rules.places) {
    std::map<std::string, int> here = taken;
    for (const Pick& pick : place.picks) name_variable(pick.variable, true, here);
    const int count = places_.empty() ? 0 : ++on_line[place.line];
    places_.push_back(places_.empty() ? "start"
                      : place.line == 0
                          ? fmt::format("turn{}", count)
                          : fmt::format("line{}{}", place.line, count == 1 ? "" : fmt::format("v{}", count)));
  }
}

void GameText::name_variable(int variable, bool is_pick, std::map<std::string, int>& taken) {
  if (names_.contains(variable)) return;
  const Variable& about = rules_.exprs.variable(variable);
  const std::string stem = plain_stem(about.name);
  std::string text = identifier(stem);
  while (taken.contains(text)) text = identifier(fmt::format("{}_{}", stem, ++taken[identifier(stem)] + 1));
  taken[text];
  Sort number = about.range.whole ? Sort::kInt : Sort::kReal;
  if (about.labels && about.labels->of_multiset) number = Sort::kMultiset;
  names_[variable] = say.name(
      text, say.finite() && !is_pick && number == Sort::kInt && about.range.is_truth() && about.values.size() == 2
                ? Sort::kTruth
                : number);
}

std::vector<int> GameText::fields(PlaceId place) const {
  std::vector<int> variables = rules_.places[place].live;
  for (const int parameter : rules_.parameters) std::erase(variables, parameter);
  return variables;
}

std::string GameText::arguments(const std::vector<int>& variables) const {
  std::string text;
  for (const int variable : variables) text += " " + names_.at(variable)->text;
  return text;
}

std::string GameText::binders(const std::vector<int>& variables) {
  std::string text;
  for (auto first = variables.begin(); first != variables.end();) {
    const Sort sort = sort_of(*first);
    const auto end = std::find_if(first, variables.end(), [&](int variable) { return sort_of(variable) != sort; });
    text += fmt::format(" ({} : {})", arguments({std::exchange(first, end), end}).substr(1), say.type(sort));
  }
  return text;
}

std::vector<Phrase> GameText::range_of(int variable, Translation& of) {
  const Range range = rules_.exprs.variable(variable).range;
  const Phrase& value = of.bindings().at(variable);
  std::vector<Phrase> parts;
  if (range.low) parts.push_back(say.binary(PhraseNode::Form::kAtMost, of(rules_.exprs.constant(*range.low)), value));
  if (range.high) parts.push_back(say.binary(PhraseNode::Form::kAtMost, value, of(rules_.exprs.constant(*range.high))));
  return parts;
}

std::vector<Phrase> GameText::values_of(const Pick& pick, Count most) {
  const Exprs& exprs = rules_.exprs;
  if (pick.low == kNoExpr || !exprs.is_constant(pick.low) || !exprs.is_constant(pick.high)) return {};
  const Rational low = exprs.value(pick.low).floor();
  std::vector<Phrase> values;
  for (int i = 0; i < Range{low, exprs.value(pick.high).floor()}.size(most).value_or(0); ++i)
    values.push_back(say.ascribed(say.constant(low + i, Sort::kInt), Sort::kInt));
  return values;
}

Bindings GameText::bindings_after(const Exit& exit, Translation& before) {
  Bindings after = before.bindings();
  for (const auto& [variable, value] : exit.updates) {
    if (names_.contains(variable)) after[variable] = before(value, sort_of(variable));
  }
  return after;
}

std::string GameText::exit_text(const Exit& exit, Translation& of) {
  if (exit.end == End::kFault) return ".fault";
  if (exit.end != End::kNone) return fmt::format(".wins {}", lean_side(winner_if(exit.end == End::kHero)));
  const Bindings after = bindings_after(exit, of);
  std::string state = "." + places_[exit.place];
  for (const int variable : fields(exit.place))
    state += (after.at(variable)->text.size() > 24 ? "\n    " : " ") + argument(after.at(variable));
  return ".goto (" + state + ")";
}

void GameText::share_terms(const std::vector<Exit>& exits, Translation& of) {
  std::vector<Expr> read;
  for (const Exit& exit : exits) {
    read.push_back(exit.when);
    for (const auto& update : exit.updates) read.push_back(update.second);
  }
  of.share_among(std::move(read));
}

std::string GameText::exits_text(const std::vector<Exit>& exits, bool ends, Translation& of) {
  if (say.finite()) share_terms(exits, of);
  std::string text;
  for (const Exit& exit : exits) {
    const bool last = ends && &exit == &exits.back();
    const std::string test = last ? "" : say.test(of(exit.when, Sort::kTruth));
    const std::string then = exit_text(exit, of);
    text += of.take_lets() + (last ? fmt::format("  {}\n", then) : fmt::format("  if {} then {} else\n", test, then));
  }
  return text;
}

std::string GameText::place_body(const Place& place) {
  const PlaceSteps steps(rules_.exprs, place);
  Translation of(rules_.exprs, say, names_);
  std::string text = exits_text(steps.before_picks, false, of);
  for (const Pick& pick : place.picks) {
    Translation ends(rules_.exprs, say, names_);
    const std::string range = pick.low == kNoExpr
                                  ? say.type(sort_of(pick.variable))
                                  : argument(ends(pick.low, Sort::kInt)) + " " + argument(ends(pick.high, Sort::kInt));
    text += fmt::format("  .{} {} {} fun {} =>", pick.low == kNoExpr ? "choose" : "pick", lean_side(place.mover), range,
                        names_.at(pick.variable)->text);
    text += pick.labels ? printable(fmt::format("  -- from 0: {}", fmt::join(*pick.labels, "; "))) + '\n' : "\n";
  }
  return text + exits_text(steps.after_picks, true, of);
}

Phrase GameText::colour_of(PlaceId place, Translation& of) {
  const Expr colour = rules_.places[place].colour;
  return say.ascribed(of(colour == kNoExpr ? kZero : colour), Sort::kInt);
}

std::string GameText::colours() {
  std::string cases;
  for (PlaceId place = kStartPlace; place < std::ssize(places_); ++place) {
    Translation of(rules_.exprs, say, names_);
    cases += fmt::format("  | .{}{} => {}\n", places_[place], arguments(fields(place)), colour_of(place, of)->text);
  }
  return fmt::format(
      "\n/-- The greatest colour that comes again and again decides an endless play. -/\n"
      "noncomputable def colour{} : {} → Int\n{}",
      binders(rules_.parameters), state_type(), cases);
}

std::string GameText::definitions() {
  constexpr Count kLongestRules = 400'000;
  std::vector<std::string> bodies;
  double length = 0;
  for (const Place& place : rules_.places)
    require_fits_lean(length += static_cast<double>(bodies.emplace_back(place_body(place)).size()), kLongestRules,
                      "characters for its rules");
  const std::string state = state_type();
  const bool in_field = state != "State";
  // Lean's compiler takes minutes over a long condition, and it tries unless each definition says not to.
  const std::string_view def = say.finite() ? "noncomputable def" : "def";
  std::string cases;
  std::string places;
  std::string dispatch;
  for (PlaceId place = kStartPlace; place < std::ssize(places_); ++place) {
    const std::vector<int> all = joined(rules_.parameters, fields(place));
    cases += fmt::format("  | {}{}\n", places_[place], binders(fields(place)));
    places += fmt::format("{} {}{} : Turn {} :=\n{}\n", def, places_[place], binders(all), state, bodies[place]);
    dispatch += fmt::format("  | .{0}{1} => {0}{2}\n", places_[place], arguments(fields(place)), arguments(all));
  }
  const std::string text = fmt::format(
      "/-- Where play stands, and the variables that still matter. -/\ninductive State{}\n{}\n{}{} rules{} : {} → Turn "
      "{}\n{}",
      in_field ? " (R : Type)" : "", cases, places, def, binders(rules_.parameters), state, state, dispatch);
  return say.finite() ? text : "noncomputable section\nopen Classical\n\n" + text + "\nend\n";
}

}  // namespace synth
