// From the machine's numbers to the source's names, which are all that a certificate has.
#pragma once

#include <functional>

#include "kernel/proofs/proof.hpp"
#include "synth/compiler/machine.hpp"

namespace synth {

/// The proof's lemmas have the machine's stages, actions and symmetries. It gets a legend, and counts into that.
Proof named(Proof proof, const Machine& machine);

/// Tells whether the kernel takes a permutation of the layout's variables for a symmetry. Every live variable must be
/// narrow, and the machine must outlive the test.
std::function<bool(const Symmetry&)> symmetry_test(const Machine& machine);

}  // namespace synth
