// Proofs about rules over whole numbers and reals. Each place has rules: a guard, the winner's picks as terms, and
// a rank. From each guard, every move that can follow ends in his win or in another guard. On the way, the rank
// makes the progress that rules out each endless play which would not serve him.
#pragma once

#include <functional>

#include "kernel/arithmetic/cases.hpp"
#include "kernel/games/compiled.hpp"
#include "kernel/proofs/verdict.hpp"
#include "kernel/regions/progress.hpp"

namespace synth {

struct RegionRule {
  Expr guard = kZero;
  /// Where the winner is to move.
  std::vector<Expr> picks;
  std::vector<Expr> rank;
};

struct RegionProof {
  Side winner = Side::kHero;
  /// By place.
  std::vector<std::vector<RegionRule>> rules;
  /// Of each entry of the ranks. With none given, each has the colour 0, and ranks may differ in length.
  std::vector<Count> colours;
};

/// Rewrites the rules with no product, quotient or remainder of two unknowns. Throws `InputError`, with the line, where
/// that cannot be done.
void require_linear(Rules& rules);

/// A question's rules, with its bound as a counter, and proofs whose terms are in their graph.
struct Regions {
  /// Throws `InputError`, with the line, where the rules are not linear, and where no parameters meet their `where`.
  explicit Regions(const CompiledGame& game);

  Rules rules;
  std::vector<RegionProof> proofs;
};

/// The proofs and their terms, as the keys "terms" and "regions". `read_regions` throws `InputError`.
Json regions_json(const Regions& regions);
Regions read_regions(const CompiledGame& game, const Field& document);

/// What a certificate has to prove of its question at one bound.
struct ProvedBound {
  std::shared_ptr<const CompiledGame> game;
  Regions regions;
  /// A condition on the open parameters, or else a constant.
  Expr hero_wins;
};

/// There is one, unless the claim is the least bound at which the hero wins. Then her win there comes first, and the
/// foe's at one less follows. Throws `Refusal` where the claim does not fit the question.
std::vector<ProvedBound> read_bounds(const CompiledGame& game, const Json& document, const Verdict& claim);

/// What must hold after an exit to another place.
using Arrival = std::function<Expr(const Exit&)>;
/// The side wins by the first of these exits that holds, or else by `otherwise`. A fault is his only if `faults_win`.
Expr wins_by(Exprs& exprs, const std::vector<Exit>& exits, Side side, bool faults_win, const Arrival& arrival,
             Expr otherwise);
/// With the place's picks as free variables: the move is the side's and wins, or the other's and does not escape.
Expr move_wins(Exprs& exprs, const Place& place, Side side, bool faults_win, const Arrival& arrival);
std::vector<int> picked_variables(const Place& place);
/// The exit's new values, in place of the old.
Substitution after_exit(Exprs& exprs, const Exit& exit);
/// The values that the guard gives to variables outright.
Replacements fixed_by(const Exprs& exprs, Expr guard);
Expr guards_of(Exprs& exprs, const std::vector<RegionRule>& rules);
/// Where the proof has its winner win from the start, as a condition on the open parameters.
Expr start_of(Exprs& exprs, const RegionProof& proof);

/// Throws `Refusal` unless each rule keeps its promise.
void check_region_proof(const Rules& rules, const RegionProof& proof, int threads);
/// The same as `read_bounds`, but it throws `Refusal` unless the proofs hold, and show exactly the claim.
std::vector<ProvedBound> verify_regions(const CompiledGame& game, const Json& document, const Verdict& claim,
                                        int threads);
/// A condition on the open parameters, from SMT-LIB. Throws `InputError`.
Expr read_condition(Rules& rules, const std::string& text);

}  // namespace synth
