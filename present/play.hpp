// A person against a certified strategy, in the terminal.
#pragma once

#include <functional>
#include <iosfwd>

#include "strategy/validation.hpp"

namespace synth {

/// One game in progress, in which the strategy has made its moves and the user is to move.
class Match {
 public:
  virtual ~Match() = default;
  /// Starts again, and says what the strategy did first.
  virtual std::string restart() = 0;
  /// Makes the user's move and the strategy's answer, and says what that was. Throws `InputError`,
  /// and changes nothing, where the move is illegal.
  virtual std::string play(const std::string& move) = 0;
  [[nodiscard]] virtual std::string position() const = 0;
  [[nodiscard]] virtual std::string help() const = 0;
  /// The move that holds out longest, where that can be told.
  virtual std::optional<std::string> hint() { return std::nullopt; }
  /// What follows the user's name in a prompt.
  [[nodiscard]] virtual std::string prompt() const { return ""; }
  /// Set once the game is over.
  [[nodiscard]] virtual std::optional<Side> winner() const = 0;
  [[nodiscard]] virtual Side user() const = 0;
  /// A line on how the game ended.
  [[nodiscard]] virtual std::string ending() const = 0;
};

/// The certificate must be checked, and must outlive the match. `as` is empty or names the user's player.
/// `settings` are of the form NAME=VALUE, for all the open parameters or none. With none, the match asks for them.
std::unique_ptr<Match> make_match(const Certificate& certificate, const std::string& as, bool colour,
                                  const std::vector<std::string>& settings = {});

/// Until the game, the input or the user's patience ends.
void play_match(Match& match, const Question& question, std::istream& in, std::ostream& out);

}  // namespace synth
