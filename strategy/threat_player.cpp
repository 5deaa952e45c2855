#include "strategy/threat_player.hpp"

#include <bit>
#include <memory>
#include <string>

#include "base/budget.hpp"
#include "base/json.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/threats/threats.hpp"
#include "strategy/playouts.hpp"

namespace synth::threats {
namespace {

/// It completes a set where it can, and otherwise moves to any position that the check has shown to be lost.
class ThreatPlayer final : public Player {
 public:
  explicit ThreatPlayer(const Proved& proved)
      : board_(*proved.board), replies_(*proved.replies), now_(board_.start()) {}

  void restart() override { now_ = board_.start(); }

  void observe(const Referee& referee, Move move) override {
    const std::string name = referee.spell(move);
    Word cells = board_.available(now_.free());
    while (cells != 0 && board_.game().moves[std::countr_zero(cells)] != name) cells &= cells - 1;
    require(cells != 0, "the compiled rules lack a move that the literal rules have");
    now_ = now_.after(board_.mover(now_), std::countr_zero(cells));
  }

  std::string reason() override { return reason_; }

 private:
  Move suggest(const Referee& referee) override {
    const int player = board_.mover(now_);
    const int cell = chosen_cell(player);
    reason_ = reason_for(player, cell);
    now_ = now_.after(player, cell);
    return referee.parse(board_.game().moves[cell]);
  }

  [[nodiscard]] int chosen_cell(int player) const {
    if (const Word winning = board_.winning_claims(now_); winning != 0) return std::countr_zero(winning);
    Word cells = board_.available(now_.free());
    while (cells != 0 && !replies_.is_lost(now_.after(player, std::countr_zero(cells)))) cells &= cells - 1;
    require(cells != 0, "the strategy has no move there");
    return std::countr_zero(cells);
  }

  [[nodiscard]] std::string reason_for(int player, int cell) {
    const Position next = now_.after(player, cell);
    if ((board_.threats(now_, player) & only_cell(cell)) != 0) return "It completes a winning set.";
    if ((board_.threats(now_, 1 - player) & only_cell(cell)) != 0) return "It blocks a set that lacked only this cell.";
    if ((board_.threats(next, player) & board_.available(next.free())) != 0)
      return "It threatens to complete a set with the next move.";
    return Player::reason();
  }

  const Board& board_;
  const Replies& replies_;
  Position now_;
  std::string reason_;
};

Side claimed_winner(const Certificate& certificate) { return winner_if(certificate.claim.answer == true); }

Proved threats_in(const Certificate& certificate, int threads) {
  const Side winner = claimed_winner(certificate);
  require(certificate.claim == Verdict{.answer = winner == Side::kHero}, "its claim is not what it proves");
  return check_threats(*only<CompiledGame>(*certificate.question), certificate.argument->at("threats"), winner,
                       threads);
}

}  // namespace

Validation validate(const Certificate& certificate, const CheckOptions& options) {
  const Proved proved = threats_in(certificate, options.threads);
  ThreatPlayer player(proved);
  Validation found = play_out(*certificate.question, player, claimed_winner(certificate), options);
  if (claimed_winner(certificate) == Side::kFoe) found.move.reset();
  return found;
}

std::optional<Strategy> strategy_by_threats(const Certificate& certificate, std::optional<Side> side) {
  const Side winner = claimed_winner(certificate);
  if (side.value_or(winner) != winner) return std::nullopt;
  const auto proved = std::make_shared<Proved>(threats_in(certificate, core_count()));
  Strategy strategy{certificate.question->clone(), {}, winner, proved};
  strategy.player = std::make_unique<ThreatPlayer>(*proved);
  return strategy;
}

}  // namespace synth::threats
