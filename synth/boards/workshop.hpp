// What the search for plans works with: the rules, and their small sizes.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "base/random.hpp"
#include "strategy/boards/position.hpp"

namespace synth::boards {

struct Size {
  Numbers values;
  /// In all the arrays.
  double cells = 0;
};

class Workshop {
 public:
  Workshop(Rules game, std::uint64_t seed);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;

  /// The listed sizes that meet a condition on the parameters, those with the fewest cells first.
  std::vector<Size> sizes_where(Expr condition);
  /// A few of those, with each parameter that varies so far above its least value.
  std::vector<Size> typical_sizes(Expr condition, int margin);
  /// The position at the first pick, and those after each move from there.
  const Position& start(const Size& size);
  const std::vector<std::pair<Numbers, Position>>& first_moves(const Size& size);
  /// The variables that have a value at a place.
  [[nodiscard]] std::vector<int> variables_at(PlaceId place) const;
  [[nodiscard]] bool reads_only(Expr term, const std::vector<int>& variables) const;
  /// Stops the work after so many of the calculator's steps, and returns whether it came to its end.
  bool ends_within(Count steps, const std::function<void()>& work);

  Rules rules;
  Exprs& exprs;
  Calculator calculator;
  Random random;
  /// By parameter, the least value that is listed.
  std::vector<int> least;

 private:
  std::vector<Size> sizes_;
  std::map<Numbers, Position> starts_;
  std::map<Numbers, std::vector<std::pair<Numbers, Position>>> first_moves_;
};

/// Whether the search can play the rules: each pick has finitely many choices, and each parameter is whole.
bool is_playable(const Rules& rules);

}  // namespace synth::boards
