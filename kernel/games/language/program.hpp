// A `.game` file as a tree, with its names resolved and its types checked. See docs/language.md.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>

#include "base/errors.hpp"
#include "base/lists.hpp"
#include "base/rational.hpp"
#include "base/text.hpp"
#include "kernel/rules/rules.hpp"

namespace synth::language {

inline constexpr int kMostNesting = 200;
inline constexpr int kMostEntries = 100'000;
inline constexpr std::size_t kMostCalls = 10'000;
inline constexpr Count kMostPasses = 10'000'000;

/// Every value is a rational: a truth value is 0 or 1, and a symbol is its number. The players are symbols 0 and 1.
/// A multiset, of `kNumbers`, of `kSymbols` or `kEmpty`, is the number that kernel/rules/multiset.hpp gives it.
/// `kUnknown` is the kind of an argument, until its `def` is called.
enum class Kind : std::uint8_t { kUnknown, kTruth, kNumber, kSymbol, kNumbers, kSymbols, kEmpty };

constexpr bool is_multiset(Kind kind) { return kind >= Kind::kNumbers; }
constexpr Kind member_kind(Kind multiset) {
  return multiset == Kind::kNumbers ? Kind::kNumber : (multiset == Kind::kSymbols ? Kind::kSymbol : Kind::kUnknown);
}
constexpr Kind multiset_kind(Kind member) {
  return member == Kind::kNumber ? Kind::kNumbers : (member == Kind::kSymbol ? Kind::kSymbols : Kind::kUnknown);
}

/// The column counts bytes.
struct Where {
  int line = 0;
  int column = 0;
};

enum class Comparison : std::uint8_t { kEqual, kUnequal, kLess, kAtMost, kGreater, kAtLeast };

struct Node;

struct Type {
  /// `bool` and `players` are lists. A list whose values depend on the position has `kItems`. `kMembers` are the values
  /// in one multiset, and `kMultisets` is the type that `multiset of` makes.
  enum class Form : std::uint8_t { kRange, kList, kItems, kMembers, kInt, kReal, kMultisets };
  Form form = Form::kList;
  Kind kind = Kind::kNumber;
  /// A range's two, the items, or the multiset.
  std::vector<Node> ends;
  /// A list's, in order and each once.
  Values values;
  /// Of `kMultisets`.
  std::shared_ptr<const Type> members;

  [[nodiscard]] bool is_finite() const { return form < Form::kInt; }
  /// Whether its values are worked out one by one in play.
  [[nodiscard]] bool is_computed() const { return form == Form::kItems || form == Form::kMembers; }
};

struct Node {
  /// `kAmong` has `width` values, and then the tuples that they are compared with, end to end. `kMultiset` holds its
  /// parts, and `kMultisetOfType` its type's values. `kArray` has an array's entries, and stands only as a first value.
  enum class Form : std::uint8_t {
    kLiteral,
    kName,
    kCall,
    kIf,
    kOr,
    kAnd,
    kNot,
    kChain,
    kIn,
    kAmong,
    kAdd,
    kNegate,
    kTimes,
    kDivide,
    kDiv,
    kMod,
    kAbs,
    kMin,
    kMax,
    kFloor,
    kOther,
    kPower,
    kGcd,
    kXor,
    kIsPower,
    kIsPrime,
    kIsFibonacci,
    kArray,
    kMultiset,
    kMultisetOfType,
    kMerge,
    kRemove,
    kLength,
    // The quantifiers.
    kAny,
    kAll,
    kCount,
    kSum,
    kLeast,
    kGreatest
  };
  Form form = Form::kLiteral;
  Where at;
  /// The operands, the indices of a name, or the body of a quantifier.
  std::vector<Node> parts;
  int name = -1;
  Rational value;
  Kind kind = Kind::kUnknown;
  std::vector<Comparison> comparisons;
  /// Of a quantifier, or of a target that names many entries.
  std::vector<int> binders;
  Type type;
  int width = 1;
  int height = 0;
  /// Whether it holds a call of the `def` that it stands in.
  bool recurs = false;

  /// Of a first value: what it gives that entry of an array.
  [[nodiscard]] const Node& entry(int offset) const { return form == Form::kArray ? parts[offset] : *this; }
};

/// One index of an array.
struct Axis {
  Kind kind = Kind::kNumber;
  Values values;
  /// Whether the values count up by one.
  bool consecutive = false;
  /// What the initial value calls it, or -1.
  int name = -1;
  /// A range that reads open parameters has no `values`, but its two ends.
  std::vector<Node> open_ends;

