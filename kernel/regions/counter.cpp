#include "kernel/regions/counter.hpp"

namespace synth {

void count_picks(Rules& rules, Count most, Expr picks) {
  Exprs& exprs = rules.exprs;
  const int counter = exprs.add_variable({"picks left", {0, Rational::of(most)}});
  const Expr left = exprs.read(counter);
  const Expr none = exprs.equal(left, kZero);
  rules.endless = Side::kFoe;
  for (Place& place : rules.places) {
    const bool first = &place == rules.places.data();
    if (!first) place.live.push_back(counter);
    for (Exit& exit : place.exits) {
      if (first || place.cost() > 0) exit.updates.emplace_back(counter, first ? picks : exprs.minus(left, kOne));
    }
    if (place.cost() == 0) continue;
    if (place.mover == Side::kHero || rules.stuck_counts) place.endings.push_back({none, End::kFoe});
    place.exits.insert(place.exits.begin(), {none, End::kFoe});
  }
}

}  // namespace synth
