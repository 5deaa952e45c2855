// A result, and its JSON.
#pragma once

#include "kernel/certificate/encoding.hpp"
#include "strategy/check_options.hpp"
#include "strategy/validation.hpp"

namespace synth {

/// All that has been proved and checked so far.
struct Findings {
  std::optional<Certificate> certificate;
  Validation validation;
  /// What decided it: "qbf", "template", "counting", "search", "attractor", "formulas" or "automata".
  std::optional<std::string> method;
  /// "cadical" or "z3", where one was called.
  std::optional<std::string> solver;
  /// Why the answer is unknown, if it is, and a detail for people.
  Reason reason = Reason::kNone;
  std::string detail;
  std::vector<std::string> warnings;

  [[nodiscard]] Verdict verdict() const { return certificate ? certificate->claim : Verdict(); }
};

/// Those of the reader, and those of the engines.
std::vector<std::string> warnings_of(const Findings& findings, const std::optional<Question>& question);

/// `question` is absent where a limit struck before it was read.
Json findings_json(const Findings& findings, const std::optional<Question>& question, double seconds);

}  // namespace synth
