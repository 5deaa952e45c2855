// A proof by automata in Lean. It follows each place's text, supposes that the winner cannot force his way from there,
// and narrows the set of states and picks at which that can be, until none is left.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "base/errors.hpp"
#include "base/lists.hpp"
#include "export/lean/automata_terms.hpp"
#include "export/lean/fractions.hpp"
#include "export/lean/regions.hpp"
#include "kernel/automata/proof.hpp"
#include "strategy/set_words.hpp"

namespace synth {
namespace {

/// Each place has a rule for the states at which its endings give the side the win, and one for his region, which
/// comes last. A further first entry makes the ranks of the former the lower ones.
RegionProof as_regions(Rules& rules, const AutomatonProof& proof) {
  Exprs& exprs = rules.exprs;
  RegionProof regions{proof.winner};
  for (PlaceId place = kStartPlace; place < std::ssize(rules.places); ++place) {
    std::vector<RegionRule>& list = regions.rules.emplace_back();
    const std::vector<Exit>& endings = rules.places[place].endings;
    if (const Expr won = wins_by(exprs, endings, proof.winner, false, nullptr, kZero); won != kZero)
      list.push_back({.guard = won});
    std::vector<Expr> goes_on;
    for (const Exit& ending : endings) goes_on.push_back(exprs.negation(ending.when));
    if (!proof.regions[place].is_empty())
      list.push_back({.guard = exprs.all(goes_on), .rank = joined({kOne}, proof.ranks[place])});
  }
  return regions;
}

class AutomataProver : public RegionProver {
 public:
  using enum PhraseNode::Form;
  AutomataProver(Automata& automata, GameText& text)
      : tracker(automata.digits, text.say),
        automata_(automata),
        rules_(automata.rules),
        translator_(automata.translator()),
        text_(text),
        say_(text.say) {}

  std::vector<Phrase> conditions(const RegionProof& proof, PlaceId place, const RegionRule& rule,
                                 Translation& of) override {
    std::vector<Phrase> parts;
    for (const int variable : rules_.places[place].live) {
      if (std::ranges::count(rules_.parameters, variable) > 0) parts = joined(parts, text_.range_of(variable, of));
      if (rule.rank.empty()) continue;
      const Rungs rungs = translator_.rungs(variable);
      if (!(rules_.exprs.variable(variable).range.low >= Rational::of(rungs.least)))
        parts.push_back(say_.binary(kAtMost, whole(rungs.least), of.bindings().at(variable)));
      if (rungs.step > 1)
        parts.push_back(
            say_.binary(kEqual, say_.binary(kRemainder, height(variable, of), whole(rungs.step)), whole(0)));
    }
    if (rule.rank.empty()) return parts;
    const Automaton& region =
        std::ranges::find(automata_.proofs, proof.winner, &AutomatonProof::winner)->regions[place];
    std::vector<Phrase> terms;
    for (const Track variable : region.tracks) {
      const Count step = translator_.rungs(variable).step;
      terms.push_back(step == 1 ? height(variable, of) : say_.binary(kQuotient, height(variable, of), whole(step)));
    }
    return joined(parts, {tracker.accepts(region, std::move(terms))});
  }

  std::string step(RegionText& regions, PlaceId index, const RegionRule& rule) override {
    const Place& place = rules_.places[index];
    const PlaceSteps steps(rules_.exprs, place);
    Translation of(rules_.exprs, say_, text_.names());
    const Walk walk{regions, place, steps, regions.standing_of(index, rule, of)};
    const auto from_guard = [&](const TrackScope& scope) {
      return exits(scope, steps.before_picks, walk, of,
                   [&](const TrackScope& inner) { return picks(inner, place.picks, walk, of); });
    };
    return "  " + refuted(place.live, {{regions.guard_of(index, rule, of), true, "_guard"}}, from_guard) + '\n';
  }

