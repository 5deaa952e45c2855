#include "explain/opening.hpp"

#include <fmt/format.h>

namespace synth {
namespace {

class Opening {
 public:
  Opening(const RefereedGame& game, const Proof& proof) : game_(game), side_(proof.winner), player_(make_player(game, proof)) {}

  /// Starts again, and plays the winner's moves up to the opponent's first turn.
  std::string begin() {
    referee_ = game_.referee();
    player_->restart();
    return winner_moves();
  }

  /// The position after `begin`, with the winner's answer on each square that the opponent may take.
  std::vector<Board> answers() {
    constexpr std::size_t kMostSquares = 1024;
    begin();
    std::vector<Board> boards = referee_->boards();
    if (boards.empty()) return boards;
    Board& board = boards[0];
    if (referee_->winner() || referee_->mover() == side_ || board.squares.size() > kMostSquares) return boards;
    std::vector<std::pair<std::string, int>> places;
    for (const auto& [move, index] : board.place) places.emplace_back(referee_->spell(move), index);
    for (const auto& [text, index] : places) {
      begin();
      const Move move = referee_->parse(text);
      if (board.squares[index].look == Square::Look::kAbsent || referee_->objection(move)) continue;
      opponent_plays(move);
      if (referee_->winner() || referee_->mover() != side_) continue;
      board.squares[index].label = printable(referee_->spell(player_->choose(*referee_)));
      answered_ = true;
    }
    return boards;
  }

  [[nodiscard]] bool answered() const { return answered_; }

  /// The first moves of a play against a greedy opponent, whose moves are in brackets.
  std::string sample() {
    constexpr int kMostTurns = 8;
    Random random(0);
    std::string line = begin();
    for (int turn = 0; turn < kMostTurns && !referee_->winner() && referee_->mover() != side_; ++turn) {
      const Move move = referee_->some_move(random, true);
      if (move == kNoMove) break;
      line += " (" + printable(referee_->spell(move)) + ")";
      opponent_plays(move);
      line += winner_moves();
    }
    return referee_->winner() ? line : line + " ...";
  }

 private:
  std::string winner_moves() {
    constexpr int kMostRunning = 40;
    std::string moves;
    for (int made = 0; !referee_->winner() && referee_->mover() == side_; ++made) {
      if (made == kMostRunning) return moves + " ...";
      const Move move = player_->choose(*referee_);
      moves += " " + printable(referee_->spell(move));
      referee_->play(move);
    }
    return moves;
  }

  void opponent_plays(Move move) {
    player_->observe(*referee_, move);
    referee_->play(move);
  }

  const RefereedGame& game_;
  Side side_;
  std::unique_ptr<Player> player_;
  std::unique_ptr<Referee> referee_;
  bool answered_ = false;
};

}  // namespace

Section explain_opening(const RefereedGame& game, const Proof& proof) {
  const std::string winner = game.player(proof.winner);
  const std::string loser = game.player(other(proof.winner));
  if (game.referee()->winner()) return {"The game is over before it starts."};
  Opening opening(game, proof);
  Section section{
      fmt::format("{}'s strategy is a proof of {}.", capitalised(winner), plural(proof.lemmas.size(), "lemma"))};
  if (const std::string first = opening.begin(); !first.empty())
    section.text += fmt::format(" It opens with{}.", first);
  section.boards = opening.answers();
  if (opening.answered()) {
    section.text += fmt::format(" Each square shows the answer, should {} play there next.", loser);
  }
  section.text += fmt::format(" One play, with {}'s moves in brackets:", loser);
  section.items = {opening.sample().substr(1)};
  return section;
}

}  // namespace synth
