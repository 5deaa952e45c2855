// Lean terms that remember how they were built. Only what Lean can compute is simplified, so that a term with values
// put in for its names is just the term that Lean gets by unfolding.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/rational.hpp"

namespace synth {

enum class Sort : std::uint8_t { kTruth, kInt, kReal };

struct PhraseNode;
using Phrase = std::shared_ptr<const PhraseNode>;

struct PhraseNode {
  /// `kSame` has the value of its part. Only finite games have `kOther`.
  enum class Form : std::uint8_t {
    kName,
    kConstant,
    kSame,
    kAdd,
    kSubtract,
    kTimes,
    kQuotient,
    kRemainder,
    kFloor,
    kChoice,
    kAtMost,
    kLess,
    kEqual,
    kNot,
    kAnd,
    kOr,
    kOther
  };
  Form form;
  Sort sort;
  /// Lean's precedence of its outermost operator.
  int level;
  std::string text;
  std::vector<Phrase> parts;
  Rational value;
};

/// In brackets, unless it can stand as a function's argument.
std::string argument(const Phrase& phrase);

class Phrasing {
 public:
  /// A finite game is run by the kernel, on `Bool` and `Rat`. Any other is stated in `Prop`, over a field `R`.
  explicit Phrasing(bool finite) : finite_(finite) {}

  [[nodiscard]] bool finite() const { return finite_; }
  [[nodiscard]] bool uses_reals() const { return uses_reals_; }
  std::string type(Sort sort);

  Phrase name(std::string text, Sort sort) { return node({PhraseNode::Form::kName, sort, kClosed, std::move(text)}); }
  Phrase constant(const Rational& value, Sort sort);
  Phrase as(const Phrase& phrase, Sort sort);
  /// What can stand for a name of that sort.
  Phrase ascribed(const Phrase& phrase, Sort sort);
  /// Arithmetic or a comparison, in the wider of the two sorts.
  Phrase binary(PhraseNode::Form form, const Phrase& a, const Phrase& b);
  Phrase negation(const Phrase& phrase);
  /// `form` is `kAnd` or `kOr`.
  Phrase list(PhraseNode::Form form, std::vector<Phrase> parts);
  Phrase choice(const Phrase& condition, const Phrase& then, const Phrase& otherwise);
  /// `text` must be closed in brackets.
  Phrase other(std::string text, Sort sort) { return node({PhraseNode::Form::kOther, sort, kClosed, std::move(text)}); }

  static constexpr int kClosed = 1024;

 private:
  Phrase node(PhraseNode made);

  bool finite_;
  bool uses_reals_ = false;
};

}  // namespace synth
