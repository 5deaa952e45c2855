// The player follows the game on the machine, seen through the symmetries of the links that it has taken.
#include "base/budget.hpp"
#include "check/player.hpp"
#include "check/require.hpp"
#include "check/rules_lemmas.hpp"

namespace synth {
namespace {

class RulesPlayer final : public Player {
 public:
  RulesPlayer(const CompiledGame& game, const Proof& proof)
      : bound_(game, proof), machine_(*bound_.machine), start_(machine_.origin()) {
    restart();
  }

  void restart() override {
    real_ = start_;
    seen_through_.clear();
    lemma_ = bound_.proof.lemmas.root();
  }

  void observe(const Referee& referee, Move move) override {
    const std::string text = referee.spell(move);
    std::string_view rest = text;
    for (bool more = reach_pick(); more;) {
      const auto action = machine_.read_action(real_.words().data(), rest, truth_);
      require(action.has_value(), "the compiled rules lack a move that the literal rules have");
      more = stage().partial;
      advance(action.value_or(0));
    }
  }

  LemmaId foresee(const Referee& referee, Move move) override {
    const auto before = std::tuple(real_, seen_through_, lemma_);
    observe(referee, move);
    const LemmaId reached = lemma_;
    std::tie(real_, seen_through_, lemma_) = before;
    return reached;
  }

 private:
  [[nodiscard]] const Stage& stage() const { return machine_.stage_of(real_.words().data()); }

  Move suggest(const Referee& referee) override {
    require(reach_pick(), "the compiled rules end a game that the literal rules do not");
    std::string text;
    for (bool more = true; more;) {
      require(
          lemma_ != kSettled && stage().mover == bound_.proof.winner && bound_.proof.lemmas.links(lemma_).size() == 1,
          "the strategy has no move there");
      const Cell wanted = bound_.proof.lemmas.links(lemma_)[0].move;
      int action = 0;
      while (as_seen(action) != wanted) ++action;
      text += machine_.spell(stage(), action);
      more = stage().partial;
      advance(action);
    }
    return referee.parse(text);
  }

  /// Makes the forced moves. Returns whether the game goes on.
  bool reach_pick() {
    for (; machine_.ending(real_.words().data(), truth_) == End::kNone; poll()) {
      if (!machine_.rules().places[stage().key.place].picks.empty()) return true;
      if (!advance(0)) break;
    }
    return false;
  }

  [[nodiscard]] int as_seen(int action) const {
    for (const int symmetry : seen_through_) action = bound_.renamings[symmetry - 1].action(stage(), action);
    return action;
  }

  bool advance(int action) {
    const auto links = lemma_ == kSettled ? std::span<const Link>() : bound_.proof.lemmas.links(lemma_);
    const auto link = std::ranges::find(links, as_seen(action), &Link::move);
    lemma_ = link == links.end() ? kSettled : link->lemma;
    if (link != links.end() && link->symmetry != 0) seen_through_.push_back(link->symmetry);
    return machine_.play(real_, action, truth_) == End::kNone;
  }

  BoundProof bound_;
  const Machine& machine_;
  Bits start_;
  Evaluator truth_;
  Bits real_;
  std::vector<int> seen_through_;
  LemmaId lemma_ = kSettled;
};

}  // namespace

std::unique_ptr<Player> rules_player(const CompiledGame& game, const Proof& proof) {
  return std::make_unique<RulesPlayer>(game, proof);
}

}  // namespace synth
