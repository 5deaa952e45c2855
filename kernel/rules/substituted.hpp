// A place in which some variables are known.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// The place, with the substitution made in each of its expressions.
Place substituted(Place place, Substitution& substitution);

}  // namespace synth
