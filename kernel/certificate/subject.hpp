// Which game a certificate is about, so that a true one of another game does not pass for the reader's own.
#pragma once

#include "kernel/games/table.hpp"

namespace synth {

/// The SHA-256 of the game as it is embedded: its source, or else its JSON.
std::string digest_of(const Game& game);

/// The players, the digest of an embedded game, and every other key of the question.
Json subject_json(const Question& question);
/// The same, in a few lines for people.
std::string subject_text(const Question& question);

/// Throws `Refusal` unless the question is about the game that these files give, perhaps after some moves.
void require_about(const Question& question, const std::vector<SourceFile>& files);

}  // namespace synth
