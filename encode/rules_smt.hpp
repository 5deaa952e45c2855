// Unrolled rules over whole numbers and reals, as one SMT-LIB formula.
#pragma once

#include "encode/unroll_rules.hpp"
#include "encode/writers.hpp"

namespace synth {

/// It is satisfiable exactly where the hero wins. The rules must be linear.
Sizes write_unrolling(std::ostream& out, Unrolling unrolling, const Heading& heading);

}  // namespace synth
