// A game over whole numbers and reals in Lean. Each rule of the proof becomes a term that follows its place's text.
#include "kernel/regions/regions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "export/lean/export.hpp"
#include "export/lean/game_text.hpp"
#include "export/lean/obligations.hpp"
#include "export/lean/slimming.hpp"
#include "export/lean/sources.hpp"
#include "export/lean/table.hpp"

namespace synth {
namespace {

class RegionWriter {
 public:
  using enum PhraseNode::Form;
  RegionWriter(Rules& rules, const RegionProof& proof, GameText& text, Obligations& obligations)
      : rules_(rules),
        proof_(proof),
        text_(text),
        say_(text.say),
        obligations_(obligations),
        name_(lean_side(proof.winner).substr(1)),
        must_end_(rules.endless != proof.winner) {
    Translation of(rules.exprs, say_, text.names());
    assumed_ = {"_assumed", of(rules.assumption, Sort::kTruth)};
    for (const RegionRule& rule : proof.rules | std::views::join) {
      rank_size_ = std::max(rank_size_, must_end_ ? rule.rank.size() : 0);
      for (const Expr entry : rule.rank) rank_sort_ = std::max(rank_sort_, of(entry)->sort);
    }
    for (int place = 0; place < std::ssize(rules.places); ++place) {
      for (const RegionRule& rule : proof.rules[place]) steps_.push_back(step(place, rule));
    }
  }

  /// Where the side wins from the start, with its rank left out.
  Phrase start() {
    Translation of(rules_.exprs, say_, text_.names());
    return within(0, of, nullptr);
  }

  /// Ends with `NAME_succeeds`, which takes the parameters, what is assumed of them, and `start`.
  std::string write() {
    const std::string parameters = text_.arguments(rules_.parameters);
    const std::string binders =
        fmt::format("{} (_assumed : {})", text_.binders(rules_.parameters), assumed_.claim->text);
    const std::string_view field = text_.state_type() == "State" ? "" : " (R := R)";
    const std::string regions = fmt::format("{}Regions{}{}", name_, field, parameters);
    const std::string fits = must_end_ ? "Falls _rank" : "fun _ => True";
    std::string table = fmt::format("noncomputable def {}Regions{} : {} → List (Prop × List {})\n", name_,
                                    text_.binders(rules_.parameters), text_.state_type(), say_.type(rank_sort_));
    std::string guards;
    std::string theorems;
    std::string cases;
    for (int place = 0, number = 0; place < std::ssize(rules_.places); ++place) {
      Translation of(rules_.exprs, say_, text_.names());
      const std::string fields = text_.arguments(text_.fields(place));
      std::vector<std::string> entries;
      cases += fmt::format("    | .{}{} => ", text_.place_name(place), fields);
      std::string each;
      for (const RegionRule& rule : proof_.rules[place]) {
        std::vector<std::string> rank;
        for (const Phrase& entry : rank_of(rule, of)) rank.push_back(entry->text);
        const std::vector<int> variables = joined(rules_.parameters, text_.fields(place));
        const std::string guard = fmt::format("{}Guard{}{}{}", name_, number, field, text_.arguments(variables));
        guards += fmt::format("def {}Guard{}{} : Prop :=\n  {}{}\n", name_, number, text_.binders(variables),
                              field.empty() ? "" : "have _ := R; ", guard_of(place, rule, of)->text);
        const std::string list = fmt::format("[{}]", fmt::join(rank, ", "));
        entries.push_back(fmt::format("({}, {})", guard, list));
        theorems += fmt::format(
            "theorem {}Rule{}{}{} (_guard : {}) :\n    ({}{}{}{}).Forces {} fun _next => Within ({}) ({} _next) "
            ":=\n{}\n",
            name_, number, binders, text_.binders(text_.fields(place)), guard, text_.place_name(place), field,
            parameters, fields, lean_side(proof_.winner), replaced(fits, "_rank", list), regions, steps_[number]);
        const std::string rule_holds = fmt::format("{}Rule{}{} _assumed{} _guard", name_, number++, parameters, fields);
        each += fmt::format("fun _guard => {}, ", must_end_ ? "⟨rfl, " + rule_holds + "⟩" : rule_holds);
      }
      table += fmt::format("  | .{}{} => [{}]\n", text_.place_name(place), fields, fmt::join(entries, ",\n    "));
      cases += each.empty() ? "trivial\n" : "⟨" + each + "trivial⟩\n";
    }
    return fmt::format(
        "\n{}\n{}theorem {}_succeeds{} (_start : Within (fun _ => True) ({} .start)) :\n"
        "    {} (rules{}{}) {} .start :=\n  {} ({}) (start := _start) fun\n{}",
        guards + table, theorems, name_, binders, regions, must_end_ ? "Wins" : "HoldsOut", field, parameters,
        lean_side(proof_.winner), must_end_ ? fmt::format("wins_by_regions {}", rank_size_) : "holdsOut_by_regions",
        regions, cases);
  }

