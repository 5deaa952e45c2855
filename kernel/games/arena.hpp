// A finite game in reduced form: the only rules that a lemma certificate relies on.
//
// A position is a ply and a set of facts, each of which is good for the hero. The game is monotone:
// with more facts the hero still wins, and with fewer the foe does. So one position stands for all
// those on its winner's side of it. Facts come in planes, with one bit a cell in each.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/bits.hpp"
#include "base/side.hpp"
#include "base/text.hpp"
#include "kernel/games/cells.hpp"

namespace synth {

/// Arenas with more cells or plies than these are not built.
inline constexpr int kMostCells = 1'000'000;
inline constexpr int kMostPlies = 100'000;

struct Position {
  int ply = 0;
  Bits facts;
};

/// Whether `facts` are at least as good for `side` as `lemma`.
inline bool at_least(std::span<const Word> facts, std::span<const Word> lemma, Side side) {
  return side == Side::kHero ? is_subset(lemma, facts) : is_subset(facts, lemma);
}

/// What can be seen in a position without playing on.
struct Survey {
  /// Set where the game is over, or a counting rule settles it.
  std::optional<Side> winner;
  /// Otherwise, the moves that matter. Every other move leads to a position that is settled against
  /// the mover, or is no better than one of these or than one that is already answered.
  Bits moves;
};

/// An arena may keep caches, so each thread needs its own copy.
class Arena {
 public:
  struct Shape {
    int cells = 0;
    int planes = 1;
    int plies = 0;
    Side winner_at_end = Side::kHero;
  };

  explicit Arena(const Shape& shape) : shape_(shape) {}
  virtual ~Arena() = default;
  [[nodiscard]] virtual std::unique_ptr<Arena> clone() const = 0;

  [[nodiscard]] int cells() const { return shape_.cells; }
  [[nodiscard]] int planes() const { return shape_.planes; }
  [[nodiscard]] int plies() const { return shape_.plies; }
  [[nodiscard]] Side winner_at_end() const { return shape_.winner_at_end; }
  /// Each plane starts on a word of its own.
  [[nodiscard]] int plane_bits() const { return words_for(cells()) * kWordBits; }
  [[nodiscard]] int fact(int plane, Cell cell) const { return (plane * plane_bits()) + cell; }
  [[nodiscard]] int fact_bits() const { return planes() * plane_bits(); }
  [[nodiscard]] Bits all_facts() const;

  [[nodiscard]] virtual Position start() const = 0;
  [[nodiscard]] virtual Side mover(int ply) const = 0;
  /// A ply that is not monotone: a lemma there speaks of one position alone.
  [[nodiscard]] virtual bool exact(int /*ply*/) const { return false; }
  /// `move` is a cell or `kPass`. Where a pass is legal, so is every cell, and none is worse than the pass.
  [[nodiscard]] virtual bool legal(const Position& position, Cell move) const = 0;
  [[nodiscard]] virtual Position play(const Position& position, Cell move) const = 0;

  [[nodiscard]] virtual Survey survey(const Position& position, const Bits& answered) = 0;
  [[nodiscard]] Survey survey(const Position& position) { return survey(position, Bits(cells())); }
  /// Takes from `side` what can no longer be of use. The winner stays the same.
  virtual void discard_useless(Position& /*position*/, Side /*side*/) {}
  /// The cells where a move by the loser could take a position out of a lemma that a pass would reach.
  [[nodiscard]] virtual Bits zone(const Bits& lemma, Side winner) const = 0;
  /// Throws `Refusal` unless the template is of one of this game's own kinds, and wins for `winner`. The ply is
  /// monotone, and not past the last.
  virtual void check_own_template(const Position& position, const Template& strategy, Side winner);

  /// Whether a permutation of the cells keeps the rules.
  [[nodiscard]] virtual bool keeps_rules(const Symmetry& symmetry) const = 0;
  [[nodiscard]] Bits image(std::span<const Word> facts, const Symmetry& symmetry) const;

 private:
  Shape shape_;
};

Symmetry identity(int cells);
Symmetry inverse(const Symmetry& symmetry);
/// First `inner`, then `outer`.
Symmetry compose(const Symmetry& outer, const Symmetry& inner);
bool is_permutation(const Symmetry& symmetry, int cells);

}  // namespace synth
