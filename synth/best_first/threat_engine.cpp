// A win by quiet moves, each of which leaves the foe few answers that a sequence of threats does not refute. That is
// how Patashnik and Allis solved Qubic. The proof is ordinary lemmas, one for each position.
#include <cmath>
#include <set>

#include "kernel/monotone/lemmas.hpp"
#include "synth/best_first/engines.hpp"
#include "synth/best_first/proof_numbers.hpp"
#include "synth/best_first/threats.hpp"
#include "synth/symmetry_group.hpp"
#include "synth/symmetry_list.hpp"

namespace synth {
namespace {

using SmallSet = WordSet<1>;
using SmallState = Placement<SmallSet>;

/// Applies symmetries a byte at a time.
class MaskSymmetries {
 public:
  explicit MaskSymmetries(const SymmetryGroup& group) : members_(group.size()), images_(kBytes * kValues * members_) {
    for (std::size_t member = 0; member < members_; ++member) {
      for (std::size_t cell = 0; const Cell image : group.members()[member]) {
        for (std::size_t value = 0; value < kValues; ++value)
          images_[((((cell / 8) * kValues) + value) * members_) + member] |= ((value >> (cell % 8)) & 1) << image;
        ++cell;
      }
    }
  }

  /// The least image, and the member of the group that gives it.
  [[nodiscard]] std::pair<SmallState, int> least(const SmallState& state) const {
    std::vector<Word> all(members_);
    for (std::size_t byte = 0; byte < kBytes; ++byte) {
      const Word* images = row(state.mine, byte);
      for (std::size_t member = 0; member < members_; ++member) all[member] |= images[member];
    }
    const Word mine = std::ranges::min(all);
    std::pair<Word, std::size_t> best{~Word{0}, members_};
    for (std::size_t member = 0; member < members_; ++member) {
      if (all[member] == mine) best = std::min(best, {image(state.theirs, member).words[0], member});
    }
    return {{{{mine}}, {{best.first}}, image(state.free, best.second), state.heros_turn},
            static_cast<int>(best.second)};
  }

 private:
  static constexpr std::size_t kBytes = sizeof(Word);
  static constexpr std::size_t kValues = 256;

  [[nodiscard]] const Word* row(const SmallSet& set, std::size_t byte) const {
    return &images_[((byte * kValues) + ((set.words[0] >> (8 * byte)) % kValues)) * members_];
  }
  [[nodiscard]] SmallSet image(const SmallSet& set, std::size_t member) const {
    SmallSet moved;
    for (std::size_t byte = 0; byte < kBytes; ++byte) moved.words[0] |= row(set, byte)[member];
    return moved;
  }

  std::size_t members_;
  std::vector<Word> images_;
};

/// Where it finds no win for the hero, it gives the position to the foe.
class ThreatAnalyst {
 public:
  using Set = SmallSet;
  static constexpr bool kHasZones = false;

  ThreatAnalyst(const ReducedGame& game, const MaskSymmetries& symmetries)
      : symmetries_(&symmetries),
        sets_{masks_of(game.sets[Side::kFoe]), masks_of(game.sets[Side::kHero])},
        searches_{ThreatSearch(game, Side::kFoe), ThreatSearch(game, Side::kHero)} {}

  static int in_focus(const SmallState& state, int live) { return state.heros_turn == 1 ? 10 : live; }
  static constexpr float kWeightOutOfFocus = 0;
  static constexpr float kDoubt = 0.02F;

  [[nodiscard]] SmallState play(const SmallState& state, Cell move) const {
    return symmetries_->least(state.after(move)).first;
  }

  std::optional<ThreatSearch::Sequence> sequence(const SmallState& state, int most_jumps = ThreatSearch::kUsualJumps) {
    return searches_[state.heros_turn].find(state.mine.words[0], state.theirs.words[0], most_jumps);
  }

  Judgement<Set> judge(const SmallState& state) {
    const Word mine = state.mine.words[0];
    const Word theirs = state.theirs.words[0];
    if (finishing_cells(sets_[state.heros_turn], mine, theirs) != 0) return {true};
    const Set to_block{{finishing_cells(sets_[1 - state.heros_turn], theirs, mine)}};
    if (to_block.count() > 1) return {false};
    const Word foes = state.heros_turn == 1 ? theirs : mine;
    if (std::ranges::all_of(sets_[1], [&](Word set) { return (set & foes) != 0; })) return {state.heros_turn == 0};
    if (sequence(state)) return {true};
    if (to_block.any()) return {.moves = {to_block.first()}};
    return {.moves = distinct(state, by_weight(state, state.heros_turn == 1 ? state.free : unrefuted(state)))};
  }

 private:
  /// The foe's moves after which the hero has no sequence. Most fall to one that has served already.
  Set unrefuted(const SmallState& state) {
    const Word hero = state.theirs.words[0];
    const auto threat = searches_[1].find(hero, state.mine.words[0]);
    if (!threat) return state.free;
    std::vector<ThreatSearch::Sequence> known = {*threat};
    Set left;
    for (const Cell move : state.free) {
      const Word foe = (state.mine | Set::only(move)).words[0];
      if (std::ranges::any_of(known, [&](const auto& sequence) { return searches_[1].works(sequence, hero, foe); }))
        continue;
      if (const auto found = searches_[1].find(hero, foe)) {
        known.push_back(*found);
      } else {
        left |= Set::only(move);
      }
    }
    return left;
  }

