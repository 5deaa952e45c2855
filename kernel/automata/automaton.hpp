// Sets of tuples of natural numbers, as automata that read one digit of each number in a step, from the top.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "base/rational.hpp"
#include "base/text.hpp"

namespace synth {

/// A way to write numbers. Fibonacci digits are 0 and 1, stand for 1, 2, 3, 5, ..., and have no two 1s in a row.
struct Digits {
  int base = 2;
  bool fibonacci = false;

  [[nodiscard]] std::string text() const { return fibonacci ? "fibonacci" : std::to_string(base); }
  /// The top digit comes first, and is not 0.
  [[nodiscard]] std::vector<int> of(Rational number) const;
  [[nodiscard]] Rational value(const std::vector<int>& word) const;
  friend bool operator==(const Digits&, const Digits&) = default;
};
inline constexpr Digits kFibonacciDigits{2, true};

/// The name of one number of a tuple.
using Track = int;
using Tuple = std::map<Track, Rational>;

/// There is no automaton for something, or none of a size that can be built.
struct NoAutomaton : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// While one lives, the calling thread's work on automata is told to it. It may throw to end that work.
class WorkMeter {
 public:
  explicit WorkMeter(std::function<void(Count)> on_work);
  ~WorkMeter();
  WorkMeter(const WorkMeter&) = delete;
  WorkMeter& operator=(const WorkMeter&) = delete;
  static void add(Count steps);

 private:
  std::function<void(Count)> on_work_;
  WorkMeter* outer_;
};

/// It starts in state 0, and is minimal. It accepts only words that spell numbers, and with them any number of leading
/// zeros. Every function below keeps all that true.
struct Automaton {
  Digits digits;
  /// All different.
  std::vector<Track> tracks;
  /// A letter holds the digit of the i-th track at base^i.
  int letters = 1;
  /// By state, and then by letter.
  std::vector<int> next = {0};
  std::vector<bool> accepting = {false};

  [[nodiscard]] int states() const { return static_cast<int>(accepting.size()); }
  [[nodiscard]] int step(int state, int letter) const { return next[(Count{state} * letters) + letter]; }
  [[nodiscard]] bool is_empty() const { return states() == 1 && !accepting[0]; }
  /// In a minimal automaton, the start is the only state that accepts just what the start does.
  [[nodiscard]] bool ignores_leading_zeros() const { return step(0, 0) == 0; }
};

/// Throws `NoAutomaton` where they are too many.
int letter_count(Digits digits, std::size_t tracks);
/// The digit of the track with that index.
int digit_in(Digits digits, int letter, std::size_t index);

/// An automaton by its rule. A state is any pair of numbers, and the start is (0, 0).
struct Recurrence {
  using State = std::pair<Count, Count>;
  std::function<State(State, int letter)> step;
  std::function<bool(State)> accepts;
};
/// Of the words that spell numbers, those that the rule accepts. The rule must ignore leading zeros.
Automaton automaton_by(Digits digits, std::vector<Track> tracks, const Recurrence& rule);

/// Every tuple, or none.
Automaton all_or_none(Digits digits, bool all);
/// An automaton that lacks a track takes any value of it.
Automaton both(const Automaton& a, const Automaton& b);
Automaton either(const Automaton& a, const Automaton& b);
Automaton without(const Automaton& a, const Automaton& b);
Automaton complement(const Automaton& a);
/// The tuples of the other tracks that it accepts with some value of this one.
Automaton for_some(const Automaton& a, Track track);

/// An accepted tuple that agrees with the known values, and has as few digits as any.
std::optional<Tuple> member_of(const Automaton& a, const Tuple& known = {});

}  // namespace synth
