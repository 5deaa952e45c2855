// A certificate as bytes: JSON, or packed. See docs/certificates.md.
#pragma once

#include "kernel/certificate/certificate.hpp"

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

/// `kQuickly` is packed too, into a few more bytes.
enum class Encoding : std::uint8_t { kJson, kPacked, kQuickly };

void write_certificate(std::ostream& out, const Certificate& certificate, Encoding encoding = Encoding::kJson);
void save_certificate(const Path& path, const Certificate& certificate, Encoding encoding = Encoding::kJson);

/// These throw `InputError`. The encoding is told by the content, and the game is read and compiled afresh.
bool starts_packed(std::istream& in);
Document read_document(std::istream& in);
Certificate certificate_of(Document document);

/// What a reader gets from the bytes of the certificate, which shares nothing with it.
Certificate read_back(Certificate certificate, Encoding encoding);

}  // namespace synth
