#include "kernel/rules/substituted.hpp"

namespace synth {

Place substituted(Place place, Substitution& substitution) {
  const auto change = [&](auto&... exprs) { ((exprs = substitution(exprs)), ...); };
  change(place.legal, place.faulty, place.colour);
  for (Pick& pick : place.picks) change(pick.low, pick.high, pick.among);
  for (Exit& ending : place.endings) change(ending.when, ending.score);
  for (Exit& exit : place.exits) {
    change(exit.when, exit.score);
    for (auto& update : exit.updates) change(update.second);
  }
  return place;
}

}  // namespace synth
