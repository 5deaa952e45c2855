#include "synth/endless/listing.hpp"

#include <algorithm>
#include <limits>

#include "base/poll.hpp"
#include "synth/endless/steps.hpp"

namespace synth::endless {

Listing::Listing(Rules& rules) : rules_(rules), can_list_(rules.parameters.empty()) {
  for (const Place& place : rules.places) {
    const std::vector<int>& matter = picks_that_matter_.emplace_back(picks_that_matter(rules.exprs, place));
    for (const Pick& pick : place.picks)
      can_list_ = can_list_ && (pick.low != kNoExpr || std::ranges::count(matter, pick.variable) == 0);
  }
  graph_.even = rules.endless;
  number_of({});
}

int Listing::number_of(const PlayState& state) {
  const auto [entry, fresh] = numbers_.try_emplace(state, states_.size());
  if (fresh) states_.push_back(&entry->first);
  return entry->second;
}

bool Listing::visit_moves(const PlayState& state, Values& picked, const Visitor& visit) {
  const Place& place = rules_.places[state.place];
  At at = values_in(rules_, state, picked);
  if (picked.size() == place.picks.size()) {
    poll();
    if (at.holds(place.faulty)) {
      visit(picked, {End::kFault, {}, {}});
    } else if (at.holds(place.legal)) {
      visit(picked, state_after(rules_, state, at));
    }
    return ++moves_ <= most_moves_;
  }
  const Pick& pick = place.picks[picked.size()];
  const bool matters = std::ranges::count(picks_that_matter_[state.place], pick.variable) > 0;
  const Rational high = at(matters ? pick.high : rules_.exprs.read(pick.variable));
  bool has_room = true;
  for (picked.push_back(matters ? -(-at(pick.low)).floor() : high); has_room && picked.back() <= high;) {
    has_room = visit_moves(state, picked, visit);
    picked.back() = picked.back() + 1;
  }
  picked.pop_back();
  return has_room;
}

/// An end is a node that leads to itself.
bool Listing::list(Count most_moves) {
  constexpr std::size_t kMostStates = 2'000'000;
  most_moves_ = most_moves;
  while (can_list_ && graph_.next.size() < states_.size()) {
    const PlayState& state = *states_[graph_.next.size()];
    const Place& place = rules_.places[state.place];
    std::vector<int> next;
    const Visitor add = [&](const Values& /*picked*/, const PlayState& after) { next.push_back(number_of(after)); };
    if (Values picked; state.end == End::kNone && !visit_moves(state, picked, add)) return false;
    if (next.empty()) add({}, state.end == End::kNone ? PlayState{win_of(other(place.mover)), {}, {}} : state);
    std::ranges::sort(next);
    graph_.next.emplace_back(next.begin(), std::unique(next.begin(), next.end()));
    graph_.mover.push_back(place.mover);
    graph_.colour.push_back(place.colour == kNoExpr ? 0 : values_in(rules_, state)(place.colour).count().value());
    can_list_ = states_.size() <= kMostStates;
  }
  return can_list_;
}

RegionRule Listing::rule_for(int node, std::optional<int> choice) {
  Exprs& exprs = rules_.exprs;
  const PlayState& state = *states_[node];
  std::vector<Expr> values;
  for (const int variable : rules_.places[state.place].live)
    values.push_back(exprs.equal(exprs.read(variable), exprs.constant(state.values[values.size()])));
  RegionRule rule{exprs.all(std::move(values))};
  const Visitor take = [&](const Values& picked, const PlayState& after) {
    if (!rule.picks.empty() || numbers_.at(after) != choice) return;
    for (const Rational& value : picked) rule.picks.push_back(exprs.constant(value));
  };
  if (Values picked; choice) visit_moves(state, picked, take);
  return rule;
}

std::optional<RegionProof> Listing::proof(Side side, bool faults_win) {
  most_moves_ = std::numeric_limits<Count>::max();
  for (const End end : {End::kHero, End::kFoe, End::kFault}) {
    const bool is_his = end == win_of(side) || (end == End::kFault && faults_win);
    if (const auto found = numbers_.find({end, {}, {}}); found != numbers_.end())
      graph_.colour[found->second] = is_his == (side == graph_.even) ? 0 : 1;
  }
  const ParitySolution solution = solve_parity(graph_);
  if (solution.winner[0] != side) return std::nullopt;
  const ParityMeasure measure = measure_from(graph_, solution, 0);
  RegionProof proof{side, std::vector<std::vector<RegionRule>>(rules_.places.size())};
  for (const auto& entry : measure.visits) proof.colours.push_back(entry.first);
  for (const int node : measure.nodes) {
    if (states_[node]->end != End::kNone) continue;
    RegionRule rule = rule_for(node, graph_.mover[node] == side ? std::optional(solution.choice[node]) : std::nullopt);
    for (const auto& entry : measure.visits) rule.rank.push_back(rules_.exprs.constant(entry.second[node]));
    proof.rules[states_[node]->place].push_back(std::move(rule));
  }
  return proof;
}

}  // namespace synth::endless
