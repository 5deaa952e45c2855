// A test that follows a move, such as that of a `while` loop, read as an ending of the next pick.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// The same game with other places, for proofs that name none.
Rules with_tests_as_endings(Rules rules);

}  // namespace synth
