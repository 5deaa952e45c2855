#include "synth/compiler/stage.hpp"

#include <fmt/format.h>

#include <map>

#include "base/budget.hpp"
#include "encode/lowering.hpp"
#include "encode/places.hpp"
#include "kernel/rules/picks.hpp"
#include "kernel/rules/substituted.hpp"
#include "synth/compiler/finishes.hpp"
#include "synth/compiler/update_index.hpp"

namespace synth {
namespace {

/// Takes back the nodes that are made in its lifetime.
class Restorer {
 public:
  explicit Restorer(Exprs& exprs) : exprs_(exprs), nodes_(exprs.size()) {}
  ~Restorer() { exprs_.shrink_to(nodes_); }
  Restorer(const Restorer&) = delete;
  Restorer& operator=(const Restorer&) = delete;

 private:
  Exprs& exprs_;
  int nodes_;
};

class StageBuilder {
 public:
  StageBuilder(const Rules& rules, Exprs& exprs, const Layout& layout, const StageKey& key, Count& allowance)
      : allowance_(allowance),
        rules_(rules),
        exprs_(exprs),
        layout_(layout),
        stage_{.key = key},
        lowering_(exprs, layout, stage_.gates) {
    const Place& place = rules.places[key.place];
    Substitution fixed(exprs);
    for (std::size_t i = 0; const int variable : keyed_variables(place, key.phase, layout))
      fixed.bind(variable, keyed_[variable] = exprs.constant(key.values[i++]));
    place_ = substituted(place, fixed);
    end_ = is_phased(exprs, place) ? key.phase + 1 : static_cast<int>(place.picks.size());
  }

  Stage build() {
    if (--allowance_ < 0) throw AllowanceSpent();
    stage_.mover = place_.mover;
    stage_.partial = end_ < std::ssize(place_.picks);
    stage_.needs = place_.cost();
    stage_.cost = stage_.partial ? 0 : stage_.needs;
    for (const Exit& ending : place_.endings) {
      const Gate when = stage_.key.phase == 0 ? lowering_.truth(ending.when) : kFalseGate;
      if (when != kFalseGate) stage_.endings.emplace_back(when, ending.end);
    }
    if (stage_.partial) {
      // A part of a pick is refused only where no way to finish it can be legal or faulty.
      whole_guard_ = exprs_.any({place_.legal, place_.faulty});
      place_.legal = loosened(exprs_, whole_guard_, place_.picks[end_].variable);
      place_.faulty = kZero;
      const int picked = place_.picks[end_ - 1].variable;
      place_.exits = {{.place = stage_.key.place, .updates = {{picked, exprs_.read(picked)}}}};
    }
    list_picks();
    return std::move(stage_);
  }

 private:
  /// What all the moves that take one exit share.
  struct Route {
    UpdateIndex updates;
    std::shared_ptr<const Effects> common;
    /// The variables of the target's key.
    std::vector<int> keyed;
    std::vector<Finish> finishes;
  };

  Substitution picked_so_far() {
    Substitution values(exprs_);
    for (int pick = stage_.key.phase; const Rational& value : picked_)
      values.bind(place_.picks[pick++].variable, exprs_.constant(value));
    return values;
  }

  void list_picks() {
    poll();
    Substitution values = picked_so_far();
    const std::size_t next = stage_.key.phase + picked_.size();
    if (std::cmp_equal(next, end_)) {
      add_action(values);
      return;
    }
    if (!picked_.empty() && values(place_.legal) == kZero && values(place_.faulty) == kZero) return;
    const Pick& pick = place_.picks[next];
    const Range ends = exprs_.wholes_between(values(pick.low), values(pick.high));
    const bool is_listed = pick.among != kNoExpr && exprs_.is_constant(values(pick.among));
    if (!is_listed && (!ends.low || !ends.high || !exprs_.variable(pick.variable).range.whole)) throw TooManyValues();
    allowance_ -= is_listed ? 1 : ends.size(kMostChoices).value_or(kMostChoices);
    if (allowance_ < 0) throw AllowanceSpent();
    const auto choices = choices_of(exprs_, pick, values);
    if (!choices)
      throw PickTooWide(fmt::format("line {}: a name has over {} values to pick from", place_.line, kMostChoices));
    for (const Rational& value : *choices) {
      picked_.push_back(value);
      list_picks();
      picked_.pop_back();
    }
  }

