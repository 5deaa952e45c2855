// The sets that one side can still finish. A question is answered from the narrowest earlier answer
// that must hold them all, so a walk down a game tree filters ever shorter lists.
#pragma once

#include <limits>

#include "base/poll.hpp"
#include "kernel/games/positional/prospects.hpp"
#include "synth/positional/cell_sets.hpp"

namespace synth {

template <class Rep>
class LiveSets {
 public:
  using Set = Rep::Set;
  using Cells = Rep::Cells;

  struct View {
    Cells owned{};
    Cells available{};
    int turns = 0;
    /// The union of the sets.
    Cells used{};
    Potential potential = 0;
    int fewest_missing = 0;
    std::size_t size = 0;
    std::vector<Set> storage;

    [[nodiscard]] std::span<const Set> sets() const { return {storage.data(), size}; }
    [[nodiscard]] int missing(Set set) const { return Rep::count_outside(set, owned); }
  };

  LiveSets(const SetFamily& family, int cells) : cells_(cells) {
    family.for_each([&](std::span<const Cell> set) { all_.push_back(Rep::set_of(set)); });
  }

  /// The sets inside `available` that miss at most `turns` cells. With no turn left, there are none.
  /// The view lasts until the next call.
  const View& at(const Cells& owned, const Cells& available, int turns) {
    for (; depth_ > 0; --depth_) {
      const View& top = stack_[depth_ - 1];
      if (!Rep::inside(available, top.available) || Rep::count_outside(owned, top.owned) + turns > top.turns) continue;
      if (top.turns == turns && Rep::inside(top.used, available) && Rep::inside(top.used & top.owned, owned))
        return top;
      break;
    }
    if (depth_ == stack_.size()) stack_.emplace_back();
    View& view = stack_[depth_];
    view.owned = owned;
    view.available = available;
    view.turns = turns;
    fill(view, turns == 0 ? std::span<const Set>() : (depth_ > 0 ? stack_[depth_ - 1].sets() : all_));
    ++depth_;
    return view;
  }

 private:
  void fill(View& view, std::span<const Set> source) const {
    if (view.storage.size() < source.size()) view.storage.resize(source.size());
    const Cells owned = view.owned;
    const Cells available = view.available;
    const int turns = view.turns;
    Set* kept = view.storage.data();
    for (const Set set : source) {
      *kept = set;
      kept += static_cast<int>(Rep::inside(set, available)) & static_cast<int>(Rep::count_outside(set, owned) <= turns);
    }
    view.size = kept - view.storage.data();
    Cells used = Rep::none(cells_);
    Potential potential = 0;
    int fewest = std::numeric_limits<int>::max();
    for (const Set set : view.sets()) {
      const int missing = Rep::count_outside(set, owned);
      Rep::include(used, set);
      potential += potential_of(missing);
      fewest = std::min(fewest, missing);
    }
    view.used = std::move(used);
    view.potential = potential;
    view.fewest_missing = fewest;
  }

  int cells_;
  std::vector<Set> all_;
  std::vector<View> stack_;
  std::size_t depth_ = 0;
};

}  // namespace synth
