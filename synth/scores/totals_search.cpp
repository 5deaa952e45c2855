#include "synth/scores/totals_search.hpp"

#include <algorithm>
#include <ranges>

#include "base/lists.hpp"
#include "base/poll.hpp"
#include "base/stats.hpp"
#include "encode/lowering.hpp"
#include "kernel/certificate/legend_writer.hpp"
#include "kernel/rules/names.hpp"
#include "kernel/rules/substituted.hpp"

namespace synth {
namespace {

/// A win gains more than all else together.
void turn_into_gain(Exprs& exprs, Exit& exit, const Weights& totals) {
  if (exit.score != kNoExpr && exit.end == End::kHero) exit.when = kZero;
  if (exit.score != kNoExpr) return;
  const Count sign = exit.end == End::kHero ? 1 : (exit.end == End::kFoe ? -1 : 0);
  exit.score = exprs.constant(Rational::of(sign * 2 * TotalsSearch::kWin));
  for (const auto& [variable, value] : exit.updates) {
    if (totals.contains(variable))
      exit.score = exprs.plus(exit.score, exprs.times(exprs.constant(totals.at(variable)), value));
  }
  std::erase_if(exit.updates, [&](const auto& update) { return totals.contains(update.first); });
}

std::shared_ptr<const Rules> without_totals(const CompiledGame& game, const Weights& totals) {
  const auto is_unit = [](const auto& total) { return total.second.magnitude() == 1; };
  if (totals.empty() || !std::ranges::all_of(totals, is_unit) || !game.rules().finite() || game.bound != kNoBound)
    throw NotByTotals();
  Rules rules = game.rules();
  Substitution at_zero(rules.exprs);
  for (const auto& total : totals) at_zero.bind(total.first, kZero);
  for (Place& place : rules.places) {
    for (const Exit& exit : joined(place.endings, place.exits)) {
      // A draw is worth 0 whatever the total.
      if (exit.score != kNoExpr && rules.exprs.is_constant(exit.score)) throw NotByTotals();
    }
    place = substituted(std::move(place), at_zero);
    for (auto* exits : {&place.endings, &place.exits}) {
      for (Exit& exit : *exits) turn_into_gain(rules.exprs, exit, totals);
    }
    std::erase_if(place.live, [&](int variable) { return totals.contains(variable); });
  }
  return std::make_shared<const Rules>(std::move(rules));
}

Expr score_of_first(Exprs& exprs, const std::vector<Exit>& exits) {
  Expr score = kZero;
  for (const Exit& exit : std::views::reverse(exits)) score = exprs.choice(exit.when, exit.score, score);
  return score;
}

}  // namespace

TotalsSearch::TotalsSearch(const CompiledGame& game)
    : source_(game.shared_rules()),
      totals_(running_totals(*source_)),
      machine_(without_totals(game, totals_), true),
      exprs_(machine_.rules().exprs),
      states_(machine_.words()) {}

const TotalsSearch::Gains& TotalsSearch::gains_of(const Stage& stage) {
  constexpr Count kMostGain = Count{1} << 32;
  const auto [entry, fresh] = gains_.try_emplace(stage.number);
  Gains& gains = entry->second;
  if (!fresh) return gains;
  const int nodes = exprs_.size();
  const Place& place = machine_.rules().places[stage.key.place];
  const std::vector<int> keyed = keyed_variables(place, stage.key.phase, machine_.layout());
  Lowering lowering(exprs_, machine_.layout(), gains.gates);
  const auto add = [&](Expr gain, const Values& picked) {
    Substitution known(exprs_);
    for (std::size_t i = 0; i < keyed.size(); ++i) known.bind(keyed[i], exprs_.constant(stage.key.values[i]));
    for (std::size_t i = 0; i < picked.size(); ++i)
      known.bind(place.picks[stage.key.phase + i].variable, exprs_.constant(picked[i]));
    gains.cases.emplace_back();
    for (const Rational& value : lowering.values(known(gain))) {
      const Count whole = value.count().value_or(kWin);
      if (std::abs(whole) > kMostGain && std::abs(whole) != 2 * kWin) throw NotByTotals();
      gains.cases.back().emplace_back(lowering.is(known(gain), value), whole);
    }
  };
  const Expr of_move = stage.partial ? kZero : score_of_first(exprs_, place.exits);
  for (const Action& action : stage.actions) add(of_move, action.picked);
  add(stage.endings.empty() ? kZero : score_of_first(exprs_, place.endings), {});
  exprs_.shrink_to(nodes);
  return gains;
}

Count TotalsSearch::gain_of(const Gains& gains, std::size_t action) {
  return std::ranges::find_if(gains.cases[action], [&](const auto& one) { return truth_(one.first); })->second;
}

std::optional<Count> TotalsSearch::list_steps(const Bits& state, std::vector<Step>& steps) {
  const Word* words = state.words().data();
  const Stage& stage = machine_.stage_of(words);
  const End ending = machine_.ending(words, truth_);
  if (ending == End::kFault) throw NotByTotals();
  steps.reserve(stage.actions.size());
  for (int action = 0; ending == End::kNone && action < std::ssize(stage.actions); ++action) {
    if (!truth_(stage.actions[action].enabled)) continue;
    const Branch& branch = taken_branch(stage.actions[action].branches.data(), truth_);
    if (branch.end == End::kFault) throw NotByTotals();
    std::optional<Bits>& next = steps.emplace_back(Step{action}).next;
    if (branch.end != End::kNone) continue;
    machine_.follow(branch, words, truth_, next.emplace(state).words().data());
    states_.prefetch(next->words());
  }
  const Gains& gains = gains_of(stage);
  truth_.look_at(gains.gates, words);
  if (ending != End::kNone) return gain_of(gains, stage.actions.size());
  for (Step& step : steps) step.gain = gain_of(gains, step.action);
  return steps.empty() ? std::optional(stage.mover == Side::kHero ? -2 * kWin : 2 * kWin) : std::nullopt;
}

TotalsSearch::Entry& TotalsSearch::entry_of(const Bits& state) {
  const int number = states_.add(state.words());
  return number < std::ssize(table_) ? table_[number] : table_.emplace_back();
}

Count TotalsSearch::search(const Bits& state, Count wanted, int depth) {
  constexpr int kMostDepth = 10'000;
  Entry& entry = entry_of(state);
  if (entry.bound[Side::kHero] >= wanted) return entry.bound[Side::kHero];
  if (entry.bound[Side::kFoe] < wanted) return entry.bound[Side::kFoe];
  if (entry.is_open || depth == kMostDepth) throw NotByTotals();
  poll();
  ++stats().positions;
  std::vector<Step> steps;
  if (const auto over = list_steps(state, steps)) return entry.bound[Side::kHero] = entry.bound[Side::kFoe] = *over;
  const Side mover = machine_.stage_of(state.words().data()).mover;
  const Count sign = mover == Side::kHero ? 1 : -1;
  const auto suits_mover = [&](Count score) { return winner_if(score >= wanted) == mover; };
  // First a move that the table shows to be enough, then the one that was best before, and then the greatest gains.
  std::vector<std::tuple<bool, bool, Count, int>> order;
  order.reserve(steps.size());
  for (const Step& step : steps) {
    const auto known = step.next ? states_.find(step.next->words()) : std::nullopt;
    const bool is_enough = known && suits_mover(step.gain + table_[*known].bound[mover]);
    order.emplace_back(!is_enough, step.action != entry.move, -sign * step.gain, order.size());
  }
  std::ranges::sort(order);
  entry.is_open = true;
  Count best = -sign * 4 * kWin;
  for (auto next = order.begin(); next != order.end() && !suits_mover(best); ++next) {
    const Step& step = steps[std::get<int>(*next)];
    const Count score = step.gain + (step.next ? search(*step.next, wanted - step.gain, depth + 1) : 0);
    if (sign * score > sign * best) best = score;
    if (suits_mover(score)) entry.move = step.action;
  }
  entry.is_open = false;
  return entry.bound[winner_if(best >= wanted)] = best;
}

Count TotalsSearch::bound_near(Count wanted) {
  try {
    return search(machine_.origin(), wanted, 0);
  } catch (const TooManyValues&) {
    throw NotByTotals();
  }
}

struct TotalsSearch::Writer {
  Proof proof;
  Count score = 0;
  LegendWriter legend;
  std::unordered_map<const Entry*, LemmaId> numbers;
};

/// Its total is the worst from which the entry's bound still reaches the score. Bounds only ever improve, so each move
/// that a bound once rested on still leads into its lemma.
LemmaId TotalsSearch::lemma_for(const Bits& state, Writer& writer) {
  const Entry& entry = entry_of(state);
  if (const auto known = writer.numbers.find(&entry); known != writer.numbers.end()) return known->second;
  poll();
  const Side side = writer.proof.winner;
  const Stage& stage = machine_.stage_of(state.words().data());
  const Place& place = source_->places[stage.key.place];
  std::vector<Step> steps;
  list_steps(state, steps);
  std::vector<Link> links;
  for (const Step& step : steps) {
    if (stage.mover == side && step.action != entry.move) continue;
    const int move = writer.legend.move(spell_move(place, stage.key.phase, stage.actions[step.action].picked));
    links.push_back({move, step.next ? lemma_for(*step.next, writer) : kSettled});
  }
  StageKey key{stage.key.place, stage.key.phase};
  Rational worth = Rational::of(writer.score - entry.bound[side]);
  for (auto own = stage.key.values.begin(); const int variable : keyed_variables(place, key.phase, machine_.layout()))
    key.values.push_back(totals_.contains(variable) ? std::exchange(worth, 0) * totals_.at(variable) : *own++);
  Bits facts = state;
  facts.words()[0] = writer.legend.stage(key);
  return writer.numbers[&entry] = writer.proof.lemmas.add(0, facts.words(), links);
}

Proof TotalsSearch::proof(Side side, Count score) {
  std::vector<bool> stepwise;
  for (const Place& place : source_->places) stepwise.push_back(is_phased(source_->exprs, place));
  Writer writer{{kNoBound, side}, score, {*source_, machine_.layout().variables(), std::move(stepwise)}};
  lemma_for(machine_.origin(), writer);
  writer.proof.legend = std::move(writer.legend.legend);
  return std::move(writer.proof);
}

}  // namespace synth
