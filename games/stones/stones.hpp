// The stones game of IMO 2018, problem 4, on a board or on any graph.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "games/graph.hpp"

namespace synth {

inline constexpr int kMostBoardSide = 128;

struct BoardSize {
  int width = 0;
  int height = 0;
};

/// `CanEnsure bound fuel red blue`.
struct Stones {
  static constexpr std::string_view kName = "imo2018";
  static constexpr bool kHeroWinsLowBounds = true;
  static constexpr bool kHasDraws = false;

  std::shared_ptr<const Graph> graph;
  /// Set where the graph is the knight's graph of a board. Cell x,y is vertex y * width + x.
  std::optional<BoardSize> board;
  std::vector<Cell> red;
  std::vector<Cell> blue;
  std::optional<Count> fuel;
  /// K. Without it, the question is the greatest K.
  std::optional<Count> bound;

  /// The cells that Amy may take now.
  [[nodiscard]] Bits open_cells() const;
  /// How many more stones Amy needs.
  [[nodiscard]] Count need() const { return std::max<Count>(0, bound.value() - std::ssize(red)); }
  [[nodiscard]] bool has_fuel() const { return !fuel || *fuel >= need(); }
  /// A bound past which the answer stays the same.
  [[nodiscard]] Count last_bound() const { return graph->size() + 1; }
  [[nodiscard]] double steps_in_a_play() const {
    return 1 + (static_cast<double>(std::min<Count>(need(), graph->size())) * (graph->size() + 100));
  }
  /// Throws `InputError`.
  [[nodiscard]] Cell parse_cell(std::string_view text) const;
};

/// From "8" or "4x6". Throws `InputError`.
BoardSize parse_board(std::string_view text);
Stones stones_on(BoardSize board);
Stones stones_on(Graph graph);
/// Puts stones on the board before play. Throws `InputError`.
void place_stones(Stones& game, const std::vector<std::string>& red, const std::vector<std::string>& blue);

class StonesReferee final : public Referee {
 public:
  explicit StonesReferee(const Stones& game);

  [[nodiscard]] std::optional<Side> winner() const override;
  [[nodiscard]] Side mover() const override { return mover_; }
  [[nodiscard]] std::optional<std::string> objection(Move move) const override;
  void play(Move move) override;
  [[nodiscard]] Move some_move(Random& random, bool greedy) const override;
  [[nodiscard]] std::string spell(Move move) const override { return game_.graph->names()[move]; }
  [[nodiscard]] Move parse(std::string_view text) const override { return game_.parse_cell(text); }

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

inline std::unique_ptr<StonesReferee> make_referee(const Stones& game) { return std::make_unique<StonesReferee>(game); }

}  // namespace synth
