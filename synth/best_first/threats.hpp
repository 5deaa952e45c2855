// Sequences of threats, in a game of up to 64 cells. Each move of the attacker's leaves a set one cell short, so the
// defender has one answer, until a move leaves two.
#pragma once

#include "kernel/games/positional/reduced.hpp"

namespace synth {

class ThreatSearch {
 public:
  /// The attacker's moves.
  using Sequence = std::vector<Cell>;

  /// How often a sequence may turn to a threat that its last move did not prepare. Most such turns lead nowhere.
  static constexpr int kUsualJumps = 2;

  ThreatSearch(const ReducedGame& game, Side attacker);

  /// With the attacker to move, and with no set one cell short for him.
  std::optional<Sequence> find(Word attacker, Word defender, int most_jumps = kUsualJumps);
  [[nodiscard]] bool works(const Sequence& sequence, Word attacker, Word defender) const;

 private:
  /// By cell, the sets through it.
  using SetsByCell = std::vector<std::vector<Word>>;

  static SetsByCell by_cell(const std::vector<Word>& sets);
  /// `pairs_`, from `first` on, has what each set lacks that is two cells short. Those from `fresh` on come from the
  /// last move.
  bool search(Word attacker, Word defender, Word to_block, std::size_t first, std::size_t fresh, int jumps);
  bool try_move(Cell move, Word attacker, Word defender, std::size_t first, std::size_t end, int jumps);

  std::vector<Word> own_sets_;
  std::vector<Word> other_sets_;
  SetsByCell own_;
  SetsByCell other_;
  std::vector<Word> pairs_;
  Sequence found_;
  /// Hashes of searches that failed.
  std::vector<Word> failures_;
};

/// The cells that would complete one of the sets.
Word finishing_cells(const std::vector<Word>& sets, Word own, Word other);
std::vector<Word> masks_of(const SetFamily& sets);

}  // namespace synth
