#include "kernel/rules/loop_tests.hpp"

#include <algorithm>
#include <optional>

namespace synth {
namespace {

/// The only way on may go last, once the exits after it demand that it fails. One exit always holds, so it is still
/// taken exactly where it was.
void put_way_on_last(Exprs& exprs, std::vector<Exit>& exits) {
  const auto onward = std::ranges::find(exits, End::kNone, &Exit::end);
  for (auto later = onward + 1; later != exits.end(); ++later)
    later->when = exprs.all({exprs.negation(onward->when), later->when});
  std::rotate(onward, onward + 1, exits.end());
  exits.back().when = kOne;
}

/// A condition on the next state that the updates turn into this one. It is guessed from picks that change nothing.
std::optional<Expr> on_next_state(Exprs& exprs, const Place& place, Expr condition) {
  constexpr int kNoIndex = -1'000'000;
  Substitution after(exprs);
  for (const auto& [variable, value] : place.exits.back().updates) after.bind(variable, value);
  for (const int idle : {kNoIndex, 0}) {
    Substitution unmoved(exprs);
    for (const Pick& pick : place.picks) unmoved.bind(pick.variable, exprs.constant(idle));
    if (after(unmoved(condition)) == condition) return unmoved(condition);
  }
  return std::nullopt;
}

/// Takes the last ends off the place, as far as they can be tested after its way on. Returns a place that does so.
Place test_after(Exprs& exprs, Place& place) {
  std::vector<Exit>& exits = place.exits;
  Place test{.exits = {{.place = exits.back().place}}, .name = place.name};
  while (exits.size() > 1) {
    const auto end = exits.end() - 2;
    const bool is_plain = end->end != End::kFault && end->score == kNoExpr;
    const auto when = is_plain ? on_next_state(exprs, place, end->when) : std::nullopt;
    if (!when) break;
    test.exits.insert(test.exits.begin(), {*when, end->end});
    exits.erase(end);
  }
  return test;
}

}  // namespace

Rules with_tests_as_endings(Rules rules) {
  const std::size_t written = rules.places.size();
  for (std::size_t index = 1; index < written; ++index) {
    Place& place = rules.places[index];
    if (std::ranges::count(place.exits, End::kNone, &Exit::end) != 1) continue;
    put_way_on_last(rules.exprs, place.exits);
    Place test = test_after(rules.exprs, place);
    if (test.exits.size() == 1) continue;
    place.exits.back().place = rules.next_place();
    rules.places.push_back(std::move(test));
  }
  simplify(rules);
  return rules;
}

}  // namespace synth
