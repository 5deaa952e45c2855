#include "kernel/templates/angel.hpp"

#include "base/poll.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/templates/templates.hpp"

namespace synth {
namespace {

Count burned_within(const Angel& game, Count radius) {
  return std::ranges::count_if(game.burned, [&](Point square) { return norm(square) <= radius; });
}

/// Wherever she stands, she reaches more squares than can be burned in the whole game.
bool outlasts_burns(const Angel& game) {
  const Count rounds = game.bound.value();
  const bool meets_wall = game.range(rounds) < game.power * rounds;
  const Count side = meets_wall ? std::min<Count>(game.power, 2 * game.range(rounds)) + 1 : (2 * game.power) + 1;
  return rounds == 0 || (game.burns * rounds) + burned_within(game, game.range(rounds)) < side * side;
}

/// Each square of layer m - 1 reaches more squares of layer m than the Devil has burned by round m.
void check_layers(const Angel& game, const Template& strategy) {
  require(std::ssize(strategy.groups) >= game.bound.value(), "there are fewer layers than rounds");
  const auto layers = layers_of(strategy);
  const std::set<Point> origin = {Point{}};
  for (Count round = 1; round <= game.bound.value(); ++round) {
    const std::set<Point>& layer = layers[round - 1];
    for (const Point square : layer) require(game.unburned(square), "a square of a layer is burned or outside the box");
    for (const Point from : round == 1 ? origin : layers[round - 2]) {
      poll();
      const auto near = [&](Point to) { return norm(to - from) <= game.power; };
      const auto reached = std::count_if(layer.lower_bound({from.x - game.power, -kMostCoordinate}),
                                         layer.upper_bound({from.x + game.power, kMostCoordinate}), near);
      require(reached > game.burns * round, "a square reaches too few squares of the next layer");
    }
  }
}

}  // namespace

std::optional<int> doomed_radius(const Angel& game) {
  if (game.bound == 0) return std::nullopt;
  for (const Count rounds : {Count{1}, game.bound.value()}) {
    const Count radius = game.range(rounds);
    if (radius > kMostCoordinate) continue;
    const Count side = (2 * radius) + 1;
    if ((side * side) - burned_within(game, radius) <= game.burns * rounds) return static_cast<int>(radius);
  }
  return std::nullopt;
}

std::optional<Side> winner_by_squares(const Angel& game) {
  if (outlasts_burns(game)) return Side::kHero;
  return doomed_radius(game) ? std::optional(Side::kFoe) : std::nullopt;
}

std::vector<std::set<Point>> layers_of(const Template& strategy) {
  std::vector<std::set<Point>> layers;
  for (const auto& group : strategy.groups) {
    require(group.size() % 2 == 0, "a layer has an odd number of coordinates");
    for (const std::int32_t value : group)
      require(value >= -kMostCoordinate && value <= kMostCoordinate, "a square is too far away");
    std::set<Point>& layer = layers.emplace_back();
    for (std::size_t i = 0; i < group.size(); i += 2) layer.insert({group[i], group[i + 1]});
  }
  return layers;
}

void check_whole(const Angel& game, const Template& strategy, Side winner) {
  if (strategy.kind == kCounting) {
    require(winner_by_squares(game) == winner, "counting does not give the game to the claimed winner");
    return;
  }
  require(strategy.kind == kLayers, "there is no such template for this game");
  require(winner == Side::kHero, "the template is a strategy for the other player");
  check_layers(game, strategy);
}

}  // namespace synth
