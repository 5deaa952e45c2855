// A game over whole numbers and reals in Lean. Each rule of the proof becomes a term that follows its place's text.
#include <fmt/format.h>

#include <span>

#include "export/lean/pruning.hpp"
#include "export/lean/regions.hpp"
#include "export/lean/slimming.hpp"
#include "export/lean/sources.hpp"

namespace synth {
namespace {

class LinearProver : public RegionProver {
 public:
  using enum PhraseNode::Form;
  explicit LinearProver(GameText& text) : text_(text), say_(text.say), obligations_(text.say) {}

  std::string step(RegionText& regions, PlaceId index, const RegionRule& rule) override {
    regions_ = &regions;
    const Place& place = regions.rules.places[index];
    const PlaceSteps steps(regions.rules.exprs, place);
    Translation of(regions.rules.exprs, say_, text_.names());
    known_ = {regions.assumed, {"_guard", regions.guard_of(index, rule, of)}};
    standing_ = regions.standing_of(index, rule, of);
    constexpr Count kMostCases = 4;
    const std::string endings = exits_proof(steps.before_picks, of);
    return endings + picks_proof(place.picks, rule.picks, steps.after_picks, of, kMostCases);
  }

  std::string prove(const std::vector<Hypothesis>& hypotheses, const Phrase& goal) override {
    return obligations_.prove(hypotheses, goal);
  }

  std::string support(std::string_view terms) override {
    return lean_sources({"arithmetic"}) + (say_.uses_reals() ? lean_sources({"field_facts"}) : "") +
           std::string(kCertificateHeading) + "section\nopen Classical\n\n" + obligations_.theorems(terms) +
           "\nend\n\n";
  }

 private:
  std::string exit_proof(const Exit& exit, Translation& of) {
    if (exit.end == win_of(regions_->proof.winner)) return "Eq.refl _";
    if (exit.end != End::kNone) return "False.elim (" + prove(known_, say_.constant(0, Sort::kTruth)) + ")";
    return "by_goto (" + prove(known_, regions_->arrival(exit, of, standing_)) + ")";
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

  /// `terms` are empty where the picks are the other side's. Those with few values are then taken case by case, which
  /// decides the choices that depend on them.
  std::string picks_proof(std::span<const Pick> picks, std::span<const Expr> terms, std::span<const Exit> exits,
                          Translation& of, Count most_cases) {
    if (picks.empty()) {
      const std::string tests = exits_proof(exits.first(exits.size() - 1), of);
      return tests + "  " + exit_proof(exits.back(), of) + '\n';
    }
    const std::vector<Phrase> values = terms.empty() ? text_.values_of(picks[0], most_cases) : std::vector<Phrase>();
    if (values.empty()) {
      const std::string first = pick_proof(picks[0], terms.empty() ? kNoExpr : terms[0], of);
      return first + picks_proof(picks.subspan(1), terms.subspan(terms.empty() ? 0 : 1), exits, of, most_cases);
    }
    std::string text;
    const std::vector<Hypothesis> before = known_;
    for (const Phrase& value : values) {
      Translation picked(regions_->rules.exprs, say_, of.bindings());
      picked.bind(picks[0].variable, value);
      known_ = before;
      text += fmt::format("  first_pick (by decide) {} rfl (\n{}  ) <|\n", value->text,
                          picks_proof(picks.subspan(1), terms, exits, picked, most_cases / std::ssize(values)));
    }
    return text + "  no_pick (by decide) (by decide)\n";
  }

  GameText& text_;
  Phrasing& say_;
  Obligations obligations_;
  /// Of the rule that is being proved.
  RegionText* regions_ = nullptr;
  std::vector<Hypothesis> known_;
  Standing standing_;
};

}  // namespace

RegionsInLean lean_regions(const Certificate& certificate) {
  const CompiledGame& game = *only<CompiledGame>(*certificate.question);
  if (!game.bound)
    throw InputError("over whole numbers and reals, Lean takes one bound: ask with --depth, not --shortest");
  Regions regions = read_regions(game, Field(*certificate.argument, "the certificate"));
  Rules& rules = regions.rules;
  for (RegionProof& proof : regions.proofs) {
    slim(rules, proof);
    prune(rules, proof);
  }
  GameText text(rules, false);
  LinearProver prover(text);
  Translation of(rules.exprs, text.say, text.names());
  const auto& condition = certificate.claim.condition;
  const Phrase hero_wins = of(
      condition ? read_condition(rules, *condition) : (certificate.claim.answer.value() ? kOne : kZero), Sort::kTruth);
  return lean_by_regions(rules, regions.proofs, text, prover, hero_wins);
}

}  // namespace synth
