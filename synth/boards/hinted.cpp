#include "synth/boards/hinted.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "kernel/boards/laws.hpp"
#include "kernel/regions/regions.hpp"

namespace synth::boards {
namespace {

/// The counts that the facts compare with other numbers.
std::vector<Total> counts_in(const Exprs& exprs, const std::vector<Expr>& facts) {
  std::vector<Total> counts;
  for (const Expr fact : facts) {
    for (const Expr node : nodes_of(exprs, fact)) {
      const std::vector<Expr>& parts = exprs.operands(node);
      if (exprs.op(node) == Op::kSum || (exprs.op(node) == Op::kAtMost && parts[0] == kOne)) continue;
      for (const Expr part : parts) {
        if (exprs.op(part) == Op::kSum && exprs.range(total_of(exprs, part).term).is_truth())
          counts.push_back(total_of(exprs, part));
      }
    }
  }
  return counts;
}

/// Nothing where some pick of the winner's has neither a hint nor the count's shape.
std::optional<std::vector<Reply>> hinted_replies(Workshop& shop, Side winner, const Total* count) {
  std::vector<Reply> replies;
  for (PlaceId index = kStartPlace; index < std::ssize(shop.rules.places); ++index) {
    const Place& place = shop.rules.places[index];
    if (place.mover != winner || place.picks.empty()) continue;
    if (const auto hint = std::ranges::find(place.hints, Hint::Kind::kPlays, &Hint::kind); hint != place.hints.end()) {
      replies.push_back({index, kOne, hint->terms});
      continue;
    }
    if (count == nullptr || count->box.indices.size() != place.picks.size()) return std::nullopt;
    const std::vector<Expr> cell = reads_of(shop.exprs, picked_variables(place));
    // The test tells the checker to compare the present count with the one that was kept.
    const Expr some_are_left = shop.exprs.less(kZero, count->sum);
    replies.push_back({index, some_are_left, {}, with_values(shop.rules, count->term, count->box.indices, cell)});
  }
  return replies;
}

}  // namespace

std::vector<Plan> hinted_plans(Workshop& shop, Side winner, int first) {
  Plan plan{winner};
  std::vector<Expr> facts;
  for (PlaceId index = kStartPlace; index < std::ssize(shop.rules.places); ++index) {
    const Place& place = shop.rules.places[index];
    if (place.mover == winner || place.picks.empty()) continue;
    plan.posts.push_back({index, hinted_facts(shop.exprs, place, winner)});
    facts = joined(facts, plan.posts.back().facts);
  }
  const std::vector<Total> counts = counts_in(shop.exprs, facts);
  std::vector<Plan> plans;
  for (std::size_t i = 0; !facts.empty() && i < std::max<std::size_t>(1, counts.size()); ++i) {
    const auto replies = hinted_replies(shop, winner, counts.empty() ? nullptr : &counts[i]);
    if (!replies) continue;
    if (shop.rules.places[first].mover == winner) plan.opening = *replies;
    for (Post& post : plan.posts) post.replies = *replies;
    for (const Rank& rank : ranks_for(shop, winner)) plans.emplace_back(plan).rank = rank;
  }
  return plans;
}

}  // namespace synth::boards
