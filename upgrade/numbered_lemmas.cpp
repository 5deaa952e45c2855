// A move's number counted the moves that one compiler could not rule out, and so cannot be worked out for certain. The
// kernel's own list is nearly always the same. Where a lemma does not hold by it, each move gets a link that suits it.
#include "upgrade/numbered_lemmas.hpp"

#include <set>

#include "base/budget.hpp"
#include "kernel/certificate/legend_writer.hpp"
#include "kernel/lemmas/checker.hpp"
#include "kernel/proofs/require.hpp"

namespace synth {
namespace {

/// By place: whether its pick was made one value at a time.
std::vector<bool> stepwise_places(const Rules& rules) {
  constexpr Count kMostListed = 20'000;
  std::vector<bool> stepwise;
  for (const Place& place : rules.places) {
    Count moves = 1;
    for (const Pick& pick : place.picks) {
      const Count values = rules.exprs.variable(pick.variable).range.size(kMostListed).value_or(kMostListed + 1);
      moves = moves > kMostListed ? moves : moves * values;
    }
    stepwise.push_back(moves > kMostListed && place.picks.size() > 1);
  }
  return stepwise;
}

std::vector<int> variables_with_facts(const Rules& rules, const std::vector<bool>& stepwise) {
  std::set<int> variables;
  for (std::size_t index = 0; index < rules.places.size(); ++index) {
    const Place& place = rules.places[index];
    variables.insert(place.live.begin(), place.live.end());
    for (std::size_t i = 0; stepwise[index] && i + 1 < place.picks.size(); ++i)
      variables.insert(place.picks[i].variable);
  }
  std::erase_if(variables, [&](int variable) { return rules.exprs.variable(variable).values.empty(); });
  return {variables.begin(), variables.end()};
}

/// With every move of every stage. The lemmas' first words come to count into its stages.
Legend legend_for(const Rules& rules, const Field& old, Lemmas& lemmas) {
  const std::vector<bool> stepwise = stepwise_places(rules);
  LegendWriter writer(rules, lemmas.width() > 1 ? variables_with_facts(rules, stepwise) : std::vector<int>(), stepwise);
  std::vector<int> stages;
  for (const Field& stage : old["stages"].items()) stages.push_back(writer.stage(read_stage_key(stage)));
  for (LemmaId lemma = kFirstLemma; lemma < lemmas.size(); ++lemma) {
    require(lemmas.first_word(lemma) < stages.size(), "a lemma has no stage");
    lemmas.first_word(lemma) = stages[lemmas.first_word(lemma)];
  }
  for (const Field& symmetry : old["symmetries"].items()) writer.legend.symmetries.push_back(symmetry.integers());
  if (!writer.legend.symmetries.empty()) writer.add_every_stage();
  const Binding binding(rules, writer.legend);
  Turns turns(binding);
  for (const int stage : stages) {
    for (const Turns::Step& step : turns.steps(turns.at(stage))) writer.move(step.text);
  }
  return std::move(writer.legend);
}

bool passes(const std::function<void()>& check) {
  try {
    check();
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

/// For each of the loser's moves, or one of the winner's, a link among the lemma's that holds.
std::vector<Link> matched_links(RulesChecker& checker, const BoundProof& bound, LemmaId lemma) {
  const auto old = bound.proof.lemmas.links(lemma);
  std::vector<Link> candidates(old.begin(), old.end());
  candidates.emplace_back();
  Turns::Turn& turn = checker.turns().at(bound.stage_of(lemma));
  const bool winners_turn = turn.place->mover == bound.proof.winner;
  std::vector<Link> links;
  for (int step = 0; step < std::ssize(checker.turns().steps(turn)); ++step) {
    const auto found = std::ranges::find_if(
        candidates, [&](const Link& link) { return passes([&] { checker.check_step(lemma, step, link); }); });
    require(found != candidates.end() || winners_turn, "a move of the loser has no answer");
    if (found == candidates.end()) continue;
    links.push_back({checker.turns().steps(turn)[step].number, found->lemma, found->symmetry});
    if (winners_turn) break;
  }
  return links;
}

}  // namespace

Proof with_names(const CompiledGame& game, const Field& old, Lemmas lemmas) {
  require(lemmas.size() > 0 && lemmas.width() > 0 && game.rules().finite(),
          "there are no lemmas, or the game is not finite");
  Proof proof{game.bound ? *game.bound : old["at"].integer(0, kEver), winner_if(old["answer"].boolean())};
  proof.legend = legend_for(game.rules(), old, lemmas);
  proof.lemmas = std::move(lemmas);
  const BoundProof bound(game.rules(), proof);
  RulesChecker checker(bound);
  for (LemmaId lemma = kFirstLemma; lemma < proof.lemmas.size(); ++lemma) {
    poll();
    const auto& steps = checker.turns().steps(checker.turns().at(bound.stage_of(lemma)));
    for (Link& link : proof.lemmas.own_links(lemma))
      link.move = link.move >= 0 && link.move < std::ssize(steps) ? steps[link.move].number : 0;
    checker.check_form(lemma);
  }
  for (LemmaId lemma = kFirstLemma; lemma < proof.lemmas.size(); ++lemma) {
    poll();
    if (!passes([&] { checker.check(lemma); })) proof.lemmas.relink(lemma, matched_links(checker, bound, lemma));
  }
  return proof;
}

}  // namespace synth
