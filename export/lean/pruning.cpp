#include "export/lean/pruning.hpp"

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "base/lists.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/arithmetic/sums.hpp"
#include "kernel/rules/substituted.hpp"

namespace synth {
namespace {

/// One alternative of a rule's guard. The guard is `shared` and any of its alternatives.
struct GuardPiece {
  PlaceId place = kStartPlace;
  const RegionRule* rule = nullptr;
  Expr shared = kOne;
  Expr own = kOne;
  bool kept = false;
};

class Pruner {
 public:
  Pruner(Rules& rules, const RegionProof& proof) : rules_(rules), exprs_(rules.exprs), proof_(proof) {
    for (PlaceId place = kStartPlace; place < std::ssize(proof.rules); ++place) {
      for (const RegionRule& rule : proof.rules[place]) add_pieces(place, rule);
    }
    // A piece with few equations and few comparisons is likely to serve many.
    std::ranges::stable_sort(pieces_, {}, [&](const GuardPiece& piece) { return narrowness(piece); });
    for (GuardPiece& piece : pieces_) {
      if (piece.place == 0) keep(piece);
    }
    for (; !waiting_.empty(); waiting_.pop_front()) keep_successors(*waiting_.front());
  }

  std::vector<RegionRule> kept_rules(PlaceId place) {
    std::vector<RegionRule> kept;
    for (const RegionRule& rule : proof_.rules[place]) {
      Expr shared = kZero;
      std::vector<Expr> alternatives;
      for (const GuardPiece& piece : pieces_) {
        if (piece.rule != &rule || !piece.kept) continue;
        shared = piece.shared;
        alternatives.push_back(piece.own);
      }
      if (!alternatives.empty())
        kept.push_back({exprs_.all({shared, exprs_.any(alternatives)}), rule.picks, rule.rank});
    }
    return kept;
  }

 private:
  void add_pieces(PlaceId place, const RegionRule& rule) {
    std::vector<Expr> parts = parts_of(exprs_, Op::kAnd, rule.guard);
    const Expr widest = std::ranges::max(parts, {}, [&](Expr part) { return parts_of(exprs_, Op::kOr, part).size(); });
    std::erase(parts, widest);
    for (const Expr own : parts_of(exprs_, Op::kOr, widest)) pieces_.push_back({place, &rule, exprs_.all(parts), own});
  }

  std::pair<std::size_t, std::size_t> narrowness(const GuardPiece& piece) {
    const Expr guard = exprs_.all({piece.shared, piece.own});
    const auto fixes = [&](Expr part) { return exprs_.op(part) == Op::kEqual && exprs_.operands(part)[1] != kZero; };
    return {std::ranges::count_if(parts_of(exprs_, Op::kAnd, guard), fixes), comparisons_in(exprs_, guard).size()};
  }

  void keep(GuardPiece& piece) {
    piece.kept = true;
    waiting_.push_back(&piece);
  }

  /// Where the rule's move ends in a win, or comes into one of these pieces.
  Expr succeeds(const GuardPiece& from, const std::vector<const GuardPiece*>& targets) {
    Place place = rules_.places[from.place];
    Substitution picked(exprs_);
    for (std::size_t i = 0; i < from.rule->picks.size(); ++i) picked.bind(place.picks[i].variable, from.rule->picks[i]);
    place = substituted(std::move(place), picked);
    const Arrival arrival = [&](const Exit& exit) {
      Substitution next = after_exit(exprs_, exit);
      std::vector<Expr> ways;
      for (const GuardPiece* to : targets) {
        if (to->place != exit.place) continue;
        std::vector<Expr> rank = to->rule->rank;
        for (Expr& entry : rank) entry = next(entry);
        ways.push_back(exprs_.all({next(to->shared), next(to->own),
                                   makes_progress(exprs_, rules_, proof_, place.colour, from.rule->rank, rank)}));
      }
      return exprs_.any(std::move(ways));
    };
    return wins_by(exprs_, place.endings, proof_.winner, false, nullptr,
                   move_wins(exprs_, place, proof_.winner, false, arrival));
  }

  /// While some move from the piece misses all that are kept, one that it comes into is kept too.
  void keep_successors(const GuardPiece& from) {
    while (true) {
      std::vector<const GuardPiece*> kept;
      for (const GuardPiece& piece : pieces_) {
        if (piece.kept) kept.push_back(&piece);
      }
      auto point = find_point(
          exprs_, exprs_.all({rules_.assumption, from.shared, from.own, exprs_.negation(succeeds(from, kept))}));
      if (!point) return;
      const auto found = std::ranges::find_if(pieces_, [&](const GuardPiece& piece) {
        return !piece.kept && At(exprs_, *point).holds(succeeds(from, {&piece}));
      });
      invariant(found != pieces_.end(), "each move of a checked proof comes into a guard");
      keep(*found);
    }
  }

  Rules& rules_;
  Exprs& exprs_;
  const RegionProof& proof_;
  std::vector<GuardPiece> pieces_;
  std::deque<const GuardPiece*> waiting_;
};

}  // namespace

void prune(Rules& rules, RegionProof& proof) {
  Pruner pruner(rules, proof);
  std::vector<std::vector<RegionRule>> kept;
  for (PlaceId place = kStartPlace; place < std::ssize(proof.rules); ++place) kept.push_back(pruner.kept_rules(place));
  proof.rules = std::move(kept);
}

}  // namespace synth
