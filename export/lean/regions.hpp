// A proof by regions in Lean: a table of guards and ranks, a theorem for each entry, and what follows for the start.
#pragma once

#include <string>
#include <vector>

#include "export/lean/endless.hpp"
#include "export/lean/export.hpp"
#include "export/lean/game_text.hpp"
#include "export/lean/obligations.hpp"
#include "kernel/regions/regions.hpp"

namespace synth {

class RegionText;

/// What a state demands of the ranks that follow it.
struct Standing {
  std::vector<Phrase> rank;
  /// Null unless the game goes by colours.
  Phrase colour;
};

/// The part that depends on what the guards are made of.
class RegionProver {
 public:
  virtual ~RegionProver() = default;
  /// What a rule's guard says besides its expression and the ranges.
  virtual std::vector<Phrase> conditions(const RegionProof& /*proof*/, PlaceId /*place*/, const RegionRule& /*rule*/,
                                         Translation& /*of*/) {
    return {};
  }
  /// A term that proves the rule from `_assumed` and `_guard`.
  virtual std::string step(RegionText& regions, PlaceId place, const RegionRule& rule) = 0;
  /// A term that proves a goal about the parameters.
  virtual std::string prove(const std::vector<Hypothesis>& hypotheses, const Phrase& goal) = 0;
  /// The checker, the certificate's heading, and the theorems that these terms use.
  virtual std::string support(std::string_view terms) = 0;
};

class RegionText {
 public:
  /// All four must outlive it.
  RegionText(Rules& of_game, const RegionProof& regions, GameText& game_text, RegionProver& prover);

  Phrase guard_of(PlaceId place, const RegionRule& rule, Translation& of);
  Standing standing_of(PlaceId place, const RegionRule& rule, Translation& of);
  /// What an exit to a place must lead to.
  Phrase arrival(const Exit& exit, Translation& of, const Standing& from);
  /// Where the side wins from the start, with its rank left out.
  Phrase start();
  /// Ends with `NAME_succeeds`, which takes the parameters, what is assumed of them, and `start`.
  std::string write();

  Rules& rules;
  const RegionProof& proof;
  GameText& text;
  Hypothesis assumed;

 private:
  std::vector<Phrase> rank_of(const RegionRule& rule, Translation& of);
  Phrase lowers(const Standing& from, const std::vector<Phrase>& rank, std::size_t entries, bool may_stay);
  Phrase within(PlaceId place, Translation& of, const Standing* from);
  /// What the ranks must meet after a state with this one.
  [[nodiscard]] std::string demand_text(const std::string& state, const std::string& rank) const;
  /// That the side succeeds, and the lemma that proves it from the rules.
  [[nodiscard]] LeanClaim success() const;
  /// Those of `rules`.
  [[nodiscard]] std::string game_arguments() const;

  Phrasing& say_;
  RegionProver& prover_;
  std::string name_;
  bool must_end_;
  std::size_t rank_size_ = 0;
  Sort rank_sort_ = Sort::kInt;
  /// Empty unless the game goes by colours.
  std::vector<Demand> demands_;
  /// The proof of each rule, place by place.
  std::vector<std::string> steps_;
};

/// The claim is `hero_wins` where parameters are open, and otherwise that constant.
RegionsInLean lean_by_regions(Rules& rules, const std::vector<RegionProof>& proofs, GameText& text,
                              RegionProver& prover, const Phrase& hero_wins);

}  // namespace synth
