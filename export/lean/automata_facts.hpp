// Facts about finished automata, each with the cases that the checker in automata_checker.lean goes through.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "export/lean/sources.hpp"
#include "kernel/automata/automaton.hpp"

namespace synth {

/// An automaton as Lean has it. It starts in state 1, and state 0 rejects whatever follows.
struct LeanAutomaton {
  explicit LeanAutomaton(const Automaton& automaton);

  [[nodiscard]] int step(int state, int letter) const { return next[(Count{state} * letters) + letter]; }
  friend auto operator<=>(const LeanAutomaton&, const LeanAutomaton&) = default;

  int letters;
  std::vector<int> next;
  std::vector<int> accepting;
};

/// Lean has a test for the powers of the base raised to at most this.
inline constexpr int kLongestStride = 8;

/// The name of a track's natural number.
std::string lean_track(Track track);
std::string lean_tracks(const std::vector<Track>& tracks);

/// The terms that it gives have the tracks' names in them. Facts that differ only in those are one theorem.
class AutomatonFacts {
 public:
  explicit AutomatonFacts(Digits digits);

  [[nodiscard]] const std::string& digits() const { return digits_text_; }
  std::string name_of(const Automaton& automaton);
  /// Lean has a definition of that name, whose states are numbered as those of `LeanAutomaton`.
  void define(const Automaton& automaton, const std::string& name);
  /// The steps one by one, for a reader.
  [[nodiscard]] std::string listing(const Automaton& automaton) const;
  /// That the automaton accepts its tracks.
  std::string reads(const Automaton& automaton);

  /// Takes proofs that `a` accepts, and that `b` accepts or rejects as `sign` says. It proves that `c` accepts. With
  /// Fibonacci digits, each track must be read by an automaton that is known to accept.
  std::string implication(const Automaton& a, const Automaton& b, bool sign, const Automaton& c);
  /// Takes a proof that `a` accepts, and proves that `b` does with some value of the one more track.
  std::string provision(const Automaton& a, const Automaton& b, Track track);
  /// Proves `Compares`. The factors are those of the automaton's tracks in turn.
  std::string comparison(const Automaton& automaton, const std::vector<Count>& factors, Count bound, bool equal);

  /// The definitions and theorems that these terms use. Throws `InputError` where they are too large.
  LeanText theorems(std::string_view terms);

 private:
  using Entry = std::pair<const LeanAutomaton, std::string>;
  struct Fact {
    std::string name;
    std::string statement;
    std::function<LeanText()> proof;
  };

  const Entry& entry_of(const Automaton& automaton);
  std::string reads_at(const Automaton& automaton, const std::vector<Track>& all);
  std::string fact_name(const std::string& statement, std::function<LeanText()> proof);

  Digits digits_;
  std::string digits_text_;
  std::map<LeanAutomaton, std::string> automata_;
  std::map<std::string, std::string> names_;
  std::deque<Fact> facts_;
};

}  // namespace synth
