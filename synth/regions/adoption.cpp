#include "synth/regions/adoption.hpp"

#include "base/errors.hpp"
#include "synth/regions/attraction.hpp"
#include "synth/regions/ranking.hpp"

namespace synth {
namespace {

/// The guess at the heads, with no rules, and what the side wins by it at the other places, with rules.
Attraction around_heads(const Terrain& terrain, Oracle& oracle, const RegionGuess& guess, Side side) {
  Attraction attraction(terrain, oracle, side, false);
  attraction.guesses_moves = true;
  for (const auto& [head, regions] : guess) attraction.won[head] = regions[side];
  for (const std::vector<PlaceId>& group : terrain.groups) {
    for (const PlaceId place : group) {
      if (!guess.contains(place))
        attraction.extend(place, std::bind_front(&Attraction::arrives, &attraction), kOne, {});
    }
  }
  return attraction;
}

RegionProof defence_by(const Terrain& terrain, Oracle& oracle, const RegionGuess& guess) {
  Exprs& exprs = oracle.exprs;
  const Side side = terrain.rules.endless;
  Attraction defence = around_heads(terrain, oracle, guess, side);
  const std::vector<Expr> regions = defence.won;
  const Arrival inside = [&](const Exit& exit) { return after_exit(exprs, exit)(regions[exit.place]); };
  for (const auto& entry : guess) {
    const PlaceId head = entry.first;
    defence.won[head] = kZero;
    if (terrain.rules.places[head].mover == side) {
      defence.extend(head, inside, regions[head], {});
    } else {
      defence.proof.rules[head] = {{exprs.all({terrain.invariants[head], regions[head]})}};
    }
  }
  return defence.proof;
}

}  // namespace

std::optional<std::vector<RegionProof>> proofs_of_guess(Rules& rules, const RegionGuess& guess, std::uint64_t seed,
                                                        Count most_questions) {
  Exprs& exprs = rules.exprs;
  try {
    Oracle oracle(exprs, seed, most_questions);
    const Terrain terrain(rules, oracle);
    const Side attacker = other(rules.endless);
    const auto attack =
        ranked(terrain, oracle, attacker, around_heads(terrain, oracle, guess, attacker).won, most_questions / 2);
    if (!attack) return std::nullopt;
    std::vector<RegionProof> proofs;
    Expr open = rules.assumption;
    for (const RegionProof& proof : {*attack, defence_by(terrain, oracle, guess)}) {
      if (!oracle.find_quickly(exprs.all({open, start_of(exprs, proof)}))) continue;
      open = exprs.all({open, exprs.negation(start_of(exprs, proof))});
      check_region_proof(rules, proofs.emplace_back(proof), 1);
    }
    return oracle.find_quickly(open) ? std::nullopt : std::optional(std::move(proofs));
  } catch (const OutOfQuestions&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

}  // namespace synth
