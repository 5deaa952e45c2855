#include "synth/regions/attraction.hpp"

#include "kernel/arithmetic/cases.hpp"
#include "synth/regions/likely_moves.hpp"
#include "synth/regions/projection.hpp"

namespace synth {
namespace {

/// Every way to fill the picks, where those are few.
std::optional<std::vector<std::vector<Expr>>> listed_picks(Exprs& exprs, const Place& place) {
  std::vector<std::vector<Expr>> tuples;
  for (const Replacements& values : few_cases(exprs, picked_variables(place))) {
    if (values.size() < place.picks.size()) return std::nullopt;
    tuples.emplace_back();
    for (const auto& value : values) tuples.back().push_back(value.second);
  }
  return tuples;
}

}  // namespace

Attraction::Attraction(const Terrain& terrain, Oracle& oracle, Side side, bool faults_win)
    : won(terrain.rules.places.size(), kZero),
      proof{side, std::vector<std::vector<RegionRule>>(won.size())},
      terrain_(&terrain),
      oracle_(&oracle),
      faults_win_(faults_win) {}

Expr Attraction::arrives(const Exit& exit) { return after_exit(oracle_->exprs, exit)(won[exit.place]); }

std::vector<RegionRule> Attraction::moves_for(const Place& place, Expr condition, Expr care, Expr wanted) {
  Exprs& exprs = oracle_->exprs;
  std::vector<RegionRule> rules;
  if (guesses_moves) rules = likely_moves(exprs, place, condition);
  if (!rules.empty() && !oracle_->find_quickly(exprs.all({care, condition, exprs.negation(guards_of(exprs, rules))})))
    return rules;
  if (const auto tuples = listed_picks(exprs, place)) {
    for (const std::vector<Expr>& tuple : *tuples) {
      Substitution picked(exprs);
      for (std::size_t i = 0; i < tuple.size(); ++i) picked.bind(place.picks[i].variable, tuple[i]);
      rules.push_back({picked(condition), tuple});
    }
    return rules;
  }
  while (const auto point =
             oracle_->find(exprs.all({care, wanted, condition, exprs.negation(guards_of(exprs, rules))}))) {
    rules.push_back(generalised_move(*oracle_, condition, care, place.picks, *point));
  }
  return rules;
}

/// They are exact where `wanted` holds.
std::vector<RegionRule> Attraction::rules_for(int index, const Arrival& arrival, Expr wanted) {
  Exprs& exprs = oracle_->exprs;
  const Place& place = terrain_->rules.places[index];
  const Expr care = terrain_->invariants[index];
  const auto on_arrival = [&](Expr otherwise) {
    return wins_by(exprs, place.endings, proof.winner, faults_win_, nullptr, otherwise);
  };
  const Expr wins = on_arrival(move_wins(exprs, place, proof.winner, faults_win_, arrival));
  if (place.mover == proof.winner) return moves_for(place, wins, care, wanted);
  const Expr cornered = exprs.negation(guards_of(exprs, moves_for(place, exprs.negation(wins), care, wanted)));
  return {{listed_picks(exprs, place) ? cornered : exprs.all({wanted, cornered})}};
}

bool Attraction::extend(PlaceId place, const Arrival& arrival, Expr wanted, std::vector<Expr> rank) {
  constexpr std::size_t kFewCubes = 8;
  Exprs& exprs = oracle_->exprs;
  const Expr care = terrain_->invariants[place];
  const Expr open = exprs.all({wanted, exprs.negation(won[place])});
  std::vector<RegionRule> rules = rules_for(place, arrival, open);
  Expr covered = kZero;
  std::erase_if(rules, [&](const RegionRule& rule) {
    const bool needless = !oracle_->find_quickly(exprs.all({care, open, rule.guard, exprs.negation(covered)}));
    if (!needless) covered = exprs.any({covered, rule.guard});
    return needless;
  });
  if (rules.empty()) return false;
  // A few cubes keep later questions small. Where they would be many, the condition itself is smaller.
  const Place& at = terrain_->rules.places[place];
  const bool are_cubes = at.mover == proof.winner && !listed_picks(exprs, at);
  const Expr all = exprs.any({won[place], covered});
  const auto cubes = are_cubes ? std::nullopt : cubes_of(exprs, all, care, open, kFewCubes, oracle_->quickly());
  const Expr added = cubes ? union_of(exprs, *cubes) : covered;
  won[place] = exprs.any({won[place], added});
  if (!oracle_->find_quickly(exprs.all({care, won[place], exprs.negation(added)}))) won[place] = added;
  if (terrain_->rules.endless != proof.winner) rank.push_back(exprs.constant(++level_));
  for (RegionRule& rule : rules) {
    const bool alone = rules.size() == 1 && rule.picks.empty() && cubes;
    proof.rules[place].push_back(
        {exprs.all({care, alone ? exprs.all({added, rule.guard}) : rule.guard}), rule.picks, rank});
  }
  return true;
}

bool Attraction::widen(PlaceId place, const std::vector<Expr>& features, Expr forbidden) {
  Exprs& exprs = oracle_->exprs;
  const Expr care = terrain_->invariants[place];
  const Expr before = won[place];
  const Expr reached =
      guards_of(exprs, rules_for(place, std::bind_front(&Attraction::arrives, this), exprs.negation(before)));
  while (const auto point = oracle_->find_quickly(exprs.all({care, reached, exprs.negation(won[place])}))) {
    const Expr cell = cell_at(exprs, features, *point);
    won[place] = exprs.any({won[place], cell});
    overshot = oracle_->find_quickly(exprs.all({care, cell, forbidden})).has_value();
    if (overshot) return false;
  }
  if (won[place] == before) return false;
  constexpr std::size_t kMostCubes = 64;
  if (const auto cubes = cubes_of(exprs, won[place], care, kOne, kMostCubes, oracle_->quickly()))
    won[place] = union_of(exprs, *cubes);
  return true;
}

bool Attraction::sweep(const std::vector<std::vector<Expr>>& features, const std::vector<Expr>& forbidden) {
  bool grown = false;
  for (const std::vector<PlaceId>& group : terrain_->groups) {
    for (const PlaceId place : group) {
      const bool widens = !features.empty() && terrain_->is_head[place];
      if (widens ? widen(place, features[place], forbidden[place])
                 : extend(place, std::bind_front(&Attraction::arrives, this), kOne, {}))
        grown = true;
      if (overshot) return false;
    }
  }
  return grown;
}

}  // namespace synth
