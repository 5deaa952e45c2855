#include "export/lean/meaning.hpp"

#include <set>

#include "kernel/arithmetic/decide.hpp"

namespace synth {

Expr Meaning::of(const Phrase& phrase) {
  const std::pair key(phrase->text, phrase->sort);
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  const Expr expr = build(phrase);
  return known_[key] = expr;
}

Expr Meaning::column(const Phrase& phrase, Expr rounded) {
  const Expr read = exprs_.read(exprs_.add_variable({"", {{}, {}, phrase->sort == Sort::kInt}}));
  columns_.push_back({phrase, rounded,
                      rounded == kNoExpr ? kOne
                                         : exprs_.all({exprs_.at_most(read, rounded),
                                                       exprs_.less(rounded, exprs_.plus(read, kOne))})});
  return read;
}

Expr Meaning::build(const Phrase& phrase) {
  using enum PhraseNode::Form;
  std::vector<Expr> parts;
  for (const Phrase& part : phrase->parts) parts.push_back(of(part));
  switch (phrase->form) {
    case kConstant: return exprs_.constant(phrase->value);
    case kSame: return parts[0];
    case kAdd: return exprs_.plus(parts[0], parts[1]);
    case kSubtract: return exprs_.minus(parts[0], parts[1]);
    case kTimes: return exprs_.times(parts[0], parts[1]);
    case kFloor: return column(phrase, parts[0]);
    case kQuotient: return column(phrase, exprs_.make(Op::kDivide, parts));
    case kRemainder:
      return exprs_.minus(
          parts[0], exprs_.times(parts[1], of(Phrasing(false).binary(kQuotient, phrase->parts[0], phrase->parts[1]))));
    case kChoice: return exprs_.choice(parts[0], parts[1], parts[2]);
    case kAtMost: return exprs_.at_most(parts[0], parts[1]);
    case kLess: return exprs_.less(parts[0], parts[1]);
    case kEqual: return exprs_.equal(parts[0], parts[1]);
    case kNot: return exprs_.negation(parts[0]);
    case kAnd: return exprs_.all(parts);
    case kOr: return exprs_.any(parts);
    default: return column(phrase, kNoExpr);
  }
}

Expr Meaning::with_definitions(const Claims& claims) {
  std::vector<Expr> all;
  for (const auto& [phrase, holds] : claims) all.push_back(holds ? of(phrase) : exprs_.negation(of(phrase)));
  std::set<int> defined;
  for (std::size_t before = 0; std::exchange(before, all.size()) < all.size();) {
    for (const int variable : exprs_.variables_in(all)) {
      if (defined.insert(variable).second) all.push_back(columns_[variable].definition);
    }
  }
  return exprs_.all(std::move(all));
}

std::optional<Assignment> Meaning::point_of(const Claims& claims) {
  return find_point(exprs_, with_definitions(claims));
}

Rational Meaning::value_at(Expr expr, Assignment& point) {
  for (const int variable : exprs_.variables_in({expr})) {
    if (!point.contains(variable) && columns_[variable].rounded != kNoExpr)
      point.emplace(variable, value_at(columns_[variable].rounded, point).floor());
  }
  return At(exprs_, point)(expr);
}

}  // namespace synth
