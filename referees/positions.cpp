#include "referees/positions.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "referees/angel.hpp"
#include "referees/positional.hpp"
#include "referees/scripts.hpp"
#include "referees/stones.hpp"

namespace synth {
namespace {

using Moves = std::vector<std::string>;
using Later = std::shared_ptr<const Game>;

Later position_after(const Stones& game, const Moves& moves) {
  if (moves.size() % 2 == 1) return nullptr;
  auto later = std::make_shared<Stones>(game);
  for (std::size_t i = 0; i < moves.size(); ++i)
    (i % 2 == 0 ? later->red : later->blue).push_back(game.parse_cell(moves[i]));
  if (game.fuel) later->fuel = *game.fuel - (std::ssize(moves) / 2);
  return later;
}

Later position_after(const Angel& game, const Moves& moves) {
  constexpr Count kMostWall = 1000;
  if (std::ssize(moves) % (game.burns + 1) != 0 || !game.bound) return nullptr;
  AngelReferee played(game);
  replay(played, moves);
  const Point back{-played.current().x, -played.current().y};
  auto later = std::make_shared<Angel>(game);
  later->bound = *game.bound - played.rounds_played();
  later->burned.clear();
  for (const Point square : played.burned()) later->burned.insert(square + back);
  if (!game.box || back == Point()) return later;
  // A box that is off the centre becomes a wall that she cannot jump.
  later->box.reset();
  if (game.range(*game.bound) < *game.box) return later;
  if (Count{*game.box} + game.power > kMostWall) throw InputError("the box is too large to move");
  for_each_within(*game.box + game.power, [&](Point square) {
    if (!game.in_box(square)) later->burned.insert(square + back);
  });
  return later;
}

Later position_after(const Positional& game, const Moves& moves) {
  PositionalRules rest = *game.rules;
  for (std::size_t i = 0; i < moves.size(); ++i)
    rest.initial[rest.turns[i]].push_back(rest.cells.find(moves[i]).value());
  rest.turns.erase(rest.turns.begin(), rest.turns.begin() + std::ssize(moves));
  if (!moves.empty()) rest.first_moves.clear();
  auto later = std::make_shared<Positional>(std::move(rest), game.hero);
  later->for_breaker = game.for_breaker;
  if (game.bound) later->bound = *game.bound - std::ssize(moves);
  return later;
}

/// The referee spells each move as the rules do, and knows why one cannot be played.
Later position_after(const CompiledGame& game, const Moves& typed) {
  require_finite(game.rules());
  const auto referee = make_referee(with_bound(game, kNoBound));
  Moves moves;
  for (const std::string& text : typed) {
    replay(*referee, {moves.emplace_back(referee->winner() ? text : referee->spell(referee->parse(text)))});
    if (const auto fault = referee->fault()) throw InputError(*fault);
  }
  auto later = std::make_shared<CompiledGame>(game);
  later->start_after(moves);
  if (game.bound && *game.bound < kEver) later->bound = *game.bound - (later->opening_picks() - game.opening_picks());
  return later;
}

std::unique_ptr<Referee> compiled_referee(const CompiledGame& game, const Values& parameters) {
  const Count bound = game.bound.value() + (*game.bound < kEver ? game.opening_picks() : 0);
  auto played = std::visit([&](const auto& source) { return script_referee(source, game.hero(), bound, parameters); },
                           game.source());
  for (const std::string& text : game.opening()) played->play(played->parse(text));
  return played;
}

}  // namespace

std::unique_ptr<Referee> make_referee(const Game& game, const Values& parameters) {
  using Made = std::unique_ptr<Referee>;
  return match(
      game, [&](const CompiledGame& compiled) { return compiled_referee(compiled, parameters); },
      [](const auto& monotone) -> Made { return make_referee(monotone); });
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

std::unique_ptr<Referee> replayed(const Game& game, const std::vector<std::string>& moves) {
  auto played = make_referee(*at_bound(game, game.bound.value_or(game.last_bound())));
  replay(*played, moves);
  return played;
}

Later game_after(const Game& game, const Moves& moves) {
  return match(game, [&](const auto& own) { return position_after(own, moves); });
}

Question read_asked(Json question, const Origin& origin) {
  const Moves moves = optional_texts(Field(question, "the question"), "after");
  if (!moves.empty() && question.contains("source")) question.erase("after");
  Question start = read_question(Field(question, "the question"), origin);
  if (moves.empty()) return start;
  const Game& game = *start;
  const auto later = at_bound(*game_after(*at_bound(game, kNoBound), moves), kNoBound);
  require_whole_steps(game, *make_referee(*later));
  later->bound = game.bound;
  return *later;
}

Side side_named(const Game& game, const std::string& name) {
  const auto letters = [](const std::string& text) {
    std::string plain = lower_case(text);
    if (plain.starts_with("the ")) plain.erase(0, 4);
    std::erase_if(plain, [](char c) { return c == '-' || c == ' ' || c == '_'; });
    return plain;
  };
  if (game.player(Side::kFoe) == name) return Side::kFoe;
  for (const Side side : {Side::kHero, Side::kFoe}) {
    if (letters(game.player(side)) == letters(name)) return side;
  }
  throw InputError(fmt::format("{} is not a player of this game: they are {} and {}", quote(name),
                               game.player(Side::kHero), game.player(Side::kFoe)));
}

}  // namespace synth
