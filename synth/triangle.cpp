// The triangle's questions, answered from its attractor.
#include "base/budget.hpp"
#include "base/polyhedra.hpp"
#include "base/stats.hpp"
#include "synth/attractor_engine.hpp"
#include "synth/schedules.hpp"

namespace synth {
namespace {

/// A start outside the region, with round angles where a few tries find such.
Escape fixed_escape(const Polyhedron& starts, const Region& won) {
  constexpr int kThird = kStraight / 3;
  for (const int parts : {1, 2, 3}) {
    for (int step = 0; step < kThird * parts; ++step) {
      const Rational offset = Rational(step) / parts;
      const Values angles = {kThird + offset, kThird, kThird - offset};
      if (contains(starts, angles) && piece_at(won, angles) == nullptr) return {{}, {angles.begin(), angles.end()}};
    }
  }
  const Values angles = point_outside(starts, won, 3).value();
  return {{}, {angles.begin(), angles.end()}};
}

/// Widens one triangle outside the region to all those θ for which one like it stays outside.
Escape escape_around(const Values& point, const Polyhedron& domain, const Region& won) {
  Polyhedron cell = domain;
  for (const Polyhedron& piece : won) {
    const auto broken =
        std::ranges::find_if(piece, [&](const Constraint& constraint) { return !contains({constraint}, point); });
    for (const Constraint& opposite : broken->opposites()) {
      if (contains({opposite}, point)) cell.push_back(opposite);
    }
  }
  std::vector<Term> angles = choose_terms(cell, point, {0, 1, 2});
  return {tidy(cell, domain), std::move(angles)};
}

/// Sorts every real θ into those that Mulan wins, and intervals where Shan-Yu has a start.
void sort_thetas(const Attractor& attractor, TriangleProof& proof) {
  const Polyhedron& domain = attractor.game().domain;
  const Region won = attractor.within(attractor.depth());
  Region sorted;
  while (const auto point = point_outside(domain, sorted, 4)) {
    const Rational& theta = (*point)[3];
    const Polyhedron slice = {equal(Term::variable(3), theta)};
    if (const auto start = point_outside(joined(domain, slice), won, 4)) {
      proof.escapes.push_back(escape_around(*start, domain, won));
      sorted.push_back(proof.escapes.back().guard);
    } else {
      proof.thetas.push_back(theta);
      sorted.push_back(slice);
    }
  }
  std::ranges::sort(proof.thetas, std::greater());
}

}  // namespace

void decide(const Triangle& game, const Settings& settings, const Publish& publish) {
  if (settings.method != Method::kAuto && settings.method != Method::kAttractor)
    throw InputError("the triangle game has only --method auto, which is attractor");
  if (settings.solver == Backend::kCadical)
    throw InputError("the triangle game is over the reals, which needs --solver z3");
  Attractor attractor(arithmetic_game(game));
  const Polyhedron starts = starts_of(game);
  TriangleProof proof;
  proof.mulan_wins = grow_attractor(attractor, starts, game.cuts, settings.check.seed);
  proof.levels = attractor.levels();
  if (!game.theta) {
    announce("sorting the angles");
    sort_thetas(attractor, proof);
  } else if (const int survived = attractor.depth() - (proof.mulan_wins ? 1 : 0); survived >= 0) {
    proof.escapes = {fixed_escape(starts, attractor.within(survived))};
  }
  announce("checking the proof");
  const Certificate certificate{
      game, verdict_of(game, proof), {}, std::make_shared<ProvedTriangle>(ProvedTriangle{game, proof})};
  const Stopwatch watch(stats().checking);
  publish({certificate, check_certificate(read_back(certificate, settings.encoding), settings.check), "attractor",
           proof.levels.empty() ? std::nullopt : std::optional<std::string>("z3")});
}

}  // namespace synth
