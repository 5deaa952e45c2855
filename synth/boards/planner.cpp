#include "synth/boards/planner.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <ranges>
#include <set>

#include "base/lists.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/regions/regions.hpp"
#include "strategy/boards/pilot.hpp"
#include "synth/boards/hinted.hpp"
#include "synth/boards/trial.hpp"

namespace synth::boards {
namespace {

/// The first round as terms in the parameters and the plan's memory, along the way that it takes at one size.
struct FirstRound {
  FirstRound(Workshop& shop, const Plan& plan, const Idea& idea, const Size& size)
      : first(shop.rules), opened(shop.rules) {
    Calculator& calculator = shop.calculator;
    Position at = calculator.before_start(size.values);
    const auto step = [&] { opened = opened.after(calculator.step(at).updates); };
    const auto make_forced_moves = [&] {
      while (!at.is_over() && calculator.place(at).picks.empty()) step();
    };
    make_forced_moves();
    first = opened;
    remember_first_move(shop.exprs, idea, calculator.place(at));
    for (bool has_replied = plan.opening.empty(); !at.is_over(); make_forced_moves()) {
      const Place& place = calculator.place(at);
      if (has_replied && place.mover != plan.winner) break;
      const auto reply = reply_at(calculator, at, plan.opening);
      const std::vector<Numbers> moves = reply ? std::vector<Numbers>{reply->second} : calculator.moves(at, kOne, 1);
      if (moves.empty() || (!reply && place.mover == plan.winner)) break;
      has_replied = has_replied || reply;
      if (reply) opened = opened.after(picks_of(shop.exprs, place, plan.opening, at.place));
      calculator.set_picks(at, moves[0]);
      step();
    }
  }

  void remember_first_move(Exprs& exprs, const Idea& idea, const Place& place) {
    std::vector<Expr> facts;
    for (const auto& [variable, pick] : idea.memory) {
      // The memory holds any whole numbers, and a pick may stand where a truth value must.
      const Expr held = exprs.read(variable);
      opened.bind(exprs.newest(pick), exprs.range(pick).is_truth() ? exprs.equal(held, kOne) : held);
      facts.push_back(in_range(exprs, exprs.newest(pick), held));
    }
    if (!facts.empty()) memory_fact = exprs.all(joined(facts, {opened(place.legal)}));
  }

  /// The cases of the opening, as one term for each pick.
  static Replacements picks_of(Exprs& exprs, const Place& place, const std::vector<Reply>& replies, int index) {
    Replacements picks;
    for (const Reply& reply : std::views::reverse(replies)) {
      for (std::size_t i = 0; reply.place == index && i < reply.picks.size(); ++i) {
        if (picks.size() == i) picks.emplace_back(place.picks[i].variable, reply.picks[i]);
        picks[i].second = exprs.choice(reply.when, reply.picks[i], picks[i].second);
      }
    }
    return picks;
  }

