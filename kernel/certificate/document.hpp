// A certificate as bytes: JSON, or packed. See docs/certificates.md.
#pragma once

#include "base/json.hpp"
#include "kernel/certificate/encoding.hpp"

namespace synth {

/// The newest. A certificate is written in the earliest that can hold it.
inline constexpr int kCertificateFormat = 3;
/// Of the languages. It changes only if a source that was valid comes to mean another game.
inline constexpr int kMeaning = 1;

/// A certificate of any format, taken apart but not yet understood.
struct Document {
  /// With each list of lemmas left empty.
  Json head;
  /// By proof.
  std::vector<Lemmas> lemmas;
  /// What the head had under "also".
  std::vector<Document> also;
};

/// These throw `InputError`. The encoding is told by the content, and the game is read and compiled afresh.
bool starts_packed(std::istream& in);
Document read_document(std::istream& in);
Certificate certificate_of(Document document);

}  // namespace synth
