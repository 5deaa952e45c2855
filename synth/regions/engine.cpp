#include "synth/regions/engine.hpp"

#include <fmt/format.h>

#include "base/budget.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "synth/regions/ranking.hpp"

namespace synth {

RegionEngine::RegionEngine(Rules& rules, std::uint64_t seed, Count most_questions)
    : rules_(rules),
      exprs_(rules.exprs),
      oracle_(exprs_, seed, most_questions),
      terrain_(rules, oracle_),
      attacker_(other(rules.endless)),
      exact_(terrain_, oracle_, attacker_, false),
      opposite_(terrain_, oracle_, other(attacker_), false) {
  if (terrain_.may_fault) generous_.emplace(terrain_, oracle_, attacker_, true);
}

bool RegionEngine::covers_every_start(Expr region) {
  return !oracle_.find_quickly(exprs_.all({rules_.assumption, exprs_.negation(region)}));
}

RegionProof RegionEngine::stay_outside(const std::vector<Expr>& region, bool faults_win) {
  announce("finding the defender's moves");
  Attraction defence(terrain_, oracle_, other(attacker_), faults_win);
  defence.guesses_moves = true;
  const Arrival outside = [&](const Exit& exit) {
    return after_exit(exprs_, exit)(exprs_.negation(region[exit.place]));
  };
  for (PlaceId place = kStartPlace; place < std::ssize(region); ++place) {
    const Expr safe = exprs_.negation(region[place]);
    if (rules_.places[place].mover == attacker_) {
      defence.proof.rules[place] = {{exprs_.all({terrain_.invariants[place], safe})}};
    } else {
      defence.extend(place, outside, safe, {});
    }
  }
  return defence.proof;
}

/// Every limit holds the attractor, and so does their intersection.
void RegionEngine::narrow_limit(const Features& features) {
  Attraction limit(terrain_, oracle_, attacker_, true);
  while (limit.sweep(features, opposite_.won)) {
  }
  if (limit.overshot) return;
  const auto is_within = [&](const std::vector<Expr>& inner, const std::vector<Expr>& outer) {
    for (PlaceId place = kStartPlace; place < std::ssize(inner); ++place) {
      if (terrain_.is_head[place] &&
          oracle_.find_quickly(exprs_.all({terrain_.invariants[place], inner[place], exprs_.negation(outer[place])})))
        return false;
    }
    return true;
  };
  if (!limit_.empty() && is_within(limit_, limit.won)) return;
  if (!limit_.empty() && !is_within(limit.won, limit_)) {
    for (PlaceId place = kStartPlace; place < std::ssize(limit_); ++place)
      limit.won[place] = exprs_.all({limit.won[place], limit_[place]});
  }
  limit_ = limit.won;
}

std::optional<std::vector<RegionProof>> RegionEngine::try_limit(Count share) {
  const std::optional<RegionProof> attack = ranked(terrain_, oracle_, attacker_, limit_, share);
  if (!attack) return std::nullopt;
  if (covers_every_start(start_of(exprs_, *attack))) return {{*attack}};
  if (covers_every_start(exprs_.any({start_of(exprs_, *attack), exprs_.negation(limit_[0])})))
    return {{*attack, stay_outside(limit_)}};
  return std::nullopt;
}

std::optional<Expr> RegionEngine::guess() const {
  if (limit_.empty() || !find_point(exprs_, exprs_.all({rules_.assumption, exprs_.negation(limit_[0])})))
    return std::nullopt;
  if (find_point(exprs_, exprs_.all({rules_.assumption, limit_[0], opposite_.won[0]}))) return std::nullopt;
  return attacker_ == Side::kHero ? limit_[0] : exprs_.negation(limit_[0]);
}

std::optional<std::vector<RegionProof>> RegionEngine::sweep() {
  announce(fmt::format("computing level {} of the attractor", levels_.size() + 1));
  const bool grown = exact_.sweep();
  if (covers_every_start(exact_.won[0])) return {{exact_.proof}};
  opposite_grows_ = opposite_grows_ && opposite_.sweep();
  if (covers_every_start(opposite_.won[0])) return {{opposite_.proof}};
  if (covers_every_start(exprs_.any({exact_.won[0], opposite_.won[0]}))) return {{exact_.proof, opposite_.proof}};
  if (generous_ ? !generous_->sweep() : !grown) {
    const std::vector<Expr>& limit = generous_ ? generous_->won : exact_.won;
    if (covers_every_start(exprs_.negation(limit[0]))) return {{stay_outside(limit)}};
    if (covers_every_start(exprs_.any({exact_.won[0], exprs_.negation(limit[0])})))
      return {{exact_.proof, stay_outside(limit)}};
    if (!grown) throw OnlyFaults({generous_.value().proof, stay_outside(exact_.won, true)});
  }
  levels_.push_back(exact_.won);
  return std::nullopt;
}

std::optional<std::vector<RegionProof>> RegionEngine::advance() {
  constexpr Count kTrustInLimit = 4;
  constexpr Count kLeastForGuesses = 100'000;
  const Count before = oracle_.asked;
  for (const std::size_t wanted = std::max<std::size_t>(2, 2 * levels_.size()); levels_.size() < wanted;) {
    if (auto proofs = sweep()) return proofs;
  }
  exact_questions_ += oracle_.asked - before;
  announce(fmt::format("generalising {} levels", levels_.size()));
  // The guesses get about as much as the levels have had, so that neither starves the other.
  const Count share = (kLeastForGuesses * std::ssize(levels_)) + exact_questions_;
  const Count end = oracle_.asked + share;
  for (const Features& features : guess_features(terrain_, exprs_, levels_)) {
    const std::vector<Expr> earlier = limit_;
    if (oracle_.asked >= end || tried_.contains(features) || !oracle_.manages(share, [&] { narrow_limit(features); }))
      continue;
    tried_.insert(features);
    if (limit_ == earlier) continue;
    if (covers_every_start(exprs_.negation(limit_[0]))) return {{stay_outside(limit_)}};
    // A limit that parts the starts is likely to be the true one.
    if (!covers_every_start(limit_[0])) break;
  }
  return limit_.empty() ? std::nullopt : try_limit(covers_every_start(limit_[0]) ? share : kTrustInLimit * share);
}

}  // namespace synth
