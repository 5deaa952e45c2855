#include "export/lean/regions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <ranges>

#include "base/lists.hpp"
#include "export/lean/sources.hpp"
#include "export/lean/table.hpp"

namespace synth {
namespace {

/// `theorem decided`, and what follows from it where the condition is a constant.
struct Conclusion {
  LeanClaim decided;
  LeanClaim without_parameters;
};

Conclusion plain_conclusion(const Rules& rules, const std::string& arguments, const Phrase& hero_wins,
                            const Both<Side, std::string>& succeeds) {
  const std::string claim = fmt::format("{} {} .hero .start", rules.endless == Side::kHero ? "HoldsOut" : "Wins",
                                        arguments.empty() ? "rules" : "(rules" + arguments + ")");
  return {{claim + " ↔ " + hero_wins->text,
           fmt::format("⟨fun _wins => Classical.byContradiction fun _case => {},\n   fun _case => {}⟩",
                       succeeds[Side::kFoe], succeeds[Side::kHero])},
          hero_wins->value != 0 ? LeanClaim{claim, "(decided trivial).mpr trivial"}
                                : LeanClaim{"¬ " + claim, "(decided trivial).mp"}};
}

Conclusion colours_conclusion(const Rules& rules, const std::string& arguments, const Phrase& hero_wins,
                              const Both<Side, std::string>& succeeds) {
  const std::string hero = lean_prevails(rules, arguments, Side::kHero);
  const std::string foe = lean_prevails(rules, arguments, Side::kFoe);
  return {{fmt::format("({} ↔ {}) ∧\n    ({} ↔ ¬ {})", hero, hero_wins->text, foe, argument(hero_wins)),
           fmt::format("Prevails.decides (fun _case => {})\n    fun _case => {}", succeeds[Side::kHero],
                       succeeds[Side::kFoe])},
          hero_wins->value != 0 ? LeanClaim{hero, "(decided trivial).1.mpr trivial"}
                                : LeanClaim{foe, "(decided trivial).2.mpr id"}};
}

}  // namespace

RegionText::RegionText(Rules& of_game, const RegionProof& regions, GameText& game_text, RegionProver& prover)
    : rules(of_game),
      proof(regions),
      text(game_text),
      say_(text.say),
      prover_(prover),
      name_(lean_side(proof.winner).substr(1)),
      must_end_(rules.endless != proof.winner && !rules.has_colours()) {
  Translation of(rules.exprs, say_, text.names());
  assumed = {"_assumed", of(rules.assumption, Sort::kTruth)};
  for (const RegionRule& rule : proof.rules | std::views::join) {
    rank_size_ = std::max(rank_size_, must_end_ || rules.has_colours() ? rule.rank.size() : 0);
    for (const Expr entry : rule.rank) rank_sort_ = std::max(rank_sort_, of(entry)->sort);
  }
  if (rules.has_colours()) demands_ = demands_of(rules, proof, rank_size_);
  for (PlaceId place = kStartPlace; place < std::ssize(rules.places); ++place) {
    for (const RegionRule& rule : proof.rules[place]) steps_.push_back(prover.step(*this, place, rule));
  }
}

Phrase RegionText::guard_of(PlaceId place, const RegionRule& rule, Translation& of) {
  std::vector<Phrase> parts;
  for (const int variable : text.fields(place)) parts = joined(parts, text.range_of(variable, of));
  parts.push_back(of(rule.guard, Sort::kTruth));
  return say_.list(PhraseNode::Form::kAnd, joined(parts, prover_.conditions(proof, place, rule, of)));
}

std::vector<Phrase> RegionText::rank_of(const RegionRule& rule, Translation& of) {
  std::vector<Phrase> rank;
  for (std::size_t i = 0; i < rank_size_; ++i)
    rank.push_back(say_.ascribed(of(i < rule.rank.size() ? rule.rank[i] : kZero), rank_sort_));
  return rank;
}

Standing RegionText::standing_of(PlaceId place, const RegionRule& rule, Translation& of) {
  return {rank_of(rule, of), demands_.empty() ? nullptr : text.colour_of(place, of)};
}

// `Falls` or `Lowers`, unfolded.
Phrase RegionText::lowers(const Standing& from, const std::vector<Phrase>& rank, std::size_t entries, bool may_stay) {
  using enum PhraseNode::Form;
  Phrase falls = say_.constant(may_stay ? 1 : 0, Sort::kTruth);
  for (std::size_t i = entries; i-- > 0;) {
    const Phrase& before = from.rank[i];
    const Phrase loses = say_.binary(kAtMost, say_.binary(kAdd, rank[i], say_.constant(1, Sort::kInt)), before);
    falls = say_.list(kOr, {say_.list(kAnd, {say_.binary(kAtMost, say_.constant(0, Sort::kInt), before), loses}),
                            say_.list(kAnd, {say_.binary(kAtMost, rank[i], before), falls})});
  }
  return falls;
}

// `Within` and `Progress`, unfolded.
Phrase RegionText::within(PlaceId place, Translation& of, const Standing* from) {
  using enum PhraseNode::Form;
  Phrase any = say_.constant(0, Sort::kTruth);
  for (const RegionRule& rule : std::views::reverse(proof.rules[place])) {
    const std::vector<Phrase> rank = rank_of(rule, of);
    Phrase fits = say_.constant(from == nullptr ? 1 : 0, Sort::kTruth);
    if (from != nullptr && demands_.empty()) fits = lowers(*from, rank, rank.size(), false);
    for (auto demand = demands_.rbegin(); from != nullptr && demand != demands_.rend(); ++demand) {
      const Phrase has_colour =
          say_.binary(kEqual, from->colour, say_.constant(Rational::of(demand->colour), Sort::kInt));
      fits =
          say_.list(kOr, {say_.list(kAnd, {has_colour, lowers(*from, rank, demand->entries, demand->may_stay)}), fits});
    }
    any = say_.list(kOr, {say_.list(kAnd, {guard_of(place, rule, of), fits}), any});
  }
  return any;
}

Phrase RegionText::arrival(const Exit& exit, Translation& of, const Standing& from) {
  Bindings after = text.bindings_after(exit, of);
  for (auto& [variable, phrase] : after) phrase = say_.ascribed(phrase, phrase->sort);
  Translation next(rules.exprs, say_, std::move(after));
  return within(exit.place, next, must_end_ || !demands_.empty() ? &from : nullptr);
}

std::string RegionText::game_arguments() const {
  return (text.state_type() == "State" ? "" : " (R := R)") + text.arguments(rules.parameters);
}

std::string RegionText::demand_text(const std::string& state, const std::string& rank) const {
  if (demands_.empty()) return must_end_ ? "Falls " + rank : "fun _ => True";
  return fmt::format("Progress (N := {}) {}Demands (colour{} ({})) {}", rank_sort_ == Sort::kInt ? "Int" : "R", name_,
                     game_arguments(), state, rank);
}

LeanClaim RegionText::success() const {
  if (!demands_.empty()) {
    return {lean_prevails(rules, game_arguments(), proof.winner),
            fmt::format("prevails_by_regions {}Demands {} (by decide +kernel)", name_, demands_.back().colour)};
  }
  return {
      fmt::format("{} (rules{}) {} .start", must_end_ ? "Wins" : "HoldsOut", game_arguments(), lean_side(proof.winner)),
      must_end_ ? fmt::format("wins_by_regions {}", rank_size_) : "holdsOut_by_regions"};
}

Phrase RegionText::start() {
  Translation of(rules.exprs, say_, text.names());
  return within(kStartPlace, of, nullptr);
}

std::string RegionText::write() {
  const std::string parameters = text.arguments(rules.parameters);
  const std::string binders = fmt::format("{} (_assumed : {})", text.binders(rules.parameters), assumed.claim->text);
  const std::string_view field = text.state_type() == "State" ? "" : " (R := R)";
  const std::string regions = fmt::format("{}Regions{}{}", name_, field, parameters);
  std::string table = fmt::format("noncomputable def {}Regions{} : {} → List (Prop × List {})\n", name_,
                                  text.binders(rules.parameters), text.state_type(), say_.type(rank_sort_));
  std::string guards = demands_.empty() ? "" : lean_demands(name_ + "Demands", demands_);
  std::string theorems;
  std::string cases;
  int number = 0;
  for (PlaceId place = kStartPlace; place < std::ssize(rules.places); ++place) {
    Translation of(rules.exprs, say_, text.names());
    const std::string fields = text.arguments(text.fields(place));
    std::vector<std::string> entries;
    cases += fmt::format("    | .{}{} => ", text.place_name(place), fields);
    std::string each;
    for (const RegionRule& rule : proof.rules[place]) {
      std::vector<std::string> rank;
      for (const Phrase& entry : rank_of(rule, of)) rank.push_back(entry->text);
      const std::vector<int> variables = joined(rules.parameters, text.fields(place));
      const std::string guard = fmt::format("{}Guard{}{}{}", name_, number, field, text.arguments(variables));
      guards += fmt::format("def {}Guard{}{} : Prop :=\n  {}{}\n", name_, number, text.binders(variables),
                            field.empty() ? "" : "have _ := R; ", guard_of(place, rule, of)->text);
      const std::string list = fmt::format("[{}]", fmt::join(rank, ", "));
      entries.push_back(fmt::format("({}, {})", guard, list));
      theorems += fmt::format(
          "theorem {}Rule{}{}{} (_guard : {}) :\n    ({}{}{}{}).Forces {} fun _next => Within ({}) ({} _next) "
          ":=\n{}\n",
          name_, number, binders, text.binders(text.fields(place)), guard, text.place_name(place), field, parameters,
          fields, lean_side(proof.winner), demand_text('.' + text.place_name(place) + fields, list), regions,
          steps_[number]);
      const std::string rule_holds = fmt::format("{}Rule{}{} _assumed{} _guard", name_, number++, parameters, fields);
      each += fmt::format("fun _guard => {}, ", must_end_ ? "⟨rfl, " + rule_holds + "⟩" : rule_holds);
    }
    table += fmt::format("  | .{}{} => [{}]\n", text.place_name(place), fields, fmt::join(entries, ",\n    "));
    cases += each.empty() ? "trivial\n" : "⟨" + each + "trivial⟩\n";
  }
  return fmt::format(
      "\n{}\n{}theorem {}_succeeds{} (_start : Within (fun _ => True) ({} .start)) :\n"
      "    {} :=\n  {} ({}) (start := _start) fun\n{}",
      guards + table, theorems, name_, binders, regions, success().statement, success().proof, regions, cases);
}

RegionsInLean lean_by_regions(Rules& rules, const std::vector<RegionProof>& proofs, GameText& text,
                              RegionProver& prover, const Phrase& hero_wins) {
  const Phrase assumed = Translation(rules.exprs, text.say, text.names())(rules.assumption, Sort::kTruth);
  std::deque<RegionText> writers;
  Both<Side, std::string> succeeds;
  const std::string parameters = text.arguments(rules.parameters);
  for (const Side side : {Side::kHero, Side::kFoe}) {
    const std::vector<Hypothesis> known = {{"_assumed", assumed},
                                           {"_case", side == Side::kHero ? hero_wins : text.say.negation(hero_wins)}};
    const auto proof = std::ranges::find(proofs, side, &RegionProof::winner);
    if (proof == proofs.end()) {
      succeeds[side] = "False.elim (" + prover.prove(known, text.say.constant(0, Sort::kTruth)) + ")";
    } else {
      succeeds[side] = fmt::format("({}_succeeds@FIELD@{} _assumed ({})){}", lean_side(side).substr(1), parameters,
                                   prover.prove(known, writers.emplace_back(rules, *proof, text, prover).start()),
                                   side == Side::kHero || rules.has_colours() ? "" : ".excludes _wins");
    }
  }
  // The colours may be the first to need real numbers, and so may the rules.
  if (rules.has_colours()) text.colours();
  RegionsInLean lean{.game = text.definitions(), .condition = hero_wins->text};
  lean.game += rules.has_colours() ? text.colours() : "";
  lean.needs_field = text.say.uses_reals();
  const std::string field = lean.needs_field ? " (R := R)" : "";
  std::string terms;
  for (RegionText& writer : writers) terms += writer.write();
  const Conclusion all = rules.has_colours() ? colours_conclusion(rules, field + parameters, hero_wins, succeeds)
                                             : plain_conclusion(rules, field + parameters, hero_wins, succeeds);
  const std::string binders = text.binders(rules.parameters);
  terms += fmt::format("\ntheorem decided{} (_assumed : {}) : {} :=\n  {}\n", binders, assumed->text,
                       all.decided.statement, filled_in(all.decided.proof, {{"FIELD", field}}));
  lean.proof = lean_sources({"turns_facts", "regions"}) + (rules.has_colours() ? lean_sources({"endless_facts"}) : "") +
               prover.support(terms) + "section\nopen Classical\n\n" + terms + "\nend\n";
  lean.claim = rules.parameters.empty()
                   ? all.without_parameters
                   : LeanClaim{fmt::format("∀{}, {} → ({})", binders, assumed->text, all.decided.statement), "decided"};
  return lean;
}

}  // namespace synth
