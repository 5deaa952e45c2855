#include "api/show.hpp"

#include "base/budget.hpp"
#include "export/c/export.hpp"
#include "export/lean/export.hpp"
#include "kernel/sums/question.hpp"
#include "present/explain.hpp"
#include "present/page/page.hpp"
#include "referees/positions.hpp"
#include "synth/ask.hpp"

namespace synth {
namespace {

Certificate solved_for_lean(const Question& question, bool by_search) {
  announce("finding a proof that Lean can check");
  const Findings all = ask(question, {.method = by_search ? Method::kSearch : Method::kAuto});
  if (!all.certificate) throw Stopped(all.reason, all.detail);
  return *all.certificate;
}

}  // namespace

const Certificate& part_for(const Certificate& certificate, const std::optional<std::string>& player, bool against) {
  if (certificate.kind == ProofKind::kScores && !player && against) return certificate.also.at(0);
  const auto has_strategy = [&](const Certificate& part) {
    if (part.kind == ProofKind::kScores) return false;
    if (sums::asks_nimber(*part.question)) return true;
    const Side named = side_named(*part.question, player.value());
    const Side wanted = against ? other(named) : named;
    if (part.proofs.empty()) return part.claim.answer == (wanted == part.question->asked_side());
    return proof_for(part.proofs, wanted) != nullptr;
  };
  const bool is_whole = !player || certificate.claim.condition || has_strategy(certificate);
  const auto found = is_whole ? certificate.also.end() : std::ranges::find_if(certificate.also, has_strategy);
  return found == certificate.also.end() ? certificate : *found;
}

std::string shown(const Certificate& certificate, Form form, const Options& options, bool colour) {
  announce("writing the strategy");
  const Certificate& part = part_for(certificate, options.side);
  const View view{options.bare, options.side ? std::optional(side_named(*part.question, *options.side)) : std::nullopt};
  switch (form) {
    case Form::kSvg: return strategy_svg(part, view);
    case Form::kDot: return strategy_dot(part, view);
    case Form::kHtml: return strategy_page(part, view, PageKind::kSaved);
    case Form::kC: return c_file(part, view.side);
    case Form::kLean: return lean_file(part, {options.native, solved_for_lean});
    case Form::kText: break;
  }
  return (options.bare ? "" : headline(part) + '\n') + strategy_text(part, Detail::kFull, colour, view);
}

}  // namespace synth
