#include "synth/endless/steps.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/lists.hpp"
#include "kernel/rules/substituted.hpp"
#include "synth/regions/projection.hpp"

namespace synth::endless {
namespace {

/// Any value of its range, for a pick that makes no difference.
Expr idle_value(Exprs& exprs, const Pick& pick) { return exprs.constant(At(exprs, {})(exprs.read(pick.variable))); }

std::vector<Pick> picks_among(const Place& place, const std::vector<int>& variables) {
  std::vector<Pick> picks = place.picks;
  std::erase_if(picks, [&](const Pick& pick) { return std::ranges::count(variables, pick.variable) == 0; });
  return picks;
}

}  // namespace

std::vector<int> picks_that_matter(const Exprs& exprs, const Place& place) {
  std::vector<Expr> read = {place.legal, place.faulty};
  for (const Exit& exit : place.exits) {
    read.push_back(exit.when);
    for (const auto& update : exit.updates) read.push_back(update.second);
  }
  std::vector<int> variables;
  for (const Pick& pick : picks_among(place, exprs.variables_in(std::move(read)))) variables.push_back(pick.variable);
  return variables;
}

Steps::Steps(const Terrain& terrain, Oracle& oracle, bool faults_win)
    : terrain_(terrain),
      rules_(terrain.rules),
      oracle_(oracle),
      exprs_(oracle.exprs),
      faults_win_(faults_win),
      moves_(rules_.places.size()),
      is_listed_(moves_.size()),
      hub_of_(moves_.size()),
      after_(moves_.size()) {
  for (PlaceId place = kStartPlace; place < std::ssize(moves_); ++place) list_moves(place);
  find_spokes();
  for (PlaceId place = kStartPlace; place < std::ssize(moves_); ++place) {
    std::vector<PlaceId>& targets = after_[hub_of_[place]];
    for (const Exit& exit : rules_.places[place].exits) {
      if (exit.end == End::kNone && is_hub(exit.place) && std::ranges::count(targets, exit.place) == 0)
        targets.push_back(exit.place);
    }
  }
}

void Steps::list_moves(int index) {
  const Place& place = rules_.places[index];
  const std::vector<int> open = picks_that_matter(exprs_, place);
  const std::vector<Replacements> cases = few_cases(exprs_, open);
  is_listed_[index] = cases[0].size() == open.size();
  if (!is_listed_[index]) {
    moves_[index] = {{{}, place}};
    return;
  }
  for (const Replacements& values : cases) {
    Substitution picked = substitution_of(exprs_, values);
    Move move{{}, substituted(place, picked)};
    for (const Pick& pick : place.picks) {
      const Expr value = picked(exprs_.read(pick.variable));
      move.picks.push_back(exprs_.is_constant(value) ? value : idle_value(exprs_, pick));
    }
    std::vector<Exit>& exits = move.place.exits;
    exits.erase(std::ranges::find(exits, kOne, &Exit::when) + 1, exits.end());
    std::erase_if(exits, [](const Exit& exit) { return exit.when == kZero; });
    moves_[index].push_back(std::move(move));
  }
}

void Steps::find_spokes() {
  std::vector<std::set<PlaceId>> sources(moves_.size());
  std::vector<bool> may_be_spoke = is_listed_;
  for (PlaceId index = kStartPlace; const Place& place : rules_.places) {
    for (const Exit& exit : place.exits) {
      if (exit.end != End::kNone) continue;
      sources[exit.place].insert(index);
      const auto changes = [&](const auto& update) { return std::ranges::binary_search(place.live, update.first); };
      if (std::ranges::any_of(exit.updates, changes)) may_be_spoke[exit.place] = false;
    }
    if (place.colour != kNoExpr && place.colour != kZero) may_be_spoke[index] = false;
    ++index;
  }
  std::iota(hub_of_.begin(), hub_of_.end(), kStartPlace);
  for (PlaceId place{1}; place < std::ssize(hub_of_); ++place) {
    const PlaceId source = sources[place].size() == 1 ? *sources[place].begin() : place;
    if (may_be_spoke[place] && source < place && is_hub(source)) hub_of_[place] = source;
  }
}

bool Steps::can_read(PlaceId place, Expr term) const {
  return std::ranges::all_of(exprs_.variables_in({term}), [&](int variable) {
    return std::ranges::binary_search(rules_.places[place].live, variable) ||
           std::ranges::count(rules_.parameters, variable) > 0;
  });
}

Substitution& Steps::updated(const Exit& exit) {
  const auto known = updates_.find(exit.updates);
  if (known != updates_.end()) return known->second;
  return updates_.emplace(exit.updates, after_exit(exprs_, exit)).first->second;
}

std::vector<Expr> Steps::good_moves(PlaceId place, Side side, const Arrival& arrival) {
  std::vector<Expr> good;
  for (const Move& move : moves_[place]) {
    good.push_back(wins_by(exprs_, move.place.endings, side, faults_win_, nullptr,
                           move_wins(exprs_, move.place, side, faults_win_, arrival)));
  }
  return good;
}

Expr Steps::forced_at(PlaceId place, const Step& step) {
  const std::vector<Expr>& good = step.good.at(place);
  return rules_.places[place].mover == step.side ? exprs_.any(good) : exprs_.all(good);
}

Step Steps::step(PlaceId hub, Side side, const Landing& landing) {
  Step made{hub, side, {}};
  std::vector<Expr> good = good_moves(hub, side, [&](const Exit& exit) {
    if (is_hub(exit.place)) return landing(hub, exit);
    if (!made.good.contains(exit.place))
      made.good[exit.place] = good_moves(exit.place, side, std::bind_front(landing, exit.place));
    return updated(exit)(forced_at(exit.place, made));
  });
  made.good[hub] = std::move(good);
  return made;
}

std::vector<RegionRule> Steps::open_moves(PlaceId hub, Expr condition, Expr wanted) {
  if (const auto known = open_moves_.find({hub, condition, wanted}); known != open_moves_.end()) return known->second;
  const Place& place = rules_.places[hub];
  const Expr care = terrain_.invariants[hub];
  const std::vector<Pick> picks = picks_among(place, exprs_.variables_in({condition}));
  const auto uncovered = [&](const std::vector<RegionRule>& rules) {
    return oracle_.find_quickly(exprs_.all({care, wanted, condition, exprs_.negation(guards_of(exprs_, rules))}));
  };
  std::vector<RegionRule> rules;
  while (const auto point = uncovered(rules)) {
    const RegionRule found =
        picks.empty() ? RegionRule{condition} : generalised_move(oracle_, condition, care, picks, *point);
    RegionRule& rule = rules.emplace_back(RegionRule{found.guard});
    for (const Pick& pick : place.picks) {
      const auto at = std::ranges::find(picks, pick.variable, &Pick::variable);
      rule.picks.push_back(at == picks.end() ? idle_value(exprs_, pick) : found.picks[at - picks.begin()]);
    }
  }
  return open_moves_[{hub, condition, wanted}] = rules;
}

Expr Steps::forced(const Step& step, Expr wanted) {
  if (is_listed_[step.hub]) return exprs_.all({wanted, forced_at(step.hub, step)});
  const bool is_his = rules_.places[step.hub].mover == step.side;
  const Expr good = step.good.at(step.hub)[0];
  const Expr has_move = guards_of(exprs_, open_moves(step.hub, is_his ? good : exprs_.negation(good), wanted));
  return exprs_.all({wanted, is_his ? has_move : exprs_.negation(has_move)});
}

void Steps::add_listed_rules(PlaceId place, const Step& step, Expr condition, Substitution& arrival,
                             std::vector<RegionRule>& rules) {
  const Expr all = forced_at(place, step);
  const std::vector<Expr>& good = step.good.at(place);
  const Expr wanted = exprs_.all({condition, arrival(all)});
  while (const auto point =
             oracle_.find_quickly(exprs_.all({wanted, exprs_.negation(arrival(guards_of(exprs_, rules)))}))) {
    if (rules_.places[place].mover != step.side) {
      rules.push_back({all});
      return;
    }
    At at(exprs_, *point);
    const auto move = std::ranges::find_if(good, [&](Expr one) { return at.holds(arrival(one)); });
    rules.push_back({*move, moves_[place][move - good.begin()].picks});
  }
}

std::map<PlaceId, std::vector<RegionRule>> Steps::rules_for(const Step& step, Expr region) {
  const Place& hub = rules_.places[step.hub];
  const Expr care = terrain_.invariants[step.hub];
  std::map<PlaceId, std::vector<RegionRule>> rules;
  std::vector<RegionRule>& own = rules[step.hub];
  if (hub.mover != step.side) {
    own = {{kOne}};
  } else if (is_listed_[step.hub]) {
    add_listed_rules(step.hub, step, exprs_.all({care, region}), updated({}), own);
  } else {
    own = open_moves(step.hub, step.good.at(step.hub)[0], region);
  }
  for (RegionRule& rule : own) rule.guard = exprs_.all({region, own.size() == 1 ? kOne : rule.guard});
  for (std::size_t i = 0; const Expr taken : exit_conditions(exprs_, hub)) {
    const Exit& exit = hub.exits[i++];
    if (exit.end == End::kNone && !is_hub(exit.place) && step.good.contains(exit.place))
      add_listed_rules(exit.place, step, exprs_.all({care, region, taken}), updated(exit), rules[exit.place]);
  }
  for (auto& [place, list] : rules) {
    for (RegionRule& rule : list) rule.guard = exprs_.all({terrain_.invariants[place], rule.guard});
  }
  return rules;
}

}  // namespace synth::endless
