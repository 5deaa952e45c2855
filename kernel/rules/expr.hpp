// One shared graph of exact expressions. Truth values are the numbers 0 and 1, and symbols are numbers too.
// Every operation is total: a division by zero gives 0, as does a function outside its domain,
// and an index out of range takes the first entry.
#pragma once

#include <deque>
#include <limits>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/rational.hpp"
#include "base/text.hpp"

namespace synth {

/// A node. Equal expressions are the same node.
using Expr = std::int32_t;
inline constexpr Expr kNoExpr = -1;
/// Also false and true.
inline constexpr Expr kZero = 0;
inline constexpr Expr kOne = 1;

/// `kSelect` takes an index and then the entries. `kSum` takes a variable, its two ends and a term. `kEntry` takes the
/// variable of an array of open size, and its indices.
enum class Op : std::uint8_t {
  kConstant,
  kVariable,
  kNot,
  kAnd,
  kOr,
  kEqual,
  kAtMost,
  kSelect,
  kAdd,
  kTimes,
  kDivide,
  kFloor,
  kModulo,
  kSum,
  kEntry,
  // Functions of one or two numbers: see functions.hpp.
  kPower,
  kGcd,
  kXor,
  kIsPower,
  kIsPrime,
  kIsFibonacci,
  // A multiset is a number too: see multiset.hpp. It is the first operand of these.
  kWith,
  kWithout,
  kCopies,
  kMember,
  kLength,
  // All the members of the second multiset are put in, or taken out.
  kMerge,
  kRemove,
  // The multiset of the whole numbers from one end to the other.
  kInterval
};

/// Whether nothing is known of the operation but how to compute it.
constexpr bool is_function(Op op) { return op >= Op::kPower; }

/// Holds every value that an expression can take.
struct Range {
  std::optional<Rational> low;
  std::optional<Rational> high;
  bool whole = true;

  /// How many whole numbers it holds, if it holds no others and that is at most `most`.
  [[nodiscard]] std::optional<Count> size(Count most) const;
  [[nodiscard]] bool contains(const Rational& value) const {
    return (value.is_whole() || !whole) && (!low || *low <= value) && (!high || value <= *high);
  }
  /// As "0..5", "1.." or "real ..7/2".
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_truth() const { return whole && low >= Rational(0) && high && *high <= 1; }
};

/// The least that holds both.
Range hull(const Range& a, const Range& b);

/// A variable with at most so many values is narrow: a lemma can give it any set of them.
inline constexpr int kMostNarrowValues = 64;

/// How the values from 0 on are spelt. Those of a multiset are its members, which are numbers where it has none.
struct Spelling : std::vector<std::string> {
  bool of_multiset = false;
};
/// Null for a number.
using Labels = std::shared_ptr<const Spelling>;

Labels labels_from(std::vector<std::string> texts, bool of_multiset = false);
const Labels& truth_labels();
std::string spell_value(const Labels& labels, const Rational& value);

struct Variable {
  std::string name;
  Range range;
  /// In increasing order. Empty for a wide variable.
  std::vector<Rational> values;
  Labels labels;

  /// Narrow where the range is small.
  static Variable over(std::string name, const Range& range, Labels labels = nullptr);
  static Variable among(std::string name, std::vector<Rational> values, Labels labels = nullptr);
};

/// The value of an operation of one or two numbers.
Rational computed(Op op, const Rational& a, const Rational& b);
/// The entry that a selection with these operands takes at an index.
Expr selected(const std::vector<Expr>& operands, const Rational& index);

class Exprs {
 public:
  Exprs();

  int add_variable(Variable variable);
  [[nodiscard]] const Variable& variable(int index) const { return variables_[index]; }
  [[nodiscard]] int variables() const { return static_cast<int>(variables_.size()); }

  Expr constant(const Rational& value);
  [[nodiscard]] Expr read(int variable) const { return reads_[variable]; }
  /// Folds constants, and what the ranges decide. Throws `InputError` past the limit of nodes.
  Expr make(Op op, std::vector<Expr> operands);

