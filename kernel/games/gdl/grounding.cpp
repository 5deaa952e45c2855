// Certificates name the facts that this finds, by their order. So the depths and limits here are part of their format.
#include "kernel/games/gdl/grounding.hpp"

#include <fmt/format.h>

namespace synth::gdl {
namespace {

constexpr Count kMostInstances = 5'000'000;

Grounding ground_to_depth(const Description& description, int most_depth, Count most_instances) {
  Grounding made{.possible = Database(description), .most_depth = most_depth};
  Database& possible = made.possible;
  const std::function<bool(int)> varies = [&](int predicate) {
    return description.needs[predicate] != Needs::kNothing;
  };
  const Database::Visit keep = [&](const Clause& clause, const Binding& binding) {
    if (++made.instances > most_instances)
      throw InputError(fmt::format("line {}: grounding passes the limit of {} rules", clause.line, most_instances));
    add_instance(made.rules, possible.terms, clause, binding, varies);
  };
  std::array<std::size_t, kKeywords> copied{};
  const auto copy = [&](Keyword from, Keyword to) {
    while (copied[from] < possible.atoms(from).size()) {
      const Ground atom = possible.atoms(from)[copied[from]++];
      if (from != kNext || made.fits(possible.terms, atom)) possible.add(to, possible.terms.arguments(atom));
    }
  };
  copy(kInit, kTrue);
  for (std::size_t before = 0; before == 0 || before <= possible.atoms(kTrue).size();) {
    before = possible.atoms(kTrue).size() + 1;
    possible.derive(Needs::kState, keep);
    copy(kLegal, kDoes);
    possible.derive(Needs::kMoves, keep);
    copy(kNext, kTrue);
  }
  std::ranges::copy_if(possible.atoms(kNext), std::back_inserter(made.cut_off),
                       [&](Ground next) { return !made.fits(possible.terms, next); });
  return made;
}

std::optional<Grounding> within_limits(const Description& description, int most_depth, Count most_instances) {
  try {
    return ground_to_depth(description, most_depth, most_instances);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

int deepest_written(const Description& description) {
  int deepest = 0;
  for (const Clause& clause : description.clauses) {
    deepest = std::max(deepest, clause.head.depth());
    for (const Condition& condition : clause.body) deepest = std::max(deepest, condition.atom.depth());
  }
  return deepest;
}

/// With no cut where the limits allow that, and otherwise with as deep a cut as is cheap.
Grounding deepest_grounding(const Description& description) {
  constexpr Count kSpareInstances = 20'000;
  constexpr int kSpareDepth = 200;
  Grounding best = ground_to_depth(description, deepest_written(description), kMostInstances);
  if (best.cut_off.empty()) return best;
  if (auto whole = within_limits(description, std::numeric_limits<int>::max(), kMostInstances))
    return *std::move(whole);
  const Count most_instances = std::min(kMostInstances, (2 * best.instances) + kSpareInstances);
  for (const int written = best.most_depth; best.most_depth < written + kSpareDepth;) {
    auto deeper = within_limits(description, best.most_depth + 1 + ((best.most_depth - written) / 4), most_instances);
    if (!deeper) break;
    best = *std::move(deeper);
  }
  return best;
}

}  // namespace

Grounding ground(const Description& description) {
  Grounding made = deepest_grounding(description);
  if (std::ranges::any_of(description.clauses, &Clause::tangled))
    ground_strata(description, made.possible.terms, made.rules);
  return made;
}

}  // namespace synth::gdl
