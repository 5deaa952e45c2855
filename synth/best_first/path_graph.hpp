// One player's view of a path game: his groups are gone, and the cells around each are neighbours.
#pragma once

#include "kernel/games/arena.hpp"

namespace synth {

template <class Set>
class PathGraph {
 public:
  /// The last two vertices are the borders.
  explicit PathGraph(const std::vector<std::vector<Cell>>& neighbours)
      : cells_(static_cast<int>(neighbours.size()) - 2) {
    for (const auto& list : neighbours) beside_.push_back(Set::of(list));
    touching_ = joined_ = direct_ = beside_;
  }

  [[nodiscard]] bool exists() const { return !beside_.empty(); }
  [[nodiscard]] Cell border(int which) const { return cells_ + which; }
  [[nodiscard]] Set borders() const { return Set::only(border(0)) | Set::only(border(1)); }

  void look_at(const Set& stones, const Set& free) {
    free_ = free;
    groups_ = {};
    const Set owned = stones | borders();
    for (const Cell cell : free) {
      touching_[cell] = beside_[cell] & free;
      joined_[cell] = direct_[cell] = touching_[cell];
    }
    for (Set left = owned; left.any();) {
      // A border stands for the stones that reach it.
      const Cell leader = left.test(border(0)) ? border(0) : (left.test(border(1)) ? border(1) : left.first());
      const auto [group, around] = spread(leader, owned);
      left -= group;
      const bool is_border = leader >= cells_;
      if (leader == border(0)) connected_ = group.test(border(1));
      groups_ |= Set::only(leader);
      touching_[leader] = joined_[leader] = direct_[leader] = around & free;
      for (const Cell cell : around& free) {
        direct_[cell] |= Set::only(leader);
        touching_[cell] |= is_border ? Set::only(leader) : (around & free) - Set::only(cell);
        joined_[cell] |= (around & free) | Set::only(leader);
      }
    }
  }

  [[nodiscard]] bool connected() const { return connected_; }
  /// Whether the free cells could still join the borders.
  [[nodiscard]] bool possible(const Set& stones) const {
    return spread(border(0), stones | free_ | borders()).first.test(border(1));
  }
  /// One vertex of each group.
  [[nodiscard]] const Set& groups() const { return groups_; }
  /// Of a free cell or a group: the free cells and groups that it is next to.
  [[nodiscard]] const Set& direct(Cell vertex) const { return direct_[vertex]; }
  /// Of a free cell: the free cells and borders that it is next to, or that a group joins it to.
  [[nodiscard]] const Set& touching(Cell cell) const { return touching_[cell]; }

  /// Whether every path could go round the cell.
  [[nodiscard]] bool is_dead(Cell cell) const { return all_joined(touching_[cell], touching_[cell]); }
  /// Whether they could once the player has `answer`, which touches it.
  [[nodiscard]] bool dies_by(Cell cell, Cell answer) const {
    const Set around = (touching_[cell] | touching_[answer]) - Set::only(cell) - Set::only(answer);
    return all_joined(around - touching_[answer], around);
  }

 private:
  /// The vertices that `through` joins to this one, and their neighbours.
  [[nodiscard]] std::pair<Set, Set> spread(Cell from, const Set& through) const {
    Set group = Set::only(from);
    Set around;
    for (Set fresh = group; fresh.any(); group |= fresh) {
      for (const Cell vertex : fresh) around |= beside_[vertex];
      fresh = (around & through) - group;
    }
    return {group, around};
  }

  [[nodiscard]] bool all_joined(const Set& some, const Set& others) const {
    for (const Cell vertex : some) {
      if (!(others - Set::only(vertex)).subset_of(joined_[vertex])) return false;
    }
    return true;
  }

  int cells_;
  std::vector<Set> beside_;
  std::vector<Set> direct_;
  std::vector<Set> touching_;
  /// As `touching_`, but through the borders too.
  std::vector<Set> joined_;
  Set free_;
  Set groups_;
  bool connected_ = false;
};

}  // namespace synth
