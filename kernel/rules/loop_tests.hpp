// The test at the head of a loop, read as an ending of the loop's first pick.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// The same game with fewer places, for proofs that name none.
Rules with_loop_tests_fused(Rules rules);

}  // namespace synth
