// Conway's Angel on the literal rules.
#pragma once

#include "kernel/games/angel/angel.hpp"
#include "referees/referee.hpp"

namespace synth {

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
  [[nodiscard]] std::vector<std::string> fields() const override { return {"x", "y"}; }
  [[nodiscard]] bool same_position(const Referee& other) const override {
    const auto& angel = dynamic_cast<const AngelReferee&>(other);
    return current_ == angel.current_ && burned_ == angel.burned_;
  }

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
