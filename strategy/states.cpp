#include "strategy/states.hpp"

#include <algorithm>

namespace synth {

At values_in(const Rules& rules, const PlayState& state, const Values& picked) {
  const Place& place = rules.places[state.place];
  Assignment values;
  for (std::size_t i = 0; i < state.values.size(); ++i) values[place.live[i]] = state.values[i];
  for (std::size_t i = 0; i < picked.size(); ++i) values[place.picks[i].variable] = picked[i];
  return {rules.exprs, std::move(values)};
}

PlayState state_after(const Rules& rules, const PlayState& state, At& move) {
  const std::vector<Exit>& exits = rules.places[state.place].exits;
  const Exit& exit = *std::ranges::find_if(exits, [&](const Exit& one) { return move.holds(one.when); });
  if (exit.end != End::kNone) return {exit.end, {}, {}};
  PlayState next{End::kNone, exit.place, {}};
  const Place& place = rules.places[exit.place];
  for (const int variable : place.live) {
    const auto update = std::ranges::find(exit.updates, variable, &std::pair<int, Expr>::first);
    next.values.push_back(move(update == exit.updates.end() ? rules.exprs.read(variable) : update->second));
  }
  if (place.endings.empty()) return next;
  At there = values_in(rules, next);
  const auto ending = std::ranges::find_if(place.endings, [&](const Exit& one) { return there.holds(one.when); });
  return ending == place.endings.end() ? next : PlayState{ending->end, {}, {}};
}

}  // namespace synth
