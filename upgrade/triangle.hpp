// Format 1 proved the triangle game by levels of polyhedra, each of which stood for its images under every order of the
// angles, and by Shan-Yu's first triangles.
#pragma once

#include "kernel/certificate/document.hpp"

namespace synth {

/// Puts regions in their place, if the document is of that kind.
void upgrade_triangle(Document& document);

}  // namespace synth