  Expr negation(Expr a) { return make(Op::kNot, {a}); }
  Expr all(std::vector<Expr> operands) { return make(Op::kAnd, std::move(operands)); }
  Expr any(std::vector<Expr> operands) { return make(Op::kOr, std::move(operands)); }
  Expr equal(Expr a, Expr b) { return make(Op::kEqual, {a, b}); }
  Expr at_most(Expr a, Expr b) { return make(Op::kAtMost, {a, b}); }
  Expr less(Expr a, Expr b) { return negation(at_most(b, a)); }
  Expr between(Expr low, Expr a, Expr high) { return all({at_most(low, a), at_most(a, high)}); }
  Expr choice(Expr condition, Expr then, Expr otherwise) { return make(Op::kSelect, {condition, otherwise, then}); }
  Expr plus(Expr a, Expr b) { return make(Op::kAdd, {a, b}); }
  Expr times(Expr a, Expr b) { return make(Op::kTimes, {a, b}); }
  Expr minus(Expr a, Expr b) { return plus(a, times(constant(-1), b)); }
  Expr is_whole(Expr a) { return equal(a, make(Op::kFloor, {a})); }

  /// Makes the graph what it was when it had so many nodes. No variable may have been added since.
  void shrink_to(int nodes);

  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
  [[nodiscard]] Op op(Expr expr) const { return nodes_[expr].op; }
  /// They stay where they are while the graph grows.
  [[nodiscard]] const std::vector<Expr>& operands(Expr expr) const { return nodes_[expr].operands; }
  [[nodiscard]] const Range& range(Expr expr) const { return nodes_[expr].range; }
  /// Holds every whole number from a value of `low` to a value of `high`.
  [[nodiscard]] Range wholes_between(Expr low, Expr high) const;
  [[nodiscard]] bool is_constant(Expr expr) const { return op(expr) == Op::kConstant; }
  [[nodiscard]] const Rational& value(Expr constant) const { return range(constant).low.value(); }
  /// The highest variable that it reads, or -1.
  [[nodiscard]] int newest(Expr expr) const { return nodes_[expr].newest; }
  /// The variables that some of these read, each once.
  [[nodiscard]] std::vector<int> variables_in(std::vector<Expr> exprs) const;

 private:
  struct Node {
    Op op;
    int newest;
    std::vector<Expr> operands;
    Range range;
    std::uint64_t hash = 0;
    /// The next older node in its bucket.
    Expr older = kNoExpr;
  };
  Expr& bucket(std::uint64_t hash) { return buckets_[hash & (buckets_.size() - 1)]; }
  Expr append(Node node);
  /// These return `kNoExpr` where the operands, as they leave them, need a node.
  Expr fold(Op op, std::vector<Expr>& operands);
  Expr fold_list(Op op, std::vector<Expr>& operands);
  Expr fold_comparison(Op op, std::vector<Expr>& operands);
  Expr fold_selection(std::vector<Expr>& operands);
  Expr fold_arithmetic(Op op, std::vector<Expr>& operands);
  Expr fold_sum(const std::vector<Expr>& operands);

  std::vector<Variable> variables_;
  std::vector<Expr> reads_;
  std::deque<Node> nodes_;
  /// The newest node of each bucket. Their number is a power of two.
  std::vector<Expr> buckets_ = {kNoExpr};
};

/// The range of an operation, from those of its operands.
Range range_of(const Exprs& exprs, Op op, std::span<const Expr> operands);

/// Puts expressions in place of variables, all at once.
class Substitution {
 public:
  explicit Substitution(Exprs& exprs) : exprs_(exprs) {}
  /// Before the first use.
  void bind(int variable, Expr value);
  Expr operator()(Expr expr);

 private:
  Expr rebuilt(Expr expr);

  Exprs& exprs_;
  int oldest_ = std::numeric_limits<int>::max();
  std::unordered_map<Expr, Expr> images_;
};

}  // namespace synth
