#include "kernel/rules/functions.hpp"

#include <algorithm>

#include "base/poll.hpp"

namespace synth {

Rational raised(const Rational& base, const Rational& exponent) {
  constexpr int kMostBits = 1 << 20;
  if (exponent == 0) return 1;
  const std::int64_t bits = std::max((base * base.denominator()).bits(), base.denominator().bits());
  if (exponent * Rational::of(bits - 1) > kMostBits) throw Stopped(Reason::kMemory, "a power has over a million bits");
  const Rational half = (exponent / 2).floor();
  const Rational root = raised(base, half);
  return exponent == 2 * half ? root * root : root * root * base;
}

bool is_prime(const Rational& number) {
  if (!number.is_whole() || number < 2) return false;
  for (Rational divisor = 2; divisor * divisor <= number; divisor = divisor + 1) {
    poll();
    if ((number / divisor).is_whole()) return false;
  }
  return true;
}

bool is_power(const Rational& number, const Rational& base) {
  if (!number.is_whole()) return false;
  // Unless the base is whole and above 1 in size, the first two powers are the only whole ones.
  if (!base.is_whole() || base.magnitude() <= 1) return number == 1 || number == base;
  Rational power = 1;
  for (; power.magnitude() < number.magnitude(); poll()) power = power * base;
  return power == number;
}

bool is_fibonacci(const Rational& number) {
  Rational term = 1;
  for (Rational next = 2; term < number; poll()) term = std::exchange(next, term + next);
  return term == number;
}

}  // namespace synth
