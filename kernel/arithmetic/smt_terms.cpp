#include "kernel/arithmetic/smt_terms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "kernel/arithmetic/point.hpp"

namespace synth {
namespace {

/// Of two operands. Longer lists fold from the left, and comparisons chain.
Expr smt_binary(Exprs& exprs, const std::string& function, Expr a, Expr b) {
  if (function == "+") return exprs.plus(a, b);
  if (function == "-") return exprs.minus(a, b);
  if (function == "*") return exprs.times(a, b);
  if (function == "/") return exprs.make(Op::kDivide, {a, b});
  if (function == "mod" || function == "div") {
    const Expr rest = exprs.make(Op::kModulo, {a, exprs.constant(exprs.value(b).magnitude())});
    return function == "mod" ? rest : exprs.make(Op::kFloor, {exprs.make(Op::kDivide, {exprs.minus(a, rest), b})});
  }
  if (function == "and" || function == "or") return exprs.make(function == "or" ? Op::kOr : Op::kAnd, {a, b});
  if (function == "=") return exprs.equal(a, b);
  if (function == "distinct" || function == "xor") return exprs.negation(exprs.equal(a, b));
  if (function == "<=") return exprs.at_most(a, b);
  if (function == ">=") return exprs.at_most(b, a);
  return function == "<" ? exprs.less(a, b) : exprs.less(b, a);
}

Expr smt_unary(Exprs& exprs, const std::string& function, Expr a) {
  if (function == "not") return exprs.negation(a);
  if (function == "-") return exprs.minus(kZero, a);
  if (function == "abs") return exprs.choice(exprs.at_most(kZero, a), a, exprs.minus(kZero, a));
  if (function == "to_int") return exprs.make(Op::kFloor, {a});
  return function == "is_int" ? exprs.is_whole(a) : a;
}

struct Signature {
  /// 'b' for truth values, 'n' for numbers, and '=' for either.
  char takes;
  bool gives_truth;
  std::size_t least;
  std::size_t most;
};

/// All values are read before any name is bound.
SortedTerm read_let(Exprs& exprs, const Sexpr& term, const TermNames& names, const std::string& source) {
  const auto fail = [&](const Sexpr& at, const std::string& cause) { Lines("", source).fail_at(at.line, cause); };
  if (term.items.size() != 3 || term.items[1].items.empty()) fail(term, "expected (let ((name value) ...) term)");
  TermNames bound;
  for (const Sexpr& binding : term.items[1].items) {
    if (binding.items.size() != 2 || binding.head().empty() || Rational::parse(binding.head()))
      fail(binding, "expected a name and its value");
    if (!bound.emplace(binding.head(), read_exact_term(exprs, binding.items[1], names, source)).second)
      fail(binding, quote(binding.head()) + " is bound twice");
  }
  bound.insert(names.begin(), names.end());
  return read_exact_term(exprs, term.items[2], bound, source);
}

/// It groups to the right.
Expr implication(Exprs& exprs, const std::vector<SortedTerm>& parts) {
  Expr total = parts.back().expr;
  for (std::size_t i = parts.size() - 1; i-- > 0;) total = exprs.at_most(parts[i].expr, total);
  return total;
}

bool is_listed(const std::string& name, std::string_view list) {
  return std::ranges::count(split_words(list), name) > 0;
}

}  // namespace

SortedTerm read_exact_term(Exprs& exprs, const Sexpr& term, const TermNames& names, const std::string& source) {
  constexpr std::size_t kAny = 1'000'000;
  static const std::map<std::string, Signature> functions = {
      {"+", {'n', false, 1, kAny}},      {"-", {'n', false, 1, kAny}},   {"*", {'n', false, 1, kAny}},
      {"/", {'n', false, 2, kAny}},      {"mod", {'n', false, 2, 2}},    {"div", {'n', false, 2, 2}},
      {"abs", {'n', false, 1, 1}},       {"to_int", {'n', false, 1, 1}}, {"to_real", {'n', false, 1, 1}},
      {"is_int", {'n', true, 1, 1}},     {"<", {'n', true, 2, kAny}},    {"<=", {'n', true, 2, kAny}},
      {">", {'n', true, 2, kAny}},       {">=", {'n', true, 2, kAny}},   {"=", {'=', true, 2, kAny}},
      {"distinct", {'=', true, 2, 100}}, {"not", {'b', true, 1, 1}},     {"and", {'b', true, 1, kAny}},
      {"or", {'b', true, 1, kAny}},      {"xor", {'b', true, 2, kAny}},  {"=>", {'b', true, 2, kAny}},
      {"ite", {'=', false, 3, 3}}};
  const auto fail = [&](const std::string& cause) { Lines("", source).fail_at(term.line, cause); };
  const std::string& head = term.head();
  if (!term.word.empty()) {
    if (names.contains(head)) return names.at(head);
    if (head == "true" || head == "false") return {head == "true" ? kOne : kZero, true};
    if (!Rational::parse(head)) fail(quote(head) + " is not declared");
    return {exprs.constant(Rational::parse(head).value()), false};
  }
  if (head == "let") return read_let(exprs, term, names, source);
  if (!functions.contains(head)) fail(quote(head) + " is not a function that synth reads");
  const Signature& signature = functions.at(head);
  if (term.items.size() <= signature.least || term.items.size() - 1 > signature.most)
    fail(quote(head) + " has the wrong number of arguments");
  std::vector<SortedTerm> parts;
  for (const Sexpr& item : std::span(term.items).subspan(1))
    parts.push_back(read_exact_term(exprs, item, names, source));
  const bool truths = signature.takes == '=' ? parts.back().is_truth : signature.takes == 'b';
  for (const SortedTerm& part : parts) {
    if (part.is_truth != (truths || (head == "ite" && &part == parts.data())))
      fail(quote(head) + " has an argument of the wrong sort");
    if ((head == "/" || head == "mod" || head == "div") && &part != parts.data() &&
        (!exprs.is_constant(part.expr) || part.expr == kZero))
      fail("a divisor must be a constant other than 0");
  }
  if (head == "ite") return {exprs.choice(parts[0].expr, parts[1].expr, parts[2].expr), truths};
  if (head == "=>") return {implication(exprs, parts), true};
  if (parts.size() == 1) return {smt_unary(exprs, head, parts[0].expr), signature.gives_truth};
  const bool chains = signature.gives_truth && signature.takes != 'b';
  Expr total = chains ? kOne : parts[0].expr;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (!chains) total = smt_binary(exprs, head, total, parts[i].expr);
    for (std::size_t j = head == "distinct" ? 0 : i - 1; chains && j < i; ++j)
      total = exprs.all({total, smt_binary(exprs, head, parts[j].expr, parts[i].expr)});
    if (by_cases(exprs, total) == kNoExpr) fail("this product is not linear");
  }
  return {total, signature.gives_truth};
}

