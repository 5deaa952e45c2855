#include "synth/numbers/engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/budget.hpp"
#include "base/lists.hpp"
#include "synth/numbers/claims.hpp"
#include "synth/numbers/hints.hpp"
#include "synth/numbers/measures.hpp"

namespace synth {
namespace {

struct ShareSpent : std::exception {};

constexpr Count kFirstTablePoints = 256;

/// Those that the rules' own functions call for, if any do.
std::vector<Digits> digits_for(const Exprs& exprs) {
  constexpr int kLargestBase = 16;
  for (Expr expr = 0; expr < exprs.size(); ++expr) {
    if (exprs.op(expr) != Op::kIsPower || !exprs.is_constant(exprs.operands(expr)[1])) continue;
    for (int base = 2; base <= kLargestBase; ++base) {
      if (computed(Op::kIsPower, exprs.value(exprs.operands(expr)[1]), base) == 0) continue;
      return base <= 3 ? std::vector{Digits{base}, Digits{5 - base}, kFibonacciDigits}
                       : std::vector{Digits{base}, Digits(), kFibonacciDigits};
    }
  }
  return {Digits(), kFibonacciDigits, Digits{3}};
}

Rules& whole_rules(Rules& rules) {
  constexpr std::size_t kMostPlaces = 200;
  if (rules.places.size() > kMostPlaces) throw NoAutomaton("there are too many places to guess at");
  for (const Place& place : rules.places) {
    std::vector<int> variables = joined(place.live, rules.parameters);
    for (const Pick& pick : place.picks) variables.push_back(pick.variable);
    if (!std::ranges::all_of(variables, [&](int variable) { return rules.exprs.variable(variable).range.whole; }))
      throw NoAutomaton("an automaton cannot read a real");
  }
  return rules;
}

/// The places at which the guess says nothing, each after those that it leads to. Nothing where they have a cycle.
std::optional<std::vector<PlaceId>> order_of_the_rest(const Rules& rules, std::vector<bool> known) {
  std::vector<PlaceId> order;
  const auto is_ready = [&](const Exit& exit) { return exit.end != End::kNone || known[exit.place]; };
  for (bool more = true; std::exchange(more, false);) {
    for (PlaceId place = kStartPlace; place < std::ssize(known); ++place) {
      if (known[place] || !std::ranges::all_of(rules.places[place].exits, is_ready)) continue;
      order.push_back(place);
      known[place] = more = true;
    }
  }
  return std::ranges::count(known, false) == 0 ? std::optional(order) : std::nullopt;
}

/// The coarsest that hold each value of the table, so that the automata are the same in any unit.
std::map<std::string, Rungs> rungs_for(const Rules& rules, const SmallCases& cases, const Coordinates& corner) {
  std::map<std::string, Rungs> rungs;
  for (PlaceId place = kStartPlace; place < std::ssize(rules.places); ++place) {
    const Extent& extent = cases.extents[place];
    for (std::size_t i = 0; i < extent.strides.size(); ++i) {
      const Count low = extent.span(i).low.value();
      const Count stride = extent.span(i).high == low ? 0 : extent.strides[i];
      const std::string& name = rules.exprs.variable(rules.places[place].live[i]).name;
      Rungs& one = rungs.try_emplace(name, Rungs{low, stride}).first->second;
      one = {std::min(one.least, low), std::gcd(std::gcd(one.step, stride), one.least - low)};
    }
  }
  for (auto& [name, one] : rungs) {
    one.step = std::max<Count>(one.step, 1);
    one.least = origin_below(one.least, one.step);
  }
  for (std::size_t i = 0; i < corner.size(); ++i)
    rungs[rules.exprs.variable(rules.parameters[i]).name] = {std::min<Count>(corner[i], 0)};
  std::erase_if(rungs, [](const auto& entry) { return entry.second == Rungs(); });
  return rungs;
}

template <class Value>
std::vector<bool> places_in(const Rules& rules, const std::map<PlaceId, Value>& by_place) {
  std::vector<bool> marks(rules.places.size());
  for (const auto& entry : by_place) marks[entry.first] = true;
  return marks;
}

}  // namespace

NumbersEngine::NumbersEngine(const CompiledGame& game)
    : automata(game),
      game_(game),
      rules_(whole_rules(automata.rules)),
      outline_(rules_),
      stepper_(rules_),
      digits_(digits_for(rules_.exprs)),
      points_(kFirstTablePoints) {
  std::optional<Coordinates> corner = least_parameters(rules_);
  if (!corner) throw NoAutomaton("a parameter has no least value");
  corner_ = std::move(*corner);
}

bool NumbersEngine::can_follow_rules() {
  std::erase_if(digits_, [&](Digits digits) {
    try {
      Translator translator(rules_.exprs, digits);
      const AutomatonProof anywhere{rules_.endless, std::vector(rules_.places.size(), translator.all()),
                                    std::vector<std::vector<Expr>>(rules_.places.size())};
      starts_won(translator, rules_, anywhere);
      for (PlaceId place = kStartPlace; place < std::ssize(rules_.places); ++place)
        deciding_moves(translator, rules_, anywhere, place, translator.all());
      return false;
    } catch (const NoAutomaton&) {
      return true;
    }
  });
  return !digits_.empty();
}

// The other places' regions follow from the guess. Where it promises too much, it is cut back, which mends a guess that
// is wrong only at states that play never comes to.
bool NumbersEngine::prove(Translator& translator, const SmallCases& cases, const Guess& guess) {
  constexpr int kMostCuts = 4;
  const std::vector<PlaceId> rest = order_of_the_rest(rules_, places_in(rules_, guess)).value();
  automata.proofs.clear();
  for (const Side side : {Side::kHero, Side::kFoe}) {
    AutomatonProof& proof = automata.proofs.emplace_back(AutomatonProof{side, {}, ranks_});
    if (side == rules_.endless) proof.ranks.assign(ranks_.size(), {});
    proof.regions.resize(rules_.places.size(), translator.none());
    for (const auto& [place, hero_wins] : guess) {
      std::vector<Expr> matters = {cases.extents[place].condition(rules_.exprs, rules_.places[place])};
      for (const Exit& ending : rules_.places[place].endings) matters.push_back(rules_.exprs.negation(ending.when));
      const Automaton extent =
          both(translator.truth(rules_.exprs.all(matters)), translator.in_ranges(rules_.places[place].live));
      proof.regions[place] = side == Side::kHero ? both(extent, hero_wins) : without(extent, hero_wins);
    }
  }
  for (int cuts = 0; cuts < kMostCuts; ++cuts) {
    Automaton open = translator.truth(rules_.assumption);
    for (AutomatonProof& proof : automata.proofs) {
      for (const PlaceId place : rest) {
        const Automaton within = translator.in_ranges(rules_.places[place].live);
        proof.regions[place] = promise_kept(translator, rules_, proof, place, within);
      }
      open = without(open, starts_won(translator, rules_, proof));
    }
    if (!open.is_empty()) return false;
    bool holds = true;
    for (AutomatonProof& proof : automata.proofs) {
      for (const auto& entry : guess) {
        Automaton& region = proof.regions[entry.first];
        Automaton kept = promise_kept(translator, rules_, proof, entry.first, region);
        holds = holds && without(region, kept).is_empty();
        region = std::move(kept);
      }
    }
    if (holds) return true;
  }
  return false;
}

std::optional<Verdict> NumbersEngine::try_digits(const SmallCases& cases, Digits digits,
                                                 const std::map<PlaceId, Expr>& known,
                                                 const std::map<PlaceId, Sample>& samples) {
  try {
    automata.digits = digits;
    Translator translator = automata.translator();
    Guess guess;
    for (const auto& [place, condition] : known) guess[place] = translator.truth(condition);
    for (const auto& [head, sample] : samples) {
      if (guess.contains(head) || order_of_the_rest(rules_, places_in(rules_, guess))) continue;
      const std::optional<Automaton> learnt = learn_automaton(digits, sample);
      if (!learnt) return std::nullopt;
      std::vector<Expr> coordinates;
      for (const Scale& scale : sample.scales) coordinates.push_back(scale.coordinate(rules_.exprs));
      guess[head] = translator.applied(*learnt, coordinates, translator.all());
    }
    announce("proving a guess");
    return prove(translator, cases, guess) ? claim_by_automata(automata, translator, corner_) : std::nullopt;
  } catch (const NoAutomaton&) {
    return std::nullopt;
  }
}

std::optional<Verdict> NumbersEngine::try_table(const SmallCases& cases) {
  wrong_hints.merge(refuted_hints(game_, rules_, stepper_, cases));
  auto ranks = falling_ranks(rules_, outline_, cases);
  if (!ranks) return std::nullopt;
  ranks_ = std::move(*ranks);
  automata.rungs = rungs_for(rules_, cases, corner_);
  std::map<PlaceId, Sample> samples;
  for (const PlaceId head : outline_.heads) samples.emplace(head, cases.sample_at(rules_, head));
  const auto in_digits = [&](std::span<const Digits> choices, const std::map<PlaceId, Expr>& known) {
    const auto is_known = [&](PlaceId head) { return known.contains(head); };
    for (const PlaceId head : std::ranges::all_of(outline_.heads, is_known) ? outline_.heads : std::vector<PlaceId>())
      formulas[head] = {cases.extents[head].condition(rules_.exprs, rules_.places[head]), known.at(head)};
    std::optional<Verdict> claim;
    for (std::size_t i = 0; i < choices.size() && !claim; ++i) claim = try_digits(cases, choices[i], known, samples);
    if (!claim) formulas.clear();
    return claim;
  };
  formulas.clear();
  if (const std::map<PlaceId, Expr> hints = hinted_regions(rules_, wrong_hints); !hints.empty()) {
    if (auto claim = in_digits(digits_, hints)) return claim;
  }
  std::map<PlaceId, Expr> learnt;
  for (const auto& [head, sample] : samples) {
    if (const std::optional<Expr> formula = learn_formula(rules_.exprs, sample)) learnt[head] = *formula;
  }
  // Any digits can follow a formula, so the first do as well as the others.
  const auto claim = learnt.size() == samples.size() ? in_digits(std::span(digits_).first(1), learnt) : std::nullopt;
  return claim ? claim : in_digits(digits_, {});
}

std::optional<Verdict> NumbersEngine::advance(Count share) {
  constexpr Count kStepsInUnit = 30;
  constexpr Count kMostPoints = 1 << 18;
  Count left = share * kStepsInUnit;
  const WorkMeter meter([&](Count steps) {
    left -= steps;
    if (left < 0) throw ShareSpent();
  });
  try {
    for (; points_ <= kMostPoints && !exhausted(); points_ *= 4, cases_.reset()) {
      announce(fmt::format("tabulating {} small cases", points_));
      if (!cases_) {
        std::optional<SmallCases> cases = tabulate(rules_, stepper_, outline_, corner_, points_);
        if (!cases) continue;
        cases_.emplace(std::move(*cases));
      }
      if (auto claim = try_table(*cases_)) return claim;
      progress = small_cases_words(game_, rules_, *cases_, corner_);
    }
  } catch (const ShareSpent&) {
    return std::nullopt;
  } catch (const NoAutomaton&) {
    cases_.reset();
  }
  digits_.clear();
  return std::nullopt;
}

}  // namespace synth
