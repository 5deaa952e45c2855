// Expressions of a program, evaluated on a memory that holds expressions of the rules.
#pragma once

#include <functional>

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
  /// Whether the value at that place is not one that came before it, in a list that is worked out in play.
  Expr is_new(const Type& type, Expr index);
  /// The same as the graph's, but a least or a greatest of many is compared term by term.
  Expr at_most(Expr a, Expr b);
  /// Of a name with its indices: the entry's place among the name's cells.
  Expr offset(const Node& node);
  /// Notes the faults of listing all the values of some binders.
  void list(const std::vector<int>& binders);

  // symbolic_statements.cpp
  /// Gives the place the picks of the statement and their guard, and the picked names their cells.
  void add_picks(const Statement& statement, Place& place);
  void declare(const Name& name, const Node& value);
  void assign(const std::vector<Node>& parts);

  // ../open_arrays/entries.cpp
  /// Such a value is kept as its term from place to place, so that the ends of an open array read the parameters alone.
  bool is_set_by_parameters(const Name& name, const std::vector<int>& parameters);
  /// Adds the update of an open array's variable, sets its box, and returns its entry from then on.
  Expr stored_as_array(const Name& array, int variable, Exit& exit, Box& box);

  // ../open_arrays/loops.cpp
  /// Runs all the passes of a `for` over an open range at once. False where that cannot be done, and nothing changes.
  bool ran_as_one_step(const Statement& loop);

  void fault_if(Expr condition);
  /// When a fault has happened, since the last call.
  Expr take_fault() { return exprs_.any(std::exchange(faults_, {})); }
  /// Counts work. Throws `InputError` past the limit.
  void spend(Count steps, Where at);

  /// Says that a variable holds multisets of that type.
  void note_multisets(int variable, const Type& members);

  /// `kNoExpr` where nothing is in scope.
  std::vector<Expr> cells;
  /// Where each step that may not be linear was first met.
  std::unordered_map<Expr, int> lines;
  std::unordered_map<Expr, Recursion> recursions;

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
  Expr entry(const Node& node);
  Expr call(const Node& node);
  Expr body_at(const Name& def, const std::vector<Expr>& arguments);
  Expr number_theory(const Node& node);
  Expr conditional(const Node& node);
  /// Adds a term to an `and` or an `or`, with a fault that counts only if the earlier terms left it open.
  void add_term(std::vector<Expr>& terms, Op op, Expr term, Expr fault);
  Expr connective(const Node& node);
  Expr compare(const Node& node);
  Expr arithmetic(const Node& node);

  // symbolic_quantifiers.cpp
  /// Whether some values of the binders from this one on are there at all, and the quantifier's value over them.
  struct Quantified {
    Expr exists = kOne;
    Expr value = kZero;
  };
  Quantified quantify(const Node& node, std::size_t binder);
  Quantified quantify_open(const Node& node, std::size_t binder, Expr low, Expr high);
  Quantified better_of(const Quantified& a, const Quantified& b, bool greatest);

  // symbolic_multisets.cpp
  Expr multiset(const Node& node);
  /// The members, where it is known how many they are.
  std::optional<std::vector<Expr>> listed_members(Expr multiset);
  Expr has_member(Expr multiset, Expr member);
  Expr member_at(Expr multiset, Expr index);
  Expr all_members_within(const Type& type, Expr multiset);
  /// What holds of all the members of a multiset, as far as its expression shows.
  Range member_range(Expr multiset);
  /// The sum over the members of the term that `of` makes.
  Expr sum_over(Expr multiset, const std::function<Expr(Expr)>& of);

  // symbolic_recursion.cpp
  /// The calls of one recursive `def`, on one memory.
  struct Calls {
    std::map<Values, int> numbers;
    std::vector<Values> arguments;
    /// By call: variables that stand for its truth and its fault, and what its body makes of those.
    std::vector<Equation> truths;
    std::vector<Equation> faults;
    /// By those variables, once they are solved for.
    std::map<int, Expr> solutions;
    bool unfolding = false;
  };
  Expr recursive_call(const Node& node, std::vector<Expr> arguments);
  std::pair<Expr, Expr> stand_ins(Calls& calls, const Node& node, std::vector<Expr>& arguments);
  void unfold(Calls& calls, const Name& def);

  // symbolic_statements.cpp
  Pick pick_from(const Name& name, Range& range, Expr& broken);
  Expr stored(const Name& name, const Node& value);
  /// For each entry that a target may name: when it does, and the value.
  std::map<int, std::pair<Expr, Expr>> stores_of(const Node& target, const Node& value);
  std::pair<Expr, Expr> store_in_slice(const Node& target, const Node& value, const std::vector<Expr>& indices);

  // ../open_arrays/entries.cpp
  /// The cell of an array of open size holds its entry, as a term in this box's indices.
  Box box_of(const Name& array);
  Box shape_of(const Name& array);
  std::vector<Expr> open_indices(const Name& array);
  /// Of a name with its indices.
  std::vector<Expr> checked_indices(const Node& node);
  Expr open_entry(const Node& node);
  /// Notes a fault if the condition holds at some entry.
  void fault_at_any_entry(const Name& array, Expr condition);
  void declare_open(const Name& name, const Node& value);
  std::pair<Expr, Expr> open_store(const Node& target, const Node& value);
  /// Whether the indices of an open array's entry are these.
  Expr is_cell(const std::vector<Expr>& indices);

  // ../open_arrays/loops.cpp
  struct Pass;
  bool is_long(const Statement& loop);
  bool is_one_step(const Statement& loop, const std::set<int>& written);
  Pass one_pass(const Statement& loop, std::vector<Expr> memory);
  void sweep_loop(const Statement& loop, std::size_t binder, Expr when, Pass& pass);
  void sweep_block(const Block& block, Expr test, Expr outer, Pass& pass);
  void sweep_assignment(const std::vector<Node>& parts, Expr when, Pass& pass);

  const Program& program_;
  Exprs& exprs_;
  std::vector<Expr> faults_;
  /// By axis, for all arrays of open size.
  std::vector<int> index_variables_;
  Count spent_ = 0;
  /// The choices that are the least or the greatest of their two entries, with whether they are the greatest.
  std::unordered_map<Expr, bool> extremes_;
  /// By `def`, and by the cells that it reads.
  std::map<std::pair<int, std::vector<Expr>>, Calls> calls_;
  std::map<int, Range> members_of_variable_;
  /// The product of the sizes of the quantifiers that are being written out.
  Count passes_ = 1;
};

}  // namespace synth::language