  /// Where one value is left to pick, from a few, and nothing else is open, they are tried at once. That saves a stage.
  bool cannot_be_finished(Substitution& values) {
    const Pick& last = place_.picks[end_];
    if (end_ + 1 != std::ssize(place_.picks) || exprs_.variable(last.variable).values.empty()) return false;
    const Expr guard = values(whole_guard_);
    if (exprs_.variables_in({guard}) != std::vector{last.variable}) return guard == kZero;
    return std::ranges::all_of(exprs_.variable(last.variable).values, [&](const Rational& value) {
      Substitution finished(exprs_);
      finished.bind(last.variable, exprs_.constant(value));
      return finished(guard) == kZero;
    });
  }

  void add_action(Substitution& values) {
    Action action{.faulty = lowering_.truth(values(place_.faulty)), .picked = picked_};
    action.enabled = stage_.gates.any({lowering_.truth(values(place_.legal)), action.faulty});
    if (action.enabled == kFalseGate || (stage_.partial && cannot_be_finished(values))) return;
    if (action.faulty != kFalseGate) action.branches.push_back({action.faulty, End::kFault});
    for (const Exit& exit : place_.exits) {
      Branch branch{lowering_.truth(values(exit.when)), exit.end};
      if (branch.when == kFalseGate) continue;
      if (exit.end == End::kNone) add_effects(branch, exit, values);
      if (exit.end == End::kNone && branch.when == kTrueGate && action.branches.empty())
        add_finishes(action, exit, values);
      if (action.branches.emplace_back(std::move(branch)).when == kTrueGate) break;
    }
    stage_.actions.push_back(std::move(action));
  }

  /// The ways to win on arrival that the move has a part in. The target tests them all the same, so any may be left
  /// out.
  void add_finishes(Action& action, const Exit& exit, Substitution& values) {
    const Route& route = route_of(exit, 0);
    if (route.finishes.empty()) return;
    Substitution after(exprs_);
    for (const auto& [variable, value] : route.updates.under(values)) after.bind(variable, value);
    std::vector<Gate> ways;
    for (const auto& [alternatives, beside] : route.finishes) {
      for (const Expr way : alternatives) {
        if (after(way) != way && after(way) != kZero)
          ways.push_back(stage_.gates.all({lowering_.truth(after(way)), lowering_.truth(after(beside))}));
      }
    }
    if (const Gate wins = stage_.gates.any(std::move(ways)); wins != kFalseGate && wins != kTrueGate)
      action.branches.push_back({wins, win_of(stage_.mover)});
  }

  const Route& route_of(const Exit& exit, int phase) {
    constexpr std::size_t kWorthSharing = 64;
    constexpr int kMostWordsForFinishes = 12;
    if (const auto known = routes_.find(&exit); known != routes_.end()) return known->second;
    const Place& target = rules_.places[exit.place];
    std::map<int, Expr> updates(exit.updates.begin(), exit.updates.end());
    for (const int variable : stage_.partial ? std::vector<int>() : left_behind(target))
      updates[variable] = exprs_.constant(exprs_.variable(variable).values[0]);
    const auto is_common = [&](const std::pair<const int, Expr>& update) {
      return layout_.holds(update.first) && !place_.picks.empty() &&
             exprs_.newest(update.second) < place_.picks[stage_.key.phase].variable;
    };
    Route route{UpdateIndex(exprs_), nullptr, keyed_variables(target, phase, layout_)};
    std::map<int, Expr> common;
    std::ranges::copy_if(updates, std::inserter(common, common.end()), is_common);
    if (common.size() >= kWorthSharing) {
      route.common = std::make_shared<const Effects>(effects_of(common));
      std::erase_if(updates, is_common);
    }
    if (!stage_.partial && !place_.picks.empty() && !route.common && route.keyed.empty() &&
        layout_.words() <= kMostWordsForFinishes)
      route.finishes = finishes_at(exprs_, target, stage_.mover);
    for (const auto& [variable, value] : updates) route.updates.add(variable, value);
    return routes_.emplace(&exit, std::move(route)).first->second;
  }

