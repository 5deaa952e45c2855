// A question with its proof and its claim: what is checked, saved and shown.
#pragma once

#include "base/json.hpp"
#include "check/finite.hpp"
#include "check/triangle.hpp"

namespace synth {

/// The newest. A certificate is written in the earliest that can hold it.
inline constexpr int kCertificateFormat = 2;

struct Certificate {
  Question question;
  Verdict claim;
  /// The proof is of one kind: lemmas and templates, the levels of an attractor, or regions.
  Proofs proofs;
  std::shared_ptr<const ProvedTriangle> levels;
  /// As they are written, so that the check takes nothing else from an engine.
  std::shared_ptr<const Json> regions;
};

/// Throws `Refusal` unless the proofs hold, and show exactly the claim.
Validation check_certificate(const Certificate& certificate, const CheckOptions& options);

/// The keys that a verdict on this question has.
Json verdict_json(const Verdict& verdict, const Question& question);

enum class Encoding : std::uint8_t { kJson, kPacked };

void write_certificate(std::ostream& out, const Certificate& certificate, Encoding encoding = Encoding::kJson);
void save_certificate(const Path& path, const Certificate& certificate, Encoding encoding = Encoding::kJson);
/// These tell the encoding by the content. They throw `InputError`.
Certificate read_certificate(std::istream& in);
Certificate load_certificate(const Path& path);

}  // namespace synth
