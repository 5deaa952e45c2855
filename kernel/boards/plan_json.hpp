// A plan as JSON. See docs/boards.md.
#pragma once

#include "base/field.hpp"
#include "kernel/boards/plan.hpp"

namespace synth::boards {

Json plan_json(const Rules& rules, const Plan& plan);
/// Its terms join the rules' graph. Throws `InputError`, or `Refusal` where it names what the rules lack.
Plan read_plan(Rules& rules, const Field& field);

}  // namespace synth::boards
