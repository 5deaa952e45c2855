#include "api/saving.hpp"

#include <fmt/format.h>

#include "base/budget.hpp"
#include "upgrade/open.hpp"

namespace synth {
namespace {

/// Nothing where the file holds no certificate.
std::optional<Certificate> earlier_certificate(const Path& path) {
  if (is_stream(path) || !std::filesystem::exists(path)) return std::nullopt;
  try {
    return load_certificate(path);
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

bool passes_check(const Certificate& certificate, CheckOptions options) {
  options.playouts = 0;
  try {
    check_certificate(certificate, options);
    return true;
  } catch (const InputError&) {
    return false;
  } catch (const Refusal&) {
    return false;
  }
}

/// Each side's stronger proof, the old one where they tie.
Proofs stronger_proofs(const Game& game, const Proofs& old, const Proofs& fresh) {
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

/// What a run that ends as unknown is to write, if anything.
std::optional<Certificate> without_loss(const Path& path, Findings& findings, const CheckOptions& options) {
  const auto warn = [&](const char* what) { findings.warnings.push_back(printable(path.string()) + what); };
  Certificate certificate = findings.certificate.value();
  const auto old = earlier_certificate(path);
  if (old && old->claim.answer) {
    warn(" holds a complete certificate, which is stronger than an unfinished run's and is kept");
    return std::nullopt;
  }
  if (!old || certificate.argument || certificate.claim.answer || old->claim == certificate.claim ||
      old->question->json() != certificate.question->json() || !passes_check(*old, options))
    return certificate;
  certificate.proofs = stronger_proofs(*certificate.question, old->proofs, certificate.proofs);
  certificate.claim = verdict_of(*certificate.question, certificate.proofs);
  if (certificate.claim != findings.certificate->claim) warn(" held a stronger proof for this question, which is kept");
  return certificate.claim == old->claim ? std::nullopt : std::optional(certificate);
}

}  // namespace

void save_reply(const Path& path, Bulletin& reply, const Enquiry& enquiry, double seconds) {
  constexpr double kLeastGrace = 2;
  Findings& findings = reply.findings;
  if (!findings.certificate) return;
  const double limit = enquiry.seconds;
  // Signals go to the caller's budget, and not to this one.
  Budget budget(limit == 0 ? 0 : std::max({limit - seconds, limit / 4, kLeastGrace}),
                std::numeric_limits<float>::max());
  const Budget::Scope scope(&budget);
  try {
    const auto certificate =
        reply.complete ? findings.certificate : without_loss(path, findings, check_options_of(enquiry));
    if (certificate) save_certificate(path, *certificate, enquiry.encoding());
  } catch (const Stopped& stop) {
    throw InputError(
        fmt::format("{} is left as it was: saving was stopped ({})", printable(path.string()), name_of(stop.reason)));
  }
}

}  // namespace synth
