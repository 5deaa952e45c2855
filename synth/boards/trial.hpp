// An idea on small boards: can the winner restore it after every move, and by which replies?
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "synth/boards/fitting.hpp"

namespace synth::boards {

/// A plan whose facts are the idea's alone, and which won some plays at each of the sizes.
std::optional<Plan> draft_plan(Workshop& shop, const Idea& idea, Side winner, const std::vector<Rank>& ranks,
                               const std::vector<Size>& sizes);

/// The positions at the posts in some plays by the plan. Nothing where it breaks down in one.
std::optional<std::vector<Position>> rehearse(Workshop& shop, const Plan& plan, const Size& size);

}  // namespace synth::boards
