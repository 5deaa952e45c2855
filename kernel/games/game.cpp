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

void replay(Referee& referee, const std::vector<std::string>& moves) {
  for (int number = 1; const std::string& text : moves) {
    try {
      if (referee.winner()) throw InputError("the question is decided before it");
      const Move move = referee.parse(text);
      if (const auto objection = referee.objection(move)) throw InputError(printable(*objection));
      referee.play(move);
    } catch (const InputError& error) {
      throw InputError("move " + std::to_string(number) + ", " + quote(text) + ", cannot be played: " + error.what());
    }
    ++number;
  }
}

void require_whole_steps(const Game& game, const Referee& referee) {
  if (!referee.in_mid_step()) return;
  throw InputError(fmt::format("the moves end with half a step: {} and {} move at once there, so add the move of {}",
                               printable(game.player(other(referee.mover()))), printable(game.player(referee.mover())),
                               printable(game.player(referee.mover()))));
}

std::unique_ptr<Referee> RefereedGame::replayed(const std::vector<std::string>& moves) const {
  auto played = at_bound(*this, bound.value_or(last_bound()))->referee();
  replay(*played, moves);
  return played;
}

}  // namespace synth
