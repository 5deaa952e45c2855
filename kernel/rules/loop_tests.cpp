#include "kernel/rules/loop_tests.hpp"

#include <algorithm>

namespace synth {

/// `simplify` fuses a test whose way on is its last exit. That one may go last, once those after it demand that it
/// fails: one exit always holds, so it is still taken exactly where it was.
Rules with_loop_tests_fused(Rules rules) {
  for (Place& place : rules.places) {
    std::vector<Exit>& exits = place.exits;
    if (!place.picks.empty() || std::ranges::count(exits, End::kNone, &Exit::end) != 1) continue;
    const auto onward = std::ranges::find(exits, End::kNone, &Exit::end);
    for (auto later = onward + 1; later != exits.end(); ++later)
      later->when = rules.exprs.all({rules.exprs.negation(onward->when), later->when});
    std::rotate(onward, onward + 1, exits.end());
    exits.back().when = kOne;
  }
  simplify(rules);
  return rules;
}

}  // namespace synth