SortedTerm read_term(Exprs& exprs, const Sexpr& term, const TermNames& names, const std::string& source) {
  TermNames spellings = names;
  for (const auto& [name, value] : names) {
    const std::string own = replaced(replaced(name, "|", ""), "!", "");
    spellings.insert({{own, value}, {"|" + own + "|", value}});
  }
  return read_exact_term(exprs, term, spellings, source);
}

std::string smt_name(const std::string& name) {
  constexpr std::string_view kReserved =
      "BINARY DECIMAL HEXADECIMAL NUMERAL STRING assert char echo exists exit forall include is let match par pop "
      "push reset simplify update";
  // The functions of the standard theories, those that cvc5 adds, and two words that Z3 refuses even in bars.
  constexpr std::string_view kOwned =
      "_ as true false not and or xor distinct ite abs div mod to_int to_real is_int select store eqrange concat "
      "bv2nat bvadd bvand bvashr bvcomp bvlshr bvmul bvnand bvneg bvnego bvnor bvnot bvor bvredand bvredor bvsaddo "
      "bvsdiv bvsdivo bvsge bvsgt bvshl bvsle bvslt bvsmod bvsmulo bvsrem bvssubo bvsub bvuaddo bvudiv bvuge bvugt "
      "bvule bvult bvumulo bvurem bvusubo bvxnor bvxor fp RNA RNE RTN RTP RTZ roundNearestTiesToAway "
      "roundNearestTiesToEven roundTowardNegative roundTowardPositive roundTowardZero exp sqrt sin cos tan csc sec cot "
      "arcsin arccos arctan arccsc arcsec arccot bag tuple sep pto wand";
  if (is_listed(name, kOwned)) return name + "!";
  const bool plain = std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
  return plain && !is_listed(name, kReserved) ? name : "|" + name + "|";
}

