// The public interface of synth. Questions, results and certificates travel as JSON text, in the forms that
// docs/certificates.md and docs/command-line.md define.
//
// The calls may be made from any thread, and install no signal handlers. Each throws `std::invalid_argument` where its
// input is malformed, its options do not suit it, or a file cannot be read or written. The message names an option as
// its flag. An option that a call has no use for is ignored.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)

namespace synth {

struct Options {
  /// Wall time. Zero is no limit.
  double seconds = 60;
  /// For the whole process. Zero is three quarters of the machine's.
  double megabytes = 0;
  /// Zero is every core.
  int threads = 0;
  /// With one thread, the same seed gives the same certificate.
  std::uint64_t seed = 0;
  /// Plays on the literal rules, after the check of each proof. By default up to 100.
  std::optional<int> playouts{};

  /// The paths of the game's files, for a question that does not embed its game.
  std::vector<std::string> files{};
  /// "auto", "qbf", "template", "search" or "attractor".
  std::string method = "auto";
  /// "cadical" or "z3". By default, the one that suits the game.
  std::optional<std::string> solver{};
  /// Moves to play first. The game must be finite.
  std::vector<std::string> after{};
  /// These add "winner" and "moves" to the result. The question's answer must be true or false.
  bool winner = false;
  bool moves = false;
  /// The search of one finite game is saved in this folder as it goes, and goes on from what is there. It runs in this
  /// process: only the `synth` program splits a search into jobs.
  std::optional<std::string> checkpoint{};
  /// Whether the certificate is packed into few bytes, in place of JSON.
  bool packed = false;

  /// For `check`: the paths of the game's files, which the certificate must be about.
  std::vector<std::string> against{};
  /// For `show` and `write_instance`: the player whose strategy or template is wanted.
  std::optional<std::string> side{};
  /// For `show`: leave out the prose.
  bool bare = false;
  /// For `show` in Lean: allow `native_decide`, which adds Lean's compiler to what is trusted.
  bool native = false;
};

struct Result {
  /// Whether the player who is asked about wins, such as Amy, the Angel or Black. Empty where a limit came first.
  std::optional<bool> answer;
  /// The object that `synth --json` prints, with values, bounds and the reason for an unknown.
  std::string json;
  /// From `solve` and `solve_table`, the checked certificate, with all that a winner rests on. Empty where nothing was
  /// proved, or where no single question starts `after` the moves, so that the answer is pieced together from several.
  std::string certificate;
};

/// A well-formed certificate that does not prove its claim.
struct Refused : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Decides a question such as {"game": "imo2018", "board": 8, "k": 16}. Any answer has been checked.
Result solve(std::string_view question, const Options& options = {});

/// Decides a question once for each value of its ranges, such as "k": "3..8" or "set": {"w": "1..5"}, and calls `each`
/// on this thread as each entry ends. Its JSON has the values under "set", and the last range changes fastest.
/// The time limit is for each entry. To stop early, throw from `each`.
void solve_table(std::string_view question, const std::function<void(const Result&)>& each,
                 const Options& options = {});

/// Writes the question for other solvers, whole or not at all, to a path that ends in .qdimacs, .qcir, .cnf or .smt2.
/// Returns the JSON of its sizes, or nothing where a limit came first.
std::optional<std::string> write_instance(std::string_view question, const std::string& path,
                                          const Options& options = {});

/// Takes a certificate of any release, packed or not. Throws `Refused` where it is wrong, or of another game.
Result check(std::string_view certificate, const Options& options = {});

/// The strategy in words, as a picture or as a tree for Graphviz, the claim as a theorem of Lean 4, a page on which
/// to play against the strategy, or the strategy as a controller in C.
enum class Form : std::uint8_t { kText, kSvg, kDot, kLean, kHtml, kC };

/// Checks the certificate as `check` does, and then gives it in that form, or nothing where a limit came first.
std::optional<std::string> show(std::string_view certificate, Form form, const Options& options = {});

}  // namespace synth

#pragma GCC visibility pop
