// Tests for faults that no move can meet, such as an index past the edge that the source has just ruled out.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// The rules without each such test that is seen to fail, whatever the state, for every choice of a place's few picks.
Rules without_idle_faults(Rules rules);

}  // namespace synth
