// Lemmas in few bytes. Each is written as what sets it apart from those that it links to, and like things go into
// one column, which zstd then packs. See docs/packed-certificates.md.
#pragma once

#include "base/blocks.hpp"
#include "kernel/proofs/proof.hpp"

namespace synth {

/// The symmetries are not written.
void write_packed(std::ostream& out, const Lemmas& lemmas, Packing packing);
/// `into` must have no lemmas yet, and must have the symmetries. Throws `InputError` or `Stopped`.
void read_packed(std::istream& in, Lemmas& into);

}  // namespace synth
