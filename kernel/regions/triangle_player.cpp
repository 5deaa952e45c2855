#include "base/polyhedra.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/regions/triangle.hpp"

namespace synth {
namespace {

constexpr int kBoundaryTries = 8;

Rational strictly_between(const Rational& low, const Rational& high, Random& random) {
  constexpr int kSteps = 60;
  return low + ((high - low) * random.between(1, kSteps - 1) / kSteps);
}

Angles as_angles(const Values& values) { return {values[0], values[1], values[2]}; }

}  // namespace

TrianglePlayer::TrianglePlayer(const Triangle& game, const TriangleProof& proof, Rational theta)
    : attractor_(arithmetic_game(game), proof.levels), escapes_(proof.escapes), theta_(std::move(theta)) {
  Region pieces = attractor_.within(attractor_.depth());
  for (const Level& level : proof.levels) {
    for (const Rule& rule : level.rules) pieces.push_back(rule.guard);
  }
  for (const Polyhedron& piece : pieces) {
    for (const Constraint& side : piece) boundaries_.push_back({side.term.substituted(3, theta_), Relation::kEqual});
  }
}

Values TrianglePlayer::state(const Angles& angles) const { return {angles[0], angles[1], angles[2], theta_}; }

TrianglePlayer::Cut TrianglePlayer::mulan_cuts(const Angles& angles) const {
  const Attractor::Choice choice = attractor_.choose(state(angles));
  const Naming chosen = kNamings.at(choice.move);
  for (const Naming naming : kNamings) {
    if (angles[naming.beta] == choice.state[chosen.beta] && angles[naming.gamma] == choice.state[chosen.gamma]) {
      return {naming, choice.parameters[0]};
    }
  }
  throw Refusal("the rule is for another triangle");
}

std::optional<Angles> TrianglePlayer::shan_yu_starts() const {
  const Values any = state({kStraight / 3, kStraight / 3, kStraight / 3});
  for (const Escape& escape : escapes_) {
    if (contains(escape.guard, any)) return as_angles(values_at(escape.angles, any));
  }
  return std::nullopt;
}

const Angles& TrianglePlayer::shan_yu_keeps(const std::array<Angles, 2>& halves) const {
  const int never = attractor_.depth() + 1;
  return halves[rank(halves[0]).value_or(never) >= rank(halves[1]).value_or(never) ? 0 : 1];
}

Angles TrianglePlayer::some_triangle(Random& random, bool on_boundary) const {
  for (int tries = 0; on_boundary && tries < kBoundaryTries; ++tries) {
    Polyhedron where = joined(attractor_.game().domain, {random.pick(boundaries_)});
    if (random.one_in(2)) where.push_back(random.pick(boundaries_));
    if (const auto point = point_of(where, 3)) return as_angles(*point);
  }
  const Rational a = strictly_between(0, kStraight, random);
  const Rational b = strictly_between(0, kStraight - a, random);
  return {a, b, kStraight - a - b};
}

TrianglePlayer::Cut TrianglePlayer::some_cut(const Angles& angles, Random& random, bool on_boundary) const {
  const int move = random.between(0, kNamings.size() - 1);
  const Naming naming = kNamings[move];
  const int x = attractor_.game().variables;
  for (int tries = 0; on_boundary && tries < kBoundaryTries; ++tries) {
    const LinearMap half =
        after(random.pick(attractor_.game().moves[move].outcomes), {angles[0], angles[1], angles[2]});
    const Term zero = random.pick(boundaries_).term.substituted(half);
    if (zero.factor(x) == 0) continue;
    if (const Rational value = zero.solved_for(x).constant(); cut(angles, naming, value)) return {naming, value};
  }
  return {naming, strictly_between(angles[naming.gamma], kStraight - angles[naming.beta], random)};
}

}  // namespace synth
