// Strategies on boards of any size. See docs/boards.md.
//
// A plan stops at posts, where the loser is to pick and some facts hold. A round of play goes from the start or a post
// to the next post, and the plan has the winner's replies on the way. Each round restores the facts and lowers a rank.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "kernel/arithmetic/cases.hpp"
#include "kernel/rules/rules.hpp"

namespace synth::boards {

/// Its terms read the state at its place, the plan's memory, and the picks made earlier in the round.
struct Reply {
  PlaceId place = kStartPlace;
  Expr when = kOne;
  /// With no terms here, the reply is any legal move that meets `such_that`, and applies only where there is one.
  std::vector<Expr> picks;
  Expr such_that = kOne;
  /// New values for the memory.
  Replacements remember;
};

struct Post {
  PlaceId place = kStartPlace;
  std::vector<Expr> facts;
  /// At each place the first that applies is taken.
  std::vector<Reply> replies;
};

/// The term's values at the points of a box, in lexicographic order. The box depends on the parameters alone. The rank
/// falls where a value that is not negative loses 1 or more, and no earlier value grows.
struct Rank {
  Box box;
  Expr term = kZero;
};

struct Plan {
  Side winner = Side::kHero;
  /// The values of the parameters that it is for.
  Expr where = kOne;
  /// Variables of its own, for whole numbers. Each starts as 0.
  std::vector<int> memory;
  /// The replies of the first round. If it has any, that round passes the posts until one is made.
  std::vector<Reply> opening;
  std::vector<Post> posts;
  Rank rank;

  /// Null where the place is no post.
  [[nodiscard]] const Post* post_at(PlaceId place) const;
};

/// A step of the proof that could not be shown.
struct Flaw : Refusal {
  Flaw(const std::string& what, Expr lost) : Refusal(what), fact(lost) {}
  /// The fact that may fail to hold, if that is the flaw, and otherwise `kNoExpr`.
  Expr fact;
};

/// It is told the size of each step of the work, and may throw to end it.
using OnStep = std::function<void(std::size_t)>;

/// Throws `Refusal` unless the plan wins wherever its `where` and the rules' assumption hold.
void check_plan(Rules& rules, const Plan& plan, const OnStep& on_step = nullptr);

}  // namespace synth::boards
