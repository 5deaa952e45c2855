// The parts of an impartial placement game. Each move has a slot, and a part is a set of slots. Sets of moves with no
// conflict between them play side by side, and a map that keeps the conflicts keeps the game.
#pragma once

#include <string>
#include <vector>

#include "kernel/games/cells.hpp"
#include "kernel/sums/conflicts.hpp"
#include "kernel/sums/parts.hpp"

namespace synth::sums {

/// An engine's suggestion, which is checked.
struct Slots {
  static constexpr int kEmpty = -1;
  static constexpr int kMost = 40'000;
  /// By slot, one of the first player's moves.
  std::vector<int> moves;
  /// A shift by a multiple of this keeps the conflicts between all moves that land on moves. 0 stands for no shift.
  int step = 0;
  /// By slot, its image. The identity is left out.
  std::vector<Symmetry> symmetries;
};

class Placement final : public Parts {
 public:
  /// Throws `Refusal` unless the game is impartial, and the slots are as they claim.
  Placement(const Conflicts& graph, Slots slots);

  void start(Sums& out) override;
  void options(Part part, Sums& out) override;
  std::vector<std::string> names(Part part) override;
  std::string describe(Part part) override;

  /// Appends what the move in that slot makes of the part.
  void play(Part part, int slot, Sums& out);
  /// Whether it is a set of moves, and its last word is not 0.
  [[nodiscard]] bool is_part(Part part) const;
  /// Where the move in a slot was before its part was moved.
  [[nodiscard]] int slot_before(int slot, Frame frame) const;
  [[nodiscard]] const std::string& name(int slot) const { return names_[slot]; }
  [[nodiscard]] const Slots& slots() const { return slots_; }
  [[nodiscard]] int width() const { return width_; }

 private:
  [[nodiscard]] int size() const { return static_cast<int>(slots_.moves.size()); }
  [[nodiscard]] Part spoilt_by(int slot) const { return Part(spoilt_).subspan(std::size_t(slot) * width_, width_); }
  void require_periodic() const;
  void require_symmetric(const Symmetry& symmetry) const;
  void find_long_conflicts();

  // Each of these takes a set apart, or a part to its standard place, and appends the result.
  void split(std::span<Word> set, Sums& out);
  void split_at_gaps(Part set, Sums& out);
  void split_by_conflicts(std::span<Word> set, Sums& out);
  void add_least_image(Part part, Sums& out);
  /// Shifts it down as far as it stays on moves. Returns that distance, and the part, which is kept in `room`.
  std::pair<int, Part> lowered(Part part, std::vector<Word>& room) const;

  Slots slots_;
  int width_;
  std::vector<std::string> names_;
  std::vector<Symmetry> inverses_;
  std::vector<Word> filled_;
  std::vector<Word> spoilt_;
  /// The moves that conflict with one that is far above them, and the greatest distance of any other conflict.
  std::vector<Word> far_reaching_;
  int reach_ = 0;
  /// Room to work in.
  std::vector<Word> rest_, run_, piece_, waiting_, image_, least_, other_;
};

}  // namespace synth::sums
