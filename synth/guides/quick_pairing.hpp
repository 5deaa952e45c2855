// A short backtracking search for a pairing, on sets that fit a machine word.
#pragma once

#include "synth/positional/cell_sets.hpp"

namespace synth {

template <class Rep>
class QuickPairing {
 public:
  using Mask = Rep::Set;

  /// Disjoint pairs, one among the cells that each set misses.
  std::optional<std::vector<std::vector<Cell>>> find(std::span<const Mask> sets, Mask owned) {
    if (sets.size() > kMostSets) return std::nullopt;
    std::ranges::transform(sets, stack_.begin(), [&](Mask set) { return set & ~owned; });
    steps_left_ = kSteps;
    pairs_.clear();
    if (!cover(0, sets.size())) return std::nullopt;
    std::vector<std::vector<Cell>> pairs;
    pairs.reserve(pairs_.size());
    for (const auto& [a, b] : pairs_) pairs.push_back({a, b});
    return pairs;
  }

 private:
  static constexpr std::size_t kMostSets = 96;
  static constexpr int kSteps = 40;
  static constexpr int kMostChoices = 28;

  /// The sets that hold no pair yet, less the paired cells, are `count` entries of the stack from `first`.
  bool cover(std::size_t first, std::size_t count) {
    if (count == 0) return true;
    const std::span<const Mask> sets(&stack_[first], count);
    const Mask tightest = std::ranges::min(sets, {}, [](Mask set) { return Rep::count_outside(set, 0); });
    // A pair is better for each set that it meets, and worse for each that it leaves with fewer cells.
    struct Choice {
      int score;
      Cell a;
      Cell b;
    };
    std::array<Choice, kMostChoices> choices{};
    int offered = 0;
    Rep::for_each(tightest, [&](Cell a) {
      Rep::for_each(tightest & ((Mask{1} << a) - 1), [&](Cell b) {
        if (offered == kMostChoices) return;
        if (const auto score = score_of(sets, (Mask{1} << a) | (Mask{1} << b))) choices[offered++] = {*score, a, b};
      });
    });
    for (; offered > 0 && --steps_left_ >= 0; --offered) {
      std::swap(*std::ranges::max_element(choices.begin(), choices.begin() + offered, {}, &Choice::score),
                choices[offered - 1]);
      const auto [score, a, b] = choices[offered - 1];
      const Mask pair = (Mask{1} << a) | (Mask{1} << b);
      std::size_t left = 0;
      for (const Mask set : sets) {
        stack_[first + count + left] = set & ~pair;
        left += (set & pair) != pair ? 1 : 0;
      }
      pairs_.emplace_back(a, b);
      if (cover(first + count, left)) return true;
      pairs_.pop_back();
    }
    return false;
  }

  /// Nothing where the pair leaves some set without room for one.
  static std::optional<int> score_of(std::span<const Mask> sets, Mask pair) {
    int score = 0;
    for (const Mask set : sets) {
      if ((set & pair) == 0) continue;
      const int room = Rep::count_outside(set, pair);
      if ((set & pair) == pair) {
        score += 16;
      } else if (room < 2) {
        return std::nullopt;
      } else {
        score -= 32 >> std::min(room, 5);
      }
    }
    return score;
  }

  std::vector<Mask> stack_ = std::vector<Mask>(kMostSets * (kSteps + 2));
  std::vector<std::pair<Cell, Cell>> pairs_;
  int steps_left_ = 0;
};

}  // namespace synth
