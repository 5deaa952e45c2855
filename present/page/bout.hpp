// One game against a strategy, told as JSON for the page. docs/web.md describes the keys.
#pragma once

#include "strategy/defence.hpp"
#include "strategy/strategies.hpp"

namespace synth {

/// What the user chooses before play.
struct Setup {
  /// As typed, one for each of `setup_names`.
  std::vector<std::string> parameters;
  /// Without it, the user takes the side that loses.
  std::optional<Side> user;

  friend bool operator==(const Setup&, const Setup&) = default;
};

/// The open parameters, as the user knows them.
std::vector<std::string> setup_names(const Game& game);
/// Each side that there is a strategy against, or else some small values of the parameters, the smallest first.
/// Throws `InputError` where there is none.
std::vector<Setup> usual_setups(const Certificate& certificate, std::optional<Side> user);
/// One that is neither trivial nor long.
const Setup& first_setup(const std::vector<Setup>& usual);

class Bout {
 public:
  /// The certificate must be checked, and must outlive it. Throws `InputError` where it has no such strategy.
  Bout(const Certificate& certificate, const Setup& setup);

  /// In these two, the strategy moves until it is the user's turn. Each move is added to `log`, unless that is null.
  /// An illegal move throws `InputError`. While exploring, the user moves for both sides.
  void restart(Json* log, bool exploring = false);
  void play(const std::string& move, Json* log);

  [[nodiscard]] const Strategy& strategy() const { return strategy_; }
  [[nodiscard]] const Referee& referee() const { return *referee_; }
  /// Hands over the referee. Only `restart` may follow.
  std::unique_ptr<Referee> release_referee() { return std::move(referee_); }
  /// Both sides' moves so far.
  [[nodiscard]] const std::vector<std::string>& line() const { return line_; }
  [[nodiscard]] bool is_over() const;
  [[nodiscard]] std::string ending() const;
  /// The move that holds out longest, where one is found.
  [[nodiscard]] std::optional<std::string> hint() const;

  /// The question, and who the user is.
  [[nodiscard]] Json heading() const;
  [[nodiscard]] Json position() const;

 private:
  void make(Move move, bool by_strategy, Json* log);
  void answer(Json* log);
  [[nodiscard]] std::unique_ptr<Referee> after(Move move) const;
  [[nodiscard]] std::vector<Move> sample_moves() const;
  [[nodiscard]] Json moves_json(const std::vector<Move>& moves, const std::vector<Board>& boards) const;
  [[nodiscard]] Json legend() const;

  Strategy strategy_;
  Defence defence_;
  std::unique_ptr<const Referee> start_;
  std::unique_ptr<Referee> referee_;
  std::vector<std::string> line_;
  bool exploring_ = false;
};

}  // namespace synth
