// What the rest of the program knows of a game. An object is one question about it.
#pragma once

#include <concepts>
#include <memory>
#include <variant>

#include "base/errors.hpp"
#include "base/field.hpp"
#include "base/side.hpp"

namespace synth {

class Arena;
struct Verdict;
struct Stones;
struct Angel;
struct Positional;
class CompiledGame;

class Game {
 public:
  virtual ~Game() = default;
  [[nodiscard]] virtual std::shared_ptr<Game> clone() const = 0;

  /// The keys are named as the flags, and a file's game is embedded.
  [[nodiscard]] virtual Json json() const = 0;
  /// The same as text. A game that can be very large writes it without building it.
  virtual void write_json(std::ostream& out) const;
  /// The earliest format of certificate that can state the question.
  [[nodiscard]] virtual int format() const { return 1; }
  /// "Amy" and "Ben", and so on. The Angel and the Devil come with a small "the".
  [[nodiscard]] virtual std::string player(Side side) const = 0;
  /// What the hero sets out to do, as in "ensure 16 stones on the 8x8 board". A bound must be set.
  [[nodiscard]] virtual std::string aim() const = 0;

  /// Whose win makes the answer true. It is the foe's for Breaker, who has no aim but to spoil the hero's.
  [[nodiscard]] virtual Side asked_side() const { return Side::kHero; }

  /// Where a game's claims have keys of their own, these put them in place of the usual ones, and back.
  virtual void write_own_claim(const Verdict& /*claim*/, Json& /*json*/) const {}
  virtual void read_own_claim(const Field& /*head*/, Verdict& /*claim*/) const {}

  /// A full sentence that asks a bounded question.
  [[nodiscard]] std::string question_text() const { return "Can " + player(Side::kHero) + " " + aim() + "?"; }

  /// Itself, for `match`.
  using Kind = std::variant<const Stones*, const Angel*, const Positional*, const CompiledGame*>;
  [[nodiscard]] virtual Kind kind() const = 0;

  [[nodiscard]] virtual bool hero_wins_low_bounds() const = 0;
  /// Whether the foe may spoil the hero's aim without winning.
  [[nodiscard]] virtual bool has_draws() const = 0;
  /// Whether a play may never end, and the side is content with that. A bound must be set.
  [[nodiscard]] virtual bool served_by_endless_play(Side /*side*/) const { return false; }
  /// A bound past which the answer stays the same.
  [[nodiscard]] virtual Count last_bound() const = 0;
  /// Roughly, where that is known before play.
  [[nodiscard]] virtual double steps_in_a_play() const { return 1; }
  /// How to type a move, and what the terminal's symbols mean.
  [[nodiscard]] virtual std::string key() const = 0;
  /// What the open question asks for, as in "The most stones that Amy can ensure".
  [[nodiscard]] virtual std::string value_words() const = 0;

  /// Without it, the question is the bound at which the answer changes.
  std::optional<Count> bound;
  /// Where its file could have been read in another way.
  std::vector<std::string> warnings;
};

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

/// Calls the case that suits the game best. Each kind of game must have one, so a new kind cannot be overlooked.
template <class... Cases>
decltype(auto) match(const Game& game, Cases... cases) {
  return std::visit([all = Overloaded<Cases...>{cases...}](const auto* own) { return all(*own); }, game.kind());
}

/// For what only one kind of game has. Null where the game is of another.
template <class Own>
const Own* only(const Game& game) {
  const Game::Kind kind = game.kind();
  return std::holds_alternative<const Own*>(kind) ? std::get<const Own*>(kind) : nullptr;
}

/// A monotone game.
class ArenaGame : public Game {
 public:
  [[nodiscard]] virtual std::unique_ptr<Arena> arena() const = 0;
};

/// Any game, by value.
class Question {
 public:
  Question() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): every game is a question
  Question(const Game& game) : game_(game.clone()) {}

  const Game& operator*() const { return *game_; }
  const Game* operator->() const { return game_.get(); }

 private:
  std::shared_ptr<const Game> game_;
};

/// The same question at another bound, for a game whose exact type is not known.
template <std::derived_from<Game> Kind>
std::shared_ptr<Kind> at_bound(const Kind& game, std::optional<Count> bound) {
  auto copy = std::static_pointer_cast<Kind>(game.clone());
  copy->bound = bound;
  return copy;
}

template <std::derived_from<Game> Kind>
Kind with_bound(Kind game, Count bound) {
  game.bound = bound;
  return game;
}

}  // namespace synth
