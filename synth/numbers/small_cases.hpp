// Chooses the cases that are tabulated: the smallest starts, and a box of the states that each loop's head can be in.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "synth/numbers/case_table.hpp"
#include "synth/numbers/outline.hpp"
#include "synth/numbers/sample.hpp"

namespace synth {

/// A guess at what holds whenever play is at a place.
struct Extent {
  struct Span {
    std::optional<Count> low;
    std::optional<Count> high;
    friend bool operator==(const Span&, const Span&) = default;
  };
  bool reached = false;
  /// By the indices i and j <= i of two live variables: the span of the first less the second, or of one alone.
  std::map<std::pair<std::size_t, std::size_t>, Span> spans;
  /// By live variable: what its values differ by a multiple of.
  Coordinates strides;

  [[nodiscard]] const Span& span(std::size_t index) const { return spans.at({index, index}); }
  [[nodiscard]] Expr condition(Exprs& exprs, const Place& place) const;
  friend bool operator==(const Extent&, const Extent&) = default;
};

bool is_linear_term(Exprs& exprs, Expr term);

/// The least value of each open parameter. Nothing where one has none, or is real.
std::optional<Coordinates> least_parameters(Rules& rules);

struct SmallCases {
  /// The states of a place whose winner is known, labelled by whether that is the hero.
  [[nodiscard]] Sample sample_at(const Rules& rules, PlaceId place) const;

  CaseTable table;
  /// By place.
  std::vector<Extent> extents;
  /// Values of the parameters, the least first, each with its entry.
  std::vector<std::pair<Coordinates, CaseTable::Entry>> starts;
  /// Of the boxes.
  Count side = 0;
};

/// A solved table with about so many points in each box. `corner` holds the parameters' least values. Nothing where a
/// variable seems to have no least value.
std::optional<SmallCases> tabulate(const Rules& rules, Stepper& stepper, const Outline& outline,
                                   const Coordinates& corner, Count points);

/// Visits the values of the parameters that meet their `where`, in a box from the corner, the least first.
void each_start(const Rules& rules, Stepper& stepper, const Coordinates& corner, Count side,
                const std::function<void(const Coordinates&)>& visit);

}  // namespace synth
