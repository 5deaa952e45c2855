#include "synth/endless/engine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/budget.hpp"
#include "synth/endless/listing.hpp"
#include "synth/endless/pursuit.hpp"
#include "synth/regions/engine.hpp"

namespace synth::endless {
namespace {

/// Both sides' pursuits. Unless faults are wins, each leaves alone what the other has won.
class Contest {
 public:
  Contest(const Terrain& terrain, Oracle& oracle, bool faults_win)
      : terrain_(terrain),
        oracle_(oracle),
        exprs_(oracle.exprs),
        faults_win_(faults_win),
        steps_(terrain, oracle, faults_win),
        unions_(oracle),
        pursuits_{{{{terrain, exprs_, steps_, unions_, Side::kHero}, {terrain, exprs_, steps_, unions_, Side::kFoe}}}} {
  }

  /// Goes once through the groups of places, from the end of the game to its start.
  void advance(int patience) {
    for (std::vector<PlaceId> hubs : terrain_.groups) {
      std::erase_if(hubs, [&](PlaceId place) { return !steps_.is_hub(place); });
      for (int turns = 0; turns <= patience && !hubs.empty() && take_turns(hubs, patience);) ++turns;
    }
  }

  [[nodiscard]] Expr start(Side side) const { return pursuits_[side].won()[0]; }
  RegionProof proof(Side side) { return pursuits_[side].proof(); }

 private:
  /// Returns whether either side has won more.
  bool take_turns(const std::vector<PlaceId>& hubs, int patience) {
    constexpr Count kFirstShare = 3'000'000;
    bool grown = false;
    for (const bool by_colours : {false, true}) {
      for (const Side side : {Side::kHero, Side::kFoe}) {
        Pursuit& pursuit = pursuits_[side];
        Sets domain = pursuits_[other(side)].won();
        for (Expr& region : domain) region = faults_win_ ? kOne : exprs_.negation(region);
        const Sets before = pursuit.won();
        oracle_.manages(kFirstShare * patience * patience, [&] {
          by_colours ? pursuit.outlast(hubs, domain, patience) : pursuit.attract(hubs, domain, patience);
        });
        grown = grown || pursuit.won() != before;
      }
    }
    return grown;
  }

  const Terrain& terrain_;
  Oracle& oracle_;
  Exprs& exprs_;
  bool faults_win_;
  Steps steps_;
  Unions unions_;
  Both<Side, Pursuit> pursuits_;
};

/// The fixpoints, with more patience each time.
class Formulas {
 public:
  Formulas(const Rules& rules, Oracle& oracle)
      : oracle_(oracle), terrain_(rules, oracle), exact_(terrain_, oracle, false) {}

  /// Proofs that cover every start, once it has them. Throws `OnlyFaults`.
  std::optional<std::vector<RegionProof>> advance() {
    constexpr int kMostPatience = 1 << 16;
    Exprs& exprs = oracle_.exprs;
    announce(fmt::format("computing fixpoints, with a patience of {}", patience_));
    exact_.advance(patience_);
    if (!has_start(exprs.negation(exprs.any({exact_.start(Side::kHero), exact_.start(Side::kFoe)})))) return proofs();
    if (terrain_.may_fault) {
      if (!generous_) generous_.emplace(terrain_, oracle_, true);
      generous_->advance(patience_);
      if (has_start(exprs.all({generous_->start(Side::kHero), generous_->start(Side::kFoe)})))
        throw OnlyFaults({generous_->proof(Side::kHero), generous_->proof(Side::kFoe)});
    }
    patience_ = std::min(2 * patience_, kMostPatience);
    return std::nullopt;
  }

 private:
  bool has_start(Expr where) {
    return oracle_.find_quickly(oracle_.exprs.all({terrain_.rules.assumption, where})).has_value();
  }

  std::vector<RegionProof> proofs() {
    announce("finding the winner's moves");
    std::vector<RegionProof> found;
    for (const Side side : {Side::kHero, Side::kFoe}) {
      if (has_start(exact_.start(side))) found.push_back(exact_.proof(side));
    }
    return found;
  }

  Oracle& oracle_;
  Terrain terrain_;
  Contest exact_;
  /// With faults as wins.
  std::optional<Contest> generous_;
  int patience_ = 1;
};

/// On these, one question can take longer than listing a whole game.
bool has_remainders(const Exprs& exprs) {
  for (Expr expr = 0; expr < exprs.size(); ++expr) {
    if (exprs.op(expr) == Op::kModulo || exprs.op(expr) == Op::kFloor) return true;
  }
  return false;
}

RegionProof listed_proof(Listing& listing) {
  announce(fmt::format("solving a game of {} states", listing.states()));
  for (const Side side : {Side::kHero, Side::kFoe}) {
    if (auto proof = listing.proof(side, false)) return std::move(*proof);
  }
  throw OnlyFaults({listing.proof(Side::kHero, true).value(), listing.proof(Side::kFoe, true).value()});
}

}  // namespace
}  // namespace synth::endless

namespace synth {

/// Listing takes turns with the formulas. Those make the shorter proof, so they get a brief try even where listing has
/// succeeded.
std::vector<RegionProof> endless_proofs(Rules& rules, std::uint64_t seed, Count most_questions) {
  constexpr Count kFirstMoves = 50'000;
  constexpr Count kManyMoves = 800'000;
  constexpr Count kMostMoves = 12'800'000;
  constexpr Count kBriefTry = 200'000;
  constexpr Count kQuestionsForMove = 20;
  Oracle oracle(rules.exprs, seed, most_questions);
  endless::Listing listing(rules);
  std::optional<endless::Formulas> formulas;
  std::optional<std::vector<RegionProof>> proofs;
  const auto advance = [&] {
    if (!formulas) formulas.emplace(rules, oracle);
    proofs = formulas->advance();
  };
  const bool prefers_listing = endless::has_remainders(rules.exprs);
  for (Count moves = prefers_listing ? kManyMoves : kFirstMoves; !proofs; moves = std::min(4 * moves, kMostMoves)) {
    announce("listing the states");
    if (listing.list(moves)) {
      if (!formulas && !prefers_listing) oracle.manages(kBriefTry, advance);
      return proofs ? *proofs : std::vector{endless::listed_proof(listing)};
    }
    if (listing.is_possible() && moves < kMostMoves) {
      oracle.manages(kBriefTry + (kQuestionsForMove * moves), advance);
    } else {
      advance();
    }
  }
  return *proofs;
}

}  // namespace synth
