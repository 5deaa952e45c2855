#include "cli/saving.hpp"

#include <fmt/format.h>

#include "base/budget.hpp"
#include "upgrade/open.hpp"

namespace synth {
namespace {

/// The file's certificate, if it is of the same question and holds.
std::optional<Certificate> earlier_certificate(const Path& path, const Certificate& fresh, CheckOptions options) {
  if (is_stream(path) || !std::filesystem::exists(path)) return std::nullopt;
  try {
    Certificate old = load_certificate(path);
    if (old.question->json() != fresh.question->json() || old.claim == fresh.claim) return std::nullopt;
    options.playouts = 0;
    check_certificate(old, options);
    return old;
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

/// Each side's stronger proof, the old one where they tie.
Proofs stronger_proofs(const RefereedGame& game, const Proofs& old, const Proofs& fresh) {
  Proofs best;
  for (const Side side : {Side::kHero, Side::kFoe}) {
    const Count sign = game.hero_wins_low_bounds() == (side == Side::kHero) ? 1 : -1;
    std::shared_ptr<const Proof> kept;
    for (const auto& proof : joined(old, fresh)) {
      if (proof->winner == side && (!kept || sign * proof->bound > sign * kept->bound)) kept = proof;
    }
    if (kept) best.push_back(kept);
  }
  return best;
}

void save_stronger(const Path& path, Findings& findings, const CheckOptions& options, Encoding encoding) {
  Certificate certificate = findings.certificate.value();
  const auto* game = certificate.question.as<RefereedGame>();
  const auto old =
      certificate.claim.answer || game == nullptr ? std::nullopt : earlier_certificate(path, certificate, options);
  if (old) {
    certificate.proofs = stronger_proofs(*game, old->proofs, certificate.proofs);
    certificate.claim = verdict_of(*game, certificate.proofs);
    if (certificate.claim != findings.certificate->claim)
      findings.warnings.push_back(printable(path.string()) + " held a stronger proof for this question, which is kept");
    if (certificate.claim == old->claim) return;
  }
  save_certificate(path, certificate, encoding);
}

}  // namespace

void save_findings(const Path& path, Findings& findings, const CheckOptions& options, Encoding encoding,
                   double seconds) {
  Budget& budget = *Budget::current();
  budget.stop_after(seconds);
  try {
    save_stronger(path, findings, options, encoding);
  } catch (const Stopped& stop) {
    throw InputError(
        fmt::format("{} is left as it was: saving was stopped ({})", printable(path.string()), name_of(stop.reason)));
  }
}

}  // namespace synth
