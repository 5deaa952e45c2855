// Many lemmas as a few numerals, for `Lemmas.unpack` in lemma_table.lean.
#pragma once

#include <gmpxx.h>

#include <string>
#include <vector>

#include "base/text.hpp"

namespace synth {

/// The checker that reads it says what the numbers mean.
struct LemmaRow {
  struct Link {
    Count move = 0;
    Count lemma = 0;
  };
  Count place = 0;
  mpz_class mask;
  std::vector<Link> links;
};

/// Defines `lemmas`. Throws `InputError` where a lemma has too many links.
std::string lean_lemma_table(const std::vector<LemmaRow>& lemmas);

/// Proves `NAME : allFrom (TEST) 0 SIZE = true`. Lean's kernel keeps all that it works out until a theorem is done, so
/// without `native` each has only a `batch`.
std::string lean_batches(std::string_view name, std::string_view test, Count size, Count batch, bool native);

}  // namespace synth
