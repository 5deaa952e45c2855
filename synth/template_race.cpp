#include "synth/template_race.hpp"

#include <cmath>

#include "base/budget.hpp"

namespace synth {
namespace {

constexpr double kFirstConflicts = 500;
constexpr double kGatesInConflict = 30;

}  // namespace

void TemplateRace::aim(Side side, Count best, std::optional<Count> least) {
  aims_[side] = {best, least};
  std::erase_if(attempts_[side], [&](const auto& entry) {
    return !least || entry.first < std::min(best, *least) || entry.first > std::max(best, *least);
  });
}

std::vector<TemplateRace::Attempt>& TemplateRace::attempts_at(Side side, Count bound) {
  const auto [entry, fresh] = attempts_[side].try_emplace(bound);
  if (!fresh) return entry->second;
  for (TemplateBlueprint& blueprint : source_(side, bound)) {
    try {
      require_room_to_solve(blueprint.gates, "the template's formula");
      if (blueprint.gates <= most_gates_) entry->second.push_back({side, bound, std::move(blueprint)});
    } catch (const Stopped& stop) {
      if (!too_large_) too_large_ = stop;
    }
  }
  return entry->second;
}

std::vector<Count> TemplateRace::rungs(Side side) {
  const Aim& aim = aims_[side];
  if (!aim.least) return {};
  const Count direction = *aim.least < aim.best ? -1 : 1;
  const Count span = std::abs(*aim.least - aim.best);
  // Where a template is known not to exist, neither does any that proves more.
  Count open = 0;
  for (const auto& [bound, attempts] : attempts_[side]) {
    if (!attempts.empty() && attempts.back().over) open = std::max(open, std::abs(bound - aim.best) + 1);
  }
  std::vector<Count> bounds;
  for (Count step = 0; open + step < span; step = std::max<Count>(1, 2 * step))
    bounds.push_back(aim.best + (direction * (open + step)));
  if (open <= span) bounds.push_back(*aim.least);
  return bounds;
}

TemplateRace::Attempt* TemplateRace::next_attempt() {
  Attempt* next = nullptr;
  double least_cost = 0;
  for (const Side side : {Side::kHero, Side::kFoe}) {
    for (double weight = 1; const Count bound : rungs(side)) {
      // The tightest instance is the smallest, and the loosest is the easiest.
      const double rung_weight = bound == aims_[side].least ? std::min(weight, 2.0) : weight;
      if (next != nullptr && rung_weight * kFirstConflicts >= least_cost) continue;
      for (Attempt& attempt : attempts_at(side, bound)) {
        const double cost =
            rung_weight * (kFirstConflicts + attempt.spent + (attempt.blueprint.gates / kGatesInConflict));
        if (attempt.over || (next != nullptr && cost >= least_cost)) continue;
        next = &attempt;
        least_cost = cost;
      }
      weight += 1;
    }
  }
  return next;
}

std::optional<Proof> TemplateRace::run(double effort) {
  constexpr double kMostConflicts = 1e5;
  for (Attempt* attempt = nullptr; effort > 0 && (attempt = next_attempt()) != nullptr;) {
    if (!attempt->solver) {
      attempt->solver = std::make_unique<TemplateSolver>(attempt->blueprint, solvers_);
      effort -= attempt->blueprint.gates / kGatesInConflict;
    }
    const double conflicts = std::clamp(attempt->spent / 2, kFirstConflicts, kMostConflicts);
    const std::optional<bool> exists = attempt->solver->run(static_cast<int>(conflicts));
    if (exists == true)
      return Proof{.bound = attempt->bound, .winner = attempt->side, .whole = attempt->solver->strategy()};
    if (exists == false) {
      attempt->over = true;
      attempt->solver.reset();
    } else {
      attempt->spent += conflicts;
      effort -= conflicts;
    }
  }
  return std::nullopt;
}

}  // namespace synth
