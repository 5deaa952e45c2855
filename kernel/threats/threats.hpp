// A proof by threats, as a certificate holds it. See docs/threats.md.
#pragma once

#include <memory>

#include "kernel/games/compiled.hpp"
#include "kernel/threats/replies.hpp"

namespace synth::threats {

/// All that a check has shown.
struct Proved {
  std::unique_ptr<Board> board;
  std::unique_ptr<Replies> replies;
};

/// Whether the question is only who wins, with no bound.
bool asks_only_winner(const CompiledGame& game);

/// Of the value of a certificate's key "threats". Throws `Refusal` unless it shows that this side wins, or `InputError`
/// where it is malformed.
Proved check_threats(const CompiledGame& game, const Json& proof, Side winner, int threads);

}  // namespace synth::threats
