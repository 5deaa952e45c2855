// A question with its proof and its claim: what is checked, saved and shown.
#pragma once

#include "check/finite.hpp"
#include "base/json.hpp"
#include "check/triangle.hpp"

namespace synth {

inline constexpr int kCertificateFormat = 1;

template <class Game>
struct Proved {
  Game game;
  std::conditional_t<FiniteGame<Game>, Proofs, TriangleProof> proof;
};

template <class Table>
struct ProvedTable;
template <class... Games>
struct ProvedTable<std::variant<Games...>> {
  using Type = std::variant<Proved<Games>...>;
};

struct Certificate {
  ProvedTable<Question>::Type content;
  Verdict claim;

  [[nodiscard]] Question question() const {
    return std::visit([](const auto& proved) { return Question(proved.game); }, content);
  }
};

/// Throws `Refusal` unless the proofs hold, and show exactly the claim.
Validation check_certificate(const Certificate& certificate, const CheckOptions& options);

/// The keys that a verdict on this question has.
Json verdict_json(const Verdict& verdict, const Question& question);

void write_certificate(std::ostream& out, const Certificate& certificate);
void save_certificate(const Path& path, const Certificate& certificate);
/// These throw `InputError`.
Certificate read_certificate(std::istream& in);
Certificate load_certificate(const Path& path);

}  // namespace synth
