#include "benchmarks/plain.hpp"

#include "base/budget.hpp"
#include "base/hash.hpp"
#include "encode/places.hpp"
#include "synth/compiler/machine.hpp"

namespace synth {
namespace {

class PlainSearch {
 public:
  explicit PlainSearch(const Machine& machine) : machine_(machine) {}

  bool hero_wins(const Bits& state, Count picks) {
    poll();
    const Word* words = state.words().data();
    const Stage& stage = machine_.stage_of(words);
    if (const End end = machine_.ending(words, truth_); end != End::kNone) return end == End::kHero;
    const bool heros_turn = stage.mover == Side::kHero;
    std::vector<int> moves = machine_.moves(words, truth_);
    if (picks < stage.needs) return !heros_turn && moves.empty() && !machine_.rules().stuck_counts;
    if (const auto known = table_.find(state); known != table_.end()) {
      if (picks >= known->second.wins_in || picks <= known->second.fails_in) return picks >= known->second.wins_in;
    }
    std::vector<Count>& history = history_[&stage];
    history.resize(stage.actions.size());
    std::ranges::sort(moves, {}, [&](int move) { return -history[move]; });
    const bool mover_wins =
        std::ranges::any_of(moves, [&](int move) { return after(state, move, -1) == win_of(stage.mover); }) ||
        std::ranges::any_of(moves, [&](int move) {
          const bool good = (after(state, move, picks - stage.cost) == End::kHero) == heros_turn;
          if (good) history[move] += picks * picks;
          return good;
        });
    Known& known = table_[state];
    (mover_wins == heros_turn ? known.wins_in : known.fails_in) = picks;
    return mover_wins == heros_turn;
  }

 private:
  struct Known {
    Count wins_in = kEver;
    Count fails_in = -1;
  };
  struct Hash {
    std::size_t operator()(const Bits& state) const {
      std::uint64_t hash = 0;
      for (const Word word : state.words()) hash = scramble(hash ^ word);
      return hash;
    }
  };

  /// With negative picks, it does not look past the move.
  End after(Bits state, int move, Count picks) {
    const End end = machine_.play(state, move, truth_);
    return end != End::kNone || picks < 0 ? end : win_of(winner_if(hero_wins(state, picks)));
  }

  const Machine& machine_;
  Evaluator truth_;
  std::unordered_map<Bits, Known, Hash> table_;
  std::unordered_map<const Stage*, std::vector<Count>> history_;
};

}  // namespace

bool plain_search(const CompiledGame& game) {
  constexpr Count kMostPicks = 1000;
  const Count picks = game.bound ? bound_on_picks(game, "the plain search") : kEver;
  if (picks > kMostPicks) throw InputError("the plain search needs a --depth of at most " + std::to_string(kMostPicks));
  const Machine machine(game.shared_rules(), true);
  return PlainSearch(machine).hero_wins(machine.origin(), picks);
}

}  // namespace synth
