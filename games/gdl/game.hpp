// A GDL game, and the order in which synth has its roles move.
//
// A role is idle where its one legal move is a bare name, such as noop. If the hero's opponent is idle, the hero alone
// moves; or else if the hero is, the opponent alone. Otherwise the hero commits to a move, and the opponent then
// chooses.
#pragma once

#include "games/gdl/database.hpp"

namespace synth::gdl {

struct Match {
  /// Throws `InputError`.
  Match(const SourceFile& file, Count least_score);
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;
  ~Match() = default;

  /// Whether the atom gives the role a goal value that is high enough.
  [[nodiscard]] bool rewards(const Terms& terms, Ground goal, int role) const;

  Description description;
  /// What holds whatever the state.
  Database constants;
  Grounding grounding;
  Count score;
};

Rules compile(const Match& match, int hero);
std::unique_ptr<Referee> make_referee(std::shared_ptr<const Match> match, int hero, Count bound);

}  // namespace synth::gdl
