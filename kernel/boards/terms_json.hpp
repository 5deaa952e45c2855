// The terms of a plan as nested lists, in the source's names. See docs/boards.md.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/field.hpp"
#include "kernel/rules/rules.hpp"

namespace synth::boards {

/// What the names in a term stand for.
struct Scope {
  /// The places that the plan lists, by their numbers in the rules.
  std::vector<PlaceId> places;
  /// The parameters, and the variables that matter at the term's place.
  std::vector<int> variables;
  std::vector<int> memory;
  /// The indices of the sums around the term, the outermost first.
  std::vector<int> indices;
};

/// The item that a certificate names by its place in the list. Throws `InputError`.
template <class Item>
Item numbered(const std::vector<Item>& list, const Field& number) {
  return list[number.integer(0, std::ssize(list) - 1)];
}

Json term_json(const Rules& rules, Expr term, const Scope& scope);
/// These throw `InputError`.
Expr read_term(Rules& rules, const Field& field, const Scope& scope);
Expr read_truth(Rules& rules, const Field& field, const Scope& scope);
Expr read_whole(Rules& rules, const Field& field, const Scope& scope);

}  // namespace synth::boards
