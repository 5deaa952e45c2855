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
  /// A callback for `parse_json`.
  bool keep(int depth, Json::parse_event_t event, const Json& parsed);
  /// `list` is what the parser kept of "proofs".
  Proofs finish(const Field& list, const std::optional<Count>& bound);

 private:
  bool in_proofs_ = false;
  bool in_lemmas_ = false;
  std::vector<Lemmas> lemmas_;
};

}  // namespace synth
