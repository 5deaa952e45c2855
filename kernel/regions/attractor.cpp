#include "kernel/regions/attractor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "base/poll.hpp"
#include "base/polyhedra.hpp"
#include "base/threads.hpp"
#include "kernel/proofs/require.hpp"

namespace synth {
namespace {

void check_rule(const ArithmeticGame& game, const Rule& rule, const Region& below) {
  const ArithmeticMove& move = game.moves.at(rule.move);
  const LinearMap chosen = identity_then(game.variables, rule.parameters);
  const Polyhedron where = joined(game.domain, rule.guard);
  require(!point_outside(where, Region{preimage(move.legal, chosen)}, game.variables), "a rule's move can be illegal");
  for (const LinearMap& outcome : move.outcomes) {
    require(!point_outside(where, preimage(below, after(outcome, chosen)), game.variables),
            "a rule's move can lead outside the level below");
  }
}

/// Walks through the ways in which each outcome of one move can lie in a piece of the level below.
class CompletenessCheck {
 public:
  CompletenessCheck(const ArithmeticGame& game, const std::vector<Region>& ways, const Region& level)
      : game_(game), ways_(ways), level_(level) {}

  /// `so_far` holds the states and parameters that take the first `outcomes` outcomes there.
  void extend(const Polyhedron& so_far, std::size_t outcomes) {
    poll();
    const auto states = project(so_far, game_.variables);
    if (!states || inside_.contains(*states)) return;
    if (!point_outside(*states, level_, game_.variables)) {
      inside_.insert(*states);
      return;
    }
    require(outcomes < ways_.size(), "a state outside the level has a move that wins in time");
    for (const Polyhedron& way : ways_[outcomes]) extend(joined(way, so_far), outcomes + 1);
  }

 private:
  const ArithmeticGame& game_;
  const std::vector<Region>& ways_;
  const Region& level_;
  std::set<Polyhedron> inside_;
};

template <class Check>
void at_level(Count level, const Check& check) {
  try {
    check();
  } catch (const Refusal& refusal) {
    throw Refusal(fmt::format("level {}: {}", level, refusal.what()));
  }
}

}  // namespace

Attractor::Attractor(ArithmeticGame game, const std::vector<Level>& levels)
    : game_(std::move(game)), symmetries_(game_), pieces_(symmetries_.spread(game_.goal)), ends_{std::ssize(pieces_)} {
  for (const Level& level : levels) add(level);
}

void Attractor::add(Level level) {
  pieces_ = joined(std::move(pieces_), symmetries_.spread(level.region));
  ends_.push_back(std::ssize(pieces_));
  levels_.push_back(std::move(level));
}

Region Attractor::within(Count moves) const {
  return {pieces_.begin(), pieces_.begin() + ends_[std::min<Count>(moves, depth())]};
}

std::optional<int> Attractor::rank(const Values& state) const {
  const Polyhedron* piece = piece_at(pieces_, state);
  if (piece == nullptr) return std::nullopt;
  return static_cast<int>(std::ranges::upper_bound(ends_, piece - pieces_.data()) - ends_.begin());
}

Attractor::Choice Attractor::choose(const Values& state) const {
  const int level = rank(state).value_or(0);
  require(level > 0, "the strategy has no move there");
  for (const LinearMap& symmetry : symmetries_.all()) {
    const Values image = values_at(symmetry, state);
    for (const Rule& rule : levels_[level - 1].rules) {
      if (contains(rule.guard, image)) return {image, rule.move, values_at(rule.parameters, image)};
    }
  }
  throw Refusal("no rule applies");
}

void Attractor::check_sound() const {
  for (int level = 1; level <= depth(); ++level) {
    at_level(level, [&] {
      const Region below = within(level - 1);
      Region guards;
      for (const Rule& rule : levels_[level - 1].rules) {
        check_rule(game_, rule, below);
        guards.push_back(rule.guard);
      }
      const Region won = joined(symmetries_.spread(guards), below);
      for (const Polyhedron& piece : levels_[level - 1].region) {
        require(!point_outside(joined(game_.domain, piece), won, game_.variables), "the rules do not cover the region");
      }
    });
  }
}

void Attractor::check_complete(Count level, int threads) const {
  const Region region = within(level);
  for (const int index : symmetries_.distinct_moves()) {
    const ArithmeticMove& move = game_.moves[index];
    std::vector<Region> ways;
    for (const LinearMap& outcome : move.outcomes) ways.push_back(preimage(within(level - 1), outcome));
    const Polyhedron legal = joined(game_.domain, move.legal);
    std::atomic<std::size_t> next = 0;
    in_parallel(threads, [&](int /*thread*/) {
      CompletenessCheck check(game_, ways, region);
      for (std::size_t way = next++; way < ways.at(0).size(); way = next++) {
        at_level(level, [&] { check.extend(joined(ways[0][way], legal), 1); });
      }
    });
  }
}

}  // namespace synth
