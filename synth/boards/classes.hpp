// Ways to split the sizes into classes that may each have one plan.
#pragma once

#include <vector>

#include "synth/boards/workshop.hpp"

namespace synth::boards {

/// Conditions on the parameters, the widest first: by their parities, and in other ways.
std::vector<Expr> usual_classes(Workshop& shop);
std::vector<Expr> unusual_classes(Workshop& shop);
/// The few of those that are worth a try for one size.
std::vector<Expr> classes_around(Workshop& shop, const Numbers& size);

}  // namespace synth::boards
