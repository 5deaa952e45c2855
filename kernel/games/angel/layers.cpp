#include "kernel/games/angel/layers.hpp"

#include "base/budget.hpp"
#include "base/poll.hpp"

namespace synth {
namespace {

void add_bytes(std::uint8_t* sums, const std::uint8_t* bytes, int count) {
  for (int i = 0; i < count; ++i) sums[i] += bytes[i];
}

}  // namespace

bool GreatestLayers::compute(const Bits& unburned, int jumps, int first_burns, int burns) {
  const int side = (2 * jump_) + 1;
  if (jump_ > kLongestJump || first_burns + (burns * (jumps - 1)) >= side * side) return false;
  if (std::ssize(layers_) <= jumps) {
    require_memory(static_cast<double>(jumps) * size(), "the Angel's layers");
    layers_.resize(jumps + 1, std::vector<std::uint8_t>(size()));
    in_column_.resize(size());
    reached_.resize(size());
  }
  std::uint8_t* last = layers_[jumps].data();
  std::fill_n(last, size(), 0);
  const int width = (2 * radius_) + 1;
  int row_end = width;
  int shift = index({-radius_, -radius_});
  unburned.for_each([&](int cell) {
    for (; cell >= row_end; row_end += width) shift += stride_ - width;
    last[cell + shift] = 1;
  });
  for (int layer = jumps - 1; layer > 0; --layer) {
    poll();
    const int rows = std::min(radius_, layer * jump_);
    count_landings(layers_[layer + 1], rows);
    const auto burned = static_cast<std::uint8_t>(first_burns + (burns * layer));
    const std::uint8_t* reached = reached_.data();
    std::uint8_t* kept = layers_[layer].data();
    const int end = index({rows, rows}) + 1;
    for (int i = index({-rows, -rows}); i < end; ++i)
      kept[i] = last[i] & static_cast<std::uint8_t>(reached[i] > burned);
  }
  // The square under her may be burned.
  count_landings(layers_[1], 0);
  return reached_[index({})] > first_burns;
}

void GreatestLayers::count_landings(const std::vector<std::uint8_t>& next, int rows) {
  const int first = index({-rows, -rows});
  const int count = index({rows, rows}) + 1 - first;
  std::fill_n(&in_column_[first - jump_], count + (2 * jump_), 0);
  std::fill_n(&reached_[first], count, 0);
  for (int y = -jump_; y <= jump_; ++y)
    add_bytes(&in_column_[first - jump_], &next[first + offset({-jump_, y})], count + (2 * jump_));
  for (int x = -jump_; x <= jump_; ++x) add_bytes(&reached_[first], &in_column_[first + x], count);
}

}  // namespace synth
