#include "kernel/automata/proof.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/lists.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/regions/regions.hpp"
#include "kernel/rules/substituted.hpp"

namespace synth {
namespace {

/// The states `within` from which the exit leads to a place where the winner has won, or where play goes on in his
/// region. `rank` is what must fall, if anything.
Automaton arrives_well(Translator& translator, const Rules& rules, const AutomatonProof& proof, const Exit& exit,
                       const std::vector<Expr>* rank, const Automaton& within) {
  Exprs& exprs = translator.exprs;
  Substitution next = after_exit(exprs, exit);
  const std::vector<Exit>& endings = rules.places[exit.place].endings;
  const Expr has_won = next(wins_by(exprs, endings, proof.winner, false, nullptr, kZero));
  std::vector<Expr> goes_on;
  for (const Exit& ending : endings) goes_on.push_back(exprs.negation(next(ending.when)));
  // The check covers only the values that a track can hold.
  for (const int variable : rules.places[exit.place].live) goes_on.push_back(next(translator.is_on_a_rung(variable)));
  if (rank != nullptr) {
    std::vector<Expr> after = proof.ranks[exit.place];
    for (Expr& entry : after) entry = next(entry);
    goes_on.push_back(rank_falls(exprs, *rank, after));
  }
  Automaton arrives = within;
  for (const auto& [variable, value] : exit.updates)
    arrives = both(arrives, translator.truth(in_range(exprs, variable, value)));

  const Automaton& region = proof.regions[exit.place];
  std::vector<Expr> values;
  for (const Track variable : region.tracks) values.push_back(next(translator.rung_of(variable)));
  return either(both(arrives, translator.truth(has_won)),
                translator.applied(region, values, both(arrives, translator.truth(exprs.all(goes_on)))));
}

/// The moves among `left` that end in the winner's favour, or arrive well. The first exit that holds is taken.
Automaton goes_well(Translator& translator, const Rules& rules, const AutomatonProof& proof, const Place& place,
                    const std::vector<Expr>& rank, Automaton left) {
  const std::vector<Expr>* falling = rules.endless == proof.winner ? nullptr : &rank;
  Automaton good = translator.none();
  for (const Exit& exit : place.exits) {
    const Automaton taken = both(left, translator.truth(exit.when));
    if (taken.is_empty()) continue;
    if (exit.end == win_of(proof.winner)) good = either(good, taken);
    if (exit.end == End::kNone) good = either(good, arrives_well(translator, rules, proof, exit, falling, taken));
    left = without(left, translator.truth(exit.when));
  }
  return good;
}

/// No parameter may have a value that its track cannot hold.
void require_parameters_fit(Translator& translator, const Rules& rules) {
  Exprs& exprs = translator.exprs;
  std::vector<Expr> fits;
  for (const int variable : rules.parameters) fits.push_back(translator.is_on_a_rung(variable));
  const Expr missed = exprs.all({rules.assumption, exprs.negation(exprs.all(fits))});
  for (const Replacements& values : translator.every_value(rules.parameters))
    require(translator.truth(substitution_of(exprs, values)(missed)).is_empty(), "a parameter can miss its rungs");
  require(!translator.truth(rules.assumption).is_empty(), "no values of the parameters meet their 'where'");
}

void check_automaton_proof(Translator& translator, const Rules& rules, const AutomatonProof& proof) {
  for (PlaceId place = kStartPlace; place < std::ssize(rules.places); ++place) {
    const Automaton region = both(proof.regions[place], translator.in_ranges(rules.places[place].live));
    if (!without(region, promise_kept(translator, rules, proof, place, region)).is_empty())
      throw Refusal(fmt::format("place {}: a move can be missing, leave the region, or keep the rank", place));
  }
}

}  // namespace

Automata::Automata(const CompiledGame& game) : rules(game.rules()) {
  if (game.asks_fewest() || game.bound < kEver || rules.has_colours())
    throw NoAutomaton("automata prove no bound, and no condition on endless play");
  rules.endless = rules.endless_at(game.bound.value());
}

Translator Automata::translator() {
  std::map<int, Rungs> by_variable;
  for (const Place& place : rules.places) {
    for (const int variable : joined(place.live, rules.parameters)) {
      if (const auto found = rungs.find(rules.exprs.variable(variable).name); found != rungs.end())
        by_variable[variable] = found->second;
    }
  }
  return {rules.exprs, digits, std::move(by_variable)};
}

std::vector<MoveSet> deciding_moves(Translator& translator, const Rules& rules, const AutomatonProof& proof,
                                    PlaceId place, const Automaton& within) {
  Exprs& exprs = translator.exprs;
  std::vector<MoveSet> moves;
  if (within.is_empty()) return moves;
  for (Replacements& picks : translator.every_value(picked_variables(rules.places[place]))) {
    Substitution picked = substitution_of(exprs, picks);
    const Place known = substituted(rules.places[place], picked);
    Automaton offered = within;
    for (const auto& [variable, term] : picks)
      offered = both(offered, translator.truth(in_range(exprs, variable, term)));
    const Automaton legal = both(offered, translator.truth(known.legal));
    Automaton set = goes_well(translator, rules, proof, known, proof.ranks[place], legal);
    if (known.mover != proof.winner) set = either(without(legal, set), both(offered, translator.truth(known.faulty)));
    moves.push_back({std::move(picks), std::move(set)});
  }
  return moves;
}

Automaton promise_kept(Translator& translator, const Rules& rules, const AutomatonProof& proof, PlaceId place,
                       const Automaton& within) {
  Automaton has_move = translator.none();
  for (auto& [picks, set] : deciding_moves(translator, rules, proof, place, within)) {
    for (const auto& pick : picks) {
      for (const int variable : translator.exprs.variables_in({pick.second})) set = for_some(set, variable);
    }
    has_move = either(has_move, set);
  }
  return rules.places[place].mover == proof.winner ? has_move : without(within, has_move);
}

Automaton starts_won(Translator& translator, const Rules& rules, const AutomatonProof& proof) {
  return arrives_well(translator, rules, proof, Exit{.place = kStartPlace}, nullptr,
                      translator.truth(rules.assumption));
}

Automaton claimed_starts(Translator& translator, Automata& automata, const Verdict& claim) {
  Rules& rules = automata.rules;
  if (rules.parameters.empty()) {
    require(claim.answer && claim == Verdict{.answer = claim.answer}, "the claim is not what the proof is for");
    return all_or_none(automata.digits, claim.answer == true);
  }
  if (claim.condition) {
    require(claim == Verdict{.answer = true, .condition = claim.condition}, "the claim is not what the proof is for");
    return translator.truth(read_condition(rules, *claim.condition));
  }
  require(claim == Verdict{.answer = true, .automaton = claim.automaton.value_or("")},
          "the claim is not what the proof is for");
  const Json stated = Json::parse(claim.automaton.value());
  const Automaton set = read_automaton(rules.exprs, rules.parameters, Field(stated, "the automaton"));
  require(set.digits == automata.digits, "the claim has other digits than the proof");
  // It reads the parameters' own digits, which a negative number does not have.
  std::vector<Expr> values;
  for (const Track variable : set.tracks) {
    require(translator.rungs(variable).least >= 0, "the claim reads the digits of a parameter that may be negative");
    values.push_back(rules.exprs.read(variable));
  }
  return translator.applied(set, values, translator.all());
}

// By induction, play that starts in a side's region stays there until he has won. It cannot do so for ever while the
// rank falls. So it is enough that each start is in the region of the side that the claim names for it.
void verify_automata(Automata& automata, const Verdict& claim) {
  const Rules& rules = automata.rules;
  try {
    Translator translator = automata.translator();
    require_parameters_fit(translator, rules);
    const Automaton hero_wins = claimed_starts(translator, automata, claim);
    Automaton open = translator.truth(rules.assumption);
    for (const AutomatonProof& proof : automata.proofs) {
      check_automaton_proof(translator, rules, proof);
      const Automaton won = starts_won(translator, rules, proof);
      open = without(open, proof.winner == Side::kHero ? both(won, hero_wins) : without(won, hero_wins));
    }
    require(open.is_empty(), "the proofs do not cover the start as the claim says");
  } catch (const NoAutomaton& cause) {
    throw Refusal(cause.what());
  }
}

}  // namespace synth
