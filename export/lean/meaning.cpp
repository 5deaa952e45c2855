#include "export/lean/meaning.hpp"

#include <fmt/format.h>

#include "base/omega.hpp"
#include "export/lean/table.hpp"
#include "kernel/arithmetic/decide.hpp"

namespace synth {
namespace {

Region meet(const Region& first, const Region& second) {
  constexpr Count kMostPieces = 2000;
  Region both;
  for (const Polyhedron& a : first) {
    for (const Polyhedron& b : second) {
      if (Polyhedron piece = joined(a, b); !is_empty(piece)) both.push_back(std::move(piece));
    }
  }
  require_fits_lean(static_cast<double>(both.size()), kMostPieces, "cases in one fact");
  return both;
}

}  // namespace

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

std::vector<std::pair<Polyhedron, Term>> Meaning::cases_of(Expr number, const std::vector<int>& order) {
  const Op op = exprs_.op(number);
  const std::vector<Expr>& parts = exprs_.operands(number);
  if (op == Op::kConstant) return {{{}, exprs_.value(number)}};
  if (op == Op::kVariable)
    return {{{}, Term::variable(static_cast<int>(std::ranges::find(order, exprs_.newest(number)) - order.begin()))}};
  std::vector<std::pair<Polyhedron, Term>> cases;
  if (op == Op::kTimes) {
    for (auto& [where, term] : cases = cases_of(parts[1], order)) term = exprs_.value(parts[0]) * term;
  } else if (op == Op::kAdd) {
    for (const auto& [here, first] : cases_of(parts[0], order)) {
      for (const auto& [there, rest] : cases_of(exprs_.make(Op::kAdd, {parts.begin() + 1, parts.end()}), order))
        cases.emplace_back(joined(here, there), first + rest);
    }
  } else {
    const std::vector<Expr> choice = op == Op::kSelect ? parts : std::vector{number, kZero, kOne};
    for (const int holds : {0, 1}) {
      for (const auto& [where, term] : cases_of(choice[1 + holds], order)) {
        for (const Polyhedron& piece : meet({where}, region_of(choice[0], holds == 1, order)))
          cases.emplace_back(piece, term);
      }
    }
  }
  return cases;
}

Region Meaning::region_of(Expr condition, bool holds, const std::vector<int>& order) {
  const Op op = exprs_.op(condition);
  const std::vector<Expr>& parts = exprs_.operands(condition);
  if (op == Op::kNot) return region_of(parts[0], !holds, order);
  const bool needs_all = op == (holds ? Op::kAnd : Op::kOr);
  Region region(needs_all ? 1 : 0);
  if (op == Op::kAnd || op == Op::kOr) {
    for (const Expr part : parts)
      region = needs_all ? meet(region, region_of(part, holds, order)) : joined(region, region_of(part, holds, order));
    return region;
  }
  const bool compares = op == Op::kEqual || op == Op::kAtMost;
  for (const auto& [where, gap] :
       cases_of(compares ? exprs_.minus(parts[0], parts[1]) : exprs_.minus(kOne, condition), order)) {
    const Constraint constraint{gap, op == Op::kEqual ? Relation::kEqual : Relation::kAtMost};
    for (const Constraint& way : holds ? std::vector{constraint} : opposites_of(constraint))
      region.push_back(joined(where, {way}));
  }
  return region;
}

std::set<std::string> Meaning::sums_to_round(const Claims& claims) {
  const auto mentions_reals = [](const auto& self, const Phrase& phrase) -> bool {
    return phrase->sort == Sort::kReal ||
           std::ranges::any_of(phrase->parts, [&](const Phrase& part) { return self(self, part); });
  };
  if (std::ranges::none_of(claims, [&](const auto& claim) { return mentions_reals(mentions_reals, claim.first); }))
    return {};
  const Expr all = with_definitions(claims);
  std::vector<int> order = exprs_.variables_in({all});
  const auto reals = std::ranges::partition(order, [&](int variable) { return exprs_.variable(variable).range.whole; });
  const auto wholes = static_cast<int>(reals.begin() - order.begin());
  std::set<std::string> sums;
  for (const Polyhedron& piece : region_of(all, true, order)) {
    Polyhedron shadow;
    for (const Constraint& constraint : project(piece, wholes).value_or(Polyhedron())) {
      const bool is_equal = constraint.relation == Relation::kEqual;
      shadow.push_back({constraint.term, is_equal ? Relation::kAtMost : constraint.relation});
      if (is_equal) shadow.push_back({-1 * constraint.term, Relation::kAtMost});
    }
    if (shadow.empty()) continue;
    const MixedSolution solution = solve_mixed(shadow, std::vector<bool>(wholes, true));
    solution.core.for_each([&](int index) {
      if (shadow[index].term.width() == 0) return;
      const Term term = coprime_scale(shadow[index].term) * shadow[index].term;
      const Rational least =
          shadow[index].relation == Relation::kLess ? term.constant().floor() + 1 : -(-term.constant()).floor();
      std::string sum = least.text();
      for (int i = 0; i < term.width(); ++i) {
        const Rational size = term.factor(i).magnitude();
        if (size != 0)
          sum += fmt::format(" {} {}{}", term.factor(i) < 0 ? '-' : '+', size == 1 ? "" : size.text() + " * ",
                             argument(columns_[order[i]].phrase));
      }
      sums.insert(sum);
    });
  }
  return sums;
}

}  // namespace synth
