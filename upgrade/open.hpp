// Opens a certificate of any release. One in a format that the kernel no longer reads is rewritten first. The rewriting
// is not trusted: what it gives is checked like any other certificate.
#pragma once

#include "kernel/certificate/encoding.hpp"

namespace synth {

/// These throw `InputError`, or `Refusal` where an old proof is too wrong to be rewritten.
Certificate read_certificate(std::istream& in);
Certificate load_certificate(const Path& path);

}  // namespace synth
