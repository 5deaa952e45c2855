// A multiset as one number, so that it can stand wherever a value does. The number's bytes spell the members, in
// ascending order and each with a comma after it. So equal multisets are equal numbers, and the empty one is 0.
#pragma once

#include "base/rational.hpp"

namespace synth {

Rational multiset_of(Values members);
/// With each whole number from one to the other. Throws `Stopped` where they are over 100,000.
Rational interval_of(const Rational& low, const Rational& high);
/// In ascending order.
Values members_of(const Rational& multiset);

}  // namespace synth
