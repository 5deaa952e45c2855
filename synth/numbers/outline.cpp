#include "synth/numbers/outline.hpp"

#include "base/components.hpp"

namespace synth {

Outline::Outline(const Rules& rules) : group_of(rules.places.size(), -1), is_head(rules.places.size()) {
  std::vector<std::vector<PlaceId>> next(rules.places.size());
  for (PlaceId place = kStartPlace; place < std::ssize(next); ++place) {
    for (const Exit& exit : rules.places[place].exits) {
      if (exit.end == End::kNone) next[place].push_back(exit.place);
    }
  }
  groups = components(next, {kStartPlace});
  // A head is a place that some place before it leads to.
  for (int group = 0; group < std::ssize(groups); ++group) {
    for (const PlaceId place : groups[group]) {
      for (const PlaceId target : next[place]) {
        if (group_of[target] >= 0 || is_head[target]) continue;
        is_head[target] = true;
        heads.push_back(target);
      }
      group_of[place] = group;
    }
  }
}

}  // namespace synth
