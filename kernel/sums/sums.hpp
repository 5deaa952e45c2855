// A proof by sums, as a certificate holds it. See docs/sums.md.
#pragma once

#include <memory>
#include <optional>

#include "kernel/games/compiled.hpp"
#include "kernel/proofs/verdict.hpp"
#include "kernel/sums/losses.hpp"
#include "kernel/sums/nimbers.hpp"
#include "kernel/sums/period.hpp"
#include "kernel/sums/question.hpp"
#include "kernel/sums/rows.hpp"

namespace synth::sums {

/// All that a check has shown.
struct Proved {
  Verdict verdict;
  /// Of a game with no open parameter.
  bool first_wins = false;
  std::unique_ptr<Alternation> game;

  /// Of an impartial game: its parts, and the nimbers that are known. With an open parameter, the period gives them.
  std::unique_ptr<Parts> parts;
  Nimbers nimbers;
  std::unique_ptr<OpenHeap> open_heap;

  std::unique_ptr<Race> race;
  std::unique_ptr<Reserves> reserves;
  Losses losses;

  std::unique_ptr<Rows> rows;
  LostSums lost_sums;

  [[nodiscard]] Side winner() const { return first_wins ? game->first : other(game->first); }
};

/// What the value of a certificate's key "sums" proves. Throws `Refusal`, or `InputError` where it is malformed.
Proved check_sums(const CompiledGame& game, const Json& proof, int threads = 1);

}  // namespace synth::sums
