#include "export/c/automata.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <map>
#include <string_view>

#include "base/lists.hpp"
#include "export/c/rules.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/regions/regions.hpp"

namespace synth::c {
namespace {

constexpr std::string_view kSearch = R"(
/* It reads one digit of each number in a step, from the top. A letter has those digits in SYNTH_BASE, with the first
   number's lowest. The `known` numbers come first, and then those that are `sought`. */
typedef struct {
  int known, sought;
  /* By state: the next state for each letter, and then whether it accepts. */
  const uint16_t *rows;
} synth_automaton;

typedef struct {
  const uint16_t *rows;
  long known_letters, letters, known[SYNTH_DIGITS], sought[SYNTH_DIGITS];
  /* By digit, a bit for each state that has been tried there. */
  unsigned char tried[SYNTH_DIGITS][SYNTH_MOST_STATES / 8 + 1];
} synth_search;

/* Whether some letters for the sought numbers, from this digit on, lead to a state that accepts. */
static int synth_completes(synth_search *search, int digit, long state) {
  const uint16_t *row = search->rows + state * (search->letters + 1);
  long letter;
  if (digit == SYNTH_DIGITS) return row[search->letters];
  if (search->tried[digit][state / 8] >> state % 8 & 1) return 0;
  search->tried[digit][state / 8] |= (unsigned char)(1 << state % 8);
  for (letter = search->known[digit]; letter < search->letters; letter += search->known_letters) {
    search->sought[digit] = letter / search->known_letters;
    if (synth_completes(search, digit + 1, row[letter])) return 1;
  }
  return 0;
}

/* Whether it accepts the known numbers with some others of SYNTH_DIGITS digits. It puts those in `s->found`. */
static int synth_finds(synth_state *s, const synth_automaton *automaton, const synth_number *known) {
  synth_search search = {0, 1, 1, {0}, {0}, {{0}}};
  int i, digit;
  for (i = 0; i < automaton->known; ++i, search.known_letters *= SYNTH_BASE) {
    int64_t rest = synth_exact(s, known[i]).num;
    if (known[i].den != 1 || rest < 0) return 0;
    for (digit = 0; digit < SYNTH_DIGITS; rest %= synth_weights[digit++])
      search.known[digit] += (long)(rest / synth_weights[digit]) * search.known_letters;
  }
  search.rows = automaton->rows;
  search.letters = search.known_letters;
  for (i = 0; i < automaton->sought; ++i) search.letters *= SYNTH_BASE;
  if (!synth_completes(&search, 0, 0)) return 0;
  for (i = 0; i < automaton->sought; ++i) {
    int64_t total = 0;
    for (digit = 0; digit < SYNTH_DIGITS; search.sought[digit++] /= SYNTH_BASE)
      total = synth_sum(total, synth_product(search.sought[digit] % SYNTH_BASE, synth_weights[digit]));
    s->found[i] = synth_whole(total);
  }
  return 1;
}
)";

/// What a 1 is worth in each digit of a 64-bit number, from the top.
std::vector<std::string> weights_of(Digits digits) {
  std::vector<int> word = digits.of(Rational::of(std::numeric_limits<std::int64_t>::max()));
  std::ranges::fill(word, 0);
  std::vector<std::string> weights;
  for (word[0] = 1; !word.empty(); word.pop_back()) weights.push_back(digits.value(word).text());
  return weights;
}

/// With the digits of each letter in the order of these tracks.
std::string rows_of(const Automaton& set, const std::vector<Track>& tracks) {
  std::vector<int> own_letters(set.letters);
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const int weight = letter_count(set.digits, std::ranges::find(set.tracks, tracks[i]) - set.tracks.begin());
    for (int letter = 0; letter < set.letters; ++letter)
      own_letters[letter] += weight * digit_in(set.digits, letter, i);
  }
  std::string text;
  for (int state = 0; state < set.states(); ++state) {
    text += "   ";
    for (const int letter : own_letters) text += fmt::format(" {},", set.step(state, letter));
    text += set.accepting[state] ? " 1,\n" : " 0,\n";
  }
  return text;
}

// The proof keeps play in its regions, so only the start is tested against one.
class AutomataWriter final : public ProofWriter {
 public:
  AutomataWriter(const Rules& rules, Translator& translator, const AutomatonProof& proof)
      : rules_(rules), translator_(translator), proof_(proof), moves_(rules.places.size()) {
    constexpr int kMostStates = std::numeric_limits<std::uint16_t>::max();
    int states = proof.regions[0].states();
    for (PlaceId place = kStartPlace; place < std::ssize(moves_); ++place) {
      if (Automaton stuck = rival_is_stuck(place); !stuck.is_empty()) {
        states = std::max(states, stuck.states());
        stuck_[place] = std::move(stuck);
      }
      if (!picks_at(place)) continue;
      moves_[place] = deciding_moves(translator, rules, proof, place, proof.regions[place]);
      std::erase_if(moves_[place], [](const MoveSet& moves) { return moves.set.is_empty(); });
      for (const MoveSet& moves : moves_[place]) states = std::max(states, moves.set.states());
    }
    if (states > kMostStates) refuse_as_too_large(fmt::format("{} states of an automaton", kMostStates));
    const Digits digits = proof.regions[0].digits;
    const std::vector<std::string> weights = weights_of(digits);
    definitions = fmt::format(
        "\n#define SYNTH_BASE {}\n#define SYNTH_DIGITS {}\n#define SYNTH_MOST_STATES {}\n"
        "static const int64_t synth_weights[SYNTH_DIGITS] = {{\n    {}}};\n{}",
        digits.base, weights.size(), states, fmt::join(weights, ",\n    "), kSearch);
    members = "  synth_number found[SYNTH_MOST_PICKS];\n";
  }