  std::string prove(const std::vector<Hypothesis>& hypotheses, const Phrase& goal) override {
    std::vector<Premise> premises;
    for (const auto& [name, claim] : hypotheses) premises.push_back({claim, true, name});
    return refuted(rules_.parameters, premises,
                   [&](const TrackScope& scope) { return tracker.assume(scope, {goal, false, "_lost"}); });
  }

  std::string support(std::string_view terms) override {
    constexpr double kCharactersInSecond = 12'000;
    const LeanText facts = tracker.facts.theorems(terms);
    seconds = facts.seconds + (static_cast<double>(terms.size()) / kCharactersInSecond);
    std::string text = lean_sources({"tables", "automata_checker", "automata_steps"});
    const auto uses = [&](std::string_view lemma) { return terms.find(lemma) != std::string_view::npos; };
    if (uses("with_xor")) text += lean_sources({"automata_xor"});
    if (uses("isPower_iff") || uses("isFibonacci_iff")) text += lean_sources({"automata_weights"});
    if (uses("isPower_iff")) text += lean_sources({"automata_powers"});
    if (uses("isFibonacci_iff")) text += lean_sources({"automata_fibonacci"});
    return text + std::string(kCertificateHeading) + facts.text + '\n';
  }

  Tracker tracker;
  double seconds = 0;

 private:
  /// What stays the same through the text of a place.
  struct Walk {
    RegionText& regions;
    const Place& place;
    const PlaceSteps& steps;
    Standing standing;
  };

  Phrase whole(Count value) { return say_.constant(Rational::of(value), Sort::kInt); }

  Phrase height(int variable, Translation& of) {
    const Count least = translator_.rungs(variable).least;
    const Phrase& value = of.bindings().at(variable);
    return least == 0 ? value : say_.binary(least < 0 ? kAdd : kSubtract, value, whole(std::abs(least)));
  }

  /// Proves what `_lost` denies.
  std::string refuted(const std::vector<int>& variables, const std::vector<Premise>& premises,
                      const Tracker::Rest& rest) {
    std::vector<Tracked> numbers;
    for (const int variable : variables)
      numbers.push_back({text_.names().at(variable), whole(translator_.rungs(variable).least)});
    const HeldSet left = tracker.with_tracks(tracker.nothing_known(), numbers, premises, rest);
    invariant(left.set.is_empty(), "what Lean is to prove is true");
    return "Classical.byContradiction fun _lost => " + left.proof;
  }

  HeldSet taken(const TrackScope& scope, const Exit& exit, const Walk& walk, Translation& of) {
    if (scope.held.set.is_empty()) return scope.held;
    if (exit.end == win_of(walk.regions.proof.winner)) return {translator_.none(), "(_lost (Eq.refl _))"};
    if (exit.end != End::kNone) return scope.held;
    return tracker.assume(scope, {walk.regions.arrival(exit, of, walk.standing), false, "_lost"});
  }

  HeldSet exits(const TrackScope& scope, std::span<const Exit> list, const Walk& walk, Translation& of,
                const Tracker::Rest& otherwise) {
    if (scope.held.set.is_empty()) return scope.held;
    if (list.empty()) return otherwise(scope);
    const std::string name = tracker.new_name();
    const auto branch = [&](bool holds) {
      return Tracker::Branch{name + " _lost", [&, holds](TrackScope inner) {
                               inner.held = tracker.assume(inner, {of(list[0].when, Sort::kTruth), holds, name});
                               return holds ? taken(inner, list[0], walk, of)
                                            : exits(inner, list.subspan(1), walk, of, otherwise);
                             }};
    };
    return tracker.split(scope, "not_test _lost", {branch(true), branch(false)});
  }