  void add_effects(Branch& branch, const Exit& exit, Substitution& values) {
    branch.target = {exit.place, stage_.partial ? end_ : 0};
    const Route& route = route_of(exit, branch.target.phase);
    const std::map<int, Expr> updates = route.updates.under(values);
    branch.effects = effects_of(updates);
    branch.effects.common = route.common;
    for (const int variable : route.keyed) {
      const Expr value = updates.contains(variable) ? updates.at(variable) : keyed_.at(variable);
      branch.target.values.push_back(exprs_.is_constant(value) ? exprs_.value(value) : 0);
      if (exprs_.is_constant(value)) continue;
      auto& cases = branch.open_values.emplace_back().second;
      branch.open_values.back().first = branch.target.values.size() - 1;
      for (const Rational& number : lowering_.values(value)) cases.emplace_back(lowering_.is(value, number), number);
    }
  }

  /// The variables that stop mattering. They go back to their first values, so that equal positions look equal.
  [[nodiscard]] std::vector<int> left_behind(const Place& target) const {
    std::vector<int> dead;
    std::ranges::set_difference(place_.live, target.live, std::back_inserter(dead));
    for (const Pick& pick : std::span(place_.picks).first(stage_.key.phase)) dead.push_back(pick.variable);
    std::erase_if(dead, [&](int variable) { return !layout_.holds(variable); });
    return dead;
  }

  Effects effects_of(const std::map<int, Expr>& updates) {
    Effects effects;
    for (const auto& [variable, value] : updates) {
      if (!layout_.holds(variable) || value == exprs_.read(variable)) continue;
      const Slot& slot = layout_[variable];
      if (effects.changes.empty() || effects.changes.back().word != slot.word)
        effects.changes.push_back({slot.word, ~Word{0}, 0});
      effects.changes.back().kept &= ~slot.field;
      for (int i = 0; const Rational& number : exprs_.variable(variable).values) {
        const Word fact = slot.fact(i++);
        const Gate when = lowering_.is(value, number);
        if (when == kTrueGate) effects.changes.back().set |= fact;
        if (when != kTrueGate && when != kFalseGate)
          effects.conditional.emplace_back(when, (slot.word * kWordBits) + std::countr_zero(fact));
      }
    }
    return effects;
  }

  Count& allowance_;
  const Rules& rules_;
  Exprs& exprs_;
  const Layout& layout_;
  Stage stage_;
  Lowering lowering_;
  Place place_;
  /// The values that the key gives.
  std::map<int, Expr> keyed_;
  std::map<const Exit*, Route> routes_;
  /// This phase makes the picks before this one.
  int end_ = 0;
  /// Of a partial stage: when the whole pick is legal or faulty.
  Expr whole_guard_ = kOne;
  std::vector<Rational> picked_;
};

}  // namespace

std::vector<std::pair<Gate, int>> Effects::writes() const {
  std::vector<std::pair<Gate, int>> all = common ? common->writes() : std::vector<std::pair<Gate, int>>();
  for (const Change& change : changes) {
    for (const auto& [when, facts] : {std::pair(kFalseGate, ~change.kept), std::pair(kTrueGate, change.set)}) {
      for (Word left = facts; left != 0; left &= left - 1)
        all.emplace_back(when, (change.word * kWordBits) + std::countr_zero(left));
    }
  }
  all.insert(all.end(), conditional.begin(), conditional.end());
  return all;
}

bool is_phased(const Exprs& exprs, const Place& place) {
  constexpr Count kMostListed = 20'000;
  Count moves = 1;
  for (const Pick& pick : place.picks) {
    moves *= exprs.variable(pick.variable).range.size(kMostListed).value_or(kMostListed + 1);
    if (moves > kMostListed) return place.picks.size() > 1;
  }
  return false;
}

std::vector<int> keyed_variables(const Place& place, int phase, const Layout& layout) {
  std::vector<int> variables = place.live;
  for (const Pick& pick : std::span(place.picks).first(phase)) variables.push_back(pick.variable);
  std::erase_if(variables, [&](int variable) { return layout.holds(variable); });
  return variables;
}

Stage build_stage(const Rules& rules, Exprs& exprs, const Layout& layout, const StageKey& key, Count& allowance) {
  // How a guard is simplified depends on the nodes that are there, so each stage must find the same ones.
  const Restorer restorer(exprs);
  return StageBuilder(rules, exprs, layout, key, allowance).build();
}

}  // namespace synth
