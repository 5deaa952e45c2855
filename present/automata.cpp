#include "present/automata.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/prose.hpp"
#include "kernel/arithmetic/words.hpp"
#include "kernel/regions/regions.hpp"
#include "strategy/set_words.hpp"

namespace synth {
namespace {

std::string names_read_by(const Exprs& exprs, const Automaton& set) {
  std::vector<std::string> names;
  for (const Track variable : set.tracks) names.push_back(exprs.variable(variable).name);
  return printable(tuple_words(names));
}

bool accepts_nothing(const Automaton& set, int state) {
  for (int letter = 0; letter < set.letters; ++letter) {
    if (set.step(state, letter) != state) return false;
  }
  return !set.accepting[state];
}

/// Those whose largest entry is least.
std::string first_members(const Translator& translator, const Automaton& set) {
  constexpr std::size_t kListed = 10;
  constexpr std::size_t kMostWords = 2000;
  constexpr int kLongestWord = 40;
  std::vector<std::pair<int, std::vector<int>>> words = {{0, {}}};
  const auto accepted = [&](const auto& word) -> bool { return set.accepting[word.first]; };
  for (int length = 0; length < kLongestWord && words.size() < kMostWords; ++length) {
    if (std::cmp_greater(std::ranges::count_if(words, accepted), kListed)) break;
    for (const auto& [state, word] : std::exchange(words, {})) {
      for (int letter = 0; letter < set.letters; ++letter) {
        if (!accepts_nothing(set, set.step(state, letter)))
          words.emplace_back(set.step(state, letter), joined(word, {letter}));
      }
    }
  }
  std::set<std::pair<Rational, std::vector<std::string>>> members;
  for (const auto& word : words) {
    if (!accepted(word)) continue;
    std::pair<Rational, std::vector<std::string>> member;
    for (std::size_t i = 0; i < set.tracks.size(); ++i) {
      std::vector<int> digits = word.second;
      for (int& letter : digits) letter = digit_in(set.digits, letter, i);
      member.first = std::max(member.first, set.digits.value(digits));
      member.second.push_back(translator.value_at(set.tracks[i], set.digits.value(digits)).text());
    }
    members.insert(std::move(member));
  }
  std::vector<std::string> texts;
  for (const auto& member : members) {
    if (texts.size() <= kListed) texts.push_back(texts.size() == kListed ? "..." : tuple_words(member.second));
  }
  return fmt::format("{}", fmt::join(texts, ", "));
}

/// A line for each state, with the digits that lead on from it.
std::vector<std::string> drawn_automaton(const Automaton& set, Detail detail) {
  constexpr int kMostBriefSteps = 40;
  if (detail == Detail::kBrief && set.states() * set.letters > kMostBriefSteps)
    return {"  to see the automaton, save the certificate with --cert, and run synth show on it"};
  std::vector<std::string> lines = {"  it reads their digits in step from the top, and starts in state 0:"};
  for (int state = 0; state < set.states(); ++state) {
    std::map<int, std::vector<std::string>> letters;
    for (int letter = 0; letter < set.letters; ++letter) {
      if (accepts_nothing(set, set.step(state, letter))) continue;
      std::string& text = letters[set.step(state, letter)].emplace_back();
      for (std::size_t i = 0; i < set.tracks.size(); ++i) text += fmt::format("{:x}", digit_in(set.digits, letter, i));
    }
    std::vector<std::string> steps;
    for (const auto& [target, texts] : letters) steps.push_back(fmt::format("{} → {}", fmt::join(texts, " "), target));
    if (!accepts_nothing(set, state))
      lines.push_back(
          fmt::format("  {}{}: {}", state, set.accepting[state] ? " (accepts)" : "", fmt::join(steps, ", ")));
  }
  return lines;
}

class AutomataWords {
 public:
  AutomataWords(const Certificate& certificate, Detail detail)
      : game_(*only<CompiledGame>(*certificate.question)),
        automata_(read_automata(game_, Field(*certificate.argument, "the certificate"))),
        rules_(automata_.rules),
        exprs_(rules_.exprs),
        translator_(automata_.translator()),
        detail_(detail) {
    if (certificate.claim.condition) condition_ = read_condition(rules_, *certificate.claim.condition);
  }

  std::vector<Section> sections() {
    std::vector<Section> all;
    for (const AutomatonProof& proof : automata_.proofs) {
      if (!starts_won(translator_, rules_, proof).is_empty()) all.push_back(section_of(proof));
    }
    return all;
  }

 private:
  /// The claim's condition, about the variables that the start gives the parameters' values.
  Expr condition_on_variables() {
    Substitution renamed(exprs_);
    for (const Exit& exit : rules_.places[0].exits) {
      for (const auto& [variable, value] : exit.updates) {
        if (exprs_.op(value) == Op::kVariable) renamed.bind(exprs_.newest(value), exprs_.read(variable));
      }
    }
    return renamed(condition_);
  }

