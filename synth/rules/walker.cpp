#include "synth/rules/walker.hpp"

#include "rules/renaming.hpp"

namespace synth {
namespace {

const Branch& taken_branch(const Action& action, Evaluator& truth) {
  const Branch* branch = action.branches.data();
  while (branch->when != kAlways && truth(branch->when) != Truth::kYes) ++branch;
  return *branch;
}

}  // namespace

RulesWalker::RulesWalker(SharedSearch& shared, const RulesQuery& query)
    : Walker(shared), query_(query), machine_(query.machine), words_(machine_.words()),
      all_facts_(machine_.layout().all_facts().words().begin(), machine_.layout().all_facts().words().end()), scratch_(words_) {
  for (const Symmetry& member : shared.group.members()) fact_images_.push_back(fact_images(machine_.layout(), member));
  general_ = words_ > 1;
}

Outcome RulesWalker::from_root() {
  Frame& root = frame_at(0);
  std::ranges::copy(query_.start.words(), root.state.begin());
  root.stage = &machine_.stage_of(root.state.data());
  root.picks = query_.picks;
  Result result;
  try {
    result = solve(0, false);
  } catch (...) {
    proposers_.clear();
    throw;
  }
  // A solver stays on the thread that made it.
  proposers_.clear();
  if (result.winner && result.lemma == kNoRef) {
    root.links.clear();
    hash(0);
    result = conclude(root, *result.winner, result.picks, false);
  }
  return {result.winner, result.lemma};
}

RulesWalker::Frame& RulesWalker::frame_at(int depth) {
  constexpr int kMostDepth = 10'000;
  if (depth == kMostDepth) throw TooDeep();
  if (depth == std::ssize(frames_)) frames_.push_back({.state = std::vector<Word>(words_), .barred = std::vector<Word>(words_)});
  return frames_[depth];
}

RulesWalker::Plan& RulesWalker::plan_of(const Stage& stage) {
  constexpr Count kWorthAnIndex = 32;
  if (stage.number >= std::ssize(plans_)) plans_.resize(stage.number + 1);
  std::unique_ptr<Plan>& plan = plans_[stage.number];
  if (!plan) plan = std::make_unique<Plan>(Plan{.history = std::vector<float>(stage.actions.size())});
  if (++plan->visits == kWorthAnIndex && stage.actions.size() > 2) {
    std::vector<Gate> guards;
    for (const Action& action : stage.actions) guards.push_back(action.enabled);
    plan->guards = std::make_unique<CubeIndex>(stage.gates, guards);
    plan->finishes.resize(guards.size());
    candidates_.resize(std::max<std::size_t>(candidates_.size(), plan->guards->words()));
  }
  return *plan;
}

/// `depth` frames have made their moves.
Side RulesWalker::winner_of(End end, int depth) {
  if (end != End::kFault) return winner_if(end == End::kHero);
  Trail trail;
  for (int i = 0; i < depth; ++i) trail.emplace_back(frames_[i].stage, frames_[i].trying);
  query_.faults.note(trail);
  return query_.fault_winner;
}

RulesWalker::Result RulesWalker::solve(int depth, bool may_put_off) {
  tick(depth);
  if (break_from_ != kNoBreak) return {};
  Frame& frame = frames_[depth];
  std::ranges::fill(frame.barred, 0);
  if (const Result over = on_arrival(depth); over.winner) return over;
  Plan& plan = plan_of(*frame.stage);
  // The root's lemma must name it as it is, and not an image.
  if (general_ && depth > 0) {
    if (const Result known = recall_recent(frame, plan); known.winner) return known;
  }
  list_moves(frame, plan);
  if (frame.moves.empty()) {
    const Side winner = other(frame.stage->mover);
    reasons_.look_at(*frame.stage, frame.state.data(), frame.barred.data());
    justify_no_other_move(frame, plan);
    justify_endings(frame, winner);
    return {winner, kNoRef, 0, winner == Side::kFoe ? kEver : (machine_.rules().stuck_counts ? frame.stage->needs : 0)};
  }
  if (const Result won = finish_at_once(depth, plan); won.winner) return won;
  hash(depth);
  if (depth > 0) {
    if (const Result known = recall(frame); known.winner) return known;
  }
  return search(depth, plan, may_put_off);
}

RulesWalker::Result RulesWalker::search(int depth, Plan& plan, bool may_put_off) {
  Frame& frame = frames_[depth];
  std::atomic<std::uint32_t>& busy = busy_slot(frame.canonical.key);
  // Only a large subtree is worth the traffic between cores.
  const bool shared = shared_.threads > 1 && (frame.mean_positions == 0 || frame.mean_positions > 64);
  if (shared && may_put_off && busy.load(std::memory_order_relaxed) == frame.canonical.key) return {};
  if (shared) busy.store(frame.canonical.key, std::memory_order_relaxed);
  const Count before = positions_;
  const Result result = expand(depth, plan);
  if (shared) busy.store(0, std::memory_order_relaxed);
  if (break_from_ == depth) {
    break_from_ = kNoBreak;
    return recall(frame);
  }
  if (!result.winner) return result;
  frame.mean_positions += (static_cast<double>(positions_ - before) - frame.mean_positions) / (frame.mean_positions == 0 ? 1 : 32);
  remember(frame, plan, result, positions_ - before);
  return result;
}

RulesWalker::Result RulesWalker::on_arrival(int depth) {
  Frame& frame = frames_[depth];
  const Stage& stage = *frame.stage;
  if (stage.endings.empty() && frame.picks >= stage.needs) return {};
  reasons_.look_at(stage, frame.state.data(), frame.barred.data());
  for (const auto& [when, end] : stage.endings) {
    if (!reasons_.holds(when)) continue;
    const Side winner = winner_of(end, depth);
    justify_endings(frame, winner);
    reasons_.justify(when);
    return {winner, kNoRef, 0, winner == Side::kHero ? 0 : kEver};
  }
  if (frame.picks >= stage.needs || (stage.mover == Side::kFoe && !machine_.rules().stuck_counts)) return {};
  justify_endings(frame, Side::kFoe);
  return {Side::kFoe, kNoRef, 0, 0};
}

void RulesWalker::justify_endings(Frame& frame, Side winner) {
  for (const auto& [when, end] : frame.stage->endings) {
    if (reasons_.holds(when)) return;
    if (end != win_of(winner)) reasons_.justify(-when);
  }
}

void RulesWalker::list_moves(Frame& frame, Plan& plan) {
  const std::vector<Action>& actions = frame.stage->actions;
  truth_.look_at(frame.stage->gates, frame.state.data());
  frame.moves.clear();
  if (!plan.guards) {
    for (int action = 0; action < std::ssize(actions); ++action) {
      if (truth_(actions[action].enabled) == Truth::kYes) frame.moves.push_back(action);
    }
    return;
  }
  plan.guards->candidates(frame.state.data(), candidates_.data());
  for_each_bit(std::span(candidates_).first(plan.guards->words()), [&](int action) {
    if (plan.guards->is_cube(action) || truth_(actions[action].enabled) == Truth::kYes) frame.moves.push_back(action);
  });
}

void RulesWalker::justify_no_other_move(Frame& frame, Plan& plan) {
  const std::vector<Action>& actions = frame.stage->actions;
  const auto justify = [&](int action) {
    if (!reasons_.holds(actions[action].enabled)) reasons_.justify(-actions[action].enabled);
  };
  if (!plan.guards) {
    for (int action = 0; action < std::ssize(actions); ++action) justify(action);
    return;
  }
  plan.guards->candidates(frame.state.data(), candidates_.data());
  for_each_bit(std::span(candidates_).first(plan.guards->words()), [&](int action) {
    if (!plan.guards->is_cube(action)) justify(action);
  });
  plan.guards->bar_the_rest(frame.state.data(), candidates_.data(), frame.barred.data());
}

/// Looks for a move that ends the game, before any is searched. Its lemma is general, and serves again and again.
RulesWalker::Result RulesWalker::finish_at_once(int depth, Plan& plan) {
  constexpr std::size_t kMostFinishes = 16;
  Frame& frame = frames_[depth];
  const Stage& stage = *frame.stage;
  const End wanted = win_of(stage.mover);
  if (query_.always_propose || frame.picks < stage.cost) return {};
  for (const int move : frame.moves) {
    const Branch& branch = taken_branch(stage.actions[move], truth_);
    if (branch.end != wanted) continue;
    Result result;
    for (const Ref lemma : plan.finishes.empty() || depth == 0 ? std::span<const Ref>() : plan.finishes[move]) {
      if (fits(frame, lemma, 0, result)) return result;
    }
    reasons_.look_at(stage, frame.state.data(), frame.barred.data());
    reasons_.justify(stage.actions[move].enabled);
    reasons_.justify_branch(stage.actions[move], branch, stage.mover);
    justify_endings(frame, stage.mover);
    frame.links = {{kNoRef, move}};
    frame.canonical = {};
    result = conclude(frame, stage.mover, stage.mover == Side::kHero ? stage.cost : kEver, true);
    if (!plan.finishes.empty() && plan.finishes[move].size() < kMostFinishes) plan.finishes[move].push_back(result.lemma);
    if (general_) remember(frame, plan, result, 1);
    return result;
  }
  return {};
}

/// By the history of cut-offs. A move that ends the game on arrival goes first.
void RulesWalker::order_moves(Frame& frame, Plan& plan) {
  if (frame.moves.size() < 2) return;
  scores_.clear();
  Evaluator& truth = truth_;
  for (const int move : frame.moves) {
    float score = plan.history[move];
    truth.look_at(frame.stage->gates, frame.state.data());
    const Branch& branch = taken_branch(frame.stage->actions[move], truth);
    if (branch.end == End::kNone && !machine_.rules().places[branch.target.place].endings.empty()) {
      machine_.follow(branch, frame.state.data(), truth, scratch_.data());
      if (machine_.ending(scratch_.data(), truth) == win_of(frame.stage->mover)) score = std::numeric_limits<float>::max();
    }
    scores_.emplace_back(-score, move);
  }
  std::ranges::sort(scores_);
  for (std::size_t i = 0; i < scores_.size(); ++i) frame.moves[i] = scores_[i].second;
}

RulesWalker::Result RulesWalker::expand(int depth, Plan& plan) {
  Frame& frame = frames_[depth];
  const Stage& stage = *frame.stage;
  const Side mover = stage.mover;
  order_moves(frame, plan);
  choose_proposer(depth);
  frame.links.clear();
  Count picks = mover == Side::kHero ? kEver : 0;
  // A move that is put off goes to the end of the list, where it cannot be put off again.
  const std::size_t listed = frame.moves.size();
  for (std::size_t i = 0; i < frame.moves.size(); ++i) {
    if (frame.proposer != nullptr) propose(depth, i);
    const int move = frame.trying = frame.moves[i];
    const Count before = positions_;
    const Result after = try_move(depth, i > 0 && i < listed);
    if (!after.winner && break_from_ == kNoBreak) {
      frame.moves.push_back(move);
      continue;
    }
    if (!after.winner) {
      for (const StoredLink& link : frame.links) {
        if (break_from_ < 0) paused_.push_back(link.lemma);
      }
      return {};
    }
    const Count total = std::clamp(after.picks + stage.cost, Count{after.winner == Side::kHero && mover == Side::kHero ? stage.needs : 0}, kEver);
    if (after.winner == mover) {
      frame.links.clear();
      std::ranges::fill(frame.barred, 0);
    }
    if (after.lemma != kNoRef || after.winner == mover) frame.links.push_back({after.lemma, move, static_cast<std::uint32_t>(after.symmetry)});
    if (general_) justify_move(depth, after);
    if (after.winner == mover) {
      plan.history[move] += static_cast<float>(std::bit_width(static_cast<Word>(positions_ - before)) * std::bit_width(static_cast<Word>(positions_ - before)));
      if (general_) justify_endings(frame, mover);
      return conclude(frame, mover, total, general_);
    }
    picks = mover == Side::kHero ? std::min(picks, total) : std::max(picks, total);
  }
  if (general_) {
    justify_no_other_move(frame, plan);
    justify_endings(frame, other(mover));
  }
  std::ranges::sort(frame.links, {}, [](const StoredLink& link) { return Cell{link.move}; });
  return conclude(frame, other(mover), picks, general_);
}

RulesWalker::Result RulesWalker::try_move(int depth, bool may_put_off) {
  Frame& frame = frames_[depth];
  const Action& action = frame.stage->actions[frame.trying];
  truth_.look_at(frame.stage->gates, frame.state.data());
  if (frame.picks < frame.stage->cost && truth_(action.faulty) == Truth::kNo) return {Side::kFoe, kNoRef, 0, -1};
  const Branch& branch = taken_branch(action, truth_);
  if (branch.end != End::kNone) {
    const Side winner = winner_of(branch.end, depth + 1);
    return {winner, kNoRef, 0, winner == Side::kHero ? 0 : kEver};
  }
  Frame& next = frame_at(depth + 1);
  next.stage = machine_.follow(branch, frame.state.data(), truth_, next.state.data());
  next.picks = frame.picks == kEver ? kEver : frame.picks - frame.stage->cost;
  const Result result = solve(depth + 1, may_put_off);
  if (frame.proposer != nullptr && !frame.stage->partial && result.winner == other(frame.stage->mover))
    frame.proposer->escape(*next.stage, next.barred);
  return result;
}

void RulesWalker::justify_move(int depth, const Result& after) {
  Frame& frame = frames_[depth];
  const Action& action = frame.stage->actions[frame.trying];
  reasons_.look_at(*frame.stage, frame.state.data(), frame.barred.data());
  if (after.winner == frame.stage->mover) reasons_.justify(action.enabled);
  if (after.picks < 0) {
    reasons_.justify(-action.faulty);
    return;
  }
  const Branch& branch = *std::ranges::find_if(action.branches, [&](const Branch& one) { return reasons_.holds(one.when); });
  reasons_.justify_branch(action, branch, after.winner.value());
  if (branch.end == End::kNone) reasons_.pull_back(branch, frames_[depth + 1].barred);
}

}  // namespace synth
