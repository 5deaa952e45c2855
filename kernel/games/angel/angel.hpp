// Conway's Angel for a fixed number of rounds, in Máthé's convention: the Devil moves first, and
// the Angel may stay where she is.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "kernel/games/game.hpp"
#include "kernel/games/point.hpp"

namespace synth {

inline constexpr int kMostPower = 10'000;

/// `FiniteAngelWins power bound`, and its variants.
struct Angel final : ArenaGame {
  explicit Angel(int jump = 1, int burns_in_round = 1, std::optional<int> radius = std::nullopt)
      : power(jump), burns(burns_in_round), box(radius) {}

  [[nodiscard]] std::shared_ptr<Game> clone() const override { return std::make_shared<Angel>(*this); }
  [[nodiscard]] Json json() const override;
  [[nodiscard]] std::string player(Side side) const override { return side == Side::kHero ? "the Angel" : "the Devil"; }
  [[nodiscard]] std::string aim() const override;
  [[nodiscard]] std::unique_ptr<Referee> referee() const override;
  [[nodiscard]] std::unique_ptr<Arena> arena() const override;
  [[nodiscard]] bool hero_wins_low_bounds() const override { return true; }
  [[nodiscard]] bool has_draws() const override { return false; }
  [[nodiscard]] std::string key() const override;
  [[nodiscard]] std::string value_words() const override;
  [[nodiscard]] std::shared_ptr<const RefereedGame> after(const std::vector<std::string>& moves) const override;

  int power;
  /// The Devil's squares in each round.
  int burns;
  /// How far she may go from the origin, in each coordinate.
  std::optional<int> box;
  std::set<Point> burned;

  [[nodiscard]] bool in_box(Point square) const { return !box || norm(square) <= *box; }
  [[nodiscard]] bool unburned(Point square) const { return in_box(square) && !burned.contains(square); }
  /// The radius around the origin that she cannot leave in so many rounds.
  [[nodiscard]] Count range(Count rounds) const { return box ? std::min<Count>(*box, power * rounds) : power * rounds; }
  [[nodiscard]] Count last_bound() const override { return kMostCount; }
  [[nodiscard]] double steps_in_a_play() const override {
    return 1 + (500 * static_cast<double>(bound.value()) * (burns + 1.0));
  }
};

class AngelReferee final : public Referee {
 public:
  explicit AngelReferee(Angel game) : game_(std::move(game)), burned_(game_.burned) {}

  [[nodiscard]] std::optional<Side> winner() const override;
  [[nodiscard]] Side mover() const override { return burns_made_ < game_.burns ? Side::kFoe : Side::kHero; }
  [[nodiscard]] std::optional<std::string> objection(Move move) const override;
  void play(Move move) override;
  [[nodiscard]] Move some_move(Random& random, bool greedy) const override;
  [[nodiscard]] Move anchor() const override { return pack(current_); }
  [[nodiscard]] std::string spell(Move move) const override;
  [[nodiscard]] Move parse(std::string_view text) const override;
  [[nodiscard]] std::vector<Board> boards() const override;
  /// For the Devil, the unburned squares that the Angel can still reach.
  [[nodiscard]] std::vector<Move> moves() const override;

  [[nodiscard]] Point current() const { return current_; }
  [[nodiscard]] Count rounds_played() const { return rounds_; }
  [[nodiscard]] const std::set<Point>& burned() const { return burned_; }
  [[nodiscard]] bool safe(Point square) const { return game_.in_box(square) && !burned_.contains(square); }
  /// The nearest safe square within a jump.
  [[nodiscard]] std::optional<Point> refuge() const;

 private:
  Angel game_;
  std::set<Point> burned_;
  Point current_;
  Count rounds_ = 0;
  int burns_made_ = 0;
};

/// A window around the Angel, by default a few jumps wide.
Board board_of(const Angel& game, const AngelReferee& referee, std::optional<int> radius = std::nullopt);
inline std::vector<Board> AngelReferee::boards() const { return {board_of(game_, *this)}; }

inline std::unique_ptr<AngelReferee> make_referee(const Angel& game) { return std::make_unique<AngelReferee>(game); }

}  // namespace synth