 private:
  /// Lean's types do not hold the ranges of the variables, so the guards do.
  Phrase guard_of(int place, const RegionRule& rule, Translation& of) {
    std::vector<Phrase> parts;
    for (const int variable : text_.fields(place)) {
      const Range range = rules_.exprs.variable(variable).range;
      if (range.low)
        parts.push_back(say_.binary(kAtMost, of(rules_.exprs.constant(*range.low)), of.bindings().at(variable)));
      if (range.high)
        parts.push_back(say_.binary(kAtMost, of.bindings().at(variable), of(rules_.exprs.constant(*range.high))));
    }
    parts.push_back(of(rule.guard, Sort::kTruth));
    return say_.list(kAnd, std::move(parts));
  }

  std::vector<Phrase> rank_of(const RegionRule& rule, Translation& of) {
    std::vector<Phrase> rank;
    for (std::size_t i = 0; i < rank_size_; ++i)
      rank.push_back(say_.ascribed(of(i < rule.rank.size() ? rule.rank[i] : kZero), rank_sort_));
    return rank;
  }

  /// `Within` and `Falls`, unfolded.
  Phrase within(int place, Translation& of, const std::vector<Phrase>* above) {
    Phrase any = say_.constant(0, Sort::kTruth);
    for (const RegionRule& rule : std::views::reverse(proof_.rules[place])) {
      Phrase falls = say_.constant(above == nullptr ? 1 : 0, Sort::kTruth);
      const std::vector<Phrase> rank = rank_of(rule, of);
      for (std::size_t i = above == nullptr ? 0 : rank.size(); i-- > 0;) {
        const Phrase& before = (*above)[i];
        const Phrase loses = say_.binary(kAtMost, say_.binary(kAdd, rank[i], of(kOne)), before);
        falls = say_.list(kOr, {say_.list(kAnd, {say_.binary(kAtMost, of(kZero), before), loses}),
                                say_.list(kAnd, {say_.binary(kAtMost, rank[i], before), falls})});
      }
      any = say_.list(kOr, {say_.list(kAnd, {guard_of(place, rule, of), falls}), any});
    }
    return any;
  }

  std::string exit_proof(const Exit& exit, Translation& of) {
    if (exit.end == win_of(proof_.winner)) return "Eq.refl _";
    if (exit.end != End::kNone)
      return "False.elim (" + obligations_.prove(known_, say_.constant(0, Sort::kTruth)) + ")";
    Bindings after = text_.bindings_after(exit, of);
    for (auto& [variable, phrase] : after) phrase = say_.ascribed(phrase, phrase->sort);
    Translation next(rules_.exprs, say_, std::move(after));
    return "by_goto (" + obligations_.prove(known_, within(exit.place, next, must_end_ ? &rank_ : nullptr)) + ")";
  }

  std::string exits_proof(std::span<const Exit> exits, Translation& of) {
    std::string text;
    for (const Exit& exit : exits) {
      const std::string name = fmt::format("_h{}", known_.size());
      known_.push_back({name, of(exit.when, Sort::kTruth)});
      text += fmt::format("  by_test (fun {0} => {1}) fun {0} =>\n", name, exit_proof(exit, of));
      known_.back().claim = say_.negation(known_.back().claim);
    }
    return text;
  }

  std::string pick_proof(const Pick& pick, Expr term, Translation& of) {
    if (term != kNoExpr) of.bind(pick.variable, say_.ascribed(of(term), text_.sort_of(pick.variable)));
    const Phrase move = of.bindings().at(pick.variable);
    if (pick.low == kNoExpr)
      return term == kNoExpr ? fmt::format("  any_choice (by decide) fun {} =>\n", move->text)
                             : fmt::format("  my_choice {} <|\n", argument(move));
    const Phrase inside = say_.list(kAnd, {say_.binary(kAtMost, of(pick.low, Sort::kInt), move),
                                           say_.binary(kAtMost, move, of(pick.high, Sort::kInt))});
    if (term != kNoExpr)
      return fmt::format("  my_pick {} ({}) <|\n", argument(move), obligations_.prove(known_, inside));
    return fmt::format("  any_pick (by decide) fun {} {} =>\n", move->text,
                       known_.emplace_back(fmt::format("_h{}", known_.size()), inside).name);
  }