  Frame first;
  Frame opened;
  /// That the moves in memory were legal.
  Expr memory_fact = kOne;
};

Plan with_facts(Plan plan, const std::vector<Expr>& facts) {
  for (Post& post : plan.posts) post.facts = joined(post.facts, facts);
  return plan;
}

/// Least values for the parameters that leave out the failures. Each is as low as the others allow.
Numbers thresholds_for(Numbers least, const std::vector<Numbers>& failures, const Numbers& floor) {
  const auto admits = [&](const Numbers& size) { return std::ranges::equal(least, size, std::less_equal()); };
  for (std::size_t i = 0; i < least.size(); ++i) {
    while (least[i] > floor[i] && std::ranges::none_of(failures, admits)) --least[i];
    if (std::ranges::any_of(failures, admits)) ++least[i];
  }
  return least;
}

Numbers least_of(const std::vector<Size>& sizes) {
  Numbers least = sizes.at(0).values;
  for (const Size& size : sizes) std::ranges::transform(least, size.values, least.begin(), std::ranges::min);
  return least;
}

}  // namespace

std::optional<Plan> Planner::plan_for(Expr sizes, int margin, int effort) {
  constexpr std::size_t kFewestSizes = 3;
  constexpr int kMostDrafts = 4;
  constexpr int kMostFailures = 4;
  const std::vector<Size> typical = shop_.typical_sizes(sizes, margin);
  if (typical.size() < kFewestSizes) return std::nullopt;
  const int first = shop_.start(typical[0]).place;
  for (const Side winner : {Side::kHero, Side::kFoe}) {
    if (!ranks_.contains(winner)) ranks_[winner] = ranks_for(shop_, winner);
    if (!ideas_.contains({winner, first})) ideas_[{winner, first}] = ideas_for(shop_, winner, first);
  }
  int drafts = 0;
  const std::size_t ideas = std::max(ideas_.at({Side::kHero, first}).size(), ideas_.at({Side::kFoe, first}).size());
  for (std::size_t i = 0; i < ideas && drafts < kMostDrafts; ++i) {
    for (const Side winner : {Side::kHero, Side::kFoe}) {
      if (i >= ideas_.at({winner, first}).size()) continue;
      const Idea& idea = ideas_.at({winner, first})[i];
      if (failures_[&idea] == kMostFailures) continue;
      const std::optional<Plan> draft = new_draft(idea, winner, typical, effort);
      if (!draft) continue;
      ++drafts;
      if (auto plan = completed(*draft, idea, sizes, typical)) return plan;
      ++failures_[&idea];
    }
  }
  return std::nullopt;
}

std::optional<Plan> Planner::new_draft(const Idea& idea, Side winner, const std::vector<Size>& typical, int effort) {
  constexpr std::array<Count, kEfforts> kSteps = {100'000'000, 400'000'000, 2'000'000'000};
  constexpr std::array<Count, kEfforts> kStepsIfLoose = {2'000'000, 30'000'000, 1'000'000'000};
  std::vector<Numbers> sizes;
  for (const Size& size : typical) sizes.push_back(size.values);
  const auto [entry, is_new] = tried_.try_emplace({&idea, sizes}, effort);
  if (!is_new && entry->second >= effort) return std::nullopt;
  entry->second = effort;
  const Count steps = (idea.is_loose ? kStepsIfLoose : kSteps).at(effort);
  std::optional<Plan> draft;
  if (shop_.ends_within(steps, [&] { draft = draft_plan(shop_, idea, winner, ranks_.at(winner), typical); }))
    entry->second = kEfforts;
  return draft;
}

std::optional<Plan> Planner::hinted_plan_for(Expr sizes, int margin) {
  const std::vector<Size> typical = shop_.typical_sizes(sizes, margin);
  if (typical.empty()) return std::nullopt;
  for (const Side winner : {Side::kHero, Side::kFoe}) {
    for (const Plan& draft : hinted_plans(shop_, winner, shop_.start(typical[0]).place)) {
      if (!rehearse(shop_, draft, typical[0])) continue;
      if (auto plan = completed(draft, {}, sizes, typical)) return plan;
      break;
    }
  }
  return std::nullopt;
}

/// It is tried first for all the sizes at which it seems to work, and then for the typical ones and up.
std::optional<Plan> Planner::completed(Plan plan, const Idea& idea, Expr sizes, const std::vector<Size>& typical) {
  constexpr std::size_t kMostRehearsed = 40;
  // A plan that wins in its opening has no state for a rank to read.
  if (plan.posts.empty()) plan.rank = {};
  Exprs& exprs = shop_.exprs;
  const std::vector<Size> all = shop_.sizes_where(sizes);
  const Numbers floor = least_of(all);
  const Numbers usual = least_of(typical);
  std::vector<Numbers> failures;
  std::map<Numbers, std::vector<Position>> stops;
  for (const Size& size :
       joined(typical, {all.begin(), all.begin() + static_cast<int>(std::min(all.size(), kMostRehearsed))})) {
    const bool is_usual = std::ranges::equal(usual, size.values, std::less_equal());
    if (stops.contains(size.values) ||
        (is_usual && stops.size() > typical.size() + 1 && size.cells > typical.back().cells))
      continue;
    const auto found = rehearse(shop_, plan, size);
    if (!found && is_usual) return std::nullopt;
    if (!found) failures.push_back(size.values);
    stops[size.values] = found.value_or(std::vector<Position>());
  }
  for (const Numbers& least : std::set{thresholds_for(usual, failures, floor), usual}) {
    plan.where = sizes;
    for (std::size_t i = 0; i < least.size(); ++i) {
      const Expr is_large =
          exprs.at_most(exprs.constant(static_cast<int>(least[i])), exprs.read(shop_.rules.parameters[i]));
      if (least[i] > floor[i] || least[i] == 0) plan.where = exprs.all({plan.where, is_large});
    }
    std::vector<Position> seen;
    for (const auto& [size, positions] : stops) {
      if (std::ranges::equal(least, size, std::less_equal())) seen = joined(std::move(seen), positions);
    }
    if (auto proved = with_side_facts(plan, idea, typical.back(), std::move(seen))) return proved;
  }
  return std::nullopt;
}

/// Starts from the facts that held at every stop, drops those that cannot be proved, and then those that are not
/// needed.
std::optional<Plan> Planner::with_side_facts(const Plan& plan, const Idea& idea, const Size& size,
                                             std::vector<Position> stops) {
  if (idea.memory.empty() && !flaw_of(plan)) return plan;
  FirstRound round(shop_, plan, idea, size);
  const Plan base = with_facts(plan, idea.memory.empty() ? std::vector<Expr>() : std::vector{round.memory_fact});
  std::set<Expr> tried = {kOne};
  const auto is_useless = [&](Expr fact) {
    const auto can_read = [&](const Post& post) {
      return shop_.reads_only(fact, joined(shop_.variables_at(post.place), plan.memory));
    };
    const auto holds = [&](Position& at) { return shop_.calculator.holds(at, fact); };
    return !tried.insert(fact).second || !std::ranges::all_of(plan.posts, can_read) ||
           !std::ranges::all_of(stops, holds);
  };
  std::vector<Expr> facts;
  for (std::vector<Expr> more :
       {joined(opening_facts(shop_, round.first, round.opened, plan.where), tally_facts(shop_, round.first)),
        shape_facts(shop_, idea, round.opened)}) {
    const bool is_first_try = !idea.memory.empty() && tried.size() == 1;
    std::erase_if(more, is_useless);
    if (more.empty() && !is_first_try) continue;
    facts = joined(facts, more);
    std::optional<Expr> flaw = flaw_of(with_facts(base, facts));
    while (flaw && std::erase(facts, *flaw) > 0) flaw = flaw_of(with_facts(base, facts));
    if (flaw) continue;
    for (std::size_t i = facts.size(); facts.size() > 1 && i-- > 0;) {
      std::vector<Expr> fewer = facts;
      fewer.erase(fewer.begin() + static_cast<int>(i));
      if (!flaw_of(with_facts(base, fewer))) facts = fewer;
    }
    return with_facts(base, facts);
  }
  return std::nullopt;
}

std::optional<Expr> Planner::flaw_of(const Plan& plan) {
  constexpr std::size_t kMostWork = 60'000'000;
  Rules scratch = shop_.rules;
  std::size_t work = 0;
  const auto charge = [&](std::size_t size) {
    work += size;
    shop_.calculator.steps += static_cast<Count>(size);
    if (work > kMostWork) throw Refusal("the proof takes too long");
  };
  try {
    check_plan(scratch, plan, charge);
    return std::nullopt;
  } catch (const Flaw& flaw) {
    return flaw.fact;
  } catch (const Refusal&) {
    return kNoExpr;
  }
}

}  // namespace synth::boards
