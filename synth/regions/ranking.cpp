#include "synth/regions/ranking.hpp"

#include <algorithm>
#include <map>

#include "synth/regions/attraction.hpp"
#include "synth/regions/guesses.hpp"

namespace synth {
namespace {

/// One guess at a rank, tried on one group of places.
class RankTrial {
 public:
  /// With `heads_only`, the rank falls only on the way into a head.
  RankTrial(const Terrain& terrain, Oracle& oracle, int group, Ranks ranks, bool heads_only, std::vector<Expr> region)
      : terrain_(terrain),
        oracle_(oracle),
        exprs_(oracle.exprs),
        group_(group),
        ranks_(std::move(ranks)),
        heads_only_(heads_only),
        region_(std::move(region)) {}

  /// Adds rules for the region to the ranking. With `may_shrink`, they need not cover all of it.
  bool run(Attraction& ranking, bool may_shrink) {
    for (;;) {
      Attraction attempt = ranking;
      if (covers_region(attempt)) {
        ranking = std::move(attempt);
        return true;
      }
      if (!may_shrink || !shrink()) return false;
    }
  }

 private:
  [[nodiscard]] const std::vector<PlaceId>& places() const { return terrain_.groups[group_]; }

  /// The exit leads into some case of the rank, where `ready` holds, and the rank is lower, or with `or_level` no
  /// higher.
  Expr leads_down(const RankCase& from, const Exit& exit, const std::function<Expr(std::size_t)>& ready,
                  bool or_level) {
    Substitution next = after_exit(exprs_, exit);
    std::vector<Expr> ways;
    for (std::size_t i = 0; const RankCase& to : ranks_[exit.place]) {
      std::vector<Expr> after;
      for (const Expr entry : to.rank) after.push_back(next(entry));
      ways.push_back(exprs_.all({next(ready(i++)), rank_falls(exprs_, joined(from.rank, {or_level ? kOne : kZero}),
                                                              joined(after, {kZero}))}));
    }
    return exprs_.any(std::move(ways));
  }

  Expr into_region(const RankCase& from, const Exit& exit, bool or_level) {
    const auto applies = [&](std::size_t i) { return ranks_[exit.place][i].when; };
    return exprs_.all({after_exit(exprs_, exit)(region_[exit.place]), leads_down(from, exit, applies, or_level)});
  }

  /// Between the heads, the region is where he gets to the region of a head without raising the rank.
  void fill_between_heads(Attraction onwards) {
    for (const PlaceId place : places()) {
      if (terrain_.is_head[place]) continue;
      for (const RankCase& one : ranks_[place])
        onwards.extend(place,
                       [&](const Exit& exit) {
                         return terrain_.group_of[exit.place] == group_ ? into_region(one, exit, true)
                                                                        : onwards.arrives(exit);
                       },
                       one.when, {});
      region_[place] = onwards.won[place];
    }
  }

  /// A move may go anywhere in the region if it lowers the rank, and otherwise only to what has a rule already.
  bool sweep(Attraction& ranking) {
    bool grown = false;
    for (const PlaceId place : places()) {
      for (std::size_t i = 0; const RankCase& one : ranks_[place]) {
        const auto arrival = [&](const Exit& exit) {
          if (terrain_.group_of[exit.place] != group_) return ranking.arrives(exit);
          const Expr falls = heads_only_ && !terrain_.is_head[exit.place] ? kZero : into_region(one, exit, false);
          return exprs_.any(
              {falls, leads_down(one, exit, [&](std::size_t to) { return ruled_[{exit.place, to}]; }, true)});
        };
        std::vector<Expr> rank = joined({exprs_.constant(group_)}, one.rank);
        rank.resize(1 + kLongestRank, kZero);
        Expr& ruled = ruled_[{place, i++}];
        ranking.won[place] = ruled;
        grown = ranking.extend(place, arrival, one.when, rank) || grown;
        ruled = ranking.won[place];
      }
      ranking.won[place] = kZero;
      for (std::size_t i = 0; i < ranks_[place].size(); ++i)
        ranking.won[place] = exprs_.any({ranking.won[place], ruled_[{place, i}]});
    }
    return grown;
  }

