// A multiset as one number, so that it can stand wherever a value does. The number's bytes spell the members, in
// ascending order and each with a comma after it. So equal multisets are equal numbers, and the empty one is 0.
#pragma once

#include "base/rational.hpp"

namespace synth {

Rational multiset_of(Values members);
/// In ascending order.
Values members_of(const Rational& multiset);

}  // namespace synth
