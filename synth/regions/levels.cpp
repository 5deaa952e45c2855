#include "synth/regions/levels.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/budget.hpp"
#include "base/components.hpp"
#include "kernel/rules/substituted.hpp"
#include "synth/regions/cover.hpp"

namespace synth {
namespace {

Rules linear_rules(Rules rules) {
  require_linear(rules);
  return rules;
}

}  // namespace

Levels::Levels(const Terrain& terrain, const Rules& counted, Oracle& oracle, bool faults_win)
    : terrain_(terrain),
      counted_(counted),
      oracle_(oracle),
      exprs_(oracle.exprs),
      faults_win_(faults_win),
      counter_(exprs_.variables() - 1) {
  std::vector<std::vector<PlaceId>> next;
  std::vector<PlaceId> all;
  for (const Place& place : counted.places) {
    all.push_back(static_cast<PlaceId>(next.size()));
    next.emplace_back();
    for (const Exit& exit : place.exits) {
      if (exit.end == End::kNone && place.cost() == 0) next.back().push_back(exit.place);
    }
  }
  groups_ = components(next, all);
}

bool Levels::is_free_loop(const std::vector<PlaceId>& group) const {
  const Place& first = counted_.places[group[0]];
  const auto stays = [&](const Exit& exit) { return exit.end == End::kNone && exit.place == group[0]; };
  return group.size() > 1 || (first.cost() == 0 && std::ranges::any_of(first.exits, stays));
}

bool Levels::has_free_loop() const {
  return std::ranges::any_of(groups_, std::bind_front(&Levels::is_free_loop, this));
}

bool Levels::extend(Level& level, PlaceId index, bool must_know) {
  Substitution picks_left(exprs_);
  picks_left.bind(counter_, levels_.empty() ? kZero : kOne);
  const Place place = substituted(counted_.places[index], picks_left);
  const Arrival arrival = [&](const Exit& exit) {
    if (place.cost() > 0 && levels_.empty()) return kZero;
    return after_exit(exprs_, exit)((place.cost() > 0 ? levels_.back() : level).won[exit.place]);
  };
  const Expr wins = wins_by(exprs_, place.endings, Side::kHero, faults_win_, nullptr,
                            move_wins(exprs_, place, Side::kHero, faults_win_, arrival));
  const Expr care = terrain_.invariants[index];
  const bool hers = place.mover == Side::kHero;
  Expr& won = level.won[index];
  const auto [moves, region] =
      cover_moves(terrain_, oracle_, index, hers ? wins : exprs_.negation(wins), hers ? won : kZero);
  const Expr now = hers ? region : exprs_.negation(region);
  const bool grown = !must_know || oracle_.find_quickly(exprs_.all({care, now, exprs_.negation(won)}));
  if (grown) {
    won = now;
    const Expr rank = exprs_.constant(++steps_);
    for (const RegionRule& rule : hers ? moves : std::vector<RegionRule>{{now}})
      level.rules[Side::kHero][index].push_back({rule.guard, rule.picks, {rank}});
  }
  level.rules[Side::kFoe][index] = hers ? std::vector<RegionRule>{{exprs_.negation(won)}} : moves;
  return grown;
}

void Levels::add() {
  const Expr number = exprs_.constant(Rational::of(top() + 1));
  const Expr left = exprs_.read(counter_);
  Level level{{{exprs_.at_most(number, left), exprs_.equal(left, number)}}};
  level.won = levels_.empty() ? std::vector(counted_.places.size(), kZero) : levels_.back().won;
  for (auto& rules : level.rules.values) rules.resize(level.won.size());
  for (const std::vector<PlaceId>& group : groups_) {
    if (counted_.places[group[0]].cost() > 0) {
      level.grown = extend(level, group[0], true) || level.grown;
      continue;
    }
    const bool loops = is_free_loop(group);
    for (bool again = true; std::exchange(again, false);) {
      for (const PlaceId place : group) again = (extend(level, place, loops) && loops) || again;
    }
  }
  levels_.push_back(std::move(level));
}

std::vector<std::set<PlaceId>> Levels::reachable(Count picks) const {
  std::vector<std::set<PlaceId>> places(picks + 1);
  for (std::vector<std::pair<Count, PlaceId>> todo = {{picks, kStartPlace}}; !todo.empty();) {
    const auto [left, index] = todo.back();
    todo.pop_back();
    if (left < 0 || !places[left].insert(index).second) continue;
    for (const Exit& exit : counted_.places[index].exits) {
      if (exit.end == End::kNone) todo.emplace_back(left - counted_.places[index].cost(), exit.place);
    }
  }
  return places;
}

RegionProof Levels::proof(Side side, Count picks) const {
  RegionProof proof{side, std::vector<std::vector<RegionRule>>(counted_.places.size())};
  const auto add = [&](Count level, PlaceId place, Expr applies) {
    for (RegionRule rule : levels_[level].rules[side][place]) {
      rule.guard = exprs_.all({place == 0 ? kOne : applies, terrain_.invariants[place], rule.guard});
      if (rule.guard != kZero) proof.rules[place].push_back(std::move(rule));
    }
  };
  // Outside levels that are stable, he holds out however many picks are left.
  if (side == Side::kFoe && stable() && picks >= top()) {
    for (PlaceId place = kStartPlace; place < std::ssize(proof.rules); ++place) add(top(), place, kOne);
    return proof;
  }
  const std::vector<std::set<PlaceId>> places = reachable(std::min(picks, top()));
  for (PlaceId place = kStartPlace; place < std::ssize(proof.rules); ++place) {
    const auto has_place = [&](const std::set<PlaceId>& level) { return level.contains(place); };
    for (auto level = places.begin(); level != places.end(); ++level) {
      // Her rules also serve where more picks are left.
      if (side == Side::kHero ? std::any_of(level, places.end(), has_place) : has_place(*level))
        add(level - places.begin(), place, levels_[level - places.begin()].applies[side]);
    }
  }
  return proof;
}

LevelEngine::LevelEngine(const CompiledGame& game, bool fewest, std::uint64_t seed, Count most_questions)
    : regions(*at_bound(game, std::min(game.bound.value(), kMostCount))),
      bound(game.bound.value()),
      fewest_(fewest),
      uncounted_(linear_rules(game.rules())),
      oracle_(regions.rules.exprs, seed, most_questions),
      terrain_(uncounted_, oracle_),
      exact_(terrain_, regions.rules, oracle_, false) {
  if (terrain_.may_fault) generous_.emplace(terrain_, regions.rules, oracle_, true);
}

bool LevelEngine::is_empty(Expr starts) {
  return !oracle_.find_quickly(oracle_.exprs.all({uncounted_.assumption, starts}));
}

/// Each side's proof is for its own bound. One that is negative needs none.
void LevelEngine::conclude(Count hero_picks, Count foe_picks) {
  Exprs& exprs = oracle_.exprs;
  const Levels& defended = generous_ ? *generous_ : exact_;
  const Expr foe_wins = foe_picks < 0 ? kZero : exprs.negation(defended.start(foe_picks));
  if (foe_picks >= 0 && !is_empty(exprs.negation(exprs.any({exact_.start(foe_picks), foe_wins})))) {
    bound = foe_picks;
    return;
  }
  bound = hero_picks;
  if (!is_empty(exact_.start(hero_picks))) regions.proofs.push_back(exact_.proof(Side::kHero, hero_picks));
  if (!is_empty(foe_wins)) regions.proofs.push_back(defended.proof(Side::kFoe, foe_picks));
}

bool LevelEngine::advance(Count questions) {
  constexpr Count kFewLevels = 16;
  constexpr Count kPatience = 256;
  const Count start = oracle_.asked;
  const auto questions_left = [&] {
    const bool patient = exact_.top() < kFewLevels && !exact_.has_free_loop();
    return (patient ? kPatience * questions : questions) - (oracle_.asked - start);
  };
  const auto add_level = [&] {
    announce(fmt::format("computing level {} of the attractor", exact_.top() + 1));
    if (generous_ && generous_->top() == exact_.top()) generous_->add();
    exact_.add();
  };
  while (oracle_.manages(questions_left(), add_level)) {
    const Count top = exact_.top();
    if (is_empty(oracle_.exprs.negation(exact_.start(top)))) {
      conclude(top, fewest_ ? top - 1 : -1);
      return true;
    }
    if (top == bound || (exact_.stable() && (!generous_ || generous_->stable()))) {
      conclude(bound, bound);
      return true;
    }
  }
  return false;
}

}  // namespace synth
