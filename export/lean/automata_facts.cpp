#include "export/lean/automata_facts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "base/lists.hpp"
#include "export/lean/automata_cases.hpp"
#include "export/lean/table.hpp"
#include "kernel/automata/relations.hpp"

namespace synth {
namespace {

std::vector<int> indices_among(const std::vector<Track>& tracks, const std::vector<Track>& all) {
  std::vector<int> indices;
  for (const Track track : tracks) indices.push_back(static_cast<int>(std::ranges::find(all, track) - all.begin()));
  return indices;
}

/// Each after a space.
std::string track_arguments(const std::vector<Track>& tracks) {
  std::string text;
  for (const Track track : tracks) text += ' ' + lean_track(track);
  return text;
}

std::string track_binders(const std::vector<Track>& tracks) {
  return tracks.empty() ? "" : " (" + track_arguments(tracks).substr(1) + " : Nat)";
}

}  // namespace

LeanAutomaton::LeanAutomaton(const Automaton& automaton) : letters(automaton.letters), next(letters) {
  const auto is_dead = [&](int state) {
    const auto row = std::span(automaton.next).subspan(std::size_t{1} * state * letters, letters);
    return state != 0 && !automaton.accepting[state] && std::ranges::count(row, state) == letters;
  };
  std::vector<int> numbers;
  for (int state = 0, live = 0; state < automaton.states(); ++state) numbers.push_back(is_dead(state) ? 0 : ++live);
  for (int state = 0; state < automaton.states(); ++state) {
    if (numbers[state] == 0) continue;
    if (automaton.accepting[state]) accepting.push_back(numbers[state]);
    for (int letter = 0; letter < letters; ++letter) next.push_back(numbers[automaton.step(state, letter)]);
  }
}

std::string lean_track(Track track) { return fmt::format("_n{}", track); }

std::string lean_tracks(const std::vector<Track>& tracks) {
  std::vector<std::string> names;
  for (const Track track : tracks) names.push_back(lean_track(track));
  return fmt::format("[{}]", fmt::join(names, ", "));
}

AutomatonFacts::AutomatonFacts(Digits digits)
    : digits_(digits), digits_text_(digits.fibonacci ? ".fibonacci" : fmt::format("(.base {})", digits.base)) {
  define(all_or_none(digits, true), "everything");
  if (digits == Digits()) define(is_xor(0, 1, 2), "xorAutomaton");
  for (int stride = 1; stride <= kLongestStride; ++stride)
    define(is_single_one(digits, 0, stride), fmt::format("(singleOne {})", stride));
}

const AutomatonFacts::Entry& AutomatonFacts::entry_of(const Automaton& automaton) {
  const std::string name = automaton.is_empty() ? "nothing" : fmt::format("_automaton{}_", automata_.size());
  return *automata_.try_emplace(LeanAutomaton(automaton), name).first;
}

std::string AutomatonFacts::name_of(const Automaton& automaton) { return entry_of(automaton).second; }

void AutomatonFacts::define(const Automaton& automaton, const std::string& name) {
  automata_.try_emplace(LeanAutomaton(automaton), name);
}

std::string AutomatonFacts::listing(const Automaton& automaton) const {
  constexpr Count kMostListedSteps = 2000;
  const LeanAutomaton numbered(automaton);
  require_fits_lean(static_cast<double>(numbered.next.size()), kMostListedSteps, "steps for the condition's automaton");
  std::vector<std::string> lines;
  for (int state = 1; state < std::ssize(numbered.next) / numbered.letters; ++state) {
    std::vector<std::string> steps;
    for (int letter = 0; letter < numbered.letters; ++letter) {
      std::vector<int> read;
      for (std::size_t i = 0; i < automaton.tracks.size(); ++i) read.push_back(digit_in(digits_, letter, i));
      if (const int to = numbered.step(state, letter); to != 0)
        steps.push_back(fmt::format("({}, [{}], {})", state, fmt::join(read, ", "), to));
    }
    if (!steps.empty()) lines.push_back(fmt::format("{}", fmt::join(steps, ", ")));
  }
  return fmt::format(".listed (accepting := [{}]) [\n  {}]", fmt::join(numbered.accepting, ", "),
                     fmt::join(lines, ",\n  "));
}

std::string AutomatonFacts::reads(const Automaton& automaton) {
  return fmt::format("Reads {} {} {}", digits_text_, name_of(automaton), lean_tracks(automaton.tracks));
}

/// A fact names its numbers by their indices.
std::string AutomatonFacts::reads_at(const Automaton& automaton, const std::vector<Track>& all) {
  return fmt::format("Reads {} {} {}", digits_text_, name_of(automaton),
                     lean_tracks(indices_among(automaton.tracks, all)));
}

std::string AutomatonFacts::fact_name(const std::string& statement, std::function<LeanText()> proof) {
  const auto [entry, fresh] = names_.try_emplace(statement, fmt::format("_fact{}_", names_.size()));
  if (fresh) facts_.push_back({entry->second, statement, std::move(proof)});
  return entry->second;
}

std::string AutomatonFacts::implication(const Automaton& a, const Automaton& b, bool sign, const Automaton& c) {
  std::vector<Track> all;
  std::vector<LeanReader> readers;
  for (const Automaton* one : {&a, &b, &c}) {
    for (const Track track : one->tracks) {
      if (std::ranges::count(all, track) == 0) all.push_back(track);
    }
    const Entry& entry = entry_of(*one);
    readers.push_back({&entry.first, entry.second, indices_among(one->tracks, all)});
  }
  const std::vector<Track> numbers = indices_among(all, all);
  const auto proof = [this, numbers, sign, readers] {
    LeanText cases = implication_cases(digits_, static_cast<int>(numbers.size()), sign, readers);
    cases.text =
        fmt::format("implies_sound {} {}{} (n := {}) rfl", lean_tracks(numbers), sign, cases.text, numbers.size());
    return cases;
  };
  return fact_name(fmt::format("{} : {} → {}{} → {}", track_binders(numbers), reads_at(a, all), sign ? "" : "¬ ",
                               reads_at(b, all), reads_at(c, all)),
                   proof) +
         track_arguments(all);
}

std::string AutomatonFacts::provision(const Automaton& a, const Automaton& b, Track track) {
  const std::vector<Track> all = joined({track}, a.tracks);
  const LeanReader given{&entry_of(a).first, name_of(a), indices_among(a.tracks, all)};
  const LeanReader found{&entry_of(b).first, name_of(b), indices_among(b.tracks, all)};
  const auto proof = [this, given, found] {
    LeanText cases = provision_cases(digits_, given, found);
    cases.text =
        fmt::format("provides_sound {} {} (n := {}) rfl", lean_tracks(given.indices), cases.text, given.indices.size());
    return cases;
  };
  return fact_name(fmt::format("{} : {} → ∃ {} : Nat, {}", track_binders(given.indices), reads_at(a, all),
                               lean_track(0), reads_at(b, all)),
                   proof) +
         track_arguments(a.tracks);
}

std::string AutomatonFacts::comparison(const Automaton& automaton, const std::vector<Count>& factors, Count bound,
                                       bool equal) {
  const auto proof = [this, numbered = &entry_of(automaton).first, factors, bound, equal] {
    LeanText cases = comparison_cases(digits_, *numbered, factors, bound, equal);
    cases.text = "compares_sound " + cases.text;
    return cases;
  };
  return fact_name(fmt::format(" : Compares {} {} [{}] ({}) {}", digits_text_, equal, fmt::join(factors, ", "), bound,
                               name_of(automaton)),
                   proof);
}

LeanText AutomatonFacts::theorems(std::string_view terms) {
  constexpr Count kMostSeconds = 1200;
  constexpr double kSecondsForFact = 0.03;
  LeanText all;
  std::string statements(terms);
  for (const Fact& fact : facts_) {
    if (terms.find(fact.name) == std::string_view::npos) continue;
    const LeanText proof = fact.proof();
    all.text += fmt::format("theorem {}{} :=\n  {} (by decide +kernel)\n", fact.name, fact.statement, proof.text);
    all.seconds += proof.seconds + kSecondsForFact;
    require_fits_lean(std::floor(all.seconds), kMostSeconds, "seconds");
    statements += fact.statement;
  }
  std::string definitions;
  for (const auto& [automaton, name] : automata_) {
    if (name.starts_with('_') && statements.find(name) != std::string::npos)
      definitions +=
          fmt::format("noncomputable def {} : Automaton := {}\n", name, packed_automaton(digits_, automaton));
  }
  return {definitions + all.text, all.seconds};
}

}  // namespace synth
