#include "synth/search/worker.hpp"

#include "base/budget.hpp"
#include "synth/template_solver.hpp"

namespace synth {

SearchWorker::SearchWorker(SharedSearch& shared, std::unique_ptr<Guide> guide, SatSolvers& solvers,
                           std::optional<Plies> plies)
    : Walker(shared, kLargeFrom),
      solvers_(solvers),
      guide_(std::move(guide)),
      arena_(guide_->arena()),
      plies_(std::move(plies)),
      all_facts_(arena_.all_facts()) {
  constexpr double kIndexBytes = 32e6;
  const double blocks_in_room =
      kIndexBytes / shared.threads /
      (RecentLemmas::kInBlock / 8.0 * (arena_.plies() + 1.0) * (arena_.fact_bits() + kWordBits));
  for (const Side side : {Side::kHero, Side::kFoe}) {
    generalises_[side] = guide_->generalises(side);
    // What a solver has ruled out should be found again, and not searched again.
    const double wanted = plies_ ? blocks_in_room : 1.0 * guide_->lemmas_to_recall(side) / RecentLemmas::kInBlock;
    recent_blocks_[side] = static_cast<int>(std::min(wanted, blocks_in_room));
  }
}

Outcome SearchWorker::from_root() {
  Outcome outcome = solve(arena_.start(), nullptr, false);
  if (outcome.winner && outcome.lemma == kNoRef)
    outcome.lemma = shared_.store.add(cursor_, {}, arena_.start().facts.words(), std::span<StoredLink>());
  return outcome;
}

void SearchWorker::drop_refs() {
  for (Frame& frame : frames_) frame.recent = {};
}

void SearchWorker::drop_solvers() {
  for (Frame& frame : frames_) frame.solver.reset();
}

void SearchWorker::remember(Frame& frame, Side winner, Ref lemma, const Bits& facts) {
  constexpr int kMostImages = 8;
  if (recent_blocks_[winner] == 0) return;
  const Bits needs = winner == Side::kHero ? facts : all_facts_ - facts;
  for (int symmetry = std::min(kMostImages, shared_.group.size()) - 1; symmetry >= 0; --symmetry) {
    frame.recent[winner].add({lemma, symmetry}, arena_.image(needs.words(), shared_.group.members()[symmetry]).words(),
                             recent_blocks_[winner]);
  }
}

void SearchWorker::adopt(Ref lemma) {
  const LemmaStore::Header header = shared_.store.header(lemma);
  if (header.ply >= arena_.plies() || arena_.exact(header.ply)) return;
  if (std::ssize(frames_) <= header.ply) frames_.resize(header.ply + 1);
  remember(frames_[header.ply], header.winner, lemma, Bits(shared_.store.facts(lemma)));
}

Outcome SearchWorker::solve(Position position, const Frame* parent, bool may_put_off) {
  tick(std::min(position.ply, parent == nullptr ? 0 : parent->position.ply + 1));
  if (break_from_ != kNoBreak) return {};
  Survey survey = arena_.survey(position);
  if (survey.winner) {
    if (!generalises_[*survey.winner]) return {survey.winner};
    const bool loser_moved = parent != nullptr && arena_.mover(parent->position.ply) != survey.winner;
    return {survey.winner, kNoRef, 0,
            guide_->reason(position, *survey.winner, loser_moved ? &parent->unanswered : nullptr)};
  }

  Frame& frame = enter(std::move(position), parent);
  if (Outcome known = recall(frame); known.winner) return known;
  if (Outcome known = recall_recent(frame); known.winner) return known;
  if (auto leaf = plies_ ? std::nullopt : find_leaf(frame))
    return conclude(frame, leaf->winner, std::move(leaf->facts), leaf->strategy);
  return visit(
      frame, frame.position.ply, may_put_off, [&] { return expand(frame, survey.moves); },
      [&] { return recall(frame); });
}

SearchWorker::Frame& SearchWorker::enter(Position position, const Frame* parent) {
  if (std::ssize(frames_) <= position.ply) frames_.resize(position.ply + 1);
  Frame& frame = frames_[position.ply];
  frame.position = std::move(position);
  if (parent == nullptr) {
    frame.hashes = shared_.hasher.of_nothing();
    frame.canonical = shared_.hasher.update(frame.hashes, Bits(arena_.fact_bits()).words(),
                                            frame.position.facts.words(), frame.position.ply);
    return frame;
  }
  arena_.discard_useless(frame.position, Side::kHero);
  arena_.discard_useless(frame.position, Side::kFoe);
  frame.hashes = parent->hashes;
  frame.canonical = shared_.hasher.update(frame.hashes, parent->position.facts.words(), frame.position.facts.words(),
                                          frame.position.ply);
  return frame;
}

/// A hash only suggests a lemma. It counts once it is seen to cover the position.
Outcome SearchWorker::recall(const Frame& frame) {
  Outcome outcome;
  shared_.store.find(frame.canonical.key, [&](Ref lemma) {
    const LemmaStore::Header header = shared_.store.header(lemma);
    if (header.ply != frame.position.ply) return false;
    const int symmetry = shared_.group.quotient(frame.canonical.symmetry, header.symmetry);
    Bits facts = image_of(lemma, symmetry);
    if (!at_least(frame.position.facts.words(), facts.words(), header.winner)) return false;
    outcome = {header.winner, lemma, symmetry, std::move(facts)};
    return true;
  });
  return outcome;
}

Outcome SearchWorker::recall_recent(Frame& frame) {
  for (const Side side : {Side::kHero, Side::kFoe}) {
    if (frame.recent[side].empty()) continue;
    against_.clear();
    (side == Side::kHero ? all_facts_ - frame.position.facts : frame.position.facts).for_each([&](int fact) {
      against_.push_back(fact);
    });
    RecentLemmas::Entry found;
    const auto take = [&](RecentLemmas::Entry entry) {
      found = entry;
      return true;
    };
    if (frame.recent[side].find(against_, take))
      return {side, found.lemma, found.symmetry, image_of(found.lemma, found.symmetry)};
  }
  return {};
}

Bits SearchWorker::image_of(Ref lemma, int symmetry) const {
  const auto facts = shared_.store.facts(lemma);
  return symmetry == 0 ? Bits(facts) : arena_.image(facts, shared_.group.members()[symmetry]);
}

std::optional<Leaf> SearchWorker::find_leaf(Frame& frame) {
  // A small search looks everywhere, which makes its proof small too.
  constexpr Count kAlwaysLookFor = 20'000;
  constexpr double kQuickCost = 3;
  constexpr double kSolverCost = 5000;
  constexpr int kSolverConflicts = 300;
  constexpr double kMostSolverGates = 20'000;
  if (frame.mean_positions == 0 || positions_ < kAlwaysLookFor ||
      frame.quick_leaves.pays(frame.mean_positions, kQuickCost)) {
    auto leaf = guide_->leaf(frame.position, Side::kHero);
    if (!leaf) leaf = guide_->leaf(frame.position, Side::kFoe);
    frame.quick_leaves.record(leaf.has_value());
    if (leaf) return leaf;
  } else {
    frame.quick_leaves.skip();
  }
  if (!frame.solver_leaves.pays(frame.mean_positions, kSolverCost)) return std::nullopt;
  std::optional<Leaf> leaf;
  if (const auto blueprint = guide_->solver_leaf(frame.position); blueprint && blueprint->gates <= kMostSolverGates) {
    TemplateSolver solver(*blueprint, solvers_);
    if (solver.run(kSolverConflicts) == true) leaf = {Side::kFoe, frame.position.facts, solver.strategy()};
  }
  frame.solver_leaves.record(leaf.has_value());
  return leaf;
}

Outcome SearchWorker::expand(Frame& frame, const Bits& moves) {
  frame.unanswered = moves;
  const Side mover = arena_.mover(frame.position.ply);
  guide_->order(frame.position, moves, frame.moves);
  frame.replies.clear();
  frame.asks_solver = plies_.has_value();
  Outcome outcome = try_moves(
      frame.position.ply, frame, mover, [&](std::size_t place) { return frame.unanswered.test(frame.moves[place]); },
      [&](bool may_put_off) { return try_move(frame, may_put_off); },
      [&](Outcome& reply) { note_reply(frame, frame.trying, std::move(reply)); });
  if (!outcome.winner) return {};
  return outcome.winner == mover ? mover_wins(frame, frame.trying, std::move(outcome)) : mover_loses(frame, moves);
}

std::optional<Cell> SearchWorker::model_move(int depth, std::span<const Cell> left) {
  Frame& frame = frames_[depth];
  if (!frame.unanswered.test(left[0])) return left[0];
  if (!frame.solver)
    frame.solver = std::make_unique<PlySolver>(plies_.value(), depth, solvers_.make(Workload::kManyEasyCalls));
  std::vector<Cell> preferred;
  std::ranges::copy_if(left, std::back_inserter(preferred), [&](Cell move) { return frame.unanswered.test(move); });
  return frame.solver->propose(frame.position.facts, preferred);
}

Outcome SearchWorker::try_move(Frame& frame, bool may_put_off) {
  Outcome after = solve(arena_.play(frame.position, frame.trying), &frame, may_put_off);
  if (!plies_ || !after.winner) return after;
  if (after.winner == arena_.mover(frame.position.ply)) {
    invariant(frame.asks_solver, "a ply's circuit has a model where some move wins");
  } else if (frame.asks_solver) {
    const bool has_facts = after.lemma != kNoRef || generalises_[*after.winner];
    const Bits facts = has_facts ? after.facts : arena_.play(frame.position, frame.trying).facts;
    std::vector<Bits> images;
    for (const Symmetry& symmetry : shared_.group.members()) {
      Bits image = arena_.image(facts.words(), symmetry);
      if (std::ranges::count(images, image) == 0) frame.solver->escape(images.emplace_back(std::move(image)));
    }
  }
  return after;
}

bool SearchWorker::uses_zones(const Frame& frame) const {
  return generalises_[other(arena_.mover(frame.position.ply))] && arena_.legal(frame.position, kPass);
}

void SearchWorker::note_reply(Frame& frame, Cell move, Outcome reply) {
  const Side winner = other(arena_.mover(frame.position.ply));
  StoredLink link{reply.lemma, move, static_cast<std::uint32_t>(reply.symmetry)};
  if (uses_zones(frame)) {
    // The lemma wins after this move, so it wins after a pass too.
    link.move = kPass;
    if (link.lemma == kNoRef)
      link.lemma = shared_.store.add(cursor_, {.winner = winner, .ply = frame.position.ply + 1}, reply.facts.words(),
                                     std::span<StoredLink>());
    frame.unanswered &= arena_.zone(reply.facts, winner);
  }
  if (link.lemma != kNoRef) frame.links.push_back(link);
  if (generalises_[winner]) frame.replies.push_back({move, std::move(reply.facts)});
}

Outcome SearchWorker::mover_wins(Frame& frame, Cell move, Outcome after) {
  const Side winner = arena_.mover(frame.position.ply);
  const bool general = generalises_[winner] && !arena_.exact(frame.position.ply);
  const std::array link = {StoredLink{after.lemma, move, static_cast<std::uint32_t>(after.symmetry)}};
  return conclude(frame, winner,
                  general ? guide_->pull_back(frame.position, move, std::move(after.facts)) : frame.position.facts,
                  link);
}

Outcome SearchWorker::mover_loses(Frame& frame, const Bits& moves) {
  const Side winner = other(arena_.mover(frame.position.ply));
  if (uses_zones(frame)) {
    // A later zone can make an earlier one needless, and fewer lemmas need fewer facts.
    Bits unanswered = moves;
    for (std::ptrdiff_t i = std::ssize(frame.replies) - 1; i >= 0; --i) {
      const Bits left = unanswered & arena_.zone(frame.replies[i].facts, winner);
      if (left == std::exchange(unanswered, left)) {
        frame.replies.erase(frame.replies.begin() + i);
        frame.links.erase(frame.links.begin() + i);
      }
    }
  }
  const bool general = generalises_[winner] && !arena_.exact(frame.position.ply);
  return conclude(frame, winner, general ? guide_->combine(frame.position, frame.replies) : frame.position.facts,
                  frame.links);
}

template <class Support>
Outcome SearchWorker::conclude(Frame& frame, Side winner, Bits facts, const Support& support) {
  const Ref lemma = keep(frame, winner, frame.position.ply, facts.words(), support);
  remember(frame, winner, lemma, facts);
  return {winner, lemma, 0, std::move(facts)};
}

}  // namespace synth
