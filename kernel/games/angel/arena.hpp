// The Angel's game, reduced. A fact is "this square, counted from the Angel, is unburned".
//
// The cells are a square frame around her, wide enough for all that she can still reach. Squares
// outside the box count as burned, and a burn beyond her reach is a pass. A round is one ply for
// each burn, then one for her jump.
#pragma once

#include <cstdint>
#include <vector>

#include "kernel/games/angel/angel.hpp"
#include "kernel/games/angel/layers.hpp"
#include "kernel/games/arena.hpp"

namespace synth {

class AngelArena final : public Arena {
 public:
  /// Throws `Stopped` where the frame is too large.
  explicit AngelArena(const Angel& game);
  [[nodiscard]] std::unique_ptr<Arena> clone() const override { return std::make_unique<AngelArena>(*this); }

  [[nodiscard]] int radius() const { return radius_; }
  /// Her longest jump inside the frame.
  [[nodiscard]] int jump() const { return jump_; }
  [[nodiscard]] Cell cell(Point square) const { return ((square.y + radius_) * width_) + square.x + radius_; }
  [[nodiscard]] Point point(Cell cell) const { return {(cell % width_) - radius_, (cell / width_) - radius_}; }
  [[nodiscard]] int jumps_left(int ply) const { return (plies() - ply + burns_) / (burns_ + 1); }
  /// The radius that she can cover in so many jumps.
  [[nodiscard]] int reach(int jumps) const { return static_cast<int>(std::min<Count>(radius_, Count{jump_} * jumps)); }
  /// How many more squares the Devil burns before her `nth` jump from now.
  [[nodiscard]] int burns_before(int ply, int nth) const { return (burns_ * nth) - (ply % (burns_ + 1)); }
  /// The squares within `radius` of the origin that `facts` hold at `offset` from there.
  [[nodiscard]] Bits window(const Bits& facts, Point offset, int radius) const;

  /// Whether she wins by layers.
  bool compute_layers(const Position& position);
  [[nodiscard]] const GreatestLayers& layers() const { return layers_; }

  [[nodiscard]] Position start() const override { return {0, start_}; }
  [[nodiscard]] Side mover(int ply) const override { return ply % (burns_ + 1) < burns_ ? Side::kFoe : Side::kHero; }
  [[nodiscard]] bool legal(const Position& position, Cell move) const override;
  [[nodiscard]] Position play(const Position& position, Cell move) const override;
  using Arena::survey;
  [[nodiscard]] Survey survey(const Position& position, const Bits& answered) override;
  [[nodiscard]] Bits zone(const Bits& lemma, Side /*winner*/) const override { return lemma; }
  [[nodiscard]] bool keeps_rules(const Symmetry& symmetry) const override;

  /// The eight turns and reflections of the frame, the identity first.
  [[nodiscard]] std::vector<Symmetry> symmetries() const;

 private:
  [[nodiscard]] bool stays_in_frame(const Position& position) const;

  int radius_;
  int width_;
  int jump_;
  int burns_;
  Bits start_;
  GreatestLayers layers_;
};

inline std::unique_ptr<AngelArena> make_arena(const Angel& game) { return std::make_unique<AngelArena>(game); }

}  // namespace synth
