// The player follows the game on the machine.
#include "base/budget.hpp"
#include "check/player.hpp"
#include "check/require.hpp"
#include "check/rules_cursor.hpp"

namespace synth {
namespace {

class RulesPlayer final : public Player {
 public:
  RulesPlayer(const CompiledGame& game, const Proof& proof)
      : bound_(game, proof), machine_(*bound_.machine), start_(bound_), at_(start_) {}

  void restart() override { at_ = start_; }

  void observe(const Referee& referee, Move move) override {
    const std::string text = referee.spell(move);
    std::string_view rest = text;
    for (bool more = reach_pick(); more;) {
      const auto action = machine_.read_action(at_.state(), rest, truth_);
      require(action.has_value(), "the compiled rules lack a move that the literal rules have");
      more = at_.stage().partial;
      at_.advance(action.value_or(0), truth_);
    }
  }

  LemmaId foresee(const Referee& referee, Move move) override {
    RulesCursor before = at_;
    observe(referee, move);
    return std::exchange(at_, std::move(before)).lemma();
  }

 private:
  Move suggest(const Referee& referee) override {
    require(reach_pick(), "the compiled rules end a game that the literal rules do not");
    std::string text;
    for (bool more = true; more;) {
      const auto action = at_.winning_action();
      require(action.has_value(), "the strategy has no move there");
      text += machine_.spell(at_.stage(), action.value_or(0));
      more = at_.stage().partial;
      at_.advance(action.value_or(0), truth_);
    }
    return referee.parse(text);
  }

  /// Makes the forced moves. Returns whether the game goes on.
  bool reach_pick() {
    for (; machine_.ending(at_.state(), truth_) == End::kNone; poll()) {
      if (!machine_.rules().places[at_.stage().key.place].picks.empty()) return true;
      if (!at_.advance(0, truth_)) break;
    }
    return false;
  }

  BoundProof bound_;
  const Machine& machine_;
  RulesCursor start_;
  RulesCursor at_;
  Evaluator truth_;
};

}  // namespace

std::unique_ptr<Player> rules_player(const CompiledGame& game, const Proof& proof) {
  return std::make_unique<RulesPlayer>(game, proof);
}

}  // namespace synth
