#include "kernel/threats/threats.hpp"

#include <span>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/sums/alternation.hpp"
#include "kernel/sums/question.hpp"
#include "kernel/sums/tape.hpp"
#include "kernel/threats/form.hpp"

namespace synth::threats {
namespace {

std::vector<int> cell_numbers_in(const Field& list) { return list.integers(0, kWordBits - 1); }

ClaimGame claim_game_in(const Field& proof, const Rules& rules) {
  ClaimGame game;
  const std::vector<Field> cells = proof["cells"].items();
  require(cells.size() <= kWordBits, "it has over 64 cells");
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    if (cells[cell].json().is_null()) continue;
    cells[cell].allow_only({"move", "needs"});
    game.cells |= only_cell(cell);
    game.moves[cell] = cells[cell]["move"].text();
    for (const int needed : cell_numbers_in(cells[cell]["needs"])) game.needs[cell] |= only_cell(needed);
  }
  try {
    return completed(game, rules);
  } catch (const sums::WrongForm& cause) {
    throw Refusal(std::string("the game is not that game of claims: ") + cause.what());
  }
}

std::unique_ptr<Board> board_in(const Field& proof, const Rules& rules) {
  std::vector<CellPair> pairs;
  for (const Field& pair : proof["pairs"].items()) {
    const std::vector<int> cells = cell_numbers_in(pair);
    require(cells.size() == 2, "a pair is not two cells");
    pairs.emplace_back(cells[0], cells[1]);
  }
  std::vector<CellImages> symmetries;
  for (const Field& symmetry : proof["symmetries"].items()) symmetries.push_back(cell_numbers_in(symmetry));
  return std::make_unique<Board>(claim_game_in(proof, rules), pairs, symmetries);
}

/// A reply counts among the available cells.
std::vector<int> claims_in(const std::string& text, const Board& board, std::span<const Position> asked) {
  sums::TapeReader tape(text);
  std::vector<int> claims;
  for (const Position& now : asked) {
    Word cells = board.available(now.free());
    for (int passed = tape.number(std::popcount(cells) - 1); passed > 0; --passed) cells &= cells - 1;
    claims.push_back(std::countr_zero(cells));
  }
  require(tape.done(), "it has more replies than are called for");
  return claims;
}

}  // namespace

bool asks_only_winner(const CompiledGame& game) {
  return game.bound >= kEver && !game.asks_fewest() && !game.asks_value() && !sums::asks_nimber(game);
}

Proved check_threats(const CompiledGame& game, const Json& proof, Side winner, int threads) {
  require(asks_only_winner(game), "threats say nothing of depths or values");
  const Field keys(proof, "threats");
  keys.allow_only({"cells", "pairs", "symmetries", "replies"});
  Proved proved{board_in(keys, game.rules())};
  const Board& board = *proved.board;
  proved.replies = std::make_unique<Replies>(board);
  const std::vector<std::string> texts = keys["replies"].texts();
  const auto source = [&](int batch, std::span<const Position> asked) {
    require(batch < std::ssize(texts), "it has fewer replies than are called for");
    return claims_in(texts[batch], board, asked);
  };
  const int batches = proved.replies->show_win(board.game().player_of(winner), source, threads);
  require(batches == std::ssize(texts), "it has more replies than are called for");
  return proved;
}

}  // namespace synth::threats
