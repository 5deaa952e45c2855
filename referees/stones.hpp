// The stones game on its literal rules.
#pragma once

#include "kernel/games/stones/stones.hpp"
#include "referees/referee.hpp"

namespace synth {

class StonesReferee final : public Referee {
 public:
  explicit StonesReferee(const Stones& game);

  [[nodiscard]] std::optional<Side> winner() const override;
  [[nodiscard]] Side mover() const override { return mover_; }
  [[nodiscard]] std::optional<std::string> objection(Move move) const override;
  void play(Move move) override;
  [[nodiscard]] Move some_move(Random& random, bool greedy) const override;
  [[nodiscard]] std::string spell(Move move) const override { return game_.graph->names()[move]; }
  [[nodiscard]] Move parse(std::string_view text) const override { return Move{game_.parse_cell(text)}; }
  [[nodiscard]] std::vector<Board> boards() const override;
  [[nodiscard]] std::vector<Move> moves() const override {
    return moves_on(mover_ == Side::kHero ? amy_moves() : ben_moves());
  }
  [[nodiscard]] bool same_position(const Referee& other) const override {
    const auto& stones = dynamic_cast<const StonesReferee&>(other);
    return red_ == stones.red_ && blue_ == stones.blue_;
  }

  [[nodiscard]] const Bits& red() const { return red_; }
  [[nodiscard]] const Bits& blue() const { return blue_; }
  [[nodiscard]] Bits amy_moves() const { return ben_moves() - beside_red_; }

 private:
  [[nodiscard]] Bits ben_moves() const { return Bits::full(game_.graph->size()) - red_ - blue_; }
  void add_red(Cell cell);

  Stones game_;
  Bits red_;
  Bits blue_;
  Bits beside_red_;
  Count rounds_ = 0;
  Side mover_ = Side::kHero;
};

Board board_of(const Stones& game, const StonesReferee& referee);
inline std::vector<Board> StonesReferee::boards() const { return {board_of(game_, *this)}; }

inline std::unique_ptr<StonesReferee> make_referee(const Stones& game) { return std::make_unique<StonesReferee>(game); }

}  // namespace synth
