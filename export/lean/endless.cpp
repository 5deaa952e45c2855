#include "export/lean/endless.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <ranges>
#include <set>

#include "base/lists.hpp"
#include "base/poll.hpp"
#include "export/lean/export.hpp"
#include "export/lean/states.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/games/kinds.hpp"

namespace synth {
namespace {

/// The one state that the rule is for, if it has a constant rank there.
std::optional<Assignment> only_state(Exprs& exprs, const Place& place, const RegionRule& rule) {
  Assignment state;
  for (const int variable : place.live) {
    if (const Range range = exprs.variable(variable).range; range.low && range.low == range.high)
      state[variable] = *range.low;
  }
  for (const auto& [variable, value] : fixed_by(exprs, rule.guard)) state[variable] = exprs.value(value);
  const auto is_constant = [&](Expr entry) { return exprs.is_constant(entry); };
  const bool is_single = state.size() == place.live.size() && std::ranges::all_of(rule.rank, is_constant);
  return is_single && At(exprs, state).holds(rule.guard) ? std::optional(state) : std::nullopt;
}

/// Ranks of constants as single numbers, in the same order. Each entry is a digit: its place among that entry's values.
class RankCodes {
 public:
  RankCodes(const Exprs& exprs, const RegionProof& proof) : exprs_(exprs) {
    for (const RegionRule& rule : proof.rules | std::views::join)
      digits_.resize(std::max(digits_.size(), rule.rank.size()));
    for (const RegionRule& rule : proof.rules | std::views::join) {
      for (std::size_t i = 0; i < digits_.size(); ++i) digits_[i][entry(rule, i)];
    }
    for (auto& column : digits_) {
      for (int digit = 0; auto& one : column) one.second = digit++;
    }
  }

  [[nodiscard]] std::size_t size() const { return digits_.size(); }

  [[nodiscard]] mpz_class code(const RegionRule& rule) const {
    mpz_class number;
    for (std::size_t i = 0; i < size(); ++i) number = (number * digits_[i].size()) + digits_[i].at(entry(rule, i));
    return number;
  }

  [[nodiscard]] std::string weights() const {
    std::vector<std::string> texts;
    for (mpz_class weight = 1; const auto& column : std::views::reverse(digits_)) {
      texts.insert(texts.begin(), weight.get_str());
      weight *= column.size();
    }
    return fmt::format("[{}]", fmt::join(texts, ", "));
  }

 private:
  [[nodiscard]] Rational entry(const RegionRule& rule, std::size_t i) const {
    return exprs_.value(i < rule.rank.size() ? rule.rank[i] : kZero);
  }

