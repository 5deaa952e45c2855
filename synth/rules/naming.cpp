#include "synth/rules/naming.hpp"

#include "base/budget.hpp"
#include "kernel/certificate/legend_writer.hpp"
#include "kernel/lemmas/symmetry.hpp"

namespace synth {
namespace {

LegendWriter writer_for(const Machine& machine) {
  const Rules& rules = machine.rules();
  std::vector<bool> stepwise;
  for (const Place& place : rules.places) stepwise.push_back(is_phased(rules.exprs, place));
  return {rules, machine.layout().variables(), std::move(stepwise)};
}

/// A stage of the machine that the proof uses.
struct UsedStage {
  const Stage* stage = nullptr;
  /// In the legend: its number, and by action, that of the move, or -1 for one that no link has.
  int number = 0;
  std::vector<int> moves;
};

}  // namespace

Proof named(Proof proof, const Machine& machine) {
  Lemmas& lemmas = proof.lemmas;
  LegendWriter writer = writer_for(machine);
  std::vector<UsedStage> used;
  std::unordered_map<Word, std::size_t> places;
  // From the root down, so that the stages and their moves are listed in the order of play.
  for (LemmaId lemma = lemmas.root(); lemma >= 0; --lemma) {
    poll();
    const auto [entry, fresh] = places.try_emplace(lemmas.first_word(lemma), used.size());
    if (fresh) {
      const Stage& stage = machine.stage_of(lemmas.facts(lemma).data());
      used.push_back({&stage, writer.stage(stage.key), std::vector<int>(stage.actions.size(), -1)});
    }
    lemmas.first_word(lemma) = entry->second;
    for (const Link& link : lemmas.links(lemma)) used[entry->second].moves.at(link.move) = 0;
  }
  for (auto& [stage, number, moves] : used) {
    const Place& place = machine.rules().places[stage->key.place];
    for (std::size_t action = 0; action < moves.size(); ++action) {
      if (moves[action] == 0)
        moves[action] = writer.move(spell_move(place, stage->key.phase, stage->actions[action].picked));
    }
  }
  for (LemmaId lemma = kFirstLemma; lemma < lemmas.size(); ++lemma) {
    const UsedStage& stage = used[lemmas.first_word(lemma)];
    lemmas.first_word(lemma) = stage.number;
    for (Link& link : lemmas.own_links(lemma)) link.move = stage.moves[link.move];
  }
  writer.legend.symmetries = std::exchange(lemmas.symmetries, {});
  if (!writer.legend.symmetries.empty()) writer.add_every_stage();
  proof.legend = std::move(writer.legend);
  return proof;
}

std::function<bool(const Symmetry&)> symmetry_test(const Machine& machine) {
  LegendWriter writer = writer_for(machine);
  writer.add_every_stage();
  const auto binding =
      std::make_shared<const Binding>(machine.checked_rules ? *machine.checked_rules : machine.rules(), writer.legend);
  return [binding, turns = std::make_shared<Turns>(*binding)](const Symmetry& images) {
    try {
      check_symmetry(*binding, *turns, images);
      return true;
    } catch (const Refusal&) {
      return false;
    }
  };
}

}  // namespace synth
