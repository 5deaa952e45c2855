// The player of a positional game, in a compiled game that has that form.
#include "kernel/positional_form/form.hpp"
#include "referees/positions.hpp"
#include "strategy/player.hpp"

namespace synth {
namespace {

class FormPlayer final : public Player {
 public:
  FormPlayer(PositionalForm form, const Proof& proof)
      : form_(std::move(form)),
        proof_(form_.proof_in_form(proof)),
        inner_(make_player(form_.game, proof_)),
        board_(make_referee(static_cast<const Game&>(form_.game))) {}

  void restart() override {
    board_ = make_referee(static_cast<const Game&>(form_.game));
    inner_->restart();
  }

  void observe(const Referee& referee, Move move) override {
    if (board_->winner()) return;
    const Move cell = board_->parse(referee.spell(move));
    inner_->observe(*board_, cell);
    board_->play(cell);
  }

  LemmaId foresee(const Referee& referee, Move move) override {
    return board_->winner() ? kSettled : inner_->foresee(*board_, board_->parse(referee.spell(move)));
  }

 private:
  /// The rules may go on after a goal is reached, and then any move will do.
  Move suggest(const Referee& referee) override {
    if (board_->winner()) return kNoMove;
    const Move cell = inner_->choose(*board_);
    board_->play(cell);
    return referee.parse(board_->spell(cell));
  }

  PositionalForm form_;
  Proof proof_;
  std::unique_ptr<Player> inner_;
  std::unique_ptr<Referee> board_;
};

}  // namespace

std::unique_ptr<Player> form_player(const CompiledGame& game, const Proof& proof) {
  return std::make_unique<FormPlayer>(positional_form(game).value(), proof);
}

}  // namespace synth
