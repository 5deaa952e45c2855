#include "kernel/games/angel/arena.hpp"

#include <fmt/format.h>

#include "base/budget.hpp"
#include "base/poll.hpp"

namespace synth {
namespace {

/// No two squares of a box are further apart than twice its radius.
Count frame_radius(const Angel& game) {
  return std::min(game.power * game.bound.value(), 2 * game.range(game.bound.value()));
}

Arena::Shape angel_shape(const Angel& game) {
  const double width = (2 * static_cast<double>(frame_radius(game))) + 1;
  const double plies = static_cast<double>(game.bound.value()) * (game.burns + 1.0);
  if (width * width > kMostCells || plies > kMostPlies) {
    throw Stopped(
        Reason::kMemory,
        fmt::format("unrolling would take {:.3g} squares and {:.0f} plies, about {}; the limits are {} and {}",
                    width * width, plies, format_bytes(width * width * plies), kMostCells, kMostPlies));
  }
  return {.cells = static_cast<int>(width * width),
          .planes = 1,
          .plies = static_cast<int>(plies),
          .winner_at_end = Side::kHero};
}

}  // namespace

AngelArena::AngelArena(const Angel& game)
    : Arena(angel_shape(game)),
      radius_(static_cast<int>(frame_radius(game))),
      width_((2 * radius_) + 1),
      jump_(std::min(game.power, radius_)),
      burns_(game.burns),
      start_(cells()),
      layers_(radius_, jump_) {
  for_each_within(radius_, [&](Point square) {
    if (game.unburned(square)) start_.set(cell(square));
  });
}

Bits AngelArena::window(const Bits& facts, Point offset, int radius) const {
  Bits seen(cells());
  const int left = std::max(-radius, -radius_ - offset.x);
  const int right = std::min(radius, radius_ - offset.x);
  for (int y = std::max(-radius, -radius_ - offset.y); y <= std::min(radius, radius_ - offset.y); ++y) {
    seen.add_range(cell({left, y}), facts, cell(Point{left, y} + offset), right - left + 1);
  }
  return seen;
}

bool AngelArena::legal(const Position& position, Cell move) const {
  if (mover(position.ply) == Side::kFoe) return true;
  return move != kPass && norm(point(move)) <= jump_ && position.facts.test(move);
}

Position AngelArena::play(const Position& position, Cell move) const {
  const int ply = position.ply + 1;
  if (mover(position.ply) == Side::kHero) return {ply, window(position.facts, point(move), reach(jumps_left(ply)))};
  Position next{ply, position.facts};
  if (move != kPass) next.facts.reset(move);
  return next;
}

Survey AngelArena::survey(const Position& position, const Bits& answered) {
  if (position.ply >= plies()) return {Side::kHero, {}};
  const Bits landings = window(position.facts, {}, jump_);
  if (landings.count() <= burns_before(position.ply, 1)) return {Side::kFoe, {}};
  if (compute_layers(position)) return {Side::kHero, {}};
  return {std::nullopt, (mover(position.ply) == Side::kHero ? landings : position.facts) - answered};
}

bool AngelArena::compute_layers(const Position& position) {
  return stays_in_frame(position) &&
         layers_.compute(position.facts, jumps_left(position.ply), burns_before(position.ply, 1), burns_);
}

/// A jump drops the facts that leave the frame, which layers take no account of. That never happens in
/// real play, but a lemma for the Devil may concede more squares than a box holds.
bool AngelArena::stays_in_frame(const Position& position) const {
  if (Count{jump_} * jumps_left(position.ply) <= radius_) return true;
  Point low{radius_, radius_};
  Point high{-radius_, -radius_};
  position.facts.for_each([&](Cell square) {
    const auto [x, y] = point(square);
    low = {std::min(low.x, x), std::min(low.y, y)};
    high = {std::max(high.x, x), std::max(high.y, y)};
  });
  return std::max(high.x - low.x, high.y - low.y) <= radius_;
}

std::vector<Symmetry> AngelArena::symmetries() const {
  std::vector<Symmetry> all;
  for (int flips = 0; flips < 8; ++flips) {
    Symmetry& symmetry = all.emplace_back();
    for_each_within(radius_, [&](Point square) {
      if ((flips & 1) != 0) square.x = -square.x;
      if ((flips & 2) != 0) square.y = -square.y;
      if ((flips & 4) != 0) std::swap(square.x, square.y);
      symmetry.push_back(cell(square));
    });
  }
  return all;
}

bool AngelArena::keeps_rules(const Symmetry& symmetry) const { return std::ranges::count(symmetries(), symmetry) > 0; }

}  // namespace synth