  /// Where a move takes the pick from a variable, what is left gets the track. Automata then need not subtract.
  Phrase origin_of(const Pick& pick, const Walk& walk, Translation& of) {
    Exprs& exprs = rules_.exprs;
    for (const Exit& exit : walk.steps.after_picks) {
      for (const auto& [variable, value] : exit.updates) {
        const bool is_live = std::ranges::count(walk.place.live, variable) > 0;
        if (is_live && value == exprs.minus(exprs.read(variable), exprs.read(pick.variable)))
          return say_.binary(kAdd, of.bindings().at(variable), whole(1));
      }
    }
    return whole(0);
  }

  Phrase is_offered(const Pick& pick, const Phrase& move, Translation& of) {
    return say_.list(kAnd, {say_.binary(kAtMost, of(pick.low, Sort::kInt), move),
                            say_.binary(kAtMost, move, of(pick.high, Sort::kInt))});
  }

  HeldSet picks(const TrackScope& scope, std::span<const Pick> list, const Walk& walk, Translation& of) {
    if (scope.held.set.is_empty()) return scope.held;
    if (list.empty()) {
      const std::span<const Exit> all = walk.steps.after_picks;
      return exits(scope, all.first(all.size() - 1), walk, of,
                   [&](const TrackScope& inner) { return taken(inner, all.back(), walk, of); });
    }
    const bool is_own = walk.place.mover == walk.regions.proof.winner;
    // So few values had better be cases than a track.
    constexpr Count kMostValues = 8;
    const std::vector<Phrase> few = text_.values_of(list[0], kMostValues);
    if (!is_own && !few.empty()) return others_values(scope, list, few, walk, of);
    const Phrase origin = origin_of(list[0], walk, of);
    if (!is_own) return others_pick(scope, list, origin, walk, of);
    TrackScope left = scope;
    for (const Phrase& move : few) left.held = own_pick(left, list, move, walk, of);
    for (const bool above : {false, true}) {
      if (!few.empty() || left.held.set.is_empty()) break;
      left.held = tracker.for_every(left, [&](const TrackScope& inner, const Phrase& distance) {
        const Phrase move = above ? say_.binary(kAdd, origin, distance)
                                  : say_.binary(kSubtract, say_.binary(kSubtract, origin, whole(1)), distance);
        return own_pick(inner, list, move, walk, of);
      });
    }
    return left.held;
  }

  HeldSet after_move(const TrackScope& scope, std::span<const Pick> list, const Phrase& move, const Walk& walk,
                     const Translation& of) {
    Translation picked(rules_.exprs, say_, of.bindings());
    picked.bind(list[0].variable, move);
    return picks(scope, list.subspan(1), walk, picked);
  }

  HeldSet others_values(const TrackScope& scope, std::span<const Pick> list, std::span<const Phrase> values,
                        const Walk& walk, Translation& of) {
    if (values.empty()) return {translator_.none(), "(_lost (no_pick (by decide) (by decide)))"};
    const auto first = [&](const TrackScope& inner) { return after_move(inner, list, values[0], walk, of); };
    const auto later = [&](const TrackScope& inner) { return others_values(inner, list, values.subspan(1), walk, of); };
    return tracker.split(scope, fmt::format("not_first_pick _lost (by decide) {} rfl", values[0]->text),
                         {{"_lost", first}, {"_lost", later}});
  }

  HeldSet others_pick(const TrackScope& scope, std::span<const Pick> list, const Phrase& origin, const Walk& walk,
                      Translation& of) {
    const Tracked move{text_.names().at(list[0].variable), origin};
    std::vector<Premise> offered;
    if (list[0].low != kNoExpr) offered.push_back({is_offered(list[0], move.term, of), true, tracker.new_name()});
    const auto rest = [&](const TrackScope& inner) {
      return tracker.with_tracks(inner, {&move, 1}, offered,
                                 [&](const TrackScope& last) { return picks(last, list.subspan(1), walk, of); });
    };
    if (offered.empty())
      return tracker.split(scope, "not_any_choice _lost (by decide)", {{move.term->text + " _lost", rest}});
    return tracker.split(scope, "not_any_pick _lost (by decide)",
                         {{fmt::format("{} {} _lost", move.term->text, offered[0].proof), rest}});
  }

