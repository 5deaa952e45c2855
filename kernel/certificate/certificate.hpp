// A question with its proof and its claim: what is checked, saved and shown.
#pragma once

#include "base/field.hpp"
#include "kernel/certificate/finite.hpp"

namespace synth {

struct Certificate {
  Question question;
  Verdict claim;
  /// The proof is of one kind: lemmas and templates, or regions.
  Proofs proofs;
  /// As they are written, so that the check takes nothing else from an engine.
  std::shared_ptr<const Json> regions;
  /// Of other questions that the same result rests on, as a draw rests on two.
  std::vector<Certificate> also;
};

/// The keys that a verdict on this question has.
Json verdict_json(const Verdict& verdict, const Question& question);

}  // namespace synth
