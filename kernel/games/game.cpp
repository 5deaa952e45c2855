#include "kernel/games/game.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/errors.hpp"

namespace synth {

void Game::write_json(std::ostream& out) const { out << dump(json()); }

Side Game::side_named(const std::string& name) const {
  const auto letters = [](const std::string& text) {
    std::string plain = lower_case(text);
    if (plain.starts_with("the ")) plain.erase(0, 4);
    std::erase_if(plain, [](char c) { return c == '-' || c == ' ' || c == '_'; });
    return plain;
  };
  if (player(Side::kFoe) == name) return Side::kFoe;
  for (const Side side : {Side::kHero, Side::kFoe}) {
    if (letters(player(side)) == letters(name)) return side;
  }
  throw InputError(fmt::format("{} is not a player of this game: they are {} and {}", quote(name), player(Side::kHero),
                               player(Side::kFoe)));
}

}  // namespace synth
