// The sets that one side of a positional game can still finish.
#pragma once

#include "kernel/games/positional/rules.hpp"

namespace synth {

/// The Erdős–Selfridge potential in fixed point: a set that misses m cells weighs 2^-m, rounded up. So one more cell
/// at most doubles a weight, and a whole set weighs 1.
using Potential = std::uint64_t;
inline constexpr int kPotentialBits = 34;
inline constexpr Potential kPotentialOne = Potential{1} << kPotentialBits;
constexpr Potential potential_of(int missing) { return kPotentialOne >> std::min(missing, kPotentialBits); }

/// What one side has in a position.
struct Means {
  Bits owned;
  /// The cells that it owns or may use.
  Bits available;
  int turns = 0;

  /// Whether each set that is live with `later` is live with these means too. That is so where no cell has become
  /// available, and each newly owned cell has cost a turn.
  [[nodiscard]] bool lead_to(const Means& later) const {
    return later.available.subset_of(available) && (later.owned - owned).count() + later.turns <= turns;
  }
};

struct LiveSet {
  /// Its place in the family.
  int number = 0;
  /// How many of its cells its side does not own.
  int missing = 0;
  /// Its cells below 64, which are tested all at once.
  Word low_cells = 0;
};

/// A set is live if its cells are available, and its side has a turn for each missing one. A side wins only on a turn
/// of its own, so with no turn left it has no live set.
struct Prospects {
  const SetFamily* family;
  Means means;
  std::vector<LiveSet> sets;
  /// The cells of all the live sets.
  Bits used;

  [[nodiscard]] std::span<const Cell> cells(const LiveSet& set) const { return (*family)[set.number]; }
  [[nodiscard]] bool misses(const LiveSet& set, Cell cell) const {
    return !means.owned.test(cell) && std::ranges::binary_search(cells(set), cell);
  }
  [[nodiscard]] bool can_finish_in(int moves) const {
    return std::ranges::any_of(sets, [&](const LiveSet& set) { return set.missing <= moves; });
  }
  [[nodiscard]] Potential potential() const;
  void add_live(const std::vector<LiveSet>& candidates);
};

/// Finds one side's live sets. A game may have millions of sets, so it remembers the answers along one line of play,
/// and sifts the last of them that leads to the new position.
class ProspectFinder {
 public:
  /// The family must outlive the finder.
  explicit ProspectFinder(const SetFamily& family);

  /// The answer lasts until the next call.
  const Prospects& find(int ply, const Means& means);

 private:
  struct Answer {
    int ply;
    Prospects prospects;
  };

  const SetFamily* family_;
  std::shared_ptr<std::vector<LiveSet>> all_ = std::make_shared<std::vector<LiveSet>>();
  std::vector<Answer> line_;
};

}  // namespace synth
