#include "check/rules_lemmas.hpp"

#include "check/each_lemma.hpp"
#include "check/require.hpp"

namespace synth {
namespace {

class RulesChecker {
 public:
  explicit RulesChecker(const BoundProof& bound)
      : bound_(bound),
        machine_(*bound.machine),
        lemmas_(bound.proof.lemmas),
        winner_(bound.proof.winner),
        counts_picks_(bound.proof.bound < kEver),
        next_(machine_.words()),
        image_(machine_.words()) {}

  void check_form(LemmaId lemma) const {
    require(lemmas_.facts(lemma)[0] < bound_.stages.size() && !lemmas_.has_leaf(lemma),
            "it has no stage, or has a template");
    const bool may_cycle = machine_.rules().endless_at(bound_.proof.bound) == winner_;
    for (Cell last = -1; const Link& link : lemmas_.links(lemma)) {
      require(link.move > last && link.move < std::ssize(bound_.stage_of(lemma).actions),
              "its links' moves are not moves in order");
      require(link.lemma >= kSettled && link.lemma < (may_cycle ? lemmas_.size() : lemma),
              "a link does not point to an earlier lemma");
      require(link.symmetry >= 0 && link.symmetry <= std::ssize(bound_.renamings), "a link's symmetry is not listed");
      last = link.move;
    }
  }

  [[nodiscard]] bool covers(LemmaId lemma, const Word* states, Count picks) const {
    const Count claimed = lemmas_.ply(lemma);
    return bound_.stage_of(lemma).number == static_cast<int>(states[0]) &&
           is_subset({states + 1, states + machine_.words()}, lemmas_.facts(lemma).subspan(1)) &&
           (!counts_picks_ || (winner_ == Side::kHero ? claimed <= picks : claimed >= picks));
  }

  void check(LemmaId lemma) {
    const Stage& stage = bound_.stage_of(lemma);
    const Word* states = lemmas_.facts(lemma).data();
    const Count picks = counts_picks_ ? lemmas_.ply(lemma) : kEver;
    const auto links = lemmas_.links(lemma);
    truth_.look_at(stage.gates, states);
    if (is_over(stage, picks, truth_)) return;
    if (stage.mover == winner_) {
      require(links.size() == 1 && truth_(stage.actions[links[0].move].enabled) == Truth::kYes,
              "the winner has no one move that is surely legal");
      follow(stage, states, picks, links[0]);
      return;
    }
    auto link = links.begin();
    for (Cell move = 0; move < std::ssize(stage.actions); ++move) {
      const Link answer = link != links.end() && link->move == move ? *link++ : Link{move};
      if (truth_(stage.actions[move].enabled) != Truth::kNo) follow(stage, states, picks, answer);
    }
  }

 private:
  /// Whether the winner has surely won on arrival. Throws where he may have lost.
  bool is_over(const Stage& stage, Count picks, Evaluator& truth) const {
    for (const auto& [when, end] : stage.endings) {
      const Truth holds = truth(when);
      require(holds == Truth::kNo || end == win_of(winner_), "the game may end against the winner");
      if (holds == Truth::kYes) return true;
    }
    // With no pick left, only a foe who is stuck can still lose.
    if (picks >= stage.needs || (stage.mover == Side::kFoe && !machine_.rules().stuck_counts)) return false;
    require(winner_ == Side::kFoe, "the picks run out");
    return true;
  }

  void follow(const Stage& stage, const Word* states, Count picks, const Link& link) {
    const Action& action = stage.actions[link.move];
    if (picks < stage.cost) {
      require(winner_ == Side::kFoe && truth_(action.faulty) == Truth::kNo, "the picks run out");
      return;
    }
    for (const Branch& branch : action.branches) {
      const Truth taken = truth_(branch.when);
      if (taken == Truth::kNo || (taken == Truth::kMaybe && branch.end == win_of(winner_))) continue;
      if (branch.end == win_of(winner_)) return;
      require(branch.end == End::kNone, "a move may end the game against the winner, or in a fault");
      const Stage* target = machine_.follow(branch, states, truth_, next_.data());
      require(taken == Truth::kYes && target != nullptr, "a move may lead to two stages");
      arrive(*target, picks - stage.cost, link);
      return;
    }
    throw Refusal("a move may have no exit");
  }

  void arrive(const Stage& target, Count picks, const Link& link) {
    if (link.lemma != kSettled) {
      if (link.symmetry != 0) bound_.renamings[link.symmetry - 1].apply(next_.data(), image_.data());
      require(covers(link.lemma, (link.symmetry != 0 ? image_ : next_).data(), picks),
              "a move does not lead into its lemma");
      return;
    }
    after_.look_at(target.gates, next_.data());
    const auto barred = [&](const Action& action) { return after_(action.enabled) == Truth::kNo; };
    require(is_over(target, picks, after_) || (target.mover != winner_ && std::ranges::all_of(target.actions, barred)),
            "a move has no lemma, and does not end the game");
  }

  const BoundProof& bound_;
  const Machine& machine_;
  const Lemmas& lemmas_;
  Side winner_;
  bool counts_picks_;
  Evaluator truth_;
  Evaluator after_;
  std::vector<Word> next_;
  std::vector<Word> image_;
};

}  // namespace

BoundProof::BoundProof(const CompiledGame& game, const Proof& whole) : proof(whole) {
  require(!proof.whole && proof.lemmas.size() > 0 && game.rules().finite(),
          "there are no lemmas, or the game is not finite");
  machine = game.machine(proof.lemmas.facts(0).size() > 1);
  require(std::ssize(proof.lemmas.facts(0)) == machine->words(), "the rules have other facts");
  try {
    for (const StageKey& key : proof.lemmas.stages) stages.push_back(&machine->stage(key));
  } catch (const InputError& error) {
    throw Refusal(error.what());
  }
  for (const Symmetry& symmetry : proof.lemmas.symmetries) {
    auto renaming = Renaming::of(*machine, symmetry);
    require(renaming.has_value(), "a listed symmetry does not keep the rules");
    renamings.push_back(*std::move(renaming));
  }
}

void check_rules_lemmas(const CompiledGame& game, const Proof& proof, int threads) {
  const BoundProof bound(game, proof);
  const auto new_checker = [&] { return RulesChecker(bound); };
  for_each_lemma(proof.lemmas, 1, new_checker, &RulesChecker::check_form);
  require(new_checker().covers(proof.lemmas.root(), bound.machine->origin().words().data(), proof.bound),
          "the last lemma does not cover the start of the game");
  for_each_lemma(proof.lemmas, threads, new_checker, &RulesChecker::check);
}

}  // namespace synth
