#include "synth/endless/measure.hpp"

#include <algorithm>
#include <map>

namespace synth::endless {
namespace {

/// By colour, the greatest first, and by the position among that colour's entries.
using Columns = std::map<std::pair<Count, int>, Expr>;

Columns columns_of(const RankPath& path) {
  Columns columns;
  std::map<Count, int> used;
  for (const auto& [colour, term] : path) {
    if (colour >= 0) columns[{-colour, used[colour]++}] = term;
  }
  return columns;
}

}  // namespace

RegionProof proof_with_measure(const Rules& rules, Side winner, std::vector<RankedRule> ranked) {
  const auto level_of = [&](const RankEntry& entry) {
    return rules.exprs.is_constant(entry.term) ? rules.exprs.value(entry.term) : 0;
  };
  std::ranges::stable_sort(ranked, [&](const RankedRule& a, const RankedRule& b) {
    return std::ranges::lexicographical_compare(a.path, b.path, {}, level_of, level_of);
  });
  Columns shape;
  for (const RankedRule& one : ranked) shape.merge(columns_of(one.path));
  std::map<std::pair<Count, int>, bool> differs;
  for (const RankedRule& one : ranked) {
    Columns columns = columns_of(one.path);
    for (const auto& [column, term] : shape)
      differs[column] = differs[column] || columns[column] != term || !rules.exprs.is_constant(term);
  }
  std::erase_if(shape, [&](const auto& column) { return !differs[column.first]; });
  RegionProof proof{winner, std::vector<std::vector<RegionRule>>(rules.places.size())};
  for (const auto& column : shape) proof.colours.push_back(-column.first.first);
  for (const RankedRule& one : ranked) {
    Columns columns = columns_of(one.path);
    RegionRule& rule = proof.rules[one.place].emplace_back(one.rule);
    for (const auto& column : shape) rule.rank.push_back(columns[column.first]);
  }
  return proof;
}

}  // namespace synth::endless
