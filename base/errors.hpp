// The three ways in which work ends without an answer.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace synth {

/// Bad usage, a malformed file, or a size past a stated limit.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A well-formed certificate that does not prove its claim.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Reason : std::uint8_t { kNone, kTimeout, kMemory, kInterrupted, kNoTemplate, kSolverGaveUp };

constexpr std::string_view name_of(Reason reason) {
  switch (reason) {
    case Reason::kTimeout: return "timeout";
    case Reason::kMemory: return "memory";
    case Reason::kInterrupted: return "interrupted";
    case Reason::kNoTemplate: return "no template";
    case Reason::kSolverGaveUp: return "solver gave up";
    case Reason::kNone: break;
  }
  return "";
}

/// The question is valid, and stays open. `what()` may add a detail for people.
struct Stopped : std::runtime_error {
  explicit Stopped(Reason why, const std::string& detail = "") : std::runtime_error(detail), reason(why) {}
  Reason reason;
};

/// An assertion that stays on in every build: a broken one is a bug, and must never become a verdict.
inline void invariant(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(std::string("internal error: it should hold that ") + claim);
}

}  // namespace synth
