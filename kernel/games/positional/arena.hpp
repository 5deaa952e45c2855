// A positional game, reduced. Each side has a board of its own, where a cell may be owned and may be
// usable. A move makes a usable cell owned on the mover's board, and makes it unusable on the other.
// So a move on a taken cell is a pass. A side wins on a turn of its own, by owning a whole set.
#pragma once

#include "kernel/games/positional/prospects.hpp"
#include "kernel/games/positional/reduced.hpp"

namespace synth {

/// The planes of facts. The last two exist only where the foe has sets.
inline constexpr int kHeroOwns = 0;
inline constexpr int kHeroMayUse = 1;
inline constexpr int kFoeMayNotUse = 2;
inline constexpr int kFoeDoesNotOwn = 3;

/// An engine may put a faster `survey` and `discard_useless` in place of these. A clone never has them.
class PositionalArena : public Arena {
 public:
  explicit PositionalArena(std::shared_ptr<const ReducedGame> game);
  [[nodiscard]] std::unique_ptr<Arena> clone() const final { return std::make_unique<PositionalArena>(*this); }

  [[nodiscard]] const ReducedGame& game() const { return *game_; }
  [[nodiscard]] bool foe_has_sets() const { return planes() > 2; }
  [[nodiscard]] Bits opening() const;

  [[nodiscard]] Position start() const override;
  [[nodiscard]] Side mover(int ply) const final { return game_->turns[ply]; }
  [[nodiscard]] bool exact(int ply) const final { return ply == 0 && !game_->opening.empty(); }
  [[nodiscard]] bool legal(const Position& position, Cell move) const final;
  /// A first move from a list that completes a set ends the game: past the last ply for the hero, on it for the foe.
  [[nodiscard]] Position play(const Position& position, Cell move) const final;
  using Arena::survey;
  [[nodiscard]] Survey survey(const Position& position, const Bits& answered) override;
  void discard_useless(Position& position, Side side) override;
  [[nodiscard]] Bits zone(const Bits& lemma, Side winner) const final;
  [[nodiscard]] bool keeps_rules(const Symmetry& symmetry) const final;
  void check_own_template(const Position& position, const Template& strategy, Side winner) final;

  [[nodiscard]] std::span<const Word> plane(const Bits& facts, int plane) const {
    return facts.words().subspan(static_cast<std::size_t>(plane) * words_for(cells()), words_for(cells()));
  }
  [[nodiscard]] std::span<Word> plane(Bits& facts, int plane) const {
    return facts.words().subspan(static_cast<std::size_t>(plane) * words_for(cells()), words_for(cells()));
  }

  /// The answer lasts until the next question about that side.
  const Prospects& prospects(const Position& position, Side side);

  /// The potential of the hero's live sets that hold no pair, with every paired cell taken to be his,
  /// and the unpaired cell that carries the most of it.
  struct Remainder {
    Potential potential = 0;
    Cell heaviest = kPass;
    Potential heaviest_weight = 0;
  };
  [[nodiscard]] Remainder beside_pairs(const Position& position, const Groups& pairs);

 private:
  void drop_dominated(std::array<const Prospects*, 2> sides, const Bits& answered, Bits& moves);

  std::shared_ptr<const ReducedGame> game_;
  Both<Side, ProspectFinder> finders_;
  /// Room for `drop_dominated`: by cell, the numbers of the live sets that miss it.
  std::vector<std::vector<int>> missed_by_;
};

std::unique_ptr<PositionalArena> make_arena(const Positional& game);

}  // namespace synth
