// A GDL game, and the order in which synth has its roles move.
//
// A role is idle where its one legal move is a bare name, such as noop. If the hero's opponent is idle, the hero alone
// moves; or else if the hero is, the opponent alone. Otherwise one of them commits to a move, and the other then
// chooses.
#pragma once

#include "kernel/games/gdl/grounding.hpp"

namespace synth::gdl {

/// What a question asks of the hero.
struct Task {
  /// The goal value to reach. Without one, the hero's must be above the opponent's.
  std::optional<Count> score;
  Side commits_first = Side::kHero;
};

struct Match {
  /// Throws `InputError`.
  Match(const SourceFile& file, Task asked);
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;
  ~Match() = default;

  [[nodiscard]] std::string role_name(int role) const { return description.terms.text(description.roles[role]); }
  /// The role's atoms of `legal` or of `goal`.
  [[nodiscard]] std::vector<Ground> atoms_of(const Database& known, Keyword keyword, int role) const;
  /// The role's atoms of `goal`, by their values.
  [[nodiscard]] std::multimap<Count, Ground> goals_of(const Database& known, int role) const;

  Description description;
  /// What holds whatever the state.
  Database constants;
  Grounding grounding;
  Task task;
};

Rules compile(const Match& match, int hero);

}  // namespace synth::gdl