  const Exprs& exprs_;
  std::vector<std::map<Rational, int>> digits_;
};

/// The winner's picks, as `Turn.check` reads them.
mpz_class move_digits(const Exprs& exprs, const Place& place, const RegionRule& rule, Assignment state) {
  for (std::size_t i = 0; i < rule.picks.size(); ++i) state[place.picks[i].variable] = At(exprs, state)(rule.picks[i]);
  At at(exprs, state);
  if (std::ranges::any_of(place.endings, [&](const Exit& ending) { return at.holds(ending.when); })) return 0;
  mpz_class digits;
  for (std::size_t i = rule.picks.size(); i-- > 0;) {
    const Pick& pick = place.picks[i];
    const Rational low = at(pick.low).floor();
    digits = (digits * whole_number(at(pick.high).floor() - low + 1)) + whole_number(state.at(pick.variable) - low);
  }
  return digits;
}

/// At most so many moves are tried in the state.
double moves_tried(Exprs& exprs, const Place& place, const Assignment& state) {
  Substitution now(exprs);
  for (const auto& [variable, value] : state) now.bind(variable, exprs.constant(value));
  double moves = 1;
  for (const Pick& pick : place.picks)
    moves *= std::max(exprs.range(now(exprs.minus(pick.high, pick.low))).high.value_or(0).approximate() + 1, 1.0);
  return moves;
}

struct ListedMeasure {
  std::map<ListedState, ListedMove> states;
  std::string weights;
  std::size_t rank_size = 0;
  double operations = 0;
};

std::optional<ListedMeasure> listed_measure(Rules& rules, const RegionProof& proof) {
  constexpr Count kMostOperations = 3'000'000;
  constexpr double kOperationsForEntry = 10;
  std::map<ListedState, std::pair<Assignment, const RegionRule*>> found;
  for (PlaceId place = kStartPlace; place < std::ssize(rules.places); ++place) {
    for (const RegionRule& rule : proof.rules[place]) {
      poll();
      const auto state = only_state(rules.exprs, rules.places[place], rule);
      if (!state) return std::nullopt;
      ListedState key{place, {}};
      for (const int variable : rules.places[place].live) key.second.push_back(state->at(variable));
      if (!found.try_emplace(std::move(key), *state, &rule).second) return std::nullopt;
    }
  }
  const RankCodes ranks(rules.exprs, proof);
  ListedMeasure measure{.weights = ranks.weights(), .rank_size = ranks.size()};
  for (const auto& [key, entry] : found) {
    const auto& [state, rule] = entry;
    const Place& place = rules.places[key.first];
    const auto [test, effect] = move_costs(rules.exprs, place);
    measure.operations += (place.mover == proof.winner ? 1 : moves_tried(rules.exprs, place, state)) *
                          (test + effect + (kOperationsForEntry * static_cast<double>(ranks.size())));
    require_fits_lean(measure.operations, kMostOperations, "operations");
    measure.states[key] = {ranks.code(*rule), move_digits(rules.exprs, place, *rule, state)};
  }
  return measure;
}

}  // namespace

std::vector<Demand> demands_of(const Rules& rules, const RegionProof& proof, std::size_t rank_size) {
  std::set<Count> colours;
  for (const Place& place : rules.places) {
    for (const Count colour : colours_of(rules.exprs, place.colour)) colours.insert(colour);
  }
  const std::vector<Count> entries = proof.colours.empty() ? std::vector<Count>(rank_size) : proof.colours;
  std::vector<Demand> demands;
  for (const Count colour : colours) {
    const bool is_good = served_by(rules, colour) == proof.winner;
    const auto compared =
        std::ranges::count_if(entries, [&](Count own) { return is_good ? own > colour : own >= colour; });
    demands.push_back({colour, static_cast<std::size_t>(compared), is_good});
  }
  return demands;
}

std::string lean_demands(const std::string& name, const std::vector<Demand>& demands) {
  std::vector<std::string> texts;
  for (const auto& [colour, entries, may_stay] : demands)
    texts.push_back(fmt::format("({}, {}, {})", colour, entries, may_stay));
  return fmt::format("def {} : Demands := [{}]\n", name, fmt::join(texts, ", "));
}

std::string lean_prevails(const Rules& rules, const std::string& arguments, Side side) {
  const std::string game = arguments.empty() ? "rules colour" : fmt::format("(rules{0}) (colour{0})", arguments);
  return fmt::format("Prevails {} (even := {}) {} .start", game, lean_side(rules.endless), lean_side(side));
}

std::optional<LeanText> lean_endless_states(const Certificate& certificate) {
  const CompiledGame& game = *only<CompiledGame>(*certificate.question);
  if (!game.goes_by_colours() || !game.rules().finite()) return std::nullopt;
  Regions regions = read_regions(game, Field(*certificate.argument, "the certificate"));
  Rules& rules = regions.rules;
  const RegionProof& proof =
      *std::ranges::find(regions.proofs, winner_if(certificate.claim.answer.value()), &RegionProof::winner);
  const std::optional<ListedMeasure> measure = listed_measure(rules, proof);
  if (!measure) return std::nullopt;
  GameText text(rules, true);
  const std::string definitions = text.definitions() + text.colours();
  const std::vector<Demand> demands = demands_of(rules, proof, measure->rank_size);
  const std::string test =
      fmt::format("advances rules colour {} demands {}", lean_side(proof.winner), measure->weights);
  const LeanClaim claim{
      lean_prevails(rules, "", proof.winner),
      fmt::format(
          "Strategy.prevails (strategy := strategy) {} strategyTable_holds (by decide +kernel) (by decide +kernel)",
          demands.back().colour)};
  return LeanText{std::string(lean_source("turns")) + lean_sources({"endless"}) + game_heading(game) +
                      lean_functions(definitions) + definitions +
                      lean_sources({"turns_facts", "regions", "endless_facts", "tables", "states", "endless_states"}) +
                      std::string(kCertificateHeading) + "deriving instance BEq, ReflBEq, LawfulBEq for State\n\n" +
                      lean_demands("demands", demands) +
                      strategy_text(text, static_cast<int>(rules.places.size()), measure->states, "strategy", test,
                                    kStatesInTheorem) +
                      lean_result({claim}),
                  measure->operations / kOperationsInSecond};
}

}  // namespace synth
