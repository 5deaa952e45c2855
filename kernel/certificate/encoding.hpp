// Writing a certificate. Its reader is in document.hpp.
#pragma once

#include "base/files.hpp"
#include "kernel/certificate/certificate.hpp"

namespace synth {

/// `kQuickly` is packed too, into a few more bytes.
enum class Encoding : std::uint8_t { kJson, kPacked, kQuickly };

void write_certificate(std::ostream& out, const Certificate& certificate, Encoding encoding = Encoding::kJson);
void save_certificate(const Path& path, const Certificate& certificate, Encoding encoding = Encoding::kJson);

/// What a reader gets from the bytes of the certificate, which shares nothing with it but a very large graph.
Certificate read_back(Certificate certificate, Encoding encoding);

}  // namespace synth
