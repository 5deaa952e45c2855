// The search for bounds: the checked proofs so far, and how an open question closes in on its value.
#pragma once

#include "strategy/check_options.hpp"
#include "synth/ask.hpp"

namespace synth {

class Bounds {
 public:
  /// The arguments must outlive it.
  Bounds(const Game& game, const Settings& settings, const SatSolvers& solvers, const Publish& publish)
      : game_(game), settings_(settings), solvers_(solvers), publish_(publish) {}

  [[nodiscard]] bool decided() const { return findings_.verdict().answer.has_value(); }
  /// The side that wins where the bound is low.
  [[nodiscard]] Side low_side() const { return winner_if(game_.hero_wins_low_bounds()); }
  /// The bounds that no proof covers yet.
  [[nodiscard]] std::pair<Count, Count> open() const;
  /// Low bounds are the cheap ones. Near the end of a game all cost about the same, so the last goes first.
  [[nodiscard]] Count next() const;

  /// Checks the proof, keeps it in place of that side's last, and publishes the findings.
  void accept(Proof proof, const std::string& method);
  /// For the findings from here on.
  void warn(std::string text) { warnings_ = {std::move(text)}; }
  /// Walks in from one end in doubling and then halving steps, while `wins` has a closed form for the side.
  void walk(Count bound, Side side, const std::string& method,
            const std::function<std::optional<Template>(Count)>& wins);

 private:
  const Game& game_;
  const Settings& settings_;
  const SatSolvers& solvers_;
  const Publish& publish_;
  Proofs proofs_;
  Both<Side, Validation> validations_;
  Both<Side, std::string> methods_;
  std::vector<std::string> warnings_;
  Findings findings_;
};

}  // namespace synth
