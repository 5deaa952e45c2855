#include "kernel/regions/triangle.hpp"

#include <fmt/format.h>

#include "base/poll.hpp"
#include "base/polyhedra.hpp"
#include "kernel/proofs/require.hpp"

namespace synth {
namespace {

Polyhedron theta_is(const Rational& theta) { return {equal(Term::variable(3), theta)}; }

/// Each escape is a start outside W(cuts), and together they serve every θ but those that win.
void check_escapes(const Triangle& game, const TriangleProof& proof, const Attractor& attractor, Count cuts) {
  const ArithmeticGame& rules = attractor.game();
  const Region won = attractor.within(cuts);
  Region served;
  for (const Escape& escape : proof.escapes) {
    for (const Constraint& constraint : escape.guard) {
      require(preimage({constraint}, LinearMap(3)) == Polyhedron{constraint},
              "an escape's guard depends on the triangle");
    }
    const Polyhedron where = joined(rules.domain, escape.guard);
    require(!point_outside(where, Region{preimage(starts_of(game), escape.angles)}, rules.variables),
            "Shan-Yu's triangle is not one that he may start with");
    for (const Polyhedron& piece : won) {
      require(is_empty(joined(preimage(piece, escape.angles), where)), "Mulan wins from Shan-Yu's triangle");
    }
    served.push_back(escape.guard);
  }
  for (const Rational& theta : proof.thetas) served.push_back(theta_is(theta));
  require(!point_outside(rules.domain, served, rules.variables), "Shan-Yu has no triangle to start with");
}

void check_triangle(const Triangle& game, const TriangleProof& proof, int threads) {
  const Attractor attractor(arithmetic_game(game), proof.levels);
  const int depth = attractor.depth();
  const auto require_won = [&](const Polyhedron& starts) {
    require(!point_outside(starts, attractor.within(depth), attractor.game().variables),
            "Mulan's rules miss a triangle");
  };
  require(depth <= game.cuts.value_or(depth), "there are more levels than cuts");
  require(!game.theta || proof.thetas.empty(), "a proof for one angle lists others");
  require(std::ranges::adjacent_find(proof.thetas, std::less_equal()) == proof.thetas.end(),
          "the angles are not in decreasing order");
  attractor.check_sound();
  for (const Rational& theta : proof.thetas) require_won(joined(starts_of(game), theta_is(theta)));

  const bool wins = game.theta && proof.mulan_wins;
  if (wins) require_won(starts_of(game));
  require(wins || proof.stable() || depth == game.cuts, "the levels stop before the cuts run out");
  // Shan-Yu survives this many cuts. A stable attractor is closed, which its last level shows alone.
  const int survived = wins ? depth - 1 : depth;
  for (int level = !wins && proof.stable() ? depth : 1; level <= survived; ++level)
    attractor.check_complete(level, threads);
  if (survived >= 0) check_escapes(game, proof, attractor, survived);
}

bool has_angle(const Angles& angles, const Rational& theta) { return std::ranges::count(angles, theta) > 0; }

void play_as_mulan(const TrianglePlayer& player, Angles angles, const Rational& theta, int cuts, Random& random) {
  for (; !has_angle(angles, theta); --cuts) {
    require(cuts > 0, "Mulan ran out of cuts in a playout");
    const auto [naming, x] = player.mulan_cuts(angles);
    const auto halves = cut(angles, naming, x);
    require(halves.has_value(), "Mulan made an illegal cut in a playout");
    angles = random.one_in(2) ? player.shan_yu_keeps(halves.value()) : halves.value()[random.between(0, 1)];
  }
}

void play_as_shan_yu(const TrianglePlayer& player, const Rational& theta, Count cuts, Random& random) {
  Angles angles = player.shan_yu_starts().value();
  for (; cuts > 0 && !has_angle(angles, theta); --cuts) {
    const auto [naming, x] = player.some_cut(angles, random, !random.one_in(3));
    angles = player.shan_yu_keeps(cut(angles, naming, x).value());
  }
  require(!has_angle(angles, theta), "Shan-Yu lost a playout");
}

int play_triangle(const Triangle& game, const TriangleProof& proof, const CheckOptions& options) {
  constexpr Count kLongestPlay = 8;
  constexpr int kPlaysOfOneTheta = 25;
  Random random(options.seed);
  const int playouts = options.playouts.value_or(100);
  std::optional<TrianglePlayer> player;
  Rational theta;
  for (int played = 0; played < playouts; ++played) {
    poll();
    if (!player || (!game.theta && played % (playouts < kPlaysOfOneTheta ? 1 : 5) == 0)) {
      const bool winning = !proof.thetas.empty() && random.one_in(2);
      theta = game.theta.value_or(winning ? random.pick(proof.thetas) : Rational(random.between(1, 1259)) / 7);
      player.emplace(game, proof, theta);
    }
    if (game.theta ? proof.mulan_wins : std::ranges::count(proof.thetas, theta) > 0) {
      const Angles start = game.start ? *game.start : player->some_triangle(random, played % 2 == 0);
      play_as_mulan(*player, start, theta, static_cast<int>(proof.levels.size()), random);
    } else {
      play_as_shan_yu(*player, theta, std::min(game.cuts.value_or(kLongestPlay), kLongestPlay), random);
    }
  }
  return playouts;
}

}  // namespace

Verdict verdict_of(const Triangle& game, const TriangleProof& proof) {
  Verdict verdict;
  verdict.answer = !game.theta || proof.mulan_wins;
  if (!game.theta) {
    verdict.thetas.emplace();
    for (const Rational& theta : proof.thetas) verdict.thetas->push_back(theta.text());
  } else if (proof.mulan_wins) {
    verdict.cuts = std::ssize(proof.levels);
  }
  return verdict;
}

Validation check_proofs(const Triangle& game, const TriangleProof& proof, const CheckOptions& options) {
  check_triangle(game, proof, options.threads);
  Validation validation{play_triangle(game, proof, options), std::nullopt};
  if (!game.theta) return validation;
  const TrianglePlayer player(game, proof, *game.theta);
  if (!game.start && !proof.mulan_wins) validation.move = spell(player.shan_yu_starts().value());
  if (game.start && proof.mulan_wins && !proof.levels.empty()) {
    auto [naming, x] = player.mulan_cuts(*game.start);
    if (naming.beta != kNamings[naming.apex].beta) x = kStraight - x;
    validation.move = fmt::format("{} {}", "ABC"[naming.apex], x.text());
  }
  return validation;
}

}  // namespace synth
