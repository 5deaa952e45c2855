// How a thread of the search stores its lemmas, finds them again, and learns from its solvers.
#include "base/linear.hpp"
#include "synth/rules/walker.hpp"

namespace synth {

void RulesWalker::drop_refs() {
  for (const auto& plan : plans_) {
    if (!plan) continue;
    plan->recent = {};
    for (auto& lemmas : plan->finishes) lemmas.clear();
  }
}

void RulesWalker::adopt(Ref lemma) {
  const auto facts = shared_.store.facts(lemma);
  const Bits barred = machine_.layout().all_facts() - Bits(facts);
  remember(barred.words().data(), plan_of(machine_.stage_of(facts.data())), lemma, shared_.notable_from);
}

std::vector<StoredLink> RulesWalker::links_at(int depth) const {
  return joined(frames_[depth].links, frames_[depth].wide_links);
}

void RulesWalker::hash(int depth) {
  Frame& frame = frames_[depth];
  std::ranges::fill(scratch_, 0);
  frame.hashes = depth == 0 ? shared_.hasher.of_nothing() : frames_[depth - 1].hashes;
  const std::vector<Word>& before = depth == 0 ? scratch_ : frames_[depth - 1].state;
  // The hasher has no keys for word 0, which is the stage's number.
  frame.canonical = shared_.hasher.update(frame.hashes, before, frame.state, frame.stage->key_hash);
}

void RulesWalker::move_facts(const Word* facts, int symmetry, Word* image) const {
  std::fill_n(image, words_, 0);
  const int* images = fact_images_[symmetry].data() + kWordBits;
  for_each_bit({facts + 1, facts + words_}, [&](int fact) {
    const unsigned moved = images[fact];
    image[moved / kWordBits] |= Word{1} << (moved % kWordBits);
  });
}

/// Whether the symmetry takes the state into the lemma. If so, the frame gets the facts that it bars.
bool RulesWalker::fits(Frame& frame, Ref lemma, int symmetry, Result& result) {
  const LemmaStore::Header header = shared_.store.header(lemma);
  const Word* facts = shared_.store.facts(lemma).data();
  if (facts[0] != frame.state[0] ||
      (header.winner == Side::kHero ? header.ply > frame.picks : header.ply < frame.picks))
    return false;
  const Word* state = frame.state.data();
  if (symmetry != 0) move_facts(state, symmetry, scratch_.data());
  if (symmetry != 0) state = scratch_.data();
  for (int i = 1; i < words_; ++i) {
    if ((state[i] & ~facts[i]) != 0) return false;
  }
  result = {header.winner, lemma, symmetry, header.ply};
  if (!general_) return true;
  Word* barred = symmetry == 0 ? frame.barred.data() : scratch_.data();
  for (int i = 1; i < words_; ++i) barred[i] = all_facts_[i] & ~facts[i];
  if (symmetry != 0) move_facts(barred, shared_.group.quotient(symmetry, 0), frame.barred.data());
  return true;
}

RulesWalker::Result RulesWalker::recall(Frame& frame) {
  Result result;
  shared_.store.find(frame.canonical.key, [&](Ref lemma) {
    return fits(frame, lemma, shared_.group.quotient(shared_.store.header(lemma).symmetry, frame.canonical.symmetry),
                result);
  });
  return result;
}

bool RulesWalker::is_known(int depth) {
  const std::vector<Word> so_far = frames_[depth].barred;
  const bool known = depth > 0 && recall(frames_[depth]).winner.has_value();
  std::ranges::copy(so_far, frames_[depth].barred.begin());
  return known;
}

RulesWalker::Result RulesWalker::recall_recent(Frame& frame, const Plan& plan) {
  Result result;
  facts_.clear();
  for_each_bit(std::span(frame.state).subspan(1), [&](int fact) { facts_.push_back(fact); });
  const auto accept = [&](RecentLemmas::Entry entry) { return fits(frame, entry.lemma, entry.symmetry, result); };
  for (const RecentLemmas& tier : plan.recent) {
    if (tier.find(facts_, accept)) break;
  }
  return result;
}

void RulesWalker::remember(const Word* barred, Plan& plan, Ref lemma, Count cost) {
  constexpr int kMostImages = 8;
  constexpr std::array<int, kTiers> kBlocks = {1, 1, 2, 8};
  if (!general_) return;
  const int tier = std::min<int>(kTiers - 1, (std::bit_width(static_cast<Word>(cost)) - 1) / 3);
  for (int symmetry = std::min(kMostImages, shared_.group.size()) - 1; symmetry >= 0; --symmetry) {
    move_facts(barred, symmetry, scratch_.data());
    plan.recent[tier].add({lemma, shared_.group.quotient(symmetry, 0)}, std::span(scratch_).subspan(1), kBlocks[tier]);
  }
}

RulesWalker::Result RulesWalker::conclude(Frame& frame, Side winner, Count picks, bool general) {
  scratch_[0] = frame.state[0];
  for (int i = 1; i < words_; ++i) scratch_[i] = general ? all_facts_[i] & ~frame.barred[i] : frame.state[i];
  return {winner, keep(frame, winner, picks, scratch_, frame.links), 0, picks};
}

void RulesWalker::choose_proposer(int depth) {
  constexpr std::size_t kMostSolvers = 2000;
  Frame& frame = frames_[depth];
  const Stage& stage = *frame.stage;
  frame.proposer = stage.key.phase > 0 && depth > 0 ? frames_[depth - 1].proposer : nullptr;
  // A pick of two long ranges is made in two phases, and is still best listed.
  const std::size_t picks = machine_.rules().places[stage.key.place].picks.size();
  if (stage.key.phase > 0 || picks == 0 || (!query_.always_propose && (!stage.partial || picks <= 2))) return;
  const std::pair key(stage.number, frame.picks);
  if (!proposers_.contains(key) && proposers_.size() < kMostSolvers) {
    if (!exprs_) exprs_ = machine_.rules().exprs;
    try {
      proposers_[key] =
          std::make_unique<Proposer>(machine_, *exprs_, stage, query_.solvers.make(Workload::kManyEasyCalls));
    } catch (const TooManyValues&) {
      proposers_[key] = nullptr;
    }
  }
  if (proposers_.contains(key)) frame.proposer = proposers_[key].get();
}

std::optional<Cell> RulesWalker::model_move(int depth, std::span<const Cell> left) {
  Frame& frame = frames_[depth];
  const int phase = frame.stage->key.phase;
  Values earlier;
  for (int above = depth - phase; above < depth; ++above)
    earlier.push_back(frames_[above].stage->actions[frames_[above].trying].picked[0]);
  const auto model = frame.proposer->propose(frame.state.data(), earlier);
  if (!model) {
    frame.proposer = nullptr;
    return std::nullopt;
  }
  const auto found = std::ranges::find_if(left, [&](int move) {
    const Values& picked = frame.stage->actions[move].picked;
    return std::equal(picked.begin(), picked.end(), model->begin() + phase);
  });
  return found == left.end() ? left[0] : *found;
}

}  // namespace synth
