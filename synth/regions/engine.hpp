// Games over whole numbers and reals. Each side's attractor grows level by level, which may settle the question.
// Between levels, guesses at its limit are tried. One is kept only if the other side can stay outside it, and its
// own side has a move to a lower rank everywhere inside. The engine knows no game.
#pragma once

#include <set>

#include "synth/regions/attraction.hpp"
#include "synth/regions/guesses.hpp"

namespace synth {

/// From some start, neither side has a strategy that avoids the faults. Each has one that wins or else meets a fault.
struct OnlyFaults : std::exception {
  explicit OnlyFaults(std::vector<RegionProof> both) : strategies(std::move(both)) {}
  std::vector<RegionProof> strategies;
};

class RegionEngine {
 public:
  /// The rules' graph grows with the engine's terms. It and `advance` throw `OutOfQuestions` past so many in all.
  RegionEngine(Rules& rules, std::uint64_t seed, Count most_questions);

  /// Doubles the levels, and tries the new guesses. Returns proofs that cover every start, once it has them.
  /// Throws `OnlyFaults`.
  std::optional<std::vector<RegionProof>> advance();

  /// Sets the oracle's `meanwhile`.
  void take_turns_with(std::function<void(Count)> other_work) { oracle_.meanwhile = std::move(other_work); }

  /// What the side wins in finitely many moves, as far as it has got.
  [[nodiscard]] const RegionProof& so_far(Side side) const { return (side == attacker_ ? exact_ : opposite_).proof; }
  /// The latest guess at where the hero wins that nothing has refuted, as a condition on the parameters.
  [[nodiscard]] std::optional<Expr> guess() const;

 private:
  [[nodiscard]] bool covers_every_start(Expr region);
  /// The defender's proof, outside a region that the attacker cannot force his way into.
  RegionProof stay_outside(const std::vector<Expr>& region, bool faults_win = false);
  void narrow_limit(const Features& features);
  std::optional<std::vector<RegionProof>> try_limit(Count share);
  std::optional<std::vector<RegionProof>> sweep();

  Rules& rules_;
  Exprs& exprs_;
  Oracle oracle_;
  Terrain terrain_;
  /// The side that endless play does not serve.
  Side attacker_;
  Attraction exact_;
  Attraction opposite_;
  /// With faults as the attacker's wins, where there are any.
  std::optional<Attraction> generous_;
  bool opposite_grows_ = true;
  std::vector<std::vector<Expr>> levels_;
  Count exact_questions_ = 0;
  std::set<Features> tried_;
  /// By place: the smallest region found that the attacker cannot force his way into. Empty until there is one.
  std::vector<Expr> limit_;
};

}  // namespace synth
