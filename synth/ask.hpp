// From a question to a checked answer.
#pragma once

#include <functional>

#include "check/certificate.hpp"
#include "solvers/sat.hpp"

namespace synth {

enum class Method : std::uint8_t { kAuto, kQbf, kTemplate, kSearch };

struct Settings {
  Method method = Method::kAuto;
  /// By default CaDiCaL for finite games, and Z3 for the triangle.
  std::optional<Backend> solver;
  /// Its threads and seed are the engines' too.
  CheckOptions check;
};

/// All that has been proved and checked so far.
struct Findings {
  std::optional<Certificate> certificate;
  Validation validation;
  /// What decided it: "qbf", "template", "counting", "search" or "attractor".
  std::optional<std::string> method;
  std::optional<Backend> solver;
  /// Why the answer is unknown, if it is, and a detail for people.
  Reason reason = Reason::kNone;
  std::string detail;

  [[nodiscard]] Verdict verdict() const { return certificate ? certificate->claim : Verdict(); }
};

/// `question` is absent where a limit struck before it was read.
Json findings_json(const Findings& findings, const std::optional<Question>& question, double seconds);

using Publish = std::function<void(const Findings&)>;

/// Works under the calling thread's budget. `publish` sees each checked bound as it is found.
/// Throws `InputError` for settings that do not suit the question, and `Refusal` if a proof fails its check.
Findings ask(const Question& question, const Settings& settings, const Publish& publish = nullptr);

}  // namespace synth
