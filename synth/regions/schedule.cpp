// From the engine's proofs to a checked answer, and what there is to say without one.
#include <fmt/format.h>

#include "base/budget.hpp"
#include "base/stats.hpp"
#include "rules/arithmetic/smt_terms.hpp"
#include "rules/arithmetic/words.hpp"
#include "synth/regions/engine.hpp"
#include "synth/schedules.hpp"

namespace synth {
namespace {

Expr plainly(Rules& rules, Expr condition) { return simplified(rules.exprs, condition, rules.assumption); }

Verdict claim_of(Regions& regions) {
  Rules& rules = regions.rules;
  const RegionProof& first = regions.proofs[0];
  if (rules.parameters.empty()) return {first.winner == Side::kHero};
  const Expr start = start_of(rules.exprs, first);
  const auto name = [&](Expr expr) {
    return rules.exprs.op(expr) == Op::kVariable ? smt_name(rules.exprs.variable(rules.exprs.newest(expr)).name) : "";
  };
  return {.answer = true,
          .condition = SmtPrinter(rules.exprs, name)
                           .truth(plainly(rules, first.winner == Side::kHero ? start : rules.exprs.negation(start)))};
}

/// The values that are settled, each side's checked, and then any guess.
std::string progress_of(const CompiledGame& game, Rules& rules, const RegionEngine& engine, int threads) {
  std::string text;
  for (const Side side : {Side::kHero, Side::kFoe}) {
    const Expr start = start_of(rules.exprs, engine.so_far(side));
    if (start == kZero) continue;
    check_region_proof(rules, engine.so_far(side), threads);
    text +=
        fmt::format("{}proved so far: {} {} where {}", text.empty() ? "" : "; ", game.player(Side::kHero),
                    side == Side::kHero ? "wins" : "cannot win", condition_words(rules.exprs, plainly(rules, start)));
  }
  if (engine.guess())
    text += fmt::format("; a guess: {} wins exactly where {}", game.player(Side::kHero),
                        condition_words(rules.exprs, plainly(rules, *engine.guess())));
  return text.substr(text.starts_with("; ") ? 2 : 0);
}

}  // namespace

bool decide_by_regions(const CompiledGame& game, const Settings& settings, const Publish& publish,
                       Count most_questions) {
  constexpr int kRoundsWorthTelling = 3;
  Regions regions(game);
  std::string progress;
  try {
    RegionEngine engine(regions.rules, settings.check.seed);
    for (int round = 1; regions.proofs.empty(); ++round) {
      regions.proofs = engine.advance(most_questions).value_or(std::vector<RegionProof>());
      if (regions.proofs.empty() && !regions.rules.parameters.empty() && (round == 2 || round == kRoundsWorthTelling))
        progress = progress_of(game, regions.rules, engine, settings.check.threads);
    }
  } catch (const OutOfQuestions&) {
    return false;
  } catch (const Stopped& stop) {
    throw Stopped(stop.reason, progress.empty() ? stop.what() : progress);
  }
  announce("checking the proof");
  const Stopwatch watch(stats().checking);
  Certificate certificate{game, claim_of(regions)};
  certificate.regions = std::make_shared<const Json>(regions_json(regions));
  publish(
      {certificate, check_certificate(read_back(certificate, settings.encoding), settings.check), "attractor", "z3"});
  return true;
}

}  // namespace synth
