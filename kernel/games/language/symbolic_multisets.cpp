// Multisets, as chains of members that are put in and taken out.
#include <numeric>
#include <span>

#include "kernel/games/language/symbolic.hpp"
#include "kernel/rules/multiset.hpp"

namespace synth::language {

void Symbolic::note_multisets(int variable, const Type& members) {
  Range range{{}, {}, members.form != Type::Form::kReal};
  if (!members.values.empty()) range = Variable::among("", members.values).range;
  if (members.form == Type::Form::kRange) {
    const auto [low, high] = ends(members);
    take_fault();
    range = exprs_.wholes_between(low, high);
  }
  members_of_variable_[variable] = range;
}

Range Symbolic::member_range(Expr multiset) {
  const std::vector<Expr>& parts = exprs_.operands(multiset);
  switch (exprs_.op(multiset)) {
    case Op::kConstant:
      return multiset == kZero ? Range{0, 0} : Variable::among("", members_of(exprs_.value(multiset))).range;
    case Op::kWith:
      return parts[0] == kZero ? exprs_.range(parts[1]) : hull(member_range(parts[0]), exprs_.range(parts[1]));
    case Op::kWithout: return member_range(parts[0]);
    case Op::kMerge: return hull(member_range(parts[0]), member_range(parts[1]));
    case Op::kRemove: return member_range(parts[0]);
    case Op::kInterval: return exprs_.wholes_between(parts[0], parts[1]);
    case Op::kSelect: {
      Range range = member_range(parts[1]);
      for (const Expr one : std::span(parts).subspan(2)) range = hull(range, member_range(one));
      return range;
    }
    default: {
      const auto noted_range = members_of_variable_.find(exprs_.newest(multiset));
      const bool is_known = exprs_.op(multiset) == Op::kVariable && noted_range != members_of_variable_.end();
      return is_known ? noted_range->second : Range{{}, {}, false};
    }
  }
}

std::optional<std::vector<Expr>> Symbolic::listed_members(Expr multiset) {
  std::vector<Expr> members;
  for (; exprs_.op(multiset) == Op::kWith; multiset = exprs_.operands(multiset)[0])
    members.insert(members.begin(), exprs_.operands(multiset)[1]);
  if (!exprs_.is_constant(multiset)) return std::nullopt;
  for (const Rational& one : members_of(exprs_.value(multiset))) members.push_back(exprs_.constant(one));
  return members;
}

Expr Symbolic::has_member(Expr multiset, Expr member) {
  return exprs_.at_most(kOne, exprs_.make(Op::kCopies, {multiset, member}));
}

Expr Symbolic::member_at(Expr multiset, Expr index) {
  const Expr found = exprs_.make(Op::kMember, {multiset, index});
  return member_range(multiset).whole ? exprs_.make(Op::kFloor, {found}) : found;
}

Expr Symbolic::sum_over(Expr multiset, const std::function<Expr(Expr)>& of) {
  const Expr index = exprs_.read(exprs_.add_variable({"member", {0, {}}}));
  const Expr last = exprs_.minus(exprs_.make(Op::kLength, {multiset}), kOne);
  return exprs_.make(Op::kSum, {index, kZero, last, of(member_at(multiset, index))});
}

Expr Symbolic::all_members_within(const Type& type, Expr multiset) {
  if (type.form == Type::Form::kReal || (type.form == Type::Form::kInt && member_range(multiset).whole)) return kOne;
  return exprs_.equal(sum_over(multiset, [&](Expr one) { return exprs_.negation(contains(type, one)); }), kZero);
}

Expr Symbolic::multiset(const Node& node) {
  using enum Node::Form;
  const auto with = [&](Expr set, Expr one) { return noted(exprs_.make(Op::kWith, {set, one}), node.at); };
  if (node.form == kMultisetOfType) {
    if (node.type.form == Type::Form::kMembers) return value(node.type.ends[0]);
    if (node.type.form == Type::Form::kList) return exprs_.constant(multiset_of(node.type.values));
    const auto [low, high] = ends(node.type);
    return noted(exprs_.make(Op::kInterval, {low, high}), node.at);
  }
  if (node.form == kMultiset) {
    Values known;
    std::vector<Expr> others;
    for (const Node& part : node.parts) {
      const Expr one = value(part);
      exprs_.is_constant(one) ? known.push_back(exprs_.value(one)) : others.push_back(one);
    }
    return std::accumulate(others.begin(), others.end(), exprs_.constant(multiset_of(std::move(known))), with);
  }
  Expr set = value(node.parts[0]);
  if (node.form == kLength) return noted(exprs_.make(Op::kLength, {set}), node.at);
  const Expr other = value(node.parts[1]);
  const auto members = listed_members(other);
  if (!members) {
    const Expr result = noted(exprs_.make(node.form == kMerge ? Op::kMerge : Op::kRemove, {set, other}), node.at);
    if (node.form == kRemove) fault_if(exprs_.negation(exprs_.equal(exprs_.make(Op::kMerge, {result, other}), set)));
    return result;
  }
  for (const Expr one : *members) {
    if (node.form == kRemove) fault_if(exprs_.negation(has_member(set, one)));
    set = node.form == kMerge ? with(set, one) : noted(exprs_.make(Op::kWithout, {set, one}), node.at);
  }
  return set;
}

}  // namespace synth::language
