#include "kernel/automata/relations.hpp"

#include <algorithm>
#include <limits>

namespace synth {
namespace {

using DigitState = Recurrence::State;

/// No other automaton has this track.
constexpr Track kConstantTrack = std::numeric_limits<Track>::max();

/// The state counts the digits that have been matched, or is -1.
Automaton has_digits_of(Digits digits, Track track, const Rational& number) {
  const std::vector<int> word = digits.of(number);
  const auto step = [&](DigitState at, int digit) {
    if (at.first == 0 && digit == 0) return at;
    const bool matches = at.first >= 0 && at.first < std::ssize(word) && word[at.first] == digit;
    return DigitState(matches ? at.first + 1 : -1, 0);
  };
  return automaton_by(digits, {track}, {step, [&](DigitState at) { return at.first == std::ssize(word); }});
}

/// Compares a sum of multiples of tracks with `bound`.
///
/// Let W(k) be the weight of a digit that k others follow, with W(-1) = 1 for Fibonacci digits. In the state (u, v),
/// with k digits to come, those read so far are worth u W(k) + v W(k - 1). In a base, v stays 0. Each track's digits to
/// come are worth less than W(k). So the total is at least g(k) = (u - N) W(k) + v W(k - 1), where N adds up the
/// negative factors' sizes. As g follows the weights' recurrence, it stays above a bound that is not negative once g(0)
/// and g(1) are. The comparison is then settled, and likewise from below.
Automaton comparison_of(Digits digits, const std::map<Track, Count>& factors, Count bound, bool equality) {
  constexpr DigitState kAbove{std::numeric_limits<Count>::max(), 0};
  constexpr DigitState kBelow{std::numeric_limits<Count>::min(), 0};
  std::vector<Track> tracks;
  std::vector<Count> worth(letter_count(digits, factors.size()));
  Count negative = 0;
  Count positive = 0;
  for (const auto& [track, factor] : factors) {
    for (int letter = 0; letter < std::ssize(worth); ++letter)
      worth[letter] += factor * digit_in(digits, letter, tracks.size());
    tracks.push_back(track);
    (factor < 0 ? negative : positive) += std::abs(factor);
  }
  const auto step = [&](DigitState at, int letter) {
    if (at == kAbove || at == kBelow) return at;
    const Count u = (digits.fibonacci ? at.first + at.second : at.first * digits.base) + worth[letter];
    const Count v = digits.fibonacci ? at.first : 0;
    if (std::min(u - negative + v, (2 * (u - negative)) + v) > std::max<Count>(bound, 0)) return kAbove;
    if (std::max(u + positive + v, (2 * (u + positive)) + v) < std::min<Count>(bound, 0)) return kBelow;
    return DigitState(u, v);
  };
  const auto accepts = [&](DigitState at) {
    return equality ? at.first + at.second == bound : at.first + at.second <= bound;
  };
  return automaton_by(digits, std::move(tracks), {step, accepts});
}

Automaton compared_with_zero(Digits digits, const Sum& sum, bool equality) {
  constexpr int kLargestFactor = 100'000;
  // The states are about as many as the constant is large, so a larger one is read from a track of its own.
  constexpr int kLargestConstant = 32;
  Rational unit;
  for (const auto& part : sum.parts) unit = gcd(unit, part.second);
  if (unit == 0) return all_or_none(digits, equality ? sum.constant == 0 : sum.constant <= 0);
  std::map<Track, Count> factors;
  for (const auto& [track, factor] : sum.parts) {
    if ((factor / unit).magnitude() > kLargestFactor) throw NoAutomaton("a factor is too large for an automaton");
    factors[track] = (factor / unit).count().value();
  }
  // The factors are whole now, and so is what they add up to.
  const Rational exact = -sum.constant / unit;
  if (equality && !exact.is_whole()) return all_or_none(digits, false);
  const Rational bound = exact.floor();
  if (bound.magnitude() <= kLargestConstant) return comparison_of(digits, factors, bound.count().value(), equality);
  factors[kConstantTrack] = -bound.sign();
  return for_some(
      both(comparison_of(digits, factors, 0, equality), has_digits_of(digits, kConstantTrack, bound.magnitude())),
      kConstantTrack);
}

}  // namespace

Automaton is_zero(Digits digits, const Sum& sum) { return compared_with_zero(digits, sum, true); }

Automaton is_at_most_zero(Digits digits, const Sum& sum) { return compared_with_zero(digits, sum, false); }

Automaton is_xor(Track a, Track b, Track result) {
  const auto step = [](DigitState at, int letter) {
    const int odd = (letter ^ (letter >> 1) ^ (letter >> 2)) & 1;
    return DigitState(at.first | odd, 0);
  };
  return automaton_by({}, {a, b, result}, {step, [](DigitState at) { return at.first == 0; }});
}

// The state is the digits' sum, up to 2, and the number of digits after the first that is not 0.
Automaton is_single_one(Digits digits, Track track, int stride) {
  const auto step = [&](DigitState at, int digit) {
    return DigitState(std::min<Count>(at.first + digit, 2), at.first == 0 ? 0 : (at.second + 1) % stride);
  };
  return automaton_by(digits, {track}, {step, [](DigitState at) { return at == DigitState(1, 0); }});
}

}  // namespace synth
