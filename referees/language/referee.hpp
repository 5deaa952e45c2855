// The interpreter as a referee: moves as text, a bound on the picks, and pictures.
#pragma once

#include "referees/language/interpreter.hpp"
#include "referees/text_referee.hpp"

namespace synth::language {

class ProgramReferee final : public TextReferee {
 public:
  /// `hero` is a player's number.
  ProgramReferee(std::shared_ptr<const Program> program, int hero, Count bound, const Values& parameters)
      : program_(std::move(program)), hero_(hero), bound_(bound), interpreter_(*program_, parameters) {}

  [[nodiscard]] std::optional<Side> winner() const override;
  [[nodiscard]] Side mover() const override { return winner_if(interpreter_.player() == hero_); }
  [[nodiscard]] std::optional<std::string> objection(Move move) const override;
  void play(Move move) override;
  [[nodiscard]] Move some_move(Random& random, bool greedy) const override;
  [[nodiscard]] std::vector<Move> moves() const override;
  [[nodiscard]] Move parse(std::string_view text) const override { return move_of(values_of(text)); }
  [[nodiscard]] std::vector<Board> boards() const override;
  [[nodiscard]] std::optional<std::string> ending() const override;
  [[nodiscard]] std::optional<std::string> fault() const override;
  [[nodiscard]] std::string prompt() const override;
  [[nodiscard]] std::vector<std::string> fields() const override;
  [[nodiscard]] bool same_position(const Referee& other) const override {
    return interpreter_.same_position(dynamic_cast<const ProgramReferee&>(other).interpreter_);
  }
  [[nodiscard]] std::string describe(Move move) const override;
  [[nodiscard]] std::optional<Rational> score() const override;
  [[nodiscard]] std::unique_ptr<Referee> copy() const override { return std::make_unique<ProgramReferee>(*this); }
  [[nodiscard]] Count effort() const override { return interpreter_.memory().steps; }

 private:
  [[nodiscard]] std::vector<std::string> picked_entries() const;
  [[nodiscard]] std::string without_names(std::string_view text) const;
  [[nodiscard]] Values values_of(std::string_view text) const;
  [[nodiscard]] Move move_of(const Values& values) const;
  void place_moves(const Name& array, Board& board) const;

  std::shared_ptr<const Program> program_;
  int hero_;
  Count bound_;
  Count picks_ = 0;
  /// Judging a move writes to the cells of the names that are about to be picked, and to no others that matter.
  mutable Interpreter interpreter_;
};

/// A picture of an array of one or two dimensions: the first index is the column.
Board array_board(const Program& program, const Name& array, const Values& cells);

}  // namespace synth::language
