// The functions of number theory that a game may call.
#pragma once

#include "base/rational.hpp"

namespace synth {

/// The exponent must be whole, and not negative. Throws `Stopped` where the result would have over a million bits.
Rational raised(const Rational& base, const Rational& exponent);

/// These are false of a number that is not whole.
bool is_prime(const Rational& number);
/// One of 1, b, b², and so on.
bool is_power(const Rational& number, const Rational& base);
/// One of 1, 2, 3, 5, 8, and so on.
bool is_fibonacci(const Rational& number);

}  // namespace synth
