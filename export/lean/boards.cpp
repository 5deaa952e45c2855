// A certificate about boards of any size in Lean: a theorem for each plan, and one that they cover the sizes.
#include <fmt/format.h>

#include "export/lean/board_sizes.hpp"
#include "export/lean/export.hpp"
#include "kernel/boards/verify.hpp"
#include "kernel/regions/regions.hpp"

namespace synth {
namespace lean_boards {
namespace {

/// So that each `if` has one form, whatever is put in for the names in its condition.
constexpr std::string_view kClassicalSection =
    "noncomputable section\nattribute [local instance 2000] Classical.propDecidable\n\n";

class BoardsWriter {
 public:
  explicit BoardsWriter(const Certificate& certificate)
      : certificate_(certificate),
        proof_(certificate),
        game_(proof_.rules),
        prover_(game_.terms),
        values_(game_.reading()) {
    for (const boards::Plan& plan : proof_.plans) plans_.push_back({plan});
    for (const boards::Single& single : proof_.singles)
      plans_.push_back(plan_for_size(proof_.rules, proof_.whole_size(single.values),
                                     winner_if(single.certificate->claim.answer.value())));
  }

  LeanText write() {
    constexpr double kPreludeSeconds = 12;
    constexpr double kCharactersInSecond = 8'000;
    const std::string rules = game_.definitions();
    std::string plans;
    for (std::size_t i = 0; i < plans_.size(); ++i)
      plans += lean_plan(game_, prover_, plans_[i], fmt::format("plan{}", i));
    const LeanClaim claim = decided(plans);
    const std::string used = lean_functions(rules);
    const std::string certificate = fmt::format("{}{}\n{}{}\nend\n", kCertificateHeading, prover_.steps(),
                                                kClassicalSection, prover_.lemmas() + plans);
    std::string laws =
        lean_sources({"turns_facts", "regions", "arithmetic", "tables", "board_clauses", "board_rounds"}) + '\n';
    for (const std::string_view call : {"(sumOver ", "(remainder "})
      laws += rules.find(call) == std::string::npos ? lean_functions(call) : "";
    laws += lean_sources({"board_laws"});
    if (plans.find("(sumOver ") != std::string::npos) laws += lean_sources({"board_counts"});
    return {fmt::format("{}{}{}{}{}\nend\n{}{}{}", lean_source("turns"),
                        game_heading(*only<CompiledGame>(*certificate_.question)), used, kClassicalSection, rules, laws,
                        certificate, lean_result({claim})),
            kPreludeSeconds + (static_cast<double>(certificate.size()) / kCharactersInSecond)};
  }

 private:
  /// Proves what the side's plans do, by cases on their classes of sizes.
  std::string by_plans(Side side, std::vector<Law> known) {
    const std::string parameters = game_.arguments(proof_.rules.parameters, values_);
    std::string text;
    for (std::size_t i = 0; i < plans_.size(); ++i) {
      if (plans_[i].winner != side) continue;
      const TermId where = values_.claim(plans_[i].where);
      const std::string name = known.emplace_back(Law{where, fmt::format("_where{}", i)}).proof;
      text +=
          fmt::format("\n  (Classical.em {0}).elim (fun {1} => plan{2}{3} {4} {1}) fun {1} =>", game_.argument(where),
                      name, i, parameters, prover_.prove(known, values_.claim(proof_.rules.assumption)));
      known.back().claim = game_.terms.negation(where);
    }
    return text + " False.elim " + prover_.prove(known, game_.terms.truth(false));
  }

  /// Adds `theorem decided` to the text.
  LeanClaim decided(std::string& text) {
    Rules& rules = proof_.rules;
    const auto& condition = certificate_.claim.condition;
    const bool is_true = certificate_.claim.answer.value();
    std::vector<TermId> sizes;
    std::string numbers;
    if (condition) sizes.push_back(values_.claim(rules.assumption));
    for (const int variable : rules.parameters) {
      if (!proof_.given.contains(variable)) continue;
      const TermId value = game_.terms.number(proof_.given.at(variable));
      sizes.push_back(game_.terms.make(Form::kEqual, {values_[variable], value}));
      numbers += ' ' + game_.argument(value);
    }
    const TermId asked = sizes.size() == 1 ? sizes[0] : game_.terms.list(Form::kAnd, sizes);
    const TermId hero_wins = values_.claim(condition ? read_condition(rules, *condition) : (is_true ? kOne : kZero));
    const std::string_view succeeds = rules.endless == Side::kHero ? "HoldsOut" : "Wins";
    const std::string parameters = game_.arguments(rules.parameters, values_);
    const std::string binders = game_.binders(rules.parameters, values_);
    const std::string statement =
        fmt::format("{} (rules{}) .hero .start ↔ {}", succeeds, parameters, game_.text(hero_wins));
    const std::string foe = by_plans(Side::kFoe, {{asked, "_asked"}, {game_.terms.negation(hero_wins), "_case"}});
    text += fmt::format(
        "\ntheorem decided{} (_asked : {}) : {} :=\n  ⟨fun _wins => Classical.byContradiction fun _case => {}.excludes "
        "(side := .foe) ({}) _wins,\n   fun _case =>{}⟩\n",
        binders, game_.text(asked), statement, rules.endless == Side::kHero ? "Wins" : "HoldsOut", foe,
        by_plans(Side::kHero, {{asked, "_asked"}, {hero_wins, "_case"}}));
    if (condition) return {fmt::format("∀{}, {} → ({})", binders, game_.text(asked), statement), "decided"};
    const std::string claim = fmt::format("{} (rules{}) .hero .start", succeeds, numbers);
    const std::string proof = fmt::format("(decided{} (by decide))", numbers);
    return is_true ? LeanClaim{claim, proof + ".mpr trivial"} : LeanClaim{"¬ " + claim, proof + ".mp"};
  }

  const Certificate& certificate_;
  boards::BoardProof proof_;
  BoardGame game_;
  Prover prover_;
  Reading values_;
  std::vector<RankedPlan> plans_;
};

}  // namespace
}  // namespace lean_boards

LeanText lean_plans(const Certificate& certificate) { return lean_boards::BoardsWriter(certificate).write(); }

}  // namespace synth
