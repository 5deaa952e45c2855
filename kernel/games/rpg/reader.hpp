// Reactive program games, the format of rpgsolve and Issy: see docs/arithmetic.md.
#pragma once

#include "base/sexpr.hpp"
#include "kernel/games/front_end.hpp"

namespace synth::rpg {

enum class Sort : std::uint8_t { kBool, kInt, kReal };

enum class Objective : std::uint8_t { kSafety, kReach, kBuechi, kCoBuechi, kParity };

struct Declared {
  std::string name;
  Sort sort;
};

struct Update {
  /// An output's number, and its new value.
  std::vector<std::pair<int, Sexpr>> values;
  int location = 0;
};

/// A test with its two branches, or else the system's updates, or else just a location.
struct Transition {
  Sexpr test;
  std::vector<Transition> branches;
  std::vector<Update> updates;
  int location = 0;
  int line = 0;
};

struct Location {
  std::string name;
  Count rank = 0;
  /// With no `trans`, it loops on itself.
  Transition transition;
};

struct Program {
  std::string source;
  Objective objective = Objective::kSafety;
  std::vector<Declared> inputs;
  std::vector<Declared> outputs;
  std::vector<Location> locations;
  int start = 0;

  /// The player who has won once play is there. The system is player 0.
  [[nodiscard]] std::optional<int> winner_at(int location) const {
    if (objective == Objective::kSafety && locations[location].rank == 0) return 1;
    if (objective == Objective::kReach && locations[location].rank > 0) return 0;
    return std::nullopt;
  }
};

/// Throws `InputError`.
Program read_program(const SourceFile& file);
/// Throws `InputError` for a term that is wrong.
Rules compile(const Program& program, int hero);

}  // namespace synth::rpg
