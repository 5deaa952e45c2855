// Guesses at what matters in a game, from the first levels of its attractors. Where their boundaries recur at equal
// distances, that is a remainder. Where they only move outwards, it is nothing but the first few of them.
#pragma once

#include "synth/regions/oracle.hpp"

namespace synth {

/// By place: the terms whose values are taken to decide who wins there.
using Features = std::vector<std::vector<Expr>>;

/// `levels` holds, for each sweep so far, what either side had won by place. The simplest guesses come first.
std::vector<Features> guess_features(const Terrain& terrain, Exprs& exprs,
                                     const std::vector<std::vector<Expr>>& levels);

inline constexpr std::size_t kLongestRank = 2;
/// A rank is the least of the cases that apply.
struct RankCase {
  std::vector<Expr> rank;
  Expr when = kOne;
  friend bool operator==(const RankCase&, const RankCase&) = default;
};
/// By place.
using Ranks = std::vector<std::vector<RankCase>>;

/// Those that may fall as play goes round a group of places, the likeliest first.
std::vector<Ranks> guess_ranks(const Terrain& terrain, Exprs& exprs, const std::vector<PlaceId>& group,
                               const std::vector<Expr>& regions);

}  // namespace synth
