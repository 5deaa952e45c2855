// A question with its proof and its claim: what is checked, saved and shown.
#pragma once

#include "base/field.hpp"
#include "kernel/certificate/finite.hpp"

namespace synth {

enum class ProofKind : std::uint8_t {
  /// Lemmas and templates, about a finite game.
  kLemmas,
  kRegions,
  /// By the parts of a game in which whoever is stuck loses.
  kSums,
  /// The winner's replies, in a game in which the players claim cells.
  kThreats,
  /// Regions of whole numbers, as automata on their digits.
  kAutomata,
  /// Plans for boards of any size. Each single size is a certificate under `also`.
  kBoards,
  /// The value of a game with scores. Each bound is a certificate under `also`.
  kScores,
};

struct Certificate {
  Question question;
  Verdict claim;
  Proofs proofs;
  /// A proof of another kind than lemmas has keys of its own. They are kept as they are written, so that the check
  /// takes nothing else from an engine.
  ProofKind kind = ProofKind::kLemmas;
  std::shared_ptr<const Json> argument;
  /// Of other questions that the same result rests on, as a draw rests on two.
  std::vector<Certificate> also;
};

/// Throws `Refusal` where the kind of proof cannot speak of the question. Every check begins with this. Only the ranks
/// of regions know of colours: all other rules take it that one side wins every endless play.
void require_fitting_kind(const Certificate& certificate);

/// The keys that a verdict on this question has.
Json verdict_json(const Verdict& verdict, const Question& question);

}  // namespace synth
