// What board_rounds.lean says of boxes and their points, unfolded.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "export/lean/board_terms.hpp"

namespace synth::lean_boards {

/// The least and the greatest value of each index.
using Ends = std::vector<std::pair<TermId, TermId>>;
using OfCell = std::function<TermId(const Cell&)>;

/// So many lambdas, one inside the other.
TermId curried(Terms& terms, std::size_t axes, const OfCell& body);
/// `Somewhere` for `kSome`, and `Everywhere` for `kAll`.
TermId over_box(Terms& terms, Form form, const Ends& box, const OfCell& body);
TermId earlier(Terms& terms, const Cell& first, const Cell& second);

std::string box_text(const Ends& box, const std::function<std::string(TermId)>& write);
/// A curried function, as one of lists.
std::string at_points(const std::string& function, std::size_t axes);

}  // namespace synth::lean_boards
