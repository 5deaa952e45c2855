#include "kernel/lemmas/turns.hpp"

#include <algorithm>

#include "base/poll.hpp"
#include "kernel/rules/picks.hpp"

namespace synth {

namespace {

/// Whether each number of the range is listed. None is listed twice.
bool lists_all(const ListedVariable& variable, const Range& range) {
  return range.size(kWordBits) ==
         std::ranges::count_if(variable.values, [&](const Rational& value) { return range.contains(value); });
}

}  // namespace

Turns::Turns(const Binding& binding) : binding_(binding), exprs_(binding.rules.exprs) {
  for (const Binding::Site& site : binding.sites) cases_.emplace_back(exprs_, site.listed, conditions);
}

Turns::Turn& Turns::at(int stage, bool keeps) {
  constexpr std::size_t kMostTurns = 1 << 14;
  if (const auto known = turns_.find(stage); known != turns_.end()) return *known->second;
  if (!keeps && turns_.size() >= kMostTurns) turns_.clear();
  const auto& [number, exact] = binding_.stages[stage];
  const Binding::Site& site = binding_.sites[number];
  std::vector<std::pair<int, Expr>> values;
  for (std::size_t i = 0; i < exact.size(); ++i) values.emplace_back(site.exact[i].variable, exprs_.constant(exact[i]));
  return *(turns_[stage] = make_turn(site.place, site.picked, site.stepwise, number, std::move(values)));
}

std::unique_ptr<Turns::Turn> Turns::make_turn(PlaceId place, int picked, bool stepwise, int site,
                                              std::vector<std::pair<int, Expr>> values) {
  const Place& at = binding_.rules.places[place];
  const auto picks = static_cast<int>(at.picks.size());
  auto turn = std::make_unique<Turn>(Turn{&at, picked, stepwise ? std::min(picks, picked + 1) : picks, site});
  turn->values = std::move(values);
  turn->onward.place = place;
  Substitution now = values_in(*turn, {});
  // The endings are tested on arrival, and not again between the values of a pick.
  for (const Exit& ending : picked == 0 ? std::span(at.endings) : std::span<const Exit>()) {
    const Condition first_to_hold = conditions.all({turn->goes_on, cases_[site].is(now(ending.when), true)});
    for (const Side side : {Side::kHero, Side::kFoe}) {
      if (ending.end != win_of(side))
        turn->ends_against[side] = conditions.any({turn->ends_against[side], first_to_hold});
    }
    turn->goes_on = conditions.all({turn->goes_on, cases_[site].is(now(ending.when), false)});
  }
  return turn;
}

Substitution Turns::values_in(const Turn& turn, const std::vector<Rational>& picked) {
  Substitution values(exprs_);
  for (const auto& [variable, value] : turn.values) values.bind(variable, value);
  for (std::size_t i = 0; i < picked.size(); ++i)
    values.bind(turn.place->picks[turn.first + i].variable, exprs_.constant(picked[i]));
  return values;
}

std::vector<Turns::Step>& Turns::steps(Turn& turn) {
  if (turn.steps) return *turn.steps;
  Expr enabled = exprs_.any({turn.place->legal, turn.place->faulty});
  if (turn.partial()) enabled = loosened(exprs_, enabled, turn.place->picks[turn.last].variable);
  std::vector<Rational> picked;
  turn.steps.emplace();
  list_steps(turn, enabled, picked);
  return *turn.steps;
}

/// Where an end is not bounded by the types of what it reads, the values that have facts bound it.
Pick Turns::within_facts(Pick pick, int site, Substitution& now) {
  if (exprs_.wholes_between(now(pick.low), now(pick.high)).size(kMostNarrowValues)) return pick;
  if (exprs_.is_constant(now(pick.low)) && exprs_.is_constant(now(pick.high))) return pick;
  pick.low = exprs_.constant(cases_[site].ends(now(pick.low)).first);
  pick.high = exprs_.constant(cases_[site].ends(now(pick.high)).second);
  return pick;
}

void Turns::list_steps(Turn& turn, Expr enabled, std::vector<Rational>& picked) {
  poll();
  Substitution now = values_in(turn, picked);
  if (const auto next = turn.first + std::ssize(picked); next < turn.last) {
    const auto choices = choices_of(exprs_, within_facts(turn.place->picks[next], turn.site, now), now);
    if (!choices)
      throw Stopped(Reason::kMemory,
                    "line " + std::to_string(turn.place->line) + ": a name has too many values to pick from");
    for (const Rational& value : *choices) {
      picked.push_back(value);
      list_steps(turn, enabled, picked);
      picked.pop_back();
    }
    return;
  }
  Cases& cases = cases_[turn.site];
  Step step{.picked = picked, .enabled = cases.is(now(enabled), true)};
  if (step.enabled == Condition::kNever) return;
  step.disabled = cases.is(now(enabled), false);
  step.legal = turn.partial() ? step.enabled : cases.is(now(turn.place->legal), true);
  if (!turn.partial()) step.faulty = cases.is(now(turn.place->faulty), true);
  step.text = spell_move(*turn.place, turn.first, picked);
  if (const auto listed = binding_.moves.find(step.text); listed != binding_.moves.end()) step.number = listed->second;
  turn.steps->push_back(std::move(step));
}

std::vector<Turns::Way>& Turns::ways(Turn& turn, Step& step) {
  if (!step.ways.empty()) return step.ways;
  Substitution now = values_in(turn, step.picked);
  Cases& cases = cases_[turn.site];
  Condition unless = Condition::kAlways;
  for (const Exit& exit : turn.partial() ? std::span<const Exit>(&turn.onward, 1) : turn.place->exits) {
    const Condition when = cases.is(now(exit.when), true);
    if (when != Condition::kNever) step.ways.push_back({&exit, when, unless, sequel_of(turn, exit)});
    if (when == Condition::kAlways) break;
    unless = conditions.all({unless, cases.is(now(exit.when), false)});
  }
  return step.ways;
}

std::shared_ptr<Turns::Sequel> Turns::sequel_of(Turn& turn, const Exit& exit) const {
  const auto [entry, fresh] = turn.sequels.try_emplace(&exit);
  const auto reads_a_pick = [&](const std::pair<int, Expr>& update) {
    return !turn.place->picks.empty() && exprs_.newest(update.second) >= turn.place->picks[0].variable;
  };
  if (fresh && !turn.partial() && std::ranges::none_of(exit.updates, reads_a_pick))
    entry->second = std::make_shared<Sequel>();
  return entry->second ? entry->second : std::make_shared<Sequel>();
}

/// Each variable that matters where the exit leads, as an expression in the facts before the move.
std::map<int, Expr> Turns::values_after(const Turn& turn, const Step& step, const Exit& exit) {
  const Place& target = binding_.rules.places[exit.place];
  std::map<int, Expr> values(exit.updates.begin(), exit.updates.end());
  for (const int variable : target.live) values.emplace(variable, exprs_.read(variable));
  for (const Pick& pick : std::span(target.picks).first(turn.picked_after()))
    values.emplace(pick.variable, exprs_.read(pick.variable));
  Substitution now = values_in(turn, step.picked);
  for (auto& entry : values) entry.second = now(entry.second);
  return values;
}

const Turns::Transfer& Turns::transfer(const Turn& turn, const Step& step, Way& way, int stage) {
  if (const auto known = way.sequel->transfers.find(stage); known != way.sequel->transfers.end()) return known->second;
  const Binding::Site& from = binding_.sites[turn.site];
  const Binding::Site& to = binding_.sites[binding_.stages[stage].site];
  const std::map<int, Expr> values = values_after(turn, step, *way.exit);
  Cases& cases = cases_[turn.site];
  Transfer made{.kept = Bits(binding_.words * kWordBits)};
  std::vector<Condition> escapes;
  std::vector<Expr> surplus;
  for (std::size_t i = 0; i < to.exact.size(); ++i) {
    const Expr value = values.at(to.exact[i].variable);
    const Rational& wanted = binding_.stages[stage].values[i];
    if (const auto total = binding_.totals.find(to.exact[i].variable); total != binding_.totals.end()) {
      surplus.push_back(exprs_.times(exprs_.constant(total->second), exprs_.minus(value, exprs_.constant(wanted))));
    } else {
      escapes.push_back(cases.differs(value, wanted));
    }
  }
  if (!surplus.empty()) escapes.push_back(cases.is(exprs_.at_most(kZero, exprs_.make(Op::kAdd, surplus)), false));
  for (const auto& [variable, listed] : to.listed) {
    const Expr value = values.at(variable);
    if (value == exprs_.read(variable) && from.listed.at(variable).field == listed.field) {
      made.kept.words()[listed.field.word] |= listed.field.bits;
      continue;
    }
    std::vector<Condition> unlisted;
    for (std::size_t i = 0; i < listed.values.size(); ++i) {
      made.gives.emplace_back(listed.fact(i), cases.equals(value, listed.values[i]));
      unlisted.push_back(cases.differs(value, listed.values[i]));
    }
    if (!lists_all(listed, exprs_.range(value))) escapes.push_back(conditions.all(unlisted));
  }
  made.escapes = conditions.any(escapes);
  return way.sequel->transfers[stage] = std::move(made);
}

Turns::Turn& Turns::arrival(const Turn& turn, const Step& step, Way& way) {
  if (!way.sequel->arrival) {
    const std::map<int, Expr> values = values_after(turn, step, *way.exit);
    way.sequel->arrival =
        make_turn(way.exit->place, turn.picked_after(), true, turn.site, {values.begin(), values.end()});
  }
  return *way.sequel->arrival;
}

}  // namespace synth
