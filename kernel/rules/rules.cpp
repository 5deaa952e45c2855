#include "kernel/rules/rules.hpp"

#include <algorithm>
#include <set>

#include "base/lists.hpp"
#include "base/poll.hpp"
#include "kernel/rules/substituted.hpp"

namespace synth {
namespace {

std::vector<int> live_at(const Rules& rules, const Place& place) {
  std::vector<Expr> read = {place.legal, place.faulty, place.colour};
  for (const Pick& pick : place.picks) read.insert(read.end(), {pick.low, pick.high, pick.among});
  // A plan for a board of open size may read all that a hint does.
  for (const Hint& hint : rules.arrays.empty() ? std::vector<Hint>() : place.hints) read = joined(read, hint.terms);
  for (const Exit& ending : place.endings) read.insert(read.end(), {ending.when, ending.score});
  for (const Exit& exit : place.exits) {
    read.insert(read.end(), {exit.when, exit.score});
    if (exit.end != End::kNone) continue;
    const std::unordered_map<int, Expr> updates(exit.updates.begin(), exit.updates.end());
    for (const int variable : rules.places[exit.place].live)
      read.push_back(updates.contains(variable) ? updates.at(variable) : rules.exprs.read(variable));
  }
  std::vector<int> live = rules.exprs.variables_in(std::move(read));
  for (const Pick& pick : place.picks) std::erase(live, pick.variable);
  for (const auto& [array, box] : rules.arrays) {
    for (const int index : box.indices) std::erase(live, index);
  }
  std::ranges::sort(live);
  return live;
}

void find_live(Rules& rules) {
  std::vector<std::vector<int>> sources(rules.places.size());
  std::set<int, std::greater<>> todo;
  for (int index = 0; const Place& place : rules.places) {
    for (const Exit& exit : place.exits) {
      if (exit.end == End::kNone) sources[exit.place].push_back(index);
    }
    todo.insert(index++);
  }
  while (!todo.empty()) {
    poll();
    const int index = todo.extract(todo.begin()).value();
    std::vector<int> live = live_at(rules, rules.places[index]);
    if (live != std::exchange(rules.places[index].live, live))
      todo.insert(sources[index].begin(), sources[index].end());
  }
  for (Place& place : rules.places) {
    for (Exit& exit : place.exits) {
      std::erase_if(exit.updates, [&](const auto& update) {
        return update.second == rules.exprs.read(update.first) ||
               !std::ranges::binary_search(rules.places[exit.place].live, update.first);
      });
    }
  }
}

Place with_newest_picks(Exprs& exprs, Place place) {
  Substitution renamed(exprs);
  for (Pick& pick : place.picks) {
    const int fresh = exprs.add_variable(exprs.variable(pick.variable));
    renamed.bind(std::exchange(pick.variable, fresh), exprs.read(fresh));
  }
  return substituted(std::move(place), renamed);
}

void fuse_tests(Rules& rules) {
  for (int index = static_cast<int>(rules.places.size()) - 1; index > 0; --index) {
    Place& test = rules.places[index];
    const Exit& last = test.exits.back();
    if (!test.picks.empty() || test.colour != kNoExpr || last.end != End::kNone || !last.updates.empty() ||
        last.place == index || std::ranges::count(test.exits, End::kNone, &Exit::end) > 1)
      continue;
    Place fused = rules.places[last.place];
    // The test may read a variable that was made after the picks, which must be newer than all that their place reads.
    if (!fused.picks.empty() && !test.live.empty() && test.live.back() > fused.picks[0].variable)
      fused = with_newest_picks(rules.exprs, std::move(fused));
    fused.endings.insert(fused.endings.begin(), test.exits.begin(), test.exits.end() - 1);
    fused.endings.insert(fused.endings.begin(), test.endings.begin(), test.endings.end());
    fused.hints = joined(fused.hints, test.hints);
    fused.live = test.live;
    fused.name = place_before(*test.name, *fused.name);
    test = std::move(fused);
  }
}

void drop_unreachable(Rules& rules) {
  std::vector<PlaceId> numbers(rules.places.size());
  std::vector<Place> kept = {std::move(rules.places[0])};
  for (std::size_t done = 0; done < kept.size(); ++done) {
    std::vector<Exit> exits = std::move(kept[done].exits);
    for (Exit& exit : exits) {
      if (exit.end != End::kNone) continue;
      if (numbers[exit.place] == kStartPlace) {
        numbers[exit.place] = static_cast<PlaceId>(kept.size());
        kept.push_back(std::move(rules.places[exit.place]));
      }
      exit.place = numbers[exit.place];
    }
    kept[done].exits = std::move(exits);
  }
  rules.places = std::move(kept);
}

void drop_idle_arrays(Rules& rules) {
  std::erase_if(rules.arrays, [&](const std::pair<const int, Box>& array) {
    const auto needs_it = [&](const Place& place) { return std::ranges::binary_search(place.live, array.first); };
    return std::ranges::none_of(rules.places, needs_it);
  });
}

void drop_idle_hints(Rules& rules) {
  for (Place& place : rules.places) {
    const auto has_no_value = [&](int variable) {
      return !std::ranges::binary_search(place.live, variable) && std::ranges::count(rules.parameters, variable) == 0;
    };
    std::erase_if(place.hints, [&](const Hint& hint) {
      return std::ranges::any_of(rules.exprs.variables_in(hint.terms), has_no_value);
    });
  }
}

/// What the proof rules take for granted.
void validate(const Rules& rules) {
  const auto is_truth = [&](Expr expr) { return rules.exprs.range(expr).is_truth(); };
  invariant(rules.places[0].picks.empty() && std::ranges::includes(rules.parameters, rules.places[0].live),
            "the start has no picks, and reads only the open parameters");
  for (const Place& place : rules.places) {
    invariant(place.name && is_truth(place.legal) && is_truth(place.faulty), "a place has a name and a guard");
    invariant(!place.exits.empty() && place.exits.back().when == kOne, "a place's last exit always holds");
    invariant(!place.picks.empty() || (place.legal == kOne && place.faulty == kZero), "a forced move is always made");
    for (int newest = place.live.empty() ? -1 : place.live.back(); const Pick& pick : place.picks)
      invariant(std::exchange(newest, pick.variable) < pick.variable, "a pick is newer than all that it reads");
    for (const Exit& ending : place.endings)
      invariant(is_truth(ending.when) && ending.end != End::kNone, "an ending ends");
    for (const Exit& exit : place.exits) {
      const bool has_target = exit.place > 0 && exit.place < std::ssize(rules.places);
      invariant(is_truth(exit.when) && (exit.end != End::kNone || has_target), "an exit ends, or leads past the start");
    }
  }
}

}  // namespace

std::shared_ptr<const PlaceName> place_named(const std::string& at, const std::string& player,
                                             std::map<std::string, std::string> known) {
  return std::make_shared<const PlaceName>(PlaceName{at, player.empty() ? "" : at, player, std::move(known)});
}

std::shared_ptr<const PlaceName> place_before(const PlaceName& test, const PlaceName& next) {
  return std::make_shared<const PlaceName>(PlaceName{test.at, next.pick, next.player, test.known});
}

bool Rules::finite() const {
  return parameters.empty() && std::ranges::none_of(places, [](const Place& place) {
           return std::ranges::count(place.picks, kNoExpr, &Pick::low) > 0;
         });
}

bool Rules::has_colours() const {
  return std::ranges::any_of(places, [](const Place& place) { return place.colour != kNoExpr; });
}

void require_finite(const Rules& rules) {
  if (!rules.finite())
    throw InputError("this needs a game with finitely many choices in each pick, and no open parameter");
}

void simplify(Rules& rules) {
  find_live(rules);
  fuse_tests(rules);
  drop_unreachable(rules);
  drop_idle_arrays(rules);
  drop_idle_hints(rules);
  validate(rules);
}

}  // namespace synth