  /// A cell is worth more for each set through it that is under way. The hero saves threats for his sequences.
  [[nodiscard]] std::vector<Cell> by_weight(const SmallState& state, const Set& moves) const {
    constexpr float kOther = 0.5F;
    constexpr float kBase = 0.3F;
    std::array<float, kWordBits> weights{};
    for (const bool own : {true, false}) {
      const Word stones = (own ? state.mine : state.theirs).words[0];
      for (const Word set : sets_[own ? state.heros_turn : 1 - state.heros_turn]) {
        const Set lacks{{set & ~stones}};
        if (!lacks.subset_of(state.free)) continue;
        float weight = lacks.count() > 2 ? std::pow(kBase, static_cast<float>(lacks.count() - 3)) : (own ? 0.0F : 2.0F);
        weight *= own ? 1 : kOther;
        for (const Cell cell : lacks) weights[cell] += weight;
      }
    }
    std::vector<Cell> order;
    for (const Cell cell : moves) order.push_back(cell);
    std::ranges::stable_sort(order, std::greater(), [&](Cell cell) { return weights[cell]; });
    return order;
  }

  /// Only a position with few stones is likely to have a symmetry.
  [[nodiscard]] std::vector<Cell> distinct(const SmallState& state, std::vector<Cell> moves) const {
    constexpr int kFewStones = 6;
    if ((state.mine | state.theirs).count() > kFewStones) return moves;
    std::set<std::pair<Word, Word>> seen;
    std::erase_if(moves, [&](Cell move) {
      const SmallState next = play(state, move);
      return !seen.emplace(next.mine.words[0], next.theirs.words[0]).second;
    });
    return moves;
  }

  const MaskSymmetries* symmetries_;
  /// The foe's, and then the hero's.
  std::array<std::vector<Word>, 2> sets_;
  std::array<ThreatSearch, 2> searches_;
};

class ThreatEngine final : public BestFirst {
 public:
  ThreatEngine(std::unique_ptr<PositionalArena> arena, int threads, const std::optional<Path>& folder)
      : arena_(std::move(arena)),
        group_(symmetries_of(*arena_)),
        symmetries_(group_),
        analyst_(arena_->game(), symmetries_),
        start_{{}, {}, SmallSet::of(identity(arena_->cells())), arena_->mover(0) == Side::kHero ? 1U : 0U},
        search_(analyst_, start_, threads, folder),
        used_(group_.members(), lemmas_.symmetries) {}

  std::optional<Proof> run(double positions) override {
    if (!search_.run(positions) || search_.solution(start_)->mover_wins != (start_.heros_turn == 1))
      return std::nullopt;
    announce("collecting the proof");
    if (link_to(start_, kPass, {}).lemma == kSettled)
      lemmas_.add(0, arena_->start().facts.words(), std::span<const Link>());
    return Proof{.winner = Side::kHero, .lemmas = std::move(lemmas_)};
  }

 private:
  [[nodiscard]] Position position_of(const SmallState& state) const {
    const Word hero = (state.heros_turn == 1 ? state.mine : state.theirs).words[0];
    const Word not_foes = hero | state.free.words[0];
    const std::array planes = {hero, not_foes, hero, not_foes};
    return {(state.mine | state.theirs).count(), Bits(std::span(planes).first(arena_->planes()))};
  }

  /// `rest` is what is left of a sequence that is being played.
  Link link_to(const SmallState& reached, Cell move, const ThreatSearch::Sequence& rest) {
    poll();
    const auto [state, member] = symmetries_.least(reached);
    auto known = written_.find(state);
    if (known == written_.end())
      known = written_.emplace(state, lemma_at(state, compose(group_.members()[member], rest))).first;
    return {move, known->second, known->second == kSettled ? 0 : used_.number(group_.quotient(member, 0))};
  }

  LemmaId lemma_at(const SmallState& state, ThreatSearch::Sequence rest) {
    const Position position = position_of(state);
    const Survey survey = arena_->survey(position);
    if (survey.winner) return kSettled;
    std::vector<Link> links;
    if (state.heros_turn == 0) {
      for (const Cell move : survey.moves.members()) links.push_back(link_to(state.after(move), move, rest));
      std::erase_if(links, [](const Link& link) { return link.lemma == kSettled; });
    } else {
      if (const auto* solution = search_.solution(state); rest.empty() && solution != nullptr) rest = solution->moves;
      // A sequence that was carried over from another position may need more jumps than a new one is allowed.
      if (rest.empty()) rest = analyst_.sequence(state, kWordBits).value_or(rest);
      if (rest.empty()) throw InputError("the checkpoint lacks a position that its strategy needs");
      links.push_back(link_to(state.after(rest[0]), rest[0], {rest.begin() + 1, rest.end()}));
    }
    return lemmas_.add(position.ply, position.facts.words(), links);
  }

  std::unique_ptr<PositionalArena> arena_;
  SymmetryGroup group_;
  MaskSymmetries symmetries_;
  ThreatAnalyst analyst_;
  SmallState start_;
  ProofNumbers<ThreatAnalyst> search_;
  Lemmas lemmas_;
  SymmetryList used_;
  std::unordered_map<SmallState, LemmaId, SmallState::Hash> written_;
};

}  // namespace

std::unique_ptr<BestFirst> threat_engine(const Positional& game, int threads, const std::optional<Path>& folder) {
  constexpr std::size_t kMostSets = 2000;
  auto arena = make_arena(game);
  const ReducedGame& reduced = arena->game();
  const bool in_turn = std::ranges::adjacent_find(reduced.turns) == reduced.turns.end();
  // The plies end with the hero's turn, so one more would be the foe's.
  const bool to_the_end = reduced.plies() + 1 >= reduced.cells();
  if (arena->plies() == 0 || reduced.cells() > kWordBits || !in_turn || !to_the_end || !reduced.opening.empty() ||
      reduced.sets[Side::kHero].size() + reduced.sets[Side::kFoe].size() > kMostSets)
    return nullptr;
  return std::make_unique<ThreatEngine>(std::move(arena), threads, folder);
}

}  // namespace synth