  /// A move may go to any state of the region, and count on any case that applies there. So each such state needs a
  /// rule whose rank is no higher than that case's. Returns one that has none.
  std::optional<Assignment> left_out(PlaceId place) {
    const Exit staying{.place = place};
    std::vector<Expr> gaps;
    for (const RankCase& one : ranks_[place]) {
      const Expr ruled = leads_down(one, staying, [&](std::size_t to) { return ruled_[{place, to}]; }, true);
      gaps.push_back(exprs_.all({one.when, exprs_.negation(ruled)}));
    }
    return oracle_.find_quickly(exprs_.all({terrain_.invariants[place], region_[place], exprs_.any(std::move(gaps))}));
  }

  bool covers_region(Attraction& ranking) {
    constexpr int kMostSweeps = 2;
    ruled_.clear();
    if (!heads_only_) fill_between_heads(ranking);
    const auto is_done = [&](PlaceId place) { return !left_out(place); };
    const auto is_done_if_head = [&](PlaceId place) { return !terrain_.is_head[place] || is_done(place); };
    for (int done = 0; done < kMostSweeps; ++done) {
      const bool grown = sweep(ranking);
      if (std::ranges::all_of(places(), is_done_if_head)) {
        if (heads_only_) return true;
        // A move may have gone to a place between the heads that gets its rule only after theirs.
        sweep(ranking);
        return std::ranges::all_of(places(), is_done);
      }
      if (!grown) break;
    }
    return false;
  }

  /// Gives up each state of a head that was left out, with all those that the rules' own tests do not tell from it.
  /// Returns whether there was one.
  bool shrink() {
    bool shrunk = false;
    for (const PlaceId place : places()) {
      if (!terrain_.is_head[place]) continue;
      const std::vector<Expr> tests = terrain_.tests_at(exprs_, place);
      while (const auto point = left_out(place)) {
        region_[place] = exprs_.all({region_[place], exprs_.negation(cell_at(exprs_, tests, *point))});
        shrunk = true;
      }
    }
    return shrunk;
  }

  const Terrain& terrain_;
  Oracle& oracle_;
  Exprs& exprs_;
  int group_;
  Ranks ranks_;
  bool heads_only_;
  std::vector<Expr> region_;
  /// By place and case: where there is a rule with that case's rank.
  std::map<std::pair<int, std::size_t>, Expr> ruled_;
};

/// Ranks the groups from this one on. Those with no cycle need no guess.
bool rank_from(const Terrain& terrain, Oracle& oracle, const std::vector<Expr>& region, int group, Attraction& ranking,
               Count share, bool may_shrink) {
  Exprs& exprs = oracle.exprs;
  const auto has_cycle = [&] {
    return std::ranges::any_of(terrain.groups[group],
                               [&](PlaceId place) { return terrain.is_head[place] && region[place] != kZero; });
  };
  for (; group < std::ssize(terrain.groups) && !has_cycle(); ++group)
    RankTrial(terrain, oracle, group, Ranks(region.size(), {RankCase()}), true, region).run(ranking, false);
  if (group == std::ssize(terrain.groups))
    return !may_shrink || !oracle.find_quickly(exprs.all({terrain.rules.assumption, exprs.negation(ranking.won[0])}));
  const Count end = oracle.asked + share;
  for (const Ranks& ranks : guess_ranks(terrain, exprs, terrain.groups[group], region)) {
    for (const bool heads_only : {true, false}) {
      if (oracle.asked > end) return false;
      Attraction attempt = ranking;
      bool holds = false;
      oracle.manages(share, [&] {
        holds = RankTrial(terrain, oracle, group, ranks, heads_only, region).run(attempt, may_shrink);
      });
      if (holds && rank_from(terrain, oracle, region, group + 1, attempt, share, may_shrink)) {
        ranking = std::move(attempt);
        return true;
      }
      if (holds && !may_shrink) return false;
    }
  }
  return false;
}

}  // namespace

std::optional<RegionProof> ranked(const Terrain& terrain, Oracle& oracle, Side side, const std::vector<Expr>& region,
                                  Count share) {
  Attraction blank(terrain, oracle, side, false);
  blank.guesses_moves = true;
  Attraction ranking = blank;
  if (rank_from(terrain, oracle, region, 0, ranking, share, false)) return ranking.proof;
  ranking = blank;
  const bool holds_every_start =
      !oracle.find_quickly(oracle.exprs.all({terrain.rules.assumption, oracle.exprs.negation(region[0])}));
  if (holds_every_start && rank_from(terrain, oracle, region, 0, ranking, share / 2, true)) return ranking.proof;
  return std::nullopt;
}

}  // namespace synth
