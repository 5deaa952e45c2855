#include "export/c/body.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>
#include <string_view>

#include "base/errors.hpp"
#include "base/poll.hpp"
#include "export/c/text.hpp"
#include "kernel/arithmetic/point.hpp"

namespace synth::c {
namespace {

/// A long list is split in halves, so that the calls nest no deeper than C allows.
std::string folded(std::string_view function, std::span<const std::string> operands) {
  if (operands.size() == 1) return operands[0];
  const std::size_t half = operands.size() / 2;
  return fmt::format("{}({}, {})", function, folded(function, operands.first(half)),
                     folded(function, operands.subspan(half)));
}

}  // namespace

std::string constant_text(const Rational& value) { return "(synth_number)" + number_text(value); }

void Body::open(const std::string& condition) {
  line("if (" + condition + ") {");
  scopes_.push_back(computed_.size());
}

void Body::close() {
  for (; computed_.size() > scopes_.back(); computed_.pop_back()) in_scope_.erase(computed_.back());
  scopes_.pop_back();
  line("}");
}

std::string Body::term(Expr expr) {
  if (exprs_.is_constant(expr)) return constant_text(exprs_.value(expr));
  if (exprs_.op(expr) == Op::kVariable) return variables_.at(exprs_.newest(expr));
  std::string name = fmt::format("t{}", expr);
  if (in_scope_.insert(expr).second) {
    computed_.push_back(expr);
    line(fmt::format("const synth_number {} = {};", name, computation(expr)));
  }
  return name;
}

std::string Body::computation(Expr expr) {
  static const std::map<Op, std::string_view> functions = {{Op::kNot, "synth_not"},
                                                           {Op::kFloor, "synth_floor"},
                                                           {Op::kAnd, "synth_and"},
                                                           {Op::kOr, "synth_or"},
                                                           {Op::kEqual, "synth_equal"},
                                                           {Op::kAtMost, "synth_at_most"},
                                                           {Op::kAdd, "synth_plus"},
                                                           {Op::kTimes, "synth_times"},
                                                           {Op::kDivide, "synth_divide"},
                                                           {Op::kModulo, "synth_modulo"},
                                                           {Op::kXor, "synth_xor"},
                                                           {Op::kIsPower, "synth_is_power"},
                                                           {Op::kIsFibonacci, "synth_is_fibonacci"}};
  poll();
  const Op op = exprs_.op(expr);
  if (op != Op::kSelect && !functions.contains(op)) {
    const Expr listed = by_cases(exprs_, expr);
    if (listed == kNoExpr) throw InputError("the rules have an operation that is not written in C");
    return term(listed);
  }
  std::vector<std::string> operands;
  for (const Expr operand : exprs_.operands(expr)) operands.push_back(term(operand));
  if (op == Op::kSelect) {
    return fmt::format("synth_select({}, {}, (const synth_number[]){{{}}})", operands[0], operands.size() - 1,
                       fmt::join(operands.begin() + 1, operands.end(), ", "));
  }
  return operands.size() == 1 ? fmt::format("{}({})", functions.at(op), operands[0])
                              : folded(functions.at(op), operands);
}

}  // namespace synth::c