  std::string step(int index, const RegionRule& rule) {
    const Place& place = rules_.places[index];
    const PlaceSteps steps(rules_.exprs, place);
    Translation of(rules_.exprs, say_, text_.names());
    known_ = {assumed_, {"_guard", guard_of(index, rule, of)}};
    rank_ = rank_of(rule, of);
    std::string text = exits_proof(steps.before_picks, of);
    for (std::size_t i = 0; i < place.picks.size(); ++i)
      text += pick_proof(place.picks[i], rule.picks.empty() ? kNoExpr : rule.picks[i], of);
    text += exits_proof(std::span(steps.after_picks).first(steps.after_picks.size() - 1), of);
    return text + "  " + exit_proof(steps.after_picks.back(), of) + '\n';
  }

  Rules& rules_;
  const RegionProof& proof_;
  GameText& text_;
  Phrasing& say_;
  Obligations& obligations_;
  std::string name_;
  bool must_end_;
  Hypothesis assumed_;
  std::size_t rank_size_ = 0;
  Sort rank_sort_ = Sort::kInt;
  /// The proof of each rule, place by place.
  std::vector<std::string> steps_;
  /// Of the rule that is being proved.
  std::vector<Hypothesis> known_;
  std::vector<Phrase> rank_;
};

}  // namespace

RegionsInLean lean_regions(const Certificate& certificate) {
  const CompiledGame& game = *only<CompiledGame>(*certificate.question);
  if (!game.bound)
    throw InputError("over whole numbers and reals, Lean takes one bound: ask with --depth, not --shortest");
  Regions regions = read_regions(game, Field(*certificate.argument, "the certificate"));
  Rules& rules = regions.rules;
  for (RegionProof& proof : regions.proofs) slim(rules, proof);
  GameText text(rules, false);
  Obligations obligations(text.say);
  Translation of(rules.exprs, text.say, text.names());
  const auto& condition = certificate.claim.condition;
  const Phrase assumed = of(rules.assumption, Sort::kTruth);
  const Phrase hero_wins = of(
      condition ? read_condition(rules, *condition) : (certificate.claim.answer.value() ? kOne : kZero), Sort::kTruth);
  std::deque<RegionWriter> writers;
  Both<Side, std::string> succeeds;
  const std::string parameters = text.arguments(rules.parameters);
  for (const Side side : {Side::kHero, Side::kFoe}) {
    const std::vector<Hypothesis> known = {{"_assumed", assumed},
                                           {"_case", side == Side::kHero ? hero_wins : text.say.negation(hero_wins)}};
    const auto proof = std::ranges::find(regions.proofs, side, &RegionProof::winner);
    if (proof == regions.proofs.end()) {
      succeeds[side] = "False.elim (" + obligations.prove(known, text.say.constant(0, Sort::kTruth)) + ")";
    } else {
      succeeds[side] =
          fmt::format("({}_succeeds@FIELD@{} _assumed ({})){}", lean_side(side).substr(1), parameters,
                      obligations.prove(known, writers.emplace_back(rules, *proof, text, obligations).start()),
                      side == Side::kHero ? "" : ".excludes _wins");
    }
  }
  RegionsInLean lean{.game = text.definitions()};
  lean.needs_field = text.say.uses_reals();
  const std::string field = text.say.uses_reals() ? " (R := R)" : "";
  lean.proof = lean_sources({"turns_facts", "regions", "arithmetic"}) +
               (field.empty() ? "" : lean_sources({"field_facts"})) + std::string(kCertificateHeading) +
               "section\nopen Classical\n\n";
  std::string terms;
  for (RegionWriter& writer : writers) terms += writer.write();
  const std::string claim =
      fmt::format("{} {} .hero .start", rules.endless == Side::kHero ? "HoldsOut" : "Wins",
                  field.empty() && parameters.empty() ? "rules" : "(rules" + field + parameters + ")");
  terms += filled_in(fmt::format("\ntheorem decided{} (_assumed : {}) : {} ↔ {} :=\n  ⟨fun _wins => "
                                 "Classical.byContradiction fun _case => {},\n   fun _case => {}⟩\n",
                                 text.binders(rules.parameters), assumed->text, claim, hero_wins->text,
                                 succeeds[Side::kFoe], succeeds[Side::kHero]),
                     {{"FIELD", field}});
  lean.proof += obligations.theorems(terms) + terms + "\nend\n";
  lean.condition = hero_wins->text;
  if (condition) {
    lean.claim = {
        fmt::format("∀{}, {} → ({} ↔ {})", text.binders(rules.parameters), assumed->text, claim, hero_wins->text),
        "decided"};
  } else {
    lean.claim = *certificate.claim.answer ? LeanClaim{claim, "(decided trivial).mpr trivial"}
                                           : LeanClaim{"¬ " + claim, "(decided trivial).mp"};
  }
  return lean;
}

}  // namespace synth
