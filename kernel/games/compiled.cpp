#include "kernel/games/compiled.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/budget.hpp"
#include "base/threads.hpp"
#include "kernel/rules/names.hpp"

namespace synth {
namespace {

/// The exit that one move takes from where `arrival` leads, with the value of each variable that matters after it.
Exit after_move(const Rules& rules, Exprs& exprs, const Exit& arrival, const Values& picked) {
  poll();
  const Place& place = rules.places[arrival.place];
  Substitution now(exprs);
  for (const auto& [variable, value] : arrival.updates) now.bind(variable, value);
  for (std::size_t i = 0; i < picked.size(); ++i) now.bind(place.picks[i].variable, exprs.constant(picked[i]));
  const auto holds = [&](const Exit& exit) { return now(exit.when) == kOne; };
  invariant(arrival.end == End::kNone && std::ranges::none_of(place.endings, holds) && now(place.legal) == kOne,
            "the compiled rules have each move that the literal rules have");
  const Exit& taken = *std::ranges::find_if(place.exits, holds);
  if (taken.end != End::kNone) return {.end = taken.end};
  const std::map<int, Expr> updates(taken.updates.begin(), taken.updates.end());
  Exit next{.place = taken.place};
  for (const int variable : rules.places[taken.place].live)
    next.updates.emplace_back(variable, now(updates.contains(variable) ? updates.at(variable) : exprs.read(variable)));
  return next;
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
    return fmt::format("{} within {}{}", script_->aim(), plural(*bound, script_->unit()), from);
  return script_->aim() + (*bound == kEver && rules().endless == Side::kHero ? " that ends the game" : "") + from;
}

std::unique_ptr<Referee> CompiledGame::referee(const Values& parameters) const {
  auto played = script_->referee(hero_, bound.value() + (*bound < kEver ? opening_picks_ : 0), parameters);
  for (const std::string& text : opening_) played->play(played->parse(text));
  return played;
}

void CompiledGame::start_after(const std::vector<std::string>& moves) {
  require_finite(rules());
  if (moves.empty()) return;
  const auto literal = at_bound(*this, kNoBound)->referee();
  Rules later = rules();
  Exit start;
  for (const std::string& typed : moves) {
    const std::string text = literal->winner() ? typed : literal->spell(literal->parse(typed));
    replay(*literal, {text});
    if (const auto fault = literal->fault()) throw InputError(*fault);
    while (later.places[start.place].picks.empty()) start = after_move(later, later.exprs, start, {});
    const Place& place = later.places[start.place];
    start = after_move(later, later.exprs, start, read_move(place, opening_.emplace_back(text)));
    opening_picks_ += place.cost();
  }
  later.places[0].exits = {start};
  simplify(later);
  rules_ = std::make_shared<const Rules>(std::move(later));
}

std::shared_ptr<const RefereedGame> CompiledGame::after(const std::vector<std::string>& moves) const {
  auto later = std::make_shared<CompiledGame>(*this);
  later->start_after(moves);
  if (bound && *bound < kEver) later->bound = *bound - (later->opening_picks_ - opening_picks_);
  return later;
}

std::string CompiledGame::value_words() const {
  return fmt::format("The fewest {}s, of both sides, within which {} can {}", script_->unit(), player(Side::kHero),
                     script_->aim());
}

Count bound_on_picks(const CompiledGame& game, std::string_view option) {
  const Count picks = std::min(game.bound.value(), game.rules().most_picks.value_or(kEver));
  if (picks >= kEver)
    throw InputError(
        fmt::format("{} needs a bound on the picks, and this game's loops give none: add --depth", option));
  return picks;
}

}  // namespace synth
