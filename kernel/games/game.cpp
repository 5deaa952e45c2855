#include "kernel/games/game.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "base/sha256.hpp"

namespace synth {

std::string Game::digest() const {
  const Json question = json();
  const auto source = question.find("source");
  if (source == question.end()) return sha256_of_text(dump(question.value("file", question.value("graph", question))));
  return sha256_of_text(source->is_string() ? source->get<std::string>()
                                            : source->at(0).get<std::string>() + source->at(1).get<std::string>());
}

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
