// How the checker says no.
#pragma once

#include "base/errors.hpp"

namespace synth {

inline void require(bool holds, const char* otherwise) {
  if (!holds) throw Refusal(otherwise);
}

}  // namespace synth
