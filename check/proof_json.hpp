// Proofs about finite games as JSON. Lemmas are streamed both ways, as there may be millions.
#pragma once

#include <ostream>

#include "base/json.hpp"
#include "check/proof.hpp"

namespace synth {

/// Writes the list. `open` says that the question has no bound, so that each proof names its own.
/// Without `with_lemmas`, each list of lemmas is left empty.
void write_proofs(std::ostream& out, const Proofs& proofs, bool open, bool with_lemmas);

Json stages_json(const std::vector<StageKey>& stages);
std::vector<StageKey> read_stages(const Field& list);

/// Takes the lemmas out of a certificate while it is parsed.
class ProofReader {
 public:
  /// A `Divert` for `parse_json`.
  bool take(std::span<const OpenValue> path, const Json& entry);
  /// `list` is what the parser kept of "proofs". The lemmas come from `packed`, unless that is null.
  Proofs finish(const Field& list, const std::optional<Count>& bound, std::istream* packed);

 private:
  std::vector<Lemmas> lemmas_;
};

}  // namespace synth
