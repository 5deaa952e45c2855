#include "synth/rules/walker.hpp"

#include "base/linear.hpp"
#include "synth/rules/symmetries.hpp"

namespace synth {
namespace {

bool has_bit(const Word* words, int bit) { return ((words[bit / kWordBits] >> (bit % kWordBits)) & 1) != 0; }

bool are_disjoint(std::span<const Word> barred, std::span<const Word> state) {
  for (std::size_t i = 1; i < state.size(); ++i) {
    if ((barred[i] & state[i]) != 0) return false;
  }
  return true;
}

/// Whether they may set one of the facts, leaving aside those effects that are common.
bool may_set(const Effects& effects, const Word* facts) {
  return std::ranges::any_of(effects.changes, [&](const auto& one) { return (one.set & facts[one.word]) != 0; }) ||
         std::ranges::any_of(effects.conditional, [&](const auto& one) { return has_bit(facts, one.second); });
}

}  // namespace

RulesWalker::RulesWalker(SharedSearch& shared, const RulesQuery& query)
    : Walker(shared, kLargeFrom),
      query_(query),
      machine_(query.machine),
      origin_(machine_.origin()),
      words_(machine_.words()),
      all_facts_(machine_.layout().all_facts().words().begin(), machine_.layout().all_facts().words().end()),
      scratch_(words_) {
  for (const Symmetry& member : shared.group.members()) fact_images_.push_back(fact_images(machine_.layout(), member));
  general_ = words_ > 1;
}

Outcome RulesWalker::from_root() {
  Frame& root = frame_at(0);
  std::ranges::copy(origin_.words(), root.state.begin());
  root.stage = &machine_.stage_of(root.state.data());
  root.picks = query_.picks;
  Result result = solve(0, false);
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
  if (frames_.empty()) frames_.reserve(kMostDepth);
  if (depth == std::ssize(frames_)) {
    frames_.emplace_back().state.resize(words_);
    frames_.back().barred.resize(words_);
  }
  return frames_[depth];
}

/// With many moves and many facts, neither an index nor a copy of the state for each move can be afforded.
bool RulesWalker::is_crowded(const Stage& stage) const {
  constexpr int kManyWords = 24;
  constexpr std::size_t kManyActions = 512;
  return words_ >= kManyWords && stage.actions.size() >= kManyActions;
}

RulesWalker::Plan& RulesWalker::plan_of(const Stage& stage) {
  constexpr Count kWorthAnIndex = 32;
  if (stage.number >= std::ssize(plans_)) plans_.resize(stage.number + 1);
  std::unique_ptr<Plan>& plan = plans_[stage.number];
  if (!plan) {
    plan = std::make_unique<Plan>(Plan{.key_hash = stage.key_hash});
    if (auto earlier = learnt_.extract(stage.key_hash)) plan->history = std::move(earlier.mapped());
    plan->history.resize(stage.actions.size());
  }
  if (++plan->visits == kWorthAnIndex && stage.actions.size() > 2 && !is_crowded(stage)) {
    plan->index = std::make_unique<StageIndex>(stage);
    plan->finishes.resize(stage.actions.size());
    candidates_.resize(std::max<int>(
        {static_cast<int>(candidates_.size()), plan->index->guards.words(), plan->index->finishes.words()}));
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
  // The root's lemma must name it as it is, and not an image.
  if (depth > 0) {
    shared_.store.prefetch(frame.canonical.key);
    if (const Result known = general_ ? recall_recent(frame, plan) : Result(); known.winner) return known;
    if (const Result known = recall(frame); known.winner) return known;
  }
  return search(depth, plan, may_put_off);
}

RulesWalker::Result RulesWalker::search(int depth, Plan& plan, bool may_put_off) {
  constexpr Count kWorthRecalling = 4;
  Frame& frame = frames_[depth];
  frame.variant = static_cast<std::uint32_t>(frame.picks);
  const auto expand_and_remember = [&] {
    const Count before = positions_;
    const Result result = expand(depth, plan);
    if (result.winner && plan.visits >= kWorthRecalling)
      remember(frame.barred.data(), plan, result.lemma, positions_ - before);
    return result;
  };
  return visit(frame, depth, may_put_off, expand_and_remember, [&] { return recall(frame); });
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
  frame.no_finish = nullptr;
  frame.answered.clear();
  frame.wide_links.clear();
  frame.wide_moves.clear();
  if (!plan.index) {
    for (int action = 0; action < std::ssize(actions); ++action) {
      if (truth_(actions[action].enabled)) frame.moves.push_back(action);
    }
    return;
  }
  const CubeIndex& guards = plan.index->guards;
  guards.passed(frame.state.data(), candidates_.data());
  for_each_bit(std::span(candidates_).first(guards.words()), [&](int action) {
    if (guards.exact() || truth_(actions[action].enabled)) frame.moves.push_back(action);
  });
}

/// Each condition that fails in the frame's state is made to fail surely.
void RulesWalker::justify_failures(Frame& frame, const CubeIndex& index, std::span<const Word> exempt) {
  index.passed(frame.state.data(), candidates_.data());
  for_each_bit(std::span(candidates_).first(index.exact() ? 0 : index.words()), [&](int condition) {
    const auto failing =
        std::ranges::find_if(index.others(condition), [&](Gate part) { return !reasons_.holds(part); });
    if (failing != index.others(condition).end()) reasons_.justify(-*failing);
  });
  for (std::size_t i = 0; i < exempt.size(); ++i) candidates_[i] |= exempt[i];
  index.bar_the_rest(frame.state.data(), candidates_.data(), frame.barred.data());
}

void RulesWalker::justify_no_other_move(Frame& frame, Plan& plan) {
  if (plan.index) {
    if (frame.no_finish != nullptr) justify_failures(frame, frame.no_finish->finishes, {});
    justify_failures(frame, plan.index->guards, frame.answered);
    return;
  }
  for (const Action& action : frame.stage->actions) {
    if (!reasons_.holds(action.enabled)) reasons_.justify(-action.enabled);
  }
}

const Branch* RulesWalker::first_branch(const Frame& frame, int move) {
  return frame.stage->actions[move].branches.data() +
         (frame.no_finish != nullptr ? frame.no_finish->wins_first[move] : 0);
}

/// Looks for a move that ends the game, before any is searched.
RulesWalker::Result RulesWalker::finish_at_once(int depth, Plan& plan) {
  Frame& frame = frames_[depth];
  const Stage& stage = *frame.stage;
  if (query_.always_propose || frame.picks < stage.cost) return {};
  const auto wins = [&](int move) {
    return taken_branch(stage.actions[move].branches.data(), truth_).end == win_of(stage.mover);
  };
  if (!plan.index) {
    const auto found = std::ranges::find_if(frame.moves, wins);
    return found == frame.moves.end() ? Result() : finish_with(depth, plan, *found);
  }
  int found = -1;
  plan.index->finishes.passed(frame.state.data(), candidates_.data());
  for_each_bit(std::span(candidates_).first(plan.index->finishes.words()), [&](int way) {
    const int move = plan.index->finishers[way];
    if (found < 0 && truth_(stage.actions[move].enabled) && wins(move)) found = move;
  });
  if (found < 0) frame.no_finish = plan.index.get();
  return found < 0 ? Result() : finish_with(depth, plan, found);
}

/// The lemma is general, and serves again and again.
RulesWalker::Result RulesWalker::finish_with(int depth, Plan& plan, int move) {
  constexpr std::size_t kMostFinishes = 32;
  Frame& frame = frames_[depth];
  const Stage& stage = *frame.stage;
  const Action& action = stage.actions[move];
  Result result;
  for (const Ref lemma : plan.finishes.empty() || depth == 0 ? std::span<const Ref>() : plan.finishes[move]) {
    if (fits(frame, lemma, 0, result)) return result;
  }
  reasons_.look_at(stage, frame.state.data(), frame.barred.data());
  reasons_.justify(action.enabled);
  reasons_.justify_branch(action.branches.data(), taken_branch(action.branches.data(), truth_), stage.mover);
  justify_endings(frame, stage.mover);
  frame.links = {{kNoRef, move}};
  frame.canonical = {};
  result = conclude(frame, stage.mover, stage.mover == Side::kHero ? stage.cost : kEver, true);
  if (!plan.finishes.empty() && plan.finishes[move].size() < kMostFinishes) plan.finishes[move].push_back(result.lemma);
  return result;
}

RulesWalker::Result RulesWalker::expand(int depth, Plan& plan) {
  Frame& frame = frames_[depth];
  const Side mover = frame.stage->mover;
  order_moves(frame, plan);
  choose_proposer(depth);
  frame.asks_solver = frame.proposer != nullptr;
  Count before = 0;
  Count claim = mover == Side::kHero ? kEver : 0;
  const auto is_wanted = [&](std::size_t place) {
    before = positions_;
    return frame.answered.empty() || !has_bit(frame.answered.data(), frame.moves[place]);
  };
  const auto note_loss = [&](const Result& after) {
    note_answer(depth, after);
    const Count picks = picks_before(*frame.stage, after);
    claim = mover == Side::kHero ? std::min(claim, picks) : std::max(claim, picks);
  };
  const Result result = try_moves(
      depth, frame, mover, is_wanted, [&](bool may_put_off) { return try_move(depth, may_put_off); }, note_loss);
  if (result.winner != mover) return result.winner ? mover_loses(frame, plan, claim) : Result();
  const auto effort = std::bit_width(static_cast<Word>(positions_ - before));
  plan.history[frame.trying] += static_cast<float>(effort * effort);
  return mover_wins(depth, result);
}

/// What a move's result claims, counted from before the move.
Count RulesWalker::picks_before(const Stage& stage, const Result& after) {
  const bool heros_own = after.winner == Side::kHero && stage.mover == Side::kHero;
  return std::clamp(after.picks + stage.cost, Count{heros_own ? stage.needs : 0}, kEver);
}

RulesWalker::Result RulesWalker::mover_wins(int depth, const Result& after) {
  Frame& frame = frames_[depth];
  std::ranges::fill(frame.barred, 0);
  if (general_) {
    justify_move(depth, after);
    justify_endings(frame, frame.stage->mover);
  }
  frame.links = {{after.lemma, frame.trying, static_cast<std::uint32_t>(after.symmetry)}};
  return conclude(frame, frame.stage->mover, picks_before(*frame.stage, after), general_);
}

RulesWalker::Result RulesWalker::mover_loses(Frame& frame, Plan& plan, Count picks) {
  const Side winner = other(frame.stage->mover);
  if (general_) {
    justify_no_other_move(frame, plan);
    justify_endings(frame, winner);
    link_answered(frame);
  }
  std::ranges::sort(frame.links, {}, [](const StoredLink& link) { return Cell{link.move}; });
  return conclude(frame, winner, picks, general_);
}

void RulesWalker::note_answer(int depth, const Result& after) {
  Frame& frame = frames_[depth];
  if (general_) justify_move(depth, after);
  if (!answers_many(depth, after) && after.lemma != kNoRef)
    frame.links.push_back({after.lemma, frame.trying, static_cast<std::uint32_t>(after.symmetry)});
  if (is_crowded(*frame.stage)) answer_alike(depth, after);
}

/// Where the answer to a move needs nothing that the move did, it answers every move that sets no fact that it bars,
/// even one that is not enabled here. Returns whether it has been linked in that way.
bool RulesWalker::answers_many(int depth, const Result& after) {
  Frame& frame = frames_[depth];
  const StageIndex* index = frame.no_finish;
  const int move = frame.trying;
  if (!general_ || index == nullptr || frame.proposer != nullptr || !has_bit(index->avoids.all().data(), move))
    return false;
  const std::vector<Word>& barred = frames_[depth + 1].barred;
  if (!are_disjoint(barred, frame.state)) return false;
  index->avoids.passed(barred.data(), candidates_.data());
  if (!has_bit(candidates_.data(), move)) return false;
  for (int i = 1; i < words_; ++i) frame.barred[i] |= barred[i];
  frame.answered.resize(index->avoids.words());
  frame.wide_links.push_back({after.lemma, 0, static_cast<std::uint32_t>(after.symmetry)});
  for (int i = 0; i < index->avoids.words(); ++i) {
    frame.wide_moves.push_back(candidates_[i] & ~frame.answered[i]);
    frame.answered[i] |= candidates_[i];
  }
  return true;
}

/// The same without an index: the answer is linked to each open move that goes to the same stage and
/// sets no fact that it bars.
void RulesWalker::answer_alike(int depth, const Result& after) {
  Frame& frame = frames_[depth];
  const Stage& stage = *frame.stage;
  const auto mark = [&](int move) { frame.answered[move / kWordBits] |= Word{1} << (move % kWordBits); };
  frame.answered.resize(words_for(static_cast<int>(stage.actions.size())));
  mark(frame.trying);
  truth_.look_at(stage.gates, frame.state.data());
  const Branch& tried = taken_branch(first_branch(frame, frame.trying), truth_);
  if (after.picks < 0 || tried.end != End::kNone || !tried.open_values.empty()) return;
  const std::vector<Word>& barred = frames_[depth + 1].barred;
  if (!are_disjoint(barred, frame.state)) return;
  for (int i = 1; i < words_; ++i) frame.barred[i] |= barred[i];
  reasons_.look_at(stage, frame.state.data(), frame.barred.data());
  for (const int move : frame.moves) {
    if (has_bit(frame.answered.data(), move)) continue;
    const Branch& branch = taken_branch(first_branch(frame, move), truth_);
    const bool same_stage = branch.end == End::kNone && branch.open_values.empty() && branch.target == tried.target;
    if (!same_stage || branch.effects.common != tried.effects.common || may_set(branch.effects, barred.data()))
      continue;
    reasons_.justify_branch(first_branch(frame, move), branch, other(stage.mover));
    mark(move);
    if (after.lemma != kNoRef) frame.links.push_back({after.lemma, move, static_cast<std::uint32_t>(after.symmetry)});
  }
}

/// A move needs a link only if the lemma's facts allow it, and it has none yet.
void RulesWalker::link_answered(Frame& frame) {
  const std::size_t size = frame.answered.size();
  if (frame.wide_links.empty()) return;
  const std::span<Word> needless = std::span(candidates_).first(size);
  std::ranges::fill(needless, 0);
  frame.no_finish->guards.add_barred(frame.barred.data(), needless.data());
  for (const StoredLink& link : frame.links) needless[link.move / kWordBits] |= Word{1} << (link.move % kWordBits);
  for (std::size_t first = 0; StoredLink link : frame.wide_links) {
    const std::span<Word> moves = std::span(frame.wide_moves).subspan(std::exchange(first, first + size), size);
    for (std::size_t i = 0; i < size; ++i) moves[i] &= link.lemma == kNoRef ? 0 : ~needless[i];
    for_each_bit(moves, [&](int move) {
      link.move = move;
      frame.links.push_back(link);
    });
  }
}

RulesWalker::Result RulesWalker::try_move(int depth, bool may_put_off) {
  Frame& frame = frames_[depth];
  const Action& action = frame.stage->actions[frame.trying];
  truth_.look_at(frame.stage->gates, frame.state.data());
  if (frame.picks < frame.stage->cost && !truth_(action.faulty)) return {Side::kFoe, kNoRef, 0, -1};
  const Branch& branch = taken_branch(first_branch(frame, frame.trying), truth_);
  if (branch.end != End::kNone) {
    const Side winner = winner_of(branch.end, depth + 1);
    return {winner, kNoRef, 0, winner == Side::kHero ? 0 : kEver};
  }
  Frame& next = frame_at(depth + 1);
  next.stage = &machine_.follow(branch, frame.state.data(), truth_, next.state.data());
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
  const Branch* first = first_branch(frame, frame.trying);
  const Branch& branch = *std::find_if(first, std::to_address(action.branches.end()),
                                       [&](const Branch& one) { return reasons_.holds(one.when); });
  reasons_.justify_branch(first, branch, after.winner.value());
  if (branch.end == End::kNone) reasons_.pull_back(branch, frames_[depth + 1].barred);
}

}  // namespace synth
