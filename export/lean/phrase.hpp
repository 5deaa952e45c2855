// Lean terms that remember how they were built. Only what Lean can compute is simplified, so that a term with values
// put in for its names is just the term that Lean gets by unfolding.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/rational.hpp"

namespace synth {

enum class Sort : std::uint8_t { kTruth, kInt, kReal, kMultiset };

struct PhraseNode;
using Phrase = std::shared_ptr<const PhraseNode>;

struct PhraseNode {
  /// `kSame` has the value of its part. So has a name, if it has one. Only finite games have the last three.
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
    kEntry,
    kCall,
    kOther
  };
  Form form;
  Sort sort;
  /// Lean's precedence of its outermost operator.
  int level;
  std::string text;
  std::vector<Phrase> parts;
  Rational value;
  /// The function of a call.
  std::string head;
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
  Phrase name_for(std::string text, const Phrase& meaning) {
    return node({PhraseNode::Form::kName, meaning->sort, kClosed, std::move(text), {meaning}});
  }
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
  /// As the condition of an `if`. In a finite game it is always a `Bool`.
  [[nodiscard]] std::string test(const Phrase& condition) const;
  /// The entries must be of one sort.
  Phrase entry(const Phrase& index, const std::vector<Phrase>& entries);
  Phrase call(std::string head, std::vector<Phrase> parts, Sort sort);
  /// `text` must be closed in brackets.
  Phrase other(std::string text, Sort sort) { return node({PhraseNode::Form::kOther, sort, kClosed, std::move(text)}); }

  static constexpr int kClosed = 1024;

 private:
  Phrase node(PhraseNode made);

  bool finite_;
  bool uses_reals_ = false;
};

}  // namespace synth
