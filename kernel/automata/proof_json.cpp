// Automata and their proofs as JSON. See docs/automata.md.
#include <algorithm>
#include <set>

#include "base/json.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/automata/proof.hpp"
#include "kernel/certificate/legend_json.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/rules/names.hpp"

namespace synth {
namespace {

Digits read_digits(const Field& field) {
  constexpr int kLargestBase = 16;
  for (int base = 2; base <= kLargestBase; ++base) {
    if (field.text() == std::to_string(base)) return {base};
  }
  if (field.text() != kFibonacciDigits.text()) field.fail(R"(must be a base from "2" to "16", or "fibonacci")");
  return kFibonacciDigits;
}

int variable_called(const Exprs& exprs, const std::vector<int>& variables, const std::string& name) {
  const auto found = std::ranges::find(variables, name, [&](int variable) { return exprs.variable(variable).name; });
  require(found != variables.end(), "an automaton or a rank reads a variable that has no value there");
  return *found;
}

std::vector<std::string> keys_in(const Field& object) {
  if (!object.json().is_object()) object.fail("must be an object");
  std::vector<std::string> keys;
  for (const auto& member : object.json().items()) keys.push_back(member.key());
  return keys;
}

/// An entry of a rank is linear, with whole factors.
Json rank_entry_json(const Exprs& exprs, Expr entry) {
  const auto value_at = [&](const Assignment& point) { return At(exprs, point)(entry).count().value(); };
  Assignment zero;
  for (const int variable : exprs.variables_in({entry})) zero[variable] = 0;
  Json factors = Json::object();
  for (const auto& coordinate : zero) {
    Assignment unit = zero;
    unit[coordinate.first] = 1;
    factors[exprs.variable(coordinate.first).name] = value_at(unit) - value_at(zero);
  }
  return {{"constant", value_at(zero)}, {"factors", std::move(factors)}};
}

Expr read_rank_entry(Exprs& exprs, const Place& place, const Field& entry) {
  Expr total = exprs.constant(Rational::of(entry["constant"].integer(-kMostCount, kMostCount)));
  for (const std::string& name : keys_in(entry["factors"])) {
    const Count factor = entry["factors"][name].integer(-kMostCount, kMostCount);
    const Expr variable = exprs.read(variable_called(exprs, place.live, name));
    total = exprs.plus(total, exprs.times(exprs.constant(Rational::of(factor)), variable));
  }
  return total;
}

AutomatonProof read_automaton_proof(Automata& automata, const Field& field) {
  Rules& rules = automata.rules;
  const PlaceIndex places(rules);
  AutomatonProof proof{winner_if(field["answer"].boolean())};
  proof.regions.resize(rules.places.size(), all_or_none(automata.digits, false));
  proof.ranks.resize(rules.places.size());
  for (const Field& named : field["places"].items()) {
    const PlaceId place = places[read_place(named)];
    proof.regions[place] = read_automaton(rules.exprs, rules.places[place].live, named["region"]);
    require(proof.regions[place].digits == automata.digits, "a region has other digits than its proof");
    for (const Field& entry : named["rank"].items())
      proof.ranks[place].push_back(read_rank_entry(rules.exprs, rules.places[place], entry));
  }
  return proof;
}

}  // namespace

Json automaton_json(const Exprs& exprs, const Automaton& automaton) {
  const auto is_dead = [&](int state) {
    for (int letter = 0; letter < automaton.letters; ++letter) {
      if (automaton.step(state, letter) != state) return false;
    }
    return !automaton.accepting[state];
  };
  // The steps to the one state that accepts nothing are left out.
  int dead = 0;
  while (dead < automaton.states() && !is_dead(dead)) ++dead;
  const auto number = [&](int state) { return state > dead ? state - 1 : state; };
  Json names = Json::array();
  for (const Track variable : automaton.tracks) names.push_back(exprs.variable(variable).name);
  Json accept = Json::array();
  Json next = Json::array();
  for (int state = 0; state < automaton.states(); ++state) {
    if (automaton.accepting[state]) accept.push_back(number(state));
    for (int letter = 0; letter < automaton.letters; ++letter) {
      if (automaton.step(state, letter) == dead) continue;
      Json read = Json::array();
      for (std::size_t i = 0; i < automaton.tracks.size(); ++i) read.push_back(digit_in(automaton.digits, letter, i));
      next.push_back(Json::array({number(state), std::move(read), number(automaton.step(state, letter))}));
    }
  }
  return {{"digits", automaton.digits.text()},
          {"names", std::move(names)},
          {"start", 0},
          {"accept", std::move(accept)},
          {"next", std::move(next)}};
}

Automaton read_automaton(const Exprs& exprs, const std::vector<int>& variables, const Field& field) {
  const Digits digits = read_digits(field["digits"]);
  std::vector<Track> tracks;
  for (const std::string& name : field["names"].texts()) tracks.push_back(variable_called(exprs, variables, name));
  require(std::set(tracks.begin(), tracks.end()).size() == tracks.size(), "an automaton reads a variable twice");
  // States are counted from the start, and a missing step leads to one that no number gives.
  const Count start = field["start"].integer();
  const Count dead = -1 - start;
  std::set<Count> accepting;
  for (const Field& state : field["accept"].items()) accepting.insert(state.integer() - start);
  try {
    std::map<std::pair<Count, int>, Count> steps;
    for (const Field& entry : field["next"].items()) {
      const std::vector<Field> parts = entry.items(3);
      int letter = 0;
      for (std::size_t i = 0; const Field& digit : parts[1].items(tracks.size()))
        letter += static_cast<int>(digit.integer(0, digits.base - 1)) * letter_count(digits, i++);
      if (!steps.try_emplace({parts[0].integer() - start, letter}, parts[2].integer() - start).second)
        entry.fail("repeats a step");
    }
    const auto step = [&](Recurrence::State at, int letter) {
      const auto found = steps.find({at.first, letter});
      return Recurrence::State(found == steps.end() ? dead : found->second, 0);
    };
    const auto accepts = [&](Recurrence::State at) { return accepting.contains(at.first); };
    Automaton automaton = automaton_by(digits, tracks, {step, accepts});
    require(automaton.ignores_leading_zeros(), "leading zeros matter to an automaton");
    return automaton;
  } catch (const NoAutomaton& cause) {
    throw Refusal(cause.what());
  }
}

Json automata_json(const Automata& automata) {
  const Exprs& exprs = automata.rules.exprs;
  Json proofs = Json::array();
  for (const AutomatonProof& proof : automata.proofs) {
    Json places = Json::array();
    for (PlaceId place = kStartPlace; place < std::ssize(proof.regions); ++place) {
      if (proof.regions[place].is_empty()) continue;
      Json& entry = places.emplace_back(place_json(*automata.rules.places[place].name));
      entry["region"] = automaton_json(exprs, proof.regions[place]);
      entry["rank"] = Json::array();
      for (const Expr term : proof.ranks[place]) entry["rank"].push_back(rank_entry_json(exprs, term));
    }
    proofs.push_back({{"answer", proof.winner == Side::kHero}, {"places", std::move(places)}});
  }
  Json rungs = Json::object();
  for (const auto& [name, one] : automata.rungs) rungs[name] = {{"least", one.least}, {"step", one.step}};
  return {
      {"automata", {{"digits", automata.digits.text()}, {"rungs", std::move(rungs)}, {"proofs", std::move(proofs)}}}};
}

Automata read_automata(const CompiledGame& game, const Field& document) {
  const Field argument = document["automata"];
  try {
    Automata automata(game);
    automata.digits = read_digits(argument["digits"]);
    for (const std::string& name : keys_in(argument["rungs"])) {
      const Field one = argument["rungs"][name];
      automata.rungs[name] = {one["least"].integer(-kMostCount, kMostCount), one["step"].integer(1)};
    }
    for (const Field& proof : argument["proofs"].items())
      automata.proofs.push_back(read_automaton_proof(automata, proof));
    return automata;
  } catch (const NoAutomaton& cause) {
    throw Refusal(cause.what());
  }
}

}  // namespace synth
