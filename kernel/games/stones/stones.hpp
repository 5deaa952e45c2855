// The stones game of IMO 2018, problem 4, on a board or on any graph.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "kernel/games/game.hpp"
#include "kernel/games/graph.hpp"

namespace synth {

inline constexpr int kMostBoardSide = 128;

struct BoardSize {
  int width = 0;
  int height = 0;
};

/// `CanEnsure bound fuel red blue`.
struct Stones final : ArenaGame {
  [[nodiscard]] std::shared_ptr<Game> clone() const override { return std::make_shared<Stones>(*this); }
  [[nodiscard]] Kind kind() const final { return this; }
  [[nodiscard]] Json json() const override;
  void write_json(std::ostream& out) const override;
  [[nodiscard]] std::string player(Side side) const override { return side == Side::kHero ? "Amy" : "Ben"; }
  [[nodiscard]] std::string aim() const override;
  [[nodiscard]] std::unique_ptr<Arena> arena() const override;
  [[nodiscard]] bool hero_wins_low_bounds() const override { return true; }
  [[nodiscard]] bool has_draws() const override { return false; }
  [[nodiscard]] std::string key() const override;
  [[nodiscard]] std::string value_words() const override;

  std::shared_ptr<const Graph> graph;
  /// Set where the graph is the knight's graph of a board. Cell x,y is vertex y * width + x.
  std::optional<BoardSize> board;
  std::vector<Cell> red;
  std::vector<Cell> blue;
  std::optional<Count> fuel;

  /// The cells that Amy may take now.
  [[nodiscard]] Bits open_cells() const;
  /// How many more stones Amy needs.
  [[nodiscard]] Count need() const { return std::max<Count>(0, bound.value() - std::ssize(red)); }
  [[nodiscard]] bool has_fuel() const { return !fuel || *fuel >= need(); }
  [[nodiscard]] Count last_bound() const override { return graph->size() + 1; }
  [[nodiscard]] double steps_in_a_play() const override {
    return 1 + (static_cast<double>(std::min<Count>(need(), graph->size())) * (graph->size() + 100));
  }
  /// Throws `InputError`.
  [[nodiscard]] Cell parse_cell(std::string_view text) const;
};

/// From "8" or "4x6". Throws `InputError`.
BoardSize parse_board(std::string_view text);
/// The small boards, other than itself, whose copies cover the board exactly. The smallest come first.
std::vector<BoardSize> tiling_blocks(BoardSize board);
Stones stones_on(BoardSize board);
Stones stones_on(Graph graph);
/// Puts stones on the board before play. Throws `InputError`.
void place_stones(Stones& game, const std::vector<std::string>& red, const std::vector<std::string>& blue);

}  // namespace synth
