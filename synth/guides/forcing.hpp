// A short search for a win by threats alone, each of which leaves the opponent one block. It only
// suggests a move: the lemma search then proves the line like any other.
#pragma once

#include "base/random.hpp"
#include "games/positional/live_sets.hpp"

namespace synth {

template <class Rep>
class ForcingSearch {
 public:
  using Mask = Rep::Set;
  using View = LiveSets<Rep>::View;

  /// The first move of such a win for the mover, where the two take turns singly.
  std::optional<Cell> first_move(const View& mover, const View& waiting) {
    if (mover.fewest_missing != 2) return std::nullopt;
    load(mover, mine_);
    load(waiting, theirs_);
    steps_left_ = kSteps;
    ++search_;
    return win_from(0, 0, mover.turns);
  }

 private:
  static constexpr int kSteps = 400;

  static void load(const View& view, std::vector<Mask>& missing) {
    missing.clear();
    for (const Mask set : view.sets()) missing.push_back(set & ~view.owned);
  }

  /// The cells of the sets that miss exactly so many, given the stones since the start of the line.
  static Mask cells_of_sets(const std::vector<Mask>& sets, Mask own, Mask blocked, int missing) {
    Mask cells = 0;
    for (const Mask set : sets) cells |= (set & blocked) == 0 && Rep::count_outside(set, own) == missing ? set : 0;
    return cells & ~own;
  }

  std::optional<Cell> win_from(Mask own, Mask blocked, int turns) {
    if (turns < 2 || --steps_left_ < 0 || was_tried(own, blocked)) return std::nullopt;
    const Mask to_block = cells_of_sets(theirs_, blocked, own, 1);
    if ((to_block & (to_block - 1)) != 0) return std::nullopt;
    const Mask threats = cells_of_sets(mine_, own, blocked, 2) & (to_block != 0 ? to_block : ~Mask{0});
    std::optional<Cell> found;
    // A double threat at once is the shortest line.
    for (const bool deeper : {false, true}) {
      Rep::for_each(threats, [&](Cell move) {
        if (found) return;
        const Mask after = own | (Mask{1} << move);
        const Mask blocks = cells_of_sets(mine_, after, blocked, 1);
        if (deeper ? win_from(after, blocked | blocks, turns - 1).has_value() : (blocks & (blocks - 1)) != 0)
          found = move;
      });
    }
    return found;
  }

  bool was_tried(Mask own, Mask blocked) {
    const auto fold = [](Mask mask) { return static_cast<Word>(mask) + (3 * static_cast<Word>(mask >> 32 >> 31)); };
    const Word key = scramble(fold(own) + scramble(fold(blocked) + scramble(search_)));
    return std::exchange(tried_[key % tried_.size()], key) == key;
  }

  std::vector<Mask> mine_;
  std::vector<Mask> theirs_;
  std::vector<Word> tried_ = std::vector<Word>(4 * kSteps);
  Word search_ = 0;
  int steps_left_ = 0;
};

}  // namespace synth
