// Proofs about the triangle game as JSON.
#pragma once

#include "base/field.hpp"
#include "kernel/regions/triangle.hpp"

namespace synth {

Json triangle_proof_json(const Triangle& game, const TriangleProof& proof);
/// `document` is the whole certificate. Throws `InputError`.
TriangleProof read_triangle_proof(const Triangle& game, const Field& document);

}  // namespace synth
