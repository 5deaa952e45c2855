#include "kernel/rules/substituted.hpp"

namespace synth {

Place substituted(Place place, Substitution& substitution) {
  place.legal = substitution(place.legal);
  place.faulty = substitution(place.faulty);
  for (Pick& pick : place.picks)
    std::tie(pick.low, pick.high) = std::pair(substitution(pick.low), substitution(pick.high));
  for (Exit& ending : place.endings) ending.when = substitution(ending.when);
  for (Exit& exit : place.exits) {
    exit.when = substitution(exit.when);
    for (auto& update : exit.updates) update.second = substitution(update.second);
  }
  return place;
}

}  // namespace synth