std::string smt_number(const Rational& value, bool point) {
  const Rational bottom = value.denominator();
  if (bottom != 1) return fmt::format("(/ {} {})", smt_number(value * bottom), bottom.text());
  const std::string digits = value.magnitude().text() + (point ? ".0" : "");
  return value < 0 ? "(- " + digits + ")" : digits;
}

std::string SmtPrinter::own(Expr expr) {
  const std::string name = name_(expr);
  return name.empty() ? definition(expr) : name;
}

std::string SmtPrinter::truth(Expr expr) {
  if (exprs_.is_constant(expr)) return expr == kZero ? "false" : "true";
  return is_logical(exprs_.op(expr)) ? own(expr) : fmt::format("(= {} 1)", own(expr));
}

std::string SmtPrinter::number(Expr expr, bool as_int) {
  const bool point = !as_int && !reals_only_;
  if (exprs_.is_constant(expr)) return smt_number(exprs_.value(expr), point);
  if (is_logical(exprs_.op(expr)))
    return fmt::format("(ite {} {} {})", own(expr), smt_number(1, point), smt_number(0, point));
  if (is_int(expr) == as_int) return own(expr);
  return fmt::format("({} {})", as_int ? "to_int" : "to_real", own(expr));
}

std::string SmtPrinter::list(std::string_view function, std::span<const Expr> operands, bool as_int) {
  std::string text = "(" + std::string(function);
  for (const Expr operand : operands)
    text += " " + (function == "and" || function == "or" ? truth(operand) : number(operand, as_int));
  return text + ")";
}

std::string SmtPrinter::definition(Expr expr) {
  if (const Expr linear = by_cases(exprs_, expr); linear != expr) {
    if (linear == kNoExpr) throw InputError("a term is not linear");
    return number(linear, is_int(expr));
  }
  const std::vector<Expr>& parts = exprs_.operands(expr);
  const bool ints = std::ranges::all_of(parts, [&](Expr part) { return is_int(part); });
  const auto quotient = [&](Expr a, const Rational& by) { return exprs_.times(exprs_.constant(1 / by), a); };
  switch (exprs_.op(expr)) {
    case Op::kNot: return "(not " + truth(parts[0]) + ")";
    case Op::kAnd: return list("and", parts, false);
    case Op::kOr: return list("or", parts, false);
    case Op::kAtMost: return list("<=", parts, ints);
    case Op::kEqual:
      if (const auto& inner = exprs_.operands(parts[0]); !ints && parts[1] == kZero &&
                                                         exprs_.op(parts[0]) == Op::kModulo &&
                                                         exprs_.is_constant(inner[1]) && inner[1] != kZero)
        return "(is_int " + number(quotient(inner[0], exprs_.value(inner[1])), false) + ")";
      return list("=", parts, ints);
    case Op::kAdd: return list("+", parts, is_int(expr));
    case Op::kTimes: return list("*", parts, is_int(expr));
    case Op::kFloor:
      if (const auto& inner = exprs_.operands(parts[0]);
          exprs_.op(parts[0]) == Op::kTimes && exprs_.is_constant(inner[0]) && is_int(inner[1])) {
        const Expr bottom = exprs_.constant(exprs_.value(inner[0]).denominator());
        return list("div", std::array{exprs_.times(exprs_.times(bottom, inner[0]), inner[1]), bottom}, true);
      }
      return "(to_int " + number(parts[0], false) + ")";
    case Op::kModulo:
      if (parts[1] == kZero) return number(kZero, is_int(expr));
      if (ints && exprs_.value(parts[1]) > 0) return list("mod", parts, true);
      return number(
          exprs_.minus(parts[0],
                       exprs_.times(parts[1], exprs_.make(Op::kFloor, {quotient(parts[0], exprs_.value(parts[1]))}))),
          is_int(expr));
    case Op::kSelect: {
      std::string text = number(parts[1], is_int(expr));
      for (int i = 1; i + 1 < std::ssize(parts); ++i)
        text = fmt::format("(ite {} {} {})", truth(exprs_.equal(parts[0], exprs_.constant(i))),
                           number(parts[i + 1], is_int(expr)), text);
      return text;
    }
    default: return number(expr, is_int(expr));
  }
}

}  // namespace synth
