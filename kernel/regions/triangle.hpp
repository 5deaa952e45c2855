// Proofs about the triangle game, their check, and the two players that they give.
#pragma once

#include "base/random.hpp"
#include "kernel/games/triangle/triangle.hpp"
#include "kernel/proofs/verdict.hpp"
#include "kernel/regions/attractor.hpp"

namespace synth {

/// For each θ where `guard` holds, a triangle outside the attractor. For one given θ, all is constant.
struct Escape {
  Polyhedron guard;
  std::vector<Term> angles;
};

struct TriangleProof {
  /// For one θ: whether Mulan wins, in as many cuts as there are levels. Unused for all θ.
  bool mulan_wins = false;
  std::vector<Level> levels;
  /// For all θ: those that win, largest first.
  std::vector<Rational> thetas;
  /// Where Mulan wins, these show that one cut fewer does not suffice.
  std::vector<Escape> escapes;

  /// The last level adds nothing, so neither would any later one.
  [[nodiscard]] bool stable() const { return !levels.empty() && levels.back().region.empty(); }
};

struct ProvedTriangle {
  Triangle game;
  TriangleProof proof;
};

/// What the proof would show, if it holds.
Verdict verdict_of(const Triangle& game, const TriangleProof& proof);
/// Throws `Refusal` unless the proof holds.
Validation check_proofs(const Triangle& game, const TriangleProof& proof, const CheckOptions& options);

/// Both sides' play, from a checked proof.
class TrianglePlayer {
 public:
  TrianglePlayer(const Triangle& game, const TriangleProof& proof, Rational theta);

  struct Cut {
    Naming naming;
    Rational x;
  };
  /// The cuts that Mulan needs, if the proof has her win there.
  [[nodiscard]] std::optional<int> rank(const Angles& angles) const { return attractor_.rank(state(angles)); }
  [[nodiscard]] Cut mulan_cuts(const Angles& angles) const;
  [[nodiscard]] std::optional<Angles> shan_yu_starts() const;
  [[nodiscard]] const Angles& shan_yu_keeps(const std::array<Angles, 2>& halves) const;

  /// A triangle at random, or on a boundary of the attractor.
  [[nodiscard]] Angles some_triangle(Random& random, bool on_boundary) const;
  /// A legal cut at random, or one that puts a half on a boundary of the attractor.
  [[nodiscard]] Cut some_cut(const Angles& angles, Random& random, bool on_boundary) const;

 private:
  [[nodiscard]] Values state(const Angles& angles) const;

  Attractor attractor_;
  std::vector<Escape> escapes_;
  Rational theta_;
  Polyhedron boundaries_;
};

}  // namespace synth