  std::optional<std::string> region_words(const Place& place, const Automaton& region, const Automaton& care) {
    const Expr linear = condition_on_variables();
    const auto is_live = [&](int variable) { return std::ranges::binary_search(place.live, variable); };
    for (const Expr candidate : {kOne, linear, exprs_.negation(linear)}) {
      if (std::ranges::all_of(exprs_.variables_in({candidate}), is_live) &&
          agree_within(translator_.truth(candidate), region, care))
        return condition_words(exprs_, candidate);
    }
    const auto words = set_words(translator_, place.live, region, care);
    return words ? std::optional(in_prose(words->holds)) : std::nullopt;
  }

  std::vector<std::string> place_items(const AutomatonProof& proof, std::size_t index) {
    const Place& place = rules_.places[index];
    const Automaton& region = proof.regions[index];
    Automaton care = translator_.none();
    for (const AutomatonProof& each : automata_.proofs) care = either(care, each.regions[index]);
    const auto words = region_words(place, region, care);
    if (words == "always") return {};
    const std::string start = fmt::format("line {}: {} is only ever left ", place.line, game_.player(place.mover));
    if (words) return {printable(start + "positions where " + *words)};
    std::vector<std::string> read;
    for (const Track variable : region.tracks)
      read.push_back(printable(number_words(exprs_, translator_.rung_of(variable))));
    return joined(
        {printable(start) + fmt::format("{} = {}", names_read_by(exprs_, region), first_members(translator_, region)),
         fmt::format("  where {} accepts {}", automaton_phrase(region), tuple_words(read))},
        drawn_automaton(region, detail_));
  }

  /// The regions say nothing of the positions in which play has ended.
  [[nodiscard]] bool can_lose_at_once(Side side) const {
    return std::ranges::any_of(rules_.places, [&](const Place& place) {
      return place.mover == side && !place.picks.empty() &&
             std::ranges::count(place.exits, win_of(other(side)), &Exit::end) > 0;
    });
  }

  Section section_of(const AutomatonProof& proof) {
    Section section{.winner = proof.winner};
    std::set<std::string> measures;
    for (std::size_t index = 0; index < rules_.places.size(); ++index) {
      const Place& place = rules_.places[index];
      if (place.picks.empty() || place.mover == proof.winner || proof.regions[index].is_empty()) continue;
      section.items = joined(std::move(section.items), place_items(proof, index));
      std::vector<std::string> terms;
      for (const Expr term : proof.ranks[index]) {
        if (!exprs_.is_constant(term)) terms.push_back(printable(number_words(exprs_, term)));
      }
      if (!terms.empty()) measures.insert(fmt::format("{}", fmt::join(terms, ", or else ")));
    }
    const std::string_view careful = can_lose_at_once(proof.winner) ? " that does not lose at once," : "";
    section.text = printable(capitalised(game_.player(proof.winner))) +
                   (section.items.empty() ? " always has a move that keeps the win."
                                          : fmt::format(" always has a move{} to one of these positions.", careful));
    if (measures.size() == 1) section.text += fmt::format(" Play ends because {} keeps falling.", *measures.begin());
    return section;
  }

  const CompiledGame& game_;
  Automata automata_;
  Rules& rules_;
  Exprs& exprs_;
  Translator translator_;
  Detail detail_;
  Expr condition_ = kOne;
};

/// For a claim that has no words: the first starts that the hero does not win, and the automaton.
Section claim_section(const CompiledGame& game, const Verdict& claim, Detail detail) {
  Rules rules = game.rules();
  const Json stated = Json::parse(claim.automaton.value());
  const Automaton set = read_automaton(rules.exprs, rules.parameters, Field(stated, "the automaton"));
  Translator translator(rules.exprs, set.digits);
  const Automaton lost = both(complement(set), translator.truth(rules.assumption));
  return {fmt::format("{} cannot win at {} = {} The others are those that {} accepts.",
                      printable(capitalised(game.player(Side::kHero))), names_read_by(rules.exprs, lost),
                      first_members(translator, lost), automaton_phrase(set)),
          drawn_automaton(set, detail)};
}

}  // namespace

std::string automaton_headline(const CompiledGame& game, const Verdict& claim) {
  const auto words = claim_words(game, claim);
  const std::string wins = game.bound == kNoBound ? "wins" : "can " + game.aim();
  std::string where = "exactly where an automaton accepts the digits of the parameters";
  if (words) where = words->holds.ends_with("for every k") ? "unless " + words->fails : "exactly where " + words->holds;
  return printable(fmt::format("{} {} {}.", capitalised(game.player(Side::kHero)), wins, in_prose(where)));
}

std::vector<Section> explain_automata(const Certificate& certificate, Detail detail) {
  const CompiledGame& game = *only<CompiledGame>(*certificate.question);
  std::vector<Section> sections = AutomataWords(certificate, detail).sections();
  if (certificate.claim.automaton && !claim_words(game, certificate.claim))
    sections.insert(sections.begin(), claim_section(game, certificate.claim, detail));
  return sections;
}

}  // namespace synth
