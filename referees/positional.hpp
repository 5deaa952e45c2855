// A positional game on its literal rules: whole sets, and real paths.
#pragma once

#include "kernel/games/positional/rules.hpp"
#include "referees/referee.hpp"

namespace synth {

class PositionalReferee final : public Referee {
 public:
  explicit PositionalReferee(const Positional& game);

  [[nodiscard]] std::optional<Side> winner() const override;
  [[nodiscard]] Side mover() const override { return game_.side(game_.rules->turns[placed_]); }
  [[nodiscard]] std::optional<std::string> objection(Move move) const override;
  void play(Move move) override;
  [[nodiscard]] Move some_move(Random& random, bool greedy) const override;
  [[nodiscard]] std::string spell(Move move) const override { return game_.rules->cells[move]; }
  [[nodiscard]] Move parse(std::string_view text) const override;
  [[nodiscard]] std::vector<Board> boards() const override;
  [[nodiscard]] std::vector<Move> moves() const override { return moves_on(legal_moves()); }
  [[nodiscard]] std::optional<std::string> ending() const override {
    return completed_ || !game_.has_draws() ? std::nullopt : std::optional("Neither player has made a set in time.");
  }
  [[nodiscard]] bool same_position(const Referee& other) const override {
    return stones_.values == dynamic_cast<const PositionalReferee&>(other).stones_.values;
  }

  [[nodiscard]] const Bits& stones(Colour colour) const { return stones_[colour]; }
  [[nodiscard]] int stones_left() const { return length_ - placed_; }
  /// Whose set is complete, if anyone's is.
  [[nodiscard]] std::optional<Colour> completed() const { return completed_; }
  [[nodiscard]] Bits legal_moves() const;

 private:
  Positional game_;
  int length_;
  int placed_ = 0;
  Both<Colour, Bits> stones_;
  std::optional<Colour> completed_;
};

/// A grid where the cells are named like a1, and otherwise a list.
Board board_of(const Positional& game, const PositionalReferee& referee);
inline std::vector<Board> PositionalReferee::boards() const { return {board_of(game_, *this)}; }

inline std::unique_ptr<PositionalReferee> make_referee(const Positional& game) {
  return std::make_unique<PositionalReferee>(game);
}

}  // namespace synth