  HeldSet own_pick(const TrackScope& scope, std::span<const Pick> list, const Phrase& move, const Walk& walk,
                   Translation& of) {
    const auto rest = [&](const TrackScope& inner) { return after_move(inner, list, move, walk, of); };
    if (list[0].low == kNoExpr) return tracker.split(scope, "not_my_choice _lost " + argument(move), {{"_lost", rest}});
    const Phrase offered = is_offered(list[0], move, of);
    const std::string name = tracker.new_name();
    const auto inside = [&](TrackScope inner) {
      inner.held = tracker.assume(inner, {offered, true, name});
      return rest(inner);
    };
    const auto outside = [&](const TrackScope& inner) { return tracker.assume(inner, {offered, false, name}); };
    return tracker.split(scope, "not_my_pick _lost " + argument(move), {{name + " _lost", inside}, {name, outside}});
  }

  Automata& automata_;
  Rules& rules_;
  Translator translator_;
  GameText& text_;
  Phrasing& say_;
};

/// The claim as a formula, or `kNoExpr` where only its automaton says it.
Expr claimed_formula(Rules& rules, const Verdict& claim, const std::optional<Automaton>& stated) {
  if (claim.condition) return read_condition(rules, *claim.condition);
  if (!stated) return claim.answer.value() ? kOne : kZero;
  if (stated->is_empty()) return kZero;
  Translator translator(rules.exprs, stated->digits);
  const auto words = set_words(translator, rules.parameters, *stated, translator.truth(rules.assumption));
  return words ? words->formula : kNoExpr;
}

LeanText automata_text(const CompiledGame& game, const Certificate& certificate) {
  Automata automata = read_automata(game, Field(*certificate.argument, "the certificate"));
  Rules& rules = automata.rules;
  clear_fractions(rules);
  GameText text(rules, false);
  // Writing the rules out shows which sorts they use.
  text.definitions();
  if (text.say.uses_reals()) throw InputError("Lean takes a proof by automata only where each value is a whole number");
  AutomataProver prover(automata, text);
  std::optional<Automaton> stated;
  if (certificate.claim.automaton)
    stated = read_automaton(rules.exprs, rules.parameters,
                            Field(Json::parse(*certificate.claim.automaton), "the automaton"));
  Phrase hero_wins;
  std::string condition;
  if (const Expr formula = claimed_formula(rules, certificate.claim, stated); formula != kNoExpr) {
    hero_wins = Translation(rules.exprs, text.say, text.names())(formula, Sort::kTruth);
  } else {
    std::vector<Phrase> parameters;
    for (const Track variable : stated->tracks) parameters.push_back(text.names().at(variable));
    prover.tracker.facts.define(*stated, "condition");
    hero_wins = prover.tracker.accepts(*stated, parameters);
    condition = fmt::format("\n/-- Where the hero wins. -/\ndef condition : Automaton := {}\n",
                            prover.tracker.facts.listing(*stated));
  }
  std::vector<RegionProof> proofs;
  for (const AutomatonProof& proof : automata.proofs) proofs.push_back(as_regions(rules, proof));
  const RegionsInLean lean = lean_by_regions(rules, proofs, text, prover, hero_wins);
  return {std::string(lean_source("turns")) + game_heading(game) +
              lean_functions(lean.game + lean.proof + lean.condition) + lean.game + lean_sources({"automata_rules"}) +
              condition + lean.proof + lean_result({lean.claim}),
          prover.seconds};
}

}  // namespace

LeanText lean_automata(const Certificate& certificate) {
  try {
    return automata_text(*only<CompiledGame>(*certificate.question), certificate);
  } catch (const NoAutomaton& cause) {
    throw InputError(fmt::format("this proof is too large for Lean: {}", cause.what()));
  }
}

}  // namespace synth
