// The public interface of synth: ask a question, and check a certificate.
//
// Both travel as JSON text, in the forms that docs/certificates.md defines. The calls may be made
// from any thread, and install no signal handlers.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)

namespace synth {

struct Options {
  /// Wall time. Zero is no limit.
  double seconds = 60;
  /// For the whole process. Zero is three quarters of the machine's.
  double megabytes = 0;
  /// Zero is every core.
  int threads = 0;
};

struct Result {
  /// Whether Amy, the Angel, Mulan or Black wins. Empty where a limit came first.
  std::optional<bool> answer;
  /// The object that `synth --json` prints, with values, bounds and the reason for an unknown.
  std::string json;
  /// From `solve`, the checked certificate. Empty where nothing was proved.
  std::string certificate;
};

/// A well-formed certificate that does not prove its claim.
struct Refused : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Decides a question such as {"game": "imo2018", "board": 8, "k": 16}, and checks the answer.
/// Throws `std::invalid_argument` where the question is malformed.
Result solve(std::string_view question, const Options& options = {});

/// Throws `std::invalid_argument` where the certificate is malformed, and `Refused` where it is wrong.
Result check(std::string_view certificate, const Options& options = {});

}  // namespace synth

#pragma GCC visibility pop
