// The cells of a monotone game, and what its proofs say of them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace synth {

using Cell = std::int32_t;
inline constexpr Cell kPass = -1;

/// A permutation of the cells.
using Symmetry = std::vector<Cell>;

using Groups = std::vector<std::vector<Cell>>;

/// A strategy in closed form. The meaning of `groups` depends on `kind`: see docs/certificates.md.
struct Template {
  std::string kind;
  Groups groups;
};

}  // namespace synth