  [[nodiscard]] bool covers(PlaceId place) const override { return !proof_.regions[place].is_empty(); }

  void on_entering(Body& body, PlaceId place, const std::string& done) override {
    if (place == 0) body.line(fmt::format("if (!{}) return SYNTH_OUTSIDE;", search(body, place, proof_.regions[0])));
    if (!covers(place)) return;
    if (stuck_.contains(place))
      body.line(fmt::format("if ({}) return SYNTH_OVER;", search(body, place, stuck_[place])));
    if (!picks_at(place)) return body.line(done);
    for (const auto& [terms, set] : moves_[place]) {
      // A number that the set does not read may be any.
      for (const auto& term : terms) {
        for (const int variable : translator_.exprs.variables_in({term.second}))
          body.define(variable, constant_text(0));
      }
      body.open(search(body, place, set));
      for (int i = 0; const Pick& pick : rules_.places[place].picks) {
        const Expr term = std::ranges::find(terms, pick.variable, &Replacements::value_type::first)->second;
        body.line(fmt::format("s->move[{}] = {};", i++, body.exact(term)));
      }
      body.line(done);
      body.close();
    }
    // There is a move, but it has too many digits.
    body.line("s->overflow = 1;");
  }

 private:
  [[nodiscard]] bool picks_at(PlaceId place) const {
    return rules_.places[place].mover == proof_.winner && !rules_.places[place].picks.empty();
  }

  /// The states of the region at which the other is to move, and cannot.
  Automaton rival_is_stuck(int index) {
    const Place& place = rules_.places[index];
    if (place.mover == proof_.winner || place.legal == kOne) return translator_.none();
    Exprs& exprs = translator_.exprs;
    Automaton stuck = proof_.regions[index];
    for (const Replacements& picks : translator_.every_value(picked_variables(place))) {
      Automaton legal = translator_.truth(substitution_of(exprs, picks)(place.legal));
      for (const auto& [variable, term] : picks)
        legal = both(legal, translator_.truth(in_range(exprs, variable, term)));
      for (const auto& pick : picks) {
        for (const int variable : exprs.variables_in({pick.second})) legal = for_some(legal, variable);
      }
      stuck = without(stuck, legal);
    }
    return stuck;
  }

  /// Defines the automaton, and returns the call that looks for values of those of its tracks that the state lacks.
  std::string search(Body& body, PlaceId place, const Automaton& set) {
    const std::vector<int> in_state = joined(rules_.places[place].live, rules_.parameters);
    std::vector<Track> known;
    std::vector<Track> sought;
    for (const Track track : set.tracks) (std::ranges::count(in_state, track) > 0 ? known : sought).push_back(track);
    std::vector<std::string> values;
    for (const Track track : known) values.push_back(body.term(translator_.rung_of(track)));
    for (int i = 0; const Track track : sought) body.define(track, fmt::format("s->found[{}]", i++));
    definitions += fmt::format(
        "\nstatic const uint16_t synth_rows_{0}[] = {{\n{1}}};\n"
        "static const synth_automaton synth_automaton_{0} = {{{2}, {3}, synth_rows_{0}}};\n",
        ++automata_, rows_of(set, joined(known, sought)), known.size(), sought.size());
    return fmt::format("synth_finds(s, &synth_automaton_{}, {})", automata_,
                       values.empty() ? "0" : fmt::format("(const synth_number[]){{{}}}", fmt::join(values, ", ")));
  }

  const Rules& rules_;
  Translator& translator_;
  const AutomatonProof& proof_;
  /// By place, where the winner picks.
  std::vector<std::vector<MoveSet>> moves_;
  /// By place, where that can be.
  std::map<int, Automaton> stuck_;
  int automata_ = 0;
};

}  // namespace

std::optional<Controller> controller_with_automata(Automata& automata, const AutomatonProof& proof) {
  Translator translator = automata.translator();
  if (starts_won(translator, automata.rules, proof).is_empty()) return std::nullopt;
  AutomataWriter writer(automata.rules, translator, proof);
  return controller_with_rules(automata.rules, proof.winner, writer);
}

}  // namespace synth::c
