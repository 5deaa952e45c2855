#include "referees/positional.hpp"

#include "base/errors.hpp"

namespace synth {
namespace {

/// Hex is a path goal whose edges all join neighbours of the slanted grid.
void shape_for_path(Board& board, const PathGoal& path) {
  if (board.is_ring()) {
    for (const auto& [a, b] : path.edges) board.edges.emplace_back(Move{a}, Move{b});
  }
  if (board.shape == Board::Shape::kList || path.edges.empty() || !path.possible() || path.start.empty()) return;
  const auto row = [&](Cell cell) { return board.place.at(Move{cell}) / board.width; };
  const auto column = [&](Cell cell) { return board.place.at(Move{cell}) % board.width; };
  for (const auto& [a, b] : path.edges) {
    const int down = row(a) - row(b);
    const int across = column(a) - column(b);
    if (std::max({std::abs(down), std::abs(across), std::abs(down + across)}) > 1) return;
  }
  board.shape = std::ranges::all_of(path.start, [&](Cell cell) { return row(cell) == row(path.start[0]); })
                    ? Board::Shape::kHexDown
                    : Board::Shape::kHexAcross;
}

}  // namespace

PositionalReferee::PositionalReferee(const Positional& game) : game_(game), length_(game.length()) {
  for (const Colour colour : {Colour::kBlack, Colour::kWhite}) {
    stones_[colour] = game.rules->initial_stones(colour);
    if (game.rules->has_won(colour, stones_[colour])) completed_ = colour;
  }
}

std::optional<Side> PositionalReferee::winner() const {
  if (completed_) return game_.side(*completed_);
  return placed_ == length_ ? std::optional(Side::kFoe) : std::nullopt;
}

Bits PositionalReferee::legal_moves() const {
  const PositionalRules& rules = *game_.rules;
  Bits allowed = Bits::full(rules.cells.size());
  if (placed_ == 0 && !rules.first_moves.empty()) {
    allowed = Bits(rules.cells.size());
    for (const Cell cell : rules.first_moves) allowed.set(cell);
  }
  return allowed - stones_[Colour::kBlack] - stones_[Colour::kWhite];
}

std::optional<std::string> PositionalReferee::objection(Move move) const {
  if (move < 0 || move >= game_.rules->cells.size()) return "there is no such cell";
  const auto cell = static_cast<Cell>(move);
  if (stones_[Colour::kBlack].test(cell) || stones_[Colour::kWhite].test(cell)) return spell(move) + " is taken";
  if (!legal_moves().test(cell)) return spell(move) + " is not one of the first moves that the file allows";
  return std::nullopt;
}

void PositionalReferee::play(Move move) {
  const Colour colour = game_.rules->turns[placed_++];
  stones_[colour].set(static_cast<Cell>(move));
  if (game_.rules->has_won(colour, stones_[colour])) completed_ = colour;
}

Move PositionalReferee::some_move(Random& random, bool greedy) const {
  const std::vector<Move> choices = moves();
  if (!greedy) return random.pick(choices);
  // A greedy player likes cells of nearly complete sets, whoever's they are, and cells beside stones.
  std::vector<double> urgency(game_.rules->cells.size());
  for (const Colour colour : {Colour::kBlack, Colour::kWhite}) {
    game_.rules->sets[colour].for_each([&](std::span<const Cell> set) {
      double weight = 1;
      for (const Cell cell : set)
        weight *= stones_[other(colour)].test(cell) ? 0 : (stones_[colour].test(cell) ? 1 : 0.25);
      for (const Cell cell : set) urgency[cell] += weight;
    });
  }
  for (const auto& [a, b] : game_.rules->path.edges) {
    if (stones_[Colour::kBlack].test(a)) ++urgency[b];
    if (stones_[Colour::kBlack].test(b)) ++urgency[a];
  }
  return best_draw(true, [&] { return random.pick(choices); }, [&](Move move) { return urgency[move]; });
}

Move PositionalReferee::parse(std::string_view text) const {
  const auto cell = game_.rules->cells.find(text);
  if (!cell) throw InputError(quote(text) + " is not a cell of this game");
  return Move{*cell};
}

Board board_of(const Positional& game, const PositionalReferee& referee) {
  Board board = named_board(game.rules->cells);
  shape_for_path(board, game.rules->path);
  for (Cell cell = 0; cell < game.rules->cells.size(); ++cell) board.set(Move{cell}, Square::Look::kFree, '.');
  referee.stones(Colour::kBlack).for_each([&](Cell cell) { board.set(Move{cell}, Square::Look::kDarkStone, 'B'); });
  referee.stones(Colour::kWhite).for_each([&](Cell cell) { board.set(Move{cell}, Square::Look::kLightStone, 'W'); });
  return board;
}

}  // namespace synth
