// Conway's Angel for a fixed number of rounds, in Máthé's convention: the Devil moves first, and
// the Angel may stay where she is.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "kernel/games/arena.hpp"
#include "kernel/games/game.hpp"
#include "kernel/games/point.hpp"

namespace synth {

inline constexpr int kMostPower = 10'000;

/// `FiniteAngelWins power bound`, and its variants.
struct Angel final : ArenaGame {
  explicit Angel(int jump = 1, int burns_in_round = 1, std::optional<int> radius = std::nullopt)
      : power(jump), burns(burns_in_round), box(radius) {}

  [[nodiscard]] std::shared_ptr<Game> clone() const override { return std::make_shared<Angel>(*this); }
  [[nodiscard]] Kind kind() const final { return this; }
  [[nodiscard]] Json json() const override;
  [[nodiscard]] std::string player(Side side) const override { return side == Side::kHero ? "the Angel" : "the Devil"; }
  [[nodiscard]] std::string aim() const override;
  [[nodiscard]] std::unique_ptr<Arena> arena() const override;
  [[nodiscard]] bool hero_wins_low_bounds() const override { return true; }
  [[nodiscard]] bool has_draws() const override { return false; }
  [[nodiscard]] std::string key() const override;
  [[nodiscard]] std::string value_words() const override;

  int power;
  /// The Devil's squares in each round.
  int burns;
  /// How far she may go from the origin, in each coordinate.
  std::optional<int> box;
  std::set<Point> burned;

  [[nodiscard]] bool in_box(Point square) const { return !box || norm(square) <= *box; }
  [[nodiscard]] bool unburned(Point square) const { return in_box(square) && !burned.contains(square); }
  /// The radius around the origin that she cannot leave in so many rounds.
  [[nodiscard]] Count range(Count rounds) const { return box ? std::min<Count>(*box, power * rounds) : power * rounds; }
  [[nodiscard]] Count last_bound() const override { return kMostCount; }
  [[nodiscard]] double steps_in_a_play() const override {
    return 1 + (500 * static_cast<double>(bound.value()) * (burns + 1.0));
  }
};

}  // namespace synth
