// Proofs about finite games as JSON. Lemmas are streamed both ways, as there may be millions.
#pragma once

#include <ostream>

#include "base/json.hpp"
#include "check/proof.hpp"

namespace synth {

/// Writes the list. `open` says that the question has no bound, so that each proof names its own.
void write_proofs(std::ostream& out, const Proofs& proofs, bool open);

/// Takes the lemmas out of a certificate while it is parsed.
class ProofReader {
 public:
  /// A `Divert` for `parse_json`.
  bool take(std::span<const OpenValue> path, const Json& entry);
  /// `list` is what the parser kept of "proofs".
  Proofs finish(const Field& list, const std::optional<Count>& bound);

 private:
  std::vector<Lemmas> lemmas_;
};

}  // namespace synth
