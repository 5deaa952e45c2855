// The player follows the links of its proof, and needs no state beside.
#include "base/budget.hpp"
#include "kernel/proofs/require.hpp"
#include "strategy/cursor.hpp"
#include "strategy/player.hpp"

namespace synth {
namespace {

class RulesPlayer final : public Player {
 public:
  RulesPlayer(std::shared_ptr<const Rules> rules, const Proof& proof)
      : rules_(std::move(rules)), bound_(*rules_, proof), turns_(bound_.binding), start_(bound_, turns_), at_(start_) {}

  void restart() override { at_ = start_; }

  void observe(const Referee& referee, Move move) override {
    std::string rest = referee.spell(move);
    for (bool more = reach_pick(); more && at_.lemma() != kSettled;) {
      more = at_.turn().partial();
      const std::string share = more ? rest.substr(0, rest.find(',')) : rest;
      const auto step = std::ranges::find(at_.steps(), share, &Turns::Step::text);
      require(step != at_.steps().end(), "the compiled rules lack a move that the literal rules have");
      rest.erase(0, share.size() + 1);
      at_.advance(static_cast<int>(step - at_.steps().begin()));
    }
  }

  LemmaId foresee(const Referee& referee, Move move) override {
    RulesCursor before = at_;
    observe(referee, move);
    return std::exchange(at_, std::move(before)).lemma();
  }

  std::string reason() override {
    if (at_.lemma() == kSettled) return Player::reason();
    return "This reaches a position that lemma " + std::to_string(at_.lemma()) + " proves to be won.";
  }

 private:
  Move suggest(const Referee& referee) override {
    require(reach_pick(), "the compiled rules end a game that the literal rules do not");
    std::string text;
    for (bool more = true; more;) {
      const auto step = at_.lemma() == kSettled ? std::nullopt : at_.winning_step();
      require(step.has_value(), "the strategy has no move there");
      more = at_.turn().partial();
      text += at_.steps()[step.value()].text + (more ? "," : "");
      at_.advance(*step);
    }
    return referee.parse(text);
  }

  /// Makes the forced moves. Returns whether the proof goes on.
  bool reach_pick() {
    for (; at_.lemma() != kSettled && at_.turn().place->picks.empty(); poll()) at_.advance(0);
    return at_.lemma() != kSettled;
  }

  std::shared_ptr<const Rules> rules_;
  BoundProof bound_;
  Turns turns_;
  RulesCursor start_;
  RulesCursor at_;
};

}  // namespace

std::unique_ptr<Player> rules_player(const CompiledGame& game, const Proof& proof) {
  return std::make_unique<RulesPlayer>(game.shared_rules(), proof);
}

}  // namespace synth
