// The opening of a strategy made of lemmas, found by playing it.
#pragma once

#include <fmt/format.h>

#include "explain/explain.hpp"
#include "synth/describe.hpp"

namespace synth {

template <FiniteGame Game>
class Opening {
 public:
  Opening(const Game& game, const Proof& proof) : game_(game), side_(proof.winner), player_(make_player(game, proof)) {}

  /// Starts again, and plays the winner's moves up to the opponent's first turn.
  std::string begin() {
    referee_ = make_referee(game_);
    player_->restart();
    return winner_moves();
  }

  /// The position after `begin`, with the winner's answer on each square that the opponent may take.
  Board answers() {
    constexpr std::size_t kMostSquares = 1024;
    begin();
    Board board = board_of(game_, *referee_);
    if (referee_->winner() || board.squares.size() > kMostSquares) return board;
    for (const auto& [move, index] : board.place) {
      begin();
      if (board.squares[index].look == Square::Look::kAbsent || referee_->objection(move)) continue;
      opponent_plays(move);
      if (!referee_->winner() && referee_->mover() == side_)
        board.squares[index].label = printable(referee_->spell(player_->choose(*referee_)));
    }
    return board;
  }

  /// The first moves of a play against a greedy opponent, whose moves are in brackets.
  std::string sample() {
    constexpr int kMostTurns = 8;
    Random random(0);
    std::string line = begin();
    for (int turn = 0; turn < kMostTurns && !referee_->winner(); ++turn) {
      const Move move = referee_->some_move(random, true);
      line += " (" + printable(referee_->spell(move)) + ")";
      opponent_plays(move);
      line += winner_moves();
    }
    return referee_->winner() ? line : line + " ...";
  }

 private:
  std::string winner_moves() {
    std::string moves;
    while (!referee_->winner() && referee_->mover() == side_) {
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

  const Game& game_;
  Side side_;
  std::unique_ptr<Player> player_;
  decltype(make_referee(std::declval<Game>())) referee_;
};

template <FiniteGame Game>
Section explain_opening(const Game& game, const Proof& proof) {
  const std::string winner = player_name(game, proof.winner);
  const std::string loser = player_name(game, other(proof.winner));
  if (make_referee(game)->winner()) return {"The game is over before it starts."};
  Opening opening(game, proof);
  Section section{
      fmt::format("{}'s strategy is a proof of {}.", capitalised(winner), plural(proof.lemmas.size(), "lemma"))};
  if (const std::string first = opening.begin(); !first.empty())
    section.text += fmt::format(" It opens with{}.", first);
  section.boards = {opening.answers()};
  if (std::ranges::any_of(section.boards[0].squares, [](const Square& square) { return !square.label.empty(); })) {
    section.text += fmt::format(" Each square shows the answer, should {} play there next.", loser);
  }
  section.text += fmt::format(" One play, with {}'s moves in brackets:", loser);
  section.items = {opening.sample().substr(1)};
  return section;
}

}  // namespace synth
