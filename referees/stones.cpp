#include "referees/stones.hpp"

#include <fmt/format.h>

namespace synth {

StonesReferee::StonesReferee(const Stones& game)
    : game_(game), red_(game.graph->size()), blue_(red_), beside_red_(red_) {
  for (const Cell cell : game.red) add_red(cell);
  for (const Cell cell : game.blue) blue_.set(cell);
}

std::optional<Side> StonesReferee::winner() const {
  if (red_.count() >= game_.bound.value()) return Side::kHero;
  const bool stops = mover_ == Side::kHero ? rounds_ == game_.fuel || !amy_moves().any() : !ben_moves().any();
  return stops ? std::optional(Side::kFoe) : std::nullopt;
}

std::optional<std::string> StonesReferee::objection(Move move) const {
  if (move < 0 || move >= game_.graph->size()) return "there is no such cell";
  const auto cell = static_cast<Cell>(move);
  if (red_.test(cell) || blue_.test(cell)) return spell(move) + " is taken";
  for (const Cell beside : game_.graph->neighbours(cell)) {
    if (mover_ == Side::kHero && red_.test(beside)) {
      return fmt::format("{} is {} the red stone on {}", spell(move),
                         game_.board ? "a knight's move from" : "adjacent to", spell(Move{beside}));
    }
  }
  return std::nullopt;
}

void StonesReferee::play(Move move) {
  if (mover_ == Side::kHero) {
    add_red(static_cast<Cell>(move));
  } else {
    blue_.set(static_cast<Cell>(move));
    ++rounds_;
  }
  mover_ = other(mover_);
}

Move StonesReferee::some_move(Random& random, bool greedy) const {
  const Bits open = amy_moves();
  const std::vector<Move> choices = moves_on(mover_ == Side::kHero || (greedy && open.any()) ? open : ben_moves());
  // Both players like a cell that costs Amy few others.
  const auto score = [&](Move move) {
    return -std::ranges::count_if(game_.graph->neighbours(static_cast<Cell>(move)),
                                  [&](Cell c) { return open.test(c); });
  };
  return best_draw(greedy, [&] { return random.pick(choices); }, score);
}

void StonesReferee::add_red(Cell cell) {
  red_.set(cell);
  for (const Cell beside : game_.graph->neighbours(cell)) beside_red_.set(beside);
}

Board board_of(const Stones& game, const StonesReferee& referee) {
  Board board = game.board ? grid_board(number_labels(0, game.board->width), number_labels(0, game.board->height))
                           : named_board(game.graph->names());
  for (Cell cell = 0; cell < game.graph->size(); ++cell) {
    if (game.board) board.place[Move{cell}] = cell;
    for (const Cell beside : game.graph->neighbours(cell)) {
      if (board.is_ring() && beside < cell) board.edges.emplace_back(Move{beside}, Move{cell});
    }
    board.set(Move{cell}, Square::Look::kBarred, '-');
  }
  referee.amy_moves().for_each([&](Cell cell) { board.set(Move{cell}, Square::Look::kFree, '.'); });
  referee.red().for_each([&](Cell cell) { board.set(Move{cell}, Square::Look::kDarkStone, 'R'); });
  referee.blue().for_each([&](Cell cell) { board.set(Move{cell}, Square::Look::kLightStone, 'B'); });
  return board;
}

}  // namespace synth
