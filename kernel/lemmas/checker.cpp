#include "kernel/lemmas/checker.hpp"

#include "kernel/proofs/each_lemma.hpp"
#include "kernel/proofs/require.hpp"

namespace synth {
namespace {

const Legend& legend_of(const Proof& proof) {
  require(proof.legend && !proof.whole && !proof.connections && proof.lemmas.size() > 0,
          "there are no lemmas, or they have no legend");
  return *proof.legend;
}

/// Whether a lemma's count of picks is good enough where so many are left.
bool has_time(const Proof& proof, LemmaId lemma, Count picks) {
  if (proof.bound >= kEver) return true;
  return proof.winner == Side::kHero ? proof.lemmas.label(lemma) <= picks : proof.lemmas.label(lemma) >= picks;
}

}  // namespace

BoundProof::BoundProof(const Rules& rules, const Proof& whole) : proof(whole), binding(rules, legend_of(whole)) {
  require(std::cmp_equal(proof.lemmas.width(), binding.words), "the legend has other facts than the lemmas");
  binding.totals = running_totals(rules);
  for (auto& entry : binding.totals) entry.second = proof.winner == Side::kHero ? entry.second : -entry.second;
  if (proof.legend->symmetries.empty()) return;
  Turns turns(binding);
  for (const auto& images : proof.legend->symmetries) symmetries.push_back(check_symmetry(binding, turns, images));
}

class RulesChecker::Suppose {
 public:
  Suppose(RulesChecker& checker, std::initializer_list<Condition> more)
      : supposed_(checker.supposed_), before_(supposed_.size()) {
    for (const Condition condition : more) supposed_.push_back(condition);
  }
  ~Suppose() { supposed_.resize(before_); }
  Suppose(const Suppose&) = delete;
  Suppose& operator=(const Suppose&) = delete;

