// A game's symmetries, listed in full with their multiplication table.
#pragma once

#include <functional>

#include "kernel/games/angel/arena.hpp"
#include "kernel/games/positional/arena.hpp"
#include "kernel/games/stones/arena.hpp"

namespace synth {

class SymmetryGroup {
 public:
  /// Takes the generators that keep the rules, for as long as the group stays small. They may be those of a graph whose
  /// first vertices are the cells.
  SymmetryGroup(int cells, const std::vector<Symmetry>& generators,
                const std::function<bool(const Symmetry&)>& keeps_rules);
  SymmetryGroup(const Arena& arena, const std::vector<Symmetry>& generators)
      : SymmetryGroup(arena.cells(), generators, std::bind_front(&Arena::keeps_rules, &arena)) {}

  /// The identity is first.
  [[nodiscard]] const std::vector<Symmetry>& members() const { return members_; }
  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
  /// First `inner`, then the inverse of `undone`.
  [[nodiscard]] int quotient(int undone, int inner) const { return quotients_[(undone * size()) + inner]; }

 private:
  std::vector<Symmetry> members_;
  std::vector<std::uint16_t> quotients_;
};

SymmetryGroup symmetries_of(const StonesArena& arena);
SymmetryGroup symmetries_of(const AngelArena& arena);
SymmetryGroup symmetries_of(const PositionalArena& arena);

}  // namespace synth
