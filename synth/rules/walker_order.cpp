// The order in which the search tries moves: by a look at the position that each leads to, and by past cut-offs.
#include "synth/rules/walker.hpp"

namespace synth {

/// A move is good that ends the game, makes a threat, or leaves the mover more moves than the other.
float RulesWalker::promise(const Frame& frame, const Plan& plan, int move) {
  constexpr float kDecisive = 1e6;
  constexpr int kThreat = 10;
  const Stage& stage = *frame.stage;
  truth_.look_at(stage.gates, frame.state.data());
  const Branch& branch = taken_branch(first_branch(frame, move), truth_);
  if (branch.end != End::kNone) return -kDecisive;
  if (is_crowded(stage)) return 0;
  const Word* after = scratch_.data();
  const Stage& next = machine_.follow(branch, frame.state.data(), truth_, scratch_.data());
  if (const End end = next.endings.empty() ? End::kNone : machine_.ending(after, truth_); end != End::kNone)
    return end == win_of(stage.mover) ? kDecisive : -kDecisive;
  const StageIndex* reply =
      next.number < std::ssize(plans_) && plans_[next.number] ? plans_[next.number]->index.get() : nullptr;
  if (reply == nullptr || !plan.index || next.mover == stage.mover) return 0;
  if (reply->finishes.is_near_exact() && reply->finishes.count(after) > 0) return -kDecisive;
  const int threats = plan.index->finishes.is_near_exact() ? plan.index->finishes.count(after) : 0;
  return static_cast<float>((kThreat * threats) + plan.index->guards.count(after) - reply->guards.count(after));
}

void RulesWalker::order_moves(Frame& frame, Plan& plan) {
  if (frame.moves.size() < 2) return;
  scores_.clear();
  float most = 1;
  for (const int move : frame.moves) most = std::max(most, plan.history[move]);
  for (const int move : frame.moves)
    scores_.emplace_back(-promise(frame, plan, move) - (plan.history[move] / most), move);
  std::ranges::sort(scores_);
  for (std::size_t i = 0; i < scores_.size(); ++i) frame.moves[i] = scores_[i].second;
}

std::string RulesWalker::experience() const {
  std::string bytes;
  const auto append = [&](Word key_hash, const std::vector<float>& history) {
    append_varint(bytes, key_hash);
    append_varint(bytes, history.size());
    for (const float credit : history) append_varint(bytes, static_cast<Word>(credit));
  };
  for (const auto& [key_hash, history] : learnt_) append(key_hash, history);
  for (const auto& plan : plans_) {
    if (plan && plan->index) append(plan->key_hash, plan->history);
  }
  return bytes;
}

void RulesWalker::learn(const std::string& bytes) {
  for (VarintReader experience(bytes); experience.left() > 0;) {
    std::vector<float>& history = learnt_[experience.any()];
    history.resize(experience.below(experience.left()));
    for (float& credit : history) credit = static_cast<float>(experience.below(Word{1} << 62));
  }
  for (const auto& plan : plans_) {
    if (!plan || !learnt_.contains(plan->key_hash)) continue;
    std::vector<float> theirs = std::move(learnt_.extract(plan->key_hash).mapped());
    theirs.resize(plan->history.size());
    // Jobs that each take the mean come to agree.
    std::ranges::transform(plan->history, theirs, plan->history.begin(), [](float a, float b) { return (a + b) / 2; });
  }
}

}  // namespace synth