 private:
  std::vector<Condition>& supposed_;
  std::size_t before_;
};

RulesChecker::RulesChecker(const BoundProof& bound)
    : bound_(bound),
      lemmas_(bound.proof.lemmas),
      winner_(bound.proof.winner),
      turns_(bound.binding),
      links_(bound.binding.moves.size(), {kSettled, {}}) {}

void RulesChecker::check_form(LemmaId lemma) const {
  require(lemmas_.facts(lemma)[0] < bound_.binding.stages.size() && !lemmas_.has_leaf(lemma),
          "it has no stage, or has a template");
  const bool may_cycle = bound_.binding.rules.endless_at(bound_.proof.bound) == winner_;
  for (const Link& link : lemmas_.links(lemma)) {
    require(link.move >= 0 && link.move < std::ssize(links_), "a link's move is not listed");
    require(link.lemma >= kSettled && link.lemma < (may_cycle ? lemmas_.size() : lemma),
            "a link does not point to an earlier lemma");
    require(link.symmetry >= 0 && link.symmetry <= std::ssize(bound_.symmetries), "a link's symmetry is not listed");
  }
}

Turns::Turn& RulesChecker::take_up(LemmaId lemma) {
  facts_ = lemmas_.facts(lemma);
  picks_ = bound_.proof.bound < kEver ? lemmas_.label(lemma) : kEver;
  turns_.conditions.look_at(facts_);
  return turns_.at(bound_.stage_of(lemma));
}

void RulesChecker::check(LemmaId lemma) {
  Turns::Turn& turn = take_up(lemma);
  if (is_over(turn, picks_)) return;
  const Suppose playing(*this, {turn.goes_on});
  for (const Link& link : lemmas_.links(lemma)) links_[link.move] = {lemma, link};
  bool has_move = false;
  for (Turns::Step& step : turns_.steps(turn)) {
    const bool linked = step.number >= 0 && links_[step.number].first == lemma;
    const bool counts = turn.place->mover == winner_ ? linked : turns_.conditions.may_hold(step.enabled);
    if (counts) make_step(turn, step, picks_, linked ? links_[step.number].second : Link());
    has_move = has_move || counts;
  }
  require(turn.place->mover != winner_ || has_move || !possible(Condition::kAlways), "the winner has no move");
}

void RulesChecker::check_step(LemmaId lemma, int step, const Link& link) {
  Turns::Turn& turn = take_up(lemma);
  const Suppose playing(*this, {turn.goes_on});
  make_step(turn, turns_.steps(turn).at(step), picks_, link);
}

/// Whether some state of the lemma meets the condition, and all that is supposed.
bool RulesChecker::possible(Condition condition) {
  if (!turns_.conditions.may_hold(condition)) return false;
  // The alternatives of an "or" are tried apart, so that the splits which each needs do not multiply.
  if (const Conditions::Node& node = turns_.conditions[condition]; node.needed == 1)
    return std::ranges::any_of(node.votes, [&](const Conditions::Vote& vote) { return possible(vote.first); });
  const Suppose also(*this, {condition});
  return turns_.conditions.hold_somewhere(supposed_);
}

/// Demands that play does not end against the winner on arrival. Returns whether the picks have run out, for the foe.
bool RulesChecker::is_over(const Turns::Turn& turn, Count picks) {
  require(!possible(turn.ends_against[winner_]), "the game may end against the winner");
  // With no pick left, only a foe who is stuck can still lose.
  const bool may_be_stuck = turn.place->mover == Side::kFoe && !bound_.binding.rules.stuck_counts;
  if (picks >= turn.place->cost() || may_be_stuck) return false;
  require(winner_ == Side::kFoe || !possible(turn.goes_on), "the picks run out");
  return true;
}

void RulesChecker::make_step(Turns::Turn& turn, Turns::Step& step, Count picks, const Link& link) {
  if (turn.place->mover == winner_) require(!possible(step.disabled), "the winner's move may be illegal");
  const Suppose enabled(*this, {step.enabled});
  require(!possible(step.faulty), "a move may be a fault");
  const Count left = picks - (turn.partial() || picks == kEver ? 0 : turn.place->cost());
  if (left < 0) return require(winner_ == Side::kFoe || !possible(Condition::kAlways), "the picks run out");
  for (Turns::Way& way : turns_.ways(turn, step)) {
    if (way.exit->end == win_of(winner_) || !turns_.conditions.may_hold(way.when)) continue;
    const Suppose taken(*this, {way.unless, way.when});
    if (way.exit->end != End::kNone) {
      require(!possible(Condition::kAlways), "a move may end the game against the winner, or in a fault");
    } else if (link.lemma == kSettled) {
      require_won(turns_.arrival(turn, step, way), left);
    } else {
      enter(turn, step, way, left, link);
    }
  }
}

/// Demands that the way leads to a state whose image is in the link's lemma.
void RulesChecker::enter(const Turns::Turn& turn, const Turns::Step& step, Turns::Way& way, Count picks,
                         const Link& link) {
  constexpr const char* kOutside = "a move does not lead into its lemma";
  const Binding::Site& site = bound_.site_of(link.lemma);
  if (site.place != way.exit->place || site.picked != turn.picked_after() || !has_time(bound_.proof, link.lemma, picks))
    return require(!possible(Condition::kAlways), kOutside);
  const Turns::Transfer& transfer = turns_.transfer(turn, step, way, bound_.stage_of(link.lemma));
  require(!possible(transfer.escapes), kOutside);
  Bits barred = site.facts - Bits(lemmas_.facts(link.lemma));
  if (link.symmetry != 0) {
    const Bits image = std::exchange(barred, Bits(bound_.binding.words * kWordBits));
    image.for_each([&](int fact) { barred.set(bound_.symmetries[link.symmetry - 1].sources[fact]); });
  }
  for (const auto& [fact, when] : transfer.gives) require(!barred.test(fact) || !possible(when), kOutside);
  barred &= transfer.kept;
  barred &= Bits(facts_);
  if (!barred.any()) return;
  for (const FactField& field : bound_.binding.fields)
    require(!possible(turns_.conditions.atom(field, barred.words()[field.word] & field.bits)), kOutside);
}

/// Demands that the winner has won on arrival, or that the loser is to move and cannot.
void RulesChecker::require_won(Turns::Turn& turn, Count picks) {
  constexpr const char* kGoesOn = "a move has no lemma, and does not end the game";
  if (is_over(turn, picks) || !turns_.conditions.may_hold(turn.goes_on)) return;
  const Suppose playing(*this, {turn.goes_on});
  if (turn.place->mover == winner_) return require(!possible(Condition::kAlways), kGoesOn);
  for (Turns::Step& step : turns_.steps(turn)) {
    if (!turn.partial()) {
      require(!possible(step.enabled), kGoesOn);
    } else if (turns_.conditions.may_hold(step.enabled)) {
      const Suppose enabled(*this, {step.enabled});
      require_won(turns_.arrival(turn, step, turns_.ways(turn, step)[0]), picks);
    }
  }
}

void check_rules_lemmas(const Rules& rules, const Proof& proof, int threads) {
  const BoundProof bound(rules, proof);
  const auto new_checker = [&] { return RulesChecker(bound); };
  for_each_lemma(proof.lemmas, 1, new_checker, &RulesChecker::check_form);
  const LemmaId root = proof.lemmas.root();
  require(bound.site_of(root).place == 0 && has_time(proof, root, proof.bound),
          "the last lemma does not cover the start of the game");
  for_each_lemma(proof.lemmas, threads, new_checker, &RulesChecker::check);
}

}  // namespace synth