  [[nodiscard]] std::optional<int> find(const Rational& index) const;
};

struct Name {
  enum class Role : std::uint8_t { kParam, kSymbol, kDef, kVar, kPicked, kLet, kBound };
  std::string text;
  Role role = Role::kBound;
  Where at;
  Kind kind = Kind::kUnknown;
  std::optional<Rational> constant;
  /// Of an array that is constant, which has no cells.
  Values entries;
  /// Its value depends on the parameters alone.
  bool fixed = false;
  Type type;
  std::vector<Axis> axes;
  /// Its entries in the program's memory, the last index fastest.
  int cell = 0;
  int size = 1;
  bool assignable = false;
  bool assigned = false;
  /// Of an array of open size, which has one cell.
  bool is_open = false;
  /// Of a `param` whose value is worked out, and not given as a number.
  bool is_derived = false;
  /// Of a `def`.
  std::vector<int> arguments;
  Node body;
  std::set<int> reads;
};

struct Statement;
using Block = std::vector<Statement>;

/// `repeat` is a `for`, and `loop` a `while`. The parts are: for a pick, the player and the condition; for `var`, a
/// value for each name; for an assignment, the targets and then the values; and otherwise the expressions.
struct Statement {
  enum class Form : std::uint8_t { kPick, kWins, kDraw, kVar, kLet, kAssign, kIf, kFor, kWhile, kScore, kHint };
  Form form = Form::kDraw;
  Where at;
  std::vector<Node> parts;
  std::vector<int> names;
  Block body;
  Block otherwise;
  Hint::Kind hint = Hint::Kind::kKeeps;
};

/// Values for parameters, by name.
using Settings = std::map<std::string, Rational>;
/// Those that are arrays, as they were typed.
using ArraySettings = std::map<std::string, std::string>;

struct Program {
  SourceFile file;
  Settings settings;
  ArraySettings array_settings;
  std::vector<std::string> symbols;
  /// The player who wins a play that never ends, unless `often` holds at infinitely many of its picks.
  std::optional<int> endless;
  std::optional<Node> often;
  std::deque<Name> names;
  int cells = 0;
  /// The open parameters, and their conditions.
  std::vector<int> parameters;
  std::vector<Node> assumptions;
  /// The parameters that are open although the source gives them values.
  std::set<std::string> reopened;
  bool has_open_arrays = false;
  Block body;
  bool has_scores = false;
  /// In such a game, the worst score that the hero may end with, from the first player's side. With none, she must win.
  std::optional<Rational> threshold;

  /// Whether a play that ends with this score serves the hero, who is a player's number. A draw has the score 0.
  [[nodiscard]] bool suffices(const Rational& score, int hero) const {
    return threshold && (hero == 0 ? score >= *threshold : score <= *threshold);
  }
  [[nodiscard]] bool endless_play_serves(int hero) const { return endless ? endless == hero : suffices(0, hero); }
  /// Whether `often` is tested before the pick. It is not before its variables have their first values.
  [[nodiscard]] bool tests_often(const Statement& pick) const;
  [[nodiscard]] std::string spell(Kind kind, const Rational& value) const;
  /// An entry, as "board[1, 2]".
  [[nodiscard]] std::string entry_name(const Name& name, int offset) const;
  /// The names that an expression reads and does not bind, those of the `def`s that it calls included.
  [[nodiscard]] std::set<int> reads(const Node& node) const;
  [[nodiscard]] std::set<int> reads(const Type& type) const;
  /// The file, line and column, the cause, and then the line itself with a caret.
  [[nodiscard]] std::string message(Where at, std::string_view cause) const;
  [[noreturn]] void fail(Where at, std::string_view cause) const { throw InputError(message(at, cause)); }
};

/// Throws `InputError`.
Program parse_program(SourceFile file, const Settings& settings, const ArraySettings& arrays = {});
/// The same source, read with these values for its open parameters, or with these parameters open as `int`. Both throw
/// `InputError`.
Program closed(const Program& program, const Values& parameters);
Program reopened(const Program& program, const std::vector<std::string>& names);

}  // namespace synth::language
