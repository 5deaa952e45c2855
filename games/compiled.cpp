#include "games/compiled.hpp"

#include <fmt/format.h>

#include "base/threads.hpp"

namespace synth {

CompiledGame::CompiledGame(Json stated, std::shared_ptr<const Script> script, int hero)
    : stated_(std::make_shared<const Json>(std::move(stated))), script_(std::move(script)), hero_(hero) {
  bound = script_->bound();
  in_parallel(1, [&](int /*thread*/) { rules_ = std::make_shared<const Rules>(script_->compile(hero_)); });
}

Json CompiledGame::json() const {
  Json json = *stated_;
  json["for"] = player(Side::kHero);
  if (!bound) json["shortest"] = true;
  if (bound && *bound < kEver) json["depth"] = *bound;
  return json;
}

std::string CompiledGame::aim() const {
  if (bound.value() < kEver) return fmt::format("{} within {}", script_->aim(), plural(*bound, script_->unit()));
  return script_->aim() + (*bound == kEver && rules().endless == Side::kHero ? " that ends the game" : "");
}

std::string CompiledGame::value_words() const {
  return fmt::format("The fewest {}s, of both sides, within which {} can {}", script_->unit(), player(Side::kHero), script_->aim());
}

std::shared_ptr<const Machine> CompiledGame::machine(bool narrow) const {
  if (!rules().finite()) throw InputError("this needs a game with finitely many choices in each pick, and no open parameter");
  const std::scoped_lock lock(machines_->mutex);
  std::shared_ptr<const Machine>& made = machines_->made[narrow ? 1 : 0];
  if (!made) made = std::make_shared<const Machine>(rules_, narrow);
  return made;
}

Count bound_on_picks(const CompiledGame& game, std::string_view option) {
  const Count picks = std::min(game.bound.value(), game.rules().most_picks.value_or(kEver));
  if (picks >= kEver) throw InputError(fmt::format("{} needs a bound on the picks, and this game's loops give none: add --depth", option));
  return picks;
}

}  // namespace synth
