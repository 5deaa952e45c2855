#include "synth/rules/solver.hpp"

#include <fmt/format.h>

#include "synth/rules/naming.hpp"
#include "synth/rules/notes.hpp"
#include "synth/rules/symmetries.hpp"

namespace synth {

Count RulesSolver::positions() const {
  Count total = earlier_positions_;
  for (const auto& engine : engines_.values)
    total += engine && engine->search ? engine->search->shared().positions.load() : 0;
  return total;
}

void RulesSolver::restart(Engine& engine, const SymmetryGroup& group) {
  const Layout& layout = machine_->layout();
  std::vector<std::vector<int>> images;
  for (const Symmetry& member : group.members()) images.push_back(fact_images(layout, member));
  const Hasher hasher(layout.all_facts(), group.size(), [&](int fact, int member) { return images[member][fact]; });
  const int threads = engine.query.always_propose ? 1 : settings_.check.threads;
  if (engine.search) earlier_positions_ += engine.search->shared().positions;
  engine.search.reset();
  engine.search.emplace(
      std::make_unique<SharedSearch>(group, hasher, layout.words(), threads, kShareForLemmas * spare_memory()),
      [&](SharedSearch& shared) { return std::make_unique<RulesWalker>(shared, engine.query); });
}

RulesSolver::Decision RulesSolver::search_for(Side side, Count bound) {
  // A small question is over before its symmetries would have been found.
  constexpr double kWithoutSymmetries = 5000;
  if (!engines_[side]) {
    engines_[side].emplace(RulesQuery{*machine_, faults_, solvers_, settings_.method == Method::kQbf, other(side)});
    restart(*engines_[side], no_symmetries(*machine_));
  }
  Engine& engine = *engines_[side];
  engine.query.picks = std::min(bound, kEver);
  std::optional<Outcome> outcome;
  if (!engine.symmetric) outcome = engine.search->decide(kWithoutSymmetries);
  if (!outcome && !std::exchange(engine.symmetric, true)) {
    if (const SymmetryGroup group = symmetries_of(*machine_); group.size() > 1) restart(engine, group);
    if (settings_.long_run) {
      const Json identity = {at_bound(game_, kNoBound)->json(), side == Side::kHero, machine_->words()};
      engine.search->keep_in(*settings_.long_run, identity, std::make_unique<RulesNotes>(*machine_, faults_));
    }
  }
  announce(bound < kEver ? fmt::format("searching at {}", bound) : "searching");
  if (settings_.long_run) engine.search->set_question(at_bound(game_, bound)->json());
  if (!outcome) outcome = engine.search->decide(settings_.patience);
  if (!outcome) throw OutOfPatience();
  decider_ = &*engine.search;
  outcome_ = *outcome;
  return {outcome_.winner.value(), decider_->shared().store.header(outcome_.lemma).ply};
}

/// A journal has one writer, so jobs keep none.
std::optional<Path> RulesSolver::graph_folder() const {
  if (!settings_.long_run || !settings_.long_run->own_task.empty()) return std::nullopt;
  const Json identity = {at_bound(game_, kNoBound)->json(), machine_->layout().variables()};
  return settings_.long_run->folder / fmt::format("states-{:016x}", fingerprint(dump(identity)));
}

StateGraph& RulesSolver::graph() {
  constexpr double kFirstStates = 4096;
  if (!graph_) {
    graph_.emplace(*machine_, machine_->origin(), faults_, graph_folder());
    graph_->explore(graph_size_ = std::max<double>(kFirstStates, graph_->explored()));
  }
  return *graph_;
}

std::optional<RulesSolver::Decision> RulesSolver::solve_backwards(Count bound) {
  for (StateGraph& graph = this->graph();; graph.explore(graph_size_ *= 3)) {
    announce(fmt::format("solving backwards over {:.0f} positions", graph_size_));
    for (const Side side : {Side::kHero, Side::kFoe}) {
      proof_ = graph.prove(side, bound);
      if (proof_) return Decision{side, proof_->lemmas.label(proof_->lemmas.root())};
    }
    if (graph.complete()) return std::nullopt;
  }
}

bool RulesSolver::hero_never_wins() {
  constexpr double kMostStates = 2e6;
  StateGraph& graph = this->graph();
  graph.explore(graph_size_ =
                    std::clamp(static_cast<double>(positions()), graph_size_, std::max(graph_size_, kMostStates)));
  too_deep_ = too_deep_ || graph.complete();
  bound_ = kEver;
  proof_ = graph.prove(Side::kFoe, kEver);
  return proof_.has_value();
}

std::optional<RulesSolver::Decision> RulesSolver::decide(Count bound) {
  bound_ = bound;
  proof_.reset();
  if (too_deep_) return solve_backwards(bound);
  try {
    const Decision first = search_for(Side::kHero, bound);
    if (first.winner == Side::kHero || !faults_.trail()) return first;
    const Decision second = search_for(Side::kFoe, bound);
    return second.winner == Side::kFoe ? std::optional(second) : std::nullopt;
  } catch (const TooDeep&) {
    too_deep_ = true;
    earlier_positions_ = positions();
    for (auto& engine : engines_.values) engine.reset();
    return solve_backwards(bound);
  }
}

Proof RulesSolver::proof(bool last) {
  if (proof_) return *proof_;
  Proof proof = decider_->proof_of(outcome_, last);
  proof.bound = bound_;
  return named(std::move(proof), *machine_);
}

}  // namespace synth
