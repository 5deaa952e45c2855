// A certificate about boards of any size: plans for classes of sizes, and single sizes that other certificates settle.
#pragma once

#include <string>
#include <vector>

#include "kernel/boards/plan.hpp"
#include "kernel/certificate/certificate.hpp"
#include "kernel/games/compiled.hpp"

namespace synth::boards {

/// The rules of a question, with some parameters open although it gives them values.
struct OpenRules {
  /// Throws `InputError` where the source cannot be read so.
  OpenRules(const CompiledGame& game, const std::vector<std::string>& reopened);

  /// The values of all the parameters of `rules`, from those of the question's open ones.
  [[nodiscard]] Values whole_size(const Values& values) const;

  Rules rules;
  /// The values that the question gives to those parameters.
  std::map<int, Rational> given;
  /// The other parameters, which the question leaves open.
  std::vector<int> open;
  /// The sizes that the question is about.
  Expr asked = kOne;
};

/// A size that a certificate under `also` settles.
struct Single {
  /// For the question's open parameters.
  Values values;
  const Certificate* certificate = nullptr;
};

struct BoardProof : OpenRules {
  /// Throws `InputError` or `Refusal`. The certificate must outlive it.
  explicit BoardProof(const Certificate& certificate);

  std::vector<Plan> plans;
  std::vector<Single> singles;
};

/// The same question at these values of its open parameters.
Json question_at(const CompiledGame& game, const Values& values);
/// Whether the parameters have these values.
Expr is_size(Rules& rules, const Values& values);

/// Throws `Refusal` unless the plans hold and, with the certificates under `also`, show exactly the claim. Those must
/// be checked apart.
BoardProof verify_boards(const Certificate& certificate);

}  // namespace synth::boards
