// Proofs about finite games as JSON. Lemmas are streamed both ways, as there may be millions.
#pragma once

#include <ostream>

#include "base/field.hpp"
#include "kernel/proofs/proof.hpp"

namespace synth {

/// Writes the list. `open` says that the question has no bound, so that each proof names its own.
/// Without `with_lemmas`, each list of lemmas is left empty.
void write_proofs(std::ostream& out, const Proofs& proofs, bool open, bool with_lemmas);

/// Writes each member of the object, with a comma and a line end after it.
void write_members(std::ostream& out, const Json& object);

/// These throw `InputError`. `list` has no lemmas left in it: they are in `lemmas`, by proof.
void read_lemma(const Json& json, Lemmas& into);
Proofs read_proofs(const Field& list, const std::optional<Count>& bound, std::vector<Lemmas> lemmas);

}  // namespace synth
