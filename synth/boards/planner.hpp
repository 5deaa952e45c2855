// From a class of sizes to a proved plan for most of it.
#pragma once

#include <map>
#include <optional>

#include "synth/boards/ideas.hpp"

namespace synth::boards {

/// An effort, from 0 on, says how long one idea may be played with on small boards.
inline constexpr int kEfforts = 3;

class Planner {
 public:
  explicit Planner(Workshop& shop) : shop_(shop) {}

  /// A plan that has passed the kernel's check. It is guessed from sizes that are so far above the least in the class,
  /// and its `where` may leave out smaller ones.
  std::optional<Plan> plan_for(Expr sizes, int margin, int effort);
  /// The same, for a plan that the hints give in full.
  std::optional<Plan> hinted_plan_for(Expr sizes, int margin);

 private:
  /// Nothing where the idea fails or takes too long, or has been tried at these sizes.
  std::optional<Plan> new_draft(const Idea& idea, Side winner, const std::vector<Size>& typical, int effort);
  std::optional<Plan> completed(Plan plan, const Idea& idea, Expr sizes, const std::vector<Size>& typical);
  std::optional<Plan> with_side_facts(const Plan& plan, const Idea& idea, const Size& size,
                                      std::vector<Position> stops);
  /// Nothing where it holds, and otherwise the fact that fails, or `kNoExpr`.
  std::optional<Expr> flaw_of(const Plan& plan);

  Workshop& shop_;
  std::map<std::pair<Side, int>, std::vector<Idea>> ideas_;
  /// How often an idea has seemed to work, and could not be proved.
  std::map<const Idea*, int> failures_;
  /// By idea and sizes, the effort that has been spent. A trial that came to its end counts as the greatest.
  std::map<std::pair<const Idea*, std::vector<Numbers>>, int> tried_;
  std::map<Side, std::vector<Rank>> ranks_;
};

}  // namespace synth::boards
