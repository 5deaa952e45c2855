#include "kernel/games/compiled.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/poll.hpp"
#include "base/threads.hpp"
#include "kernel/rules/names.hpp"

namespace synth {
namespace {

/// The exit that one move takes from where `arrival` leads, with the value of each variable that matters after it.
/// A move that cannot be made there is a fault.
Exit after_move(Rules& rules, const Exit& arrival, const Values& picked) {
  poll();
  Exprs& exprs = rules.exprs;
  const Place& place = rules.places[arrival.place];
  Substitution now(exprs);
  for (const auto& [variable, value] : arrival.updates) now.bind(variable, value);
  for (std::size_t i = 0; i < picked.size(); ++i) {
    if (!exprs.variable(place.picks[i].variable).range.contains(picked[i])) return {.end = End::kFault};
    now.bind(place.picks[i].variable, exprs.constant(picked[i]));
  }
  const auto holds = [&](const Exit& exit) { return now(exit.when) == kOne; };
  if (std::ranges::any_of(place.endings, holds) || now(place.legal) != kOne) return {.end = End::kFault};
  const Exit& taken = *std::ranges::find_if(place.exits, holds);
  if (taken.end != End::kNone) return {.end = taken.end};
  const std::map<int, Expr> updates(taken.updates.begin(), taken.updates.end());
  Exit next{.place = taken.place};
  for (const int variable : rules.places[taken.place].live)
    next.updates.emplace_back(variable, now(updates.contains(variable) ? updates.at(variable) : exprs.read(variable)));
  return next;
}

/// Makes the forced moves. Play that comes back to a state by those alone never picks again, which counts as an end.
Exit at_next_pick(Rules& rules, Exit now) {
  std::set<std::pair<int, std::vector<std::pair<int, Expr>>>> seen;
  while (now.end == End::kNone && rules.places[now.place].picks.empty())
    now = seen.emplace(now.place, now.updates).second ? after_move(rules, now, {}) : Exit{.end = End::kFault};
  return now;
}

}  // namespace

CompiledGame::CompiledGame(Json stated, std::shared_ptr<const Script> script, int hero)
    : stated_(std::make_shared<const Json>(std::move(stated))), script_(std::move(script)), hero_(hero) {
  bound = script_->bound();
  in_parallel(1, [&](int /*thread*/) { rules_ = std::make_shared<const Rules>(script_->compile(hero_)); });
}

Json CompiledGame::json() const {
  Json json = *stated_;
  json["for"] = player(Side::kHero);
  if (!opening_.empty()) json["after"] = opening_;
  if (!bound) json["shortest"] = true;
  if (bound && *bound < kEver) json["depth"] = *bound;
  return json;
}

std::string CompiledGame::aim() const {
  std::vector<std::string> moves = opening_;
  std::ranges::replace(moves, std::string(), std::string("()"));
  const std::string from = moves.empty() ? "" : printable(fmt::format(" after {}", fmt::join(moves, "; ")));
  if (bound.value() < kEver)
    return fmt::format("{} within {}{}", script_->aim(hero_), plural(*bound, script_->unit()), from);
  const bool may_win_endlessly = rules().endless == Side::kHero || rules().has_colours();
  return script_->aim(hero_) + (*bound == kEver && may_win_endlessly ? " that ends the game" : "") + from;
}

void CompiledGame::start_after(const std::vector<std::string>& moves) {
  require_finite(rules());
  if (moves.empty()) return;
  Rules later = rules();
  Exit start;
  for (const std::string& text : moves) {
    start = at_next_pick(later, start);
    if (start.end != End::kNone) throw InputError("the game is over before the move " + quote(text));
    const Place& place = later.places[start.place];
    start = after_move(later, start, read_move(place, opening_.emplace_back(text)));
    if (start.end == End::kFault) throw InputError("the move " + quote(text) + " is illegal, or meets a fault");
    opening_picks_ += place.cost();
  }
  later.places[0].exits = {start};
  simplify(later);
  rules_ = std::make_shared<const Rules>(std::move(later));
}

std::string CompiledGame::value_words() const {
  return fmt::format("The fewest {}s, of both sides, within which {} can {}", script_->unit(), player(Side::kHero),
                     script_->aim(hero_));
}

CompiledGame compiled_game(const Field& question, const FrontEnd& row, const std::vector<SourceFile>& files,
                           std::shared_ptr<const Script> script, int hero) {
  Json stated = {{"game", "game"}};
  for (const std::string_view option : row.options) {
    if (const auto value = question.find(std::string(option))) stated[option] = value->json();
  }
  // A whole score has one spelling, whether it was typed or not.
  if (const auto whole =
          stated.value("score", Json()).is_string() ? parse_integer(question["score"].text()) : std::nullopt)
    stated["score"] = *whole;
  stated["language"] = row.language;
  stated["source"] = files.size() == 1 ? Json(files[0].text) : Json::array({files[0].text, files[1].text});
  CompiledGame game(std::move(stated), std::move(script), hero);
  if (const auto moves = question.find("after")) game.start_after(moves->texts());
  if (const auto depth = question.optional_integer("depth")) game.bound = depth;
  if (question.flag("shortest")) game.bound.reset();
  return game;
}

}  // namespace synth
