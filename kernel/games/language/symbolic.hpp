// Expressions of a program, evaluated on a memory that holds expressions of the rules.
#pragma once

#include "kernel/games/language/program.hpp"
#include "kernel/rules/expr.hpp"

namespace synth::language {

class Symbolic {
 public:
  Symbolic(const Program& program, Exprs& exprs) : program_(program), exprs_(exprs) {}

  Expr value(const Node& node);
  Expr player(const Node& node);
  Expr contains(const Type& type, Expr value);
  /// A finite type as a range of whole numbers. For a list, they are places in it.
  std::pair<Expr, Expr> ends(const Type& type);
  Expr member(const Type& type, Expr index);
  /// Of a name with its indices: the entry's place among the name's cells.
  Expr offset(const Node& node);
  /// Notes the faults of listing all the values of some binders.
  void list(const std::vector<int>& binders);

  void fault_if(Expr condition);
  /// When a fault has happened, since the last call.
  Expr take_fault() { return exprs_.any(std::exchange(faults_, {})); }
  /// Counts work. Throws `InputError` past the limit.
  void spend(Count steps, Where at);

  /// `kNoExpr` where nothing is in scope.
  std::vector<Expr> cells;
  /// Where each step that may not be linear was first met.
  std::unordered_map<Expr, int> lines;

 private:
  /// A value, and when computing it is a fault.
  template <class Compute>
  std::pair<Expr, Expr> apart(const Compute& compute) {
    std::vector<Expr> outer = std::exchange(faults_, {});
    const Expr result = compute();
    const Expr fault = take_fault();
    faults_ = std::move(outer);
    return {result, fault};
  }
  Expr noted(Expr step, Where at) { return lines.try_emplace(step, at.line).first->first; }
  Expr call(const Node& node);
  Expr conditional(const Node& node);
  /// Adds a term to an `and` or an `or`, with a fault that counts only if the earlier terms left it open.
  void add_term(std::vector<Expr>& terms, Op op, Expr term, Expr fault);
  Expr connective(const Node& node);
  Expr compare(const Node& node);
  Expr arithmetic(const Node& node);
  Expr quantify(const Node& node, std::size_t binder);
  Expr quantify_open(const Node& node, std::size_t binder, Expr low, Expr high);

  const Program& program_;
  Exprs& exprs_;
  std::vector<Expr> faults_;
  Count spent_ = 0;
  /// The product of the sizes of the quantifiers that are being written out.
  Count passes_ = 1;
};

}  // namespace synth::language
