// The Angel's greatest layers. Layer m holds the unburned squares that reach more squares of layer
// m + 1 than the Devil can burn by then. If her own square is in layer 0, she always has a landing.
#pragma once

#include <cstdint>
#include <vector>

#include "base/bits.hpp"
#include "kernel/games/point.hpp"

namespace synth {

/// A layer is a byte for each square of a frame, with a blank margin one jump wide.
class GreatestLayers {
 public:
  /// Counts are bytes, so a longer jump gets no layers.
  static constexpr int kLongestJump = 7;

  GreatestLayers(int radius, int jump) : radius_(radius), jump_(jump), stride_((2 * (radius + jump)) + 1) {}

  /// The Devil burns `first_burns` squares before her first jump, and `burns` before each later one.
  bool compute(const Bits& unburned, int jumps, int first_burns, int burns);

  [[nodiscard]] int size() const { return stride_ * stride_; }
  [[nodiscard]] int offset(Point step) const { return (step.y * stride_) + step.x; }
  [[nodiscard]] int index(Point square) const { return (size() / 2) + offset(square); }
  /// After `compute` has returned true. It is right for the squares that she can reach in so many jumps.
  [[nodiscard]] const std::uint8_t* layer(int jumps) const { return layers_[jumps].data(); }

 private:
  /// Leaves in `reached_` how many squares of `next` each square of the rows within `rows` reaches.
  void count_landings(const std::vector<std::uint8_t>& next, int rows);

  int radius_;
  int jump_;
  int stride_;
  std::vector<std::vector<std::uint8_t>> layers_;
  std::vector<std::uint8_t> in_column_;
  std::vector<std::uint8_t> reached_;
};

}  // namespace synth
