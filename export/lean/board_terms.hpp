// Lean terms about whole numbers and arrays. Nothing is simplified, so that a term with values put in for its names is
// just the term that Lean gets by unfolding.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/rational.hpp"

namespace synth::lean_boards {

/// Equal terms have one number, which is greater than those of their parts.
using TermId = int;
/// A term for each index of an array.
using Cell = std::vector<TermId>;

/// `kQuotient` and `kModulo` divide by a positive number. `kApply` takes an array or a function, and its arguments.
/// `kSome` and `kAll` take a lambda, and `kSum` takes two ends and a lambda.
enum class Form : std::uint8_t {
  kVariable,
  kBound,
  kNumber,
  kAdd,
  kSubtract,
  kTimes,
  kQuotient,
  kModulo,
  kChoice,
  kSum,
  kApply,
  kLambda,
  kTruth,
  kEqual,
  kAtMost,
  kLess,
  kNot,
  kAnd,
  kOr,
  kImplies,
  kIff,
  kSome,
  kAll
};

struct TermNode {
  Form form = Form::kNumber;
  std::vector<TermId> parts;
  /// Of a number or a truth. For `kBound`, how many lambdas lie between it and its own.
  Rational value;
  /// Whether it is a `Prop`, once it has all its arguments.
  bool is_prop = false;
  /// How many of the lambdas around it it needs.
  int loose = 0;
  /// Of a variable, as Lean reads it. Of a lambda's variable, as its author wrote it.
  std::string name;
};

/// A constant, and the factor of each term that is not linear in others.
struct LinearSum {
  Rational constant;
  std::map<TermId, Rational> factors;

  void add(const LinearSum& other, const Rational& times);
};

class Terms {
 public:
  const TermNode& operator[](TermId term) const { return nodes_[term]; }

  /// A new one. Without a name, it gets one that no author can write.
  TermId variable(std::string name = "", bool is_prop = false);
  /// A function of Lean's or of functions.lean.
  TermId function(const std::string& name);
  TermId number(const Rational& value) { return intern({Form::kNumber, {}, value}); }
  TermId truth(bool value) { return intern({Form::kTruth, {}, value ? 1 : 0, true}); }
  TermId make(Form form, std::vector<TermId> parts);
  /// `form` is `kAnd` or `kOr`.
  TermId list(Form form, const std::vector<TermId>& parts);
  TermId negation(TermId claim) { return make(Form::kNot, {claim}); }
  TermId implies(TermId premise, TermId conclusion) { return make(Form::kImplies, {premise, conclusion}); }
  TermId between(TermId low, TermId value, TermId high);
  TermId lambda(const std::string& name, const std::function<TermId(TermId)>& body);
  /// A lambda gives its body.
  TermId applied(TermId function, const std::vector<TermId>& arguments);

  /// Whether it is a number that linear arithmetic takes as a variable.
  [[nodiscard]] bool is_atom(TermId term) const;
  [[nodiscard]] LinearSum linear(TermId term) const;
  /// The sum, rounded down.
  TermId rounded(const LinearSum& sum);
  /// Adds the term and all that is in it.
  void gather(TermId term, std::set<TermId>& found) const;
  /// `change` is given each part and the number of lambdas above it. It returns a new part, or -1 to go further in.
  TermId rewritten(TermId term, const std::function<TermId(TermId, int)>& change);
  /// The term with these values for these variables.
  TermId with_values(TermId term, const Cell& variables, const Cell& values);

 private:
  TermId intern(TermNode node);

  std::deque<TermNode> nodes_;
  std::map<std::tuple<Form, std::vector<TermId>, Rational, bool>, TermId> numbers_;
  std::map<std::string, TermId> functions_;
};

/// Writes terms for Lean, with no more brackets than it needs.
class TermPrinter {
 public:
  explicit TermPrinter(const Terms& terms) : terms_(terms) {}

  std::string operator()(TermId term) { return whole(term, 0); }
  /// In brackets, unless it can stand as a function's argument.
  std::string argument(TermId term) { return whole(term, kClosed); }
  /// Returns a `let` for the term, which from now on goes by that name.
  std::string named(TermId term);

 private:
  static constexpr int kClosed = 1024;

  std::string whole(TermId term, int least);
  std::string at_level(TermId term, int least);
  /// With Lean's precedence of its outermost operator.
  std::pair<std::string, int> text_of(TermId term);
  std::pair<std::string, int> infix(Form form, const std::vector<TermId>& parts, bool negated);
  std::string binding(TermId lambda, std::string_view head, std::string_view separator);
  [[nodiscard]] std::string new_name(const std::string& wanted) const;
  std::string typed(TermId term, int least);
  [[nodiscard]] bool shows_its_type(TermId term) const;

  const Terms& terms_;
  std::map<TermId, std::string> names_;
  /// The names of the lambdas around the present part, and of the variables of the whole term.
  std::vector<std::string> bound_;
  std::set<std::string> free_;
};

}  // namespace synth::lean_boards
