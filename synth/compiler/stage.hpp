// A stage is a place with a value for each of its wide variables. There, each pick is fixed in turn and
// simplified, so that most guards become a test of a few facts, and most effects two masks.
#pragma once

#include <atomic>

#include "base/errors.hpp"
#include "encode/gates.hpp"
#include "kernel/certificate/stage_key.hpp"

namespace synth {

struct Stage;

/// What a move does to the facts. Its size is that of the change, and not that of the state.
struct Effects {
  /// In one word: the facts that stay, and those that are set whatever the state.
  struct Change {
    int word;
    Word kept;
    Word set;
  };
  std::vector<Change> changes;
  /// The facts that are set under a condition, each as its bit's number.
  std::vector<std::pair<Gate, int>> conditional;
  /// The effects on other variables, where they are many and the same for every pick.
  std::shared_ptr<const Effects> common;

  /// Each fact of a variable that changes, with `kFalseGate`, and each that may be set, with its condition.
  [[nodiscard]] std::vector<std::pair<Gate, int>> writes() const;
};

/// An exit of one move.
struct Branch {
  Gate when = kTrueGate;
  End end = End::kNone;
  Effects effects;
  StageKey target;
  /// The target's values that depend on the facts: the value's place in the key, and its cases.
  std::vector<std::pair<std::size_t, std::vector<std::pair<Gate, Rational>>>> open_values;
  /// The target, once it has been looked up, where it has no open values.
  alignas(std::atomic_ref<const Stage*>::required_alignment) mutable const Stage* found = nullptr;
};

/// The first from that one on whose condition holds.
inline const Branch& taken_branch(const Branch* branch, Evaluator& truth) {
  while (branch->when != kTrueGate && !truth(branch->when)) ++branch;
  return *branch;
}

struct Action {
  /// It is legal or faulty.
  Gate enabled = kTrueGate;
  Gate faulty = kFalseGate;
  /// The values of this phase's picks.
  std::vector<Rational> picked;
  /// The first whose condition holds is taken.
  std::vector<Branch> branches;
};

struct Stage {
  int number = 0;
  StageKey key;
  /// Unlike the number, it is the same in every run.
  std::uint32_t key_hash = 0;
  Side mover = Side::kHero;
  /// The picks that a move here uses up, and that the mover must have left to start one.
  int cost = 0;
  int needs = 0;
  /// Whether a move here is not the end of its pick.
  bool partial = false;
  Gates gates;
  std::vector<std::pair<Gate, End>> endings;
  std::vector<Action> actions;
};

/// Whether the place's picks are made one at a time.
bool is_phased(const Exprs& exprs, const Place& place);
/// The variables that the values of a key stand for.
std::vector<int> keyed_variables(const Place& place, int phase, const Layout& layout);

/// More moves would have to be listed than were allowed.
struct AllowanceSpent : std::exception {};

/// A name has too many values to pick from.
struct PickTooWide : Stopped {
  explicit PickTooWide(const std::string& detail) : Stopped(Reason::kMemory, detail) {}
};

/// Counts the moves that it lists off the allowance. Throws `AllowanceSpent`, `TooManyValues` or `PickTooWide`.
/// `exprs` is a copy of the rules' graph, and is left as it was: the key alone decides the stage.
Stage build_stage(const Rules& rules, Exprs& exprs, const Layout& layout, const StageKey& key, Count& allowance);

}  // namespace synth
