// The Angel's closed forms for a whole game, as players.
#include "kernel/templates/angel.hpp"
#include "kernel/templates/templates.hpp"
#include "referees/angel.hpp"
#include "strategy/player.hpp"

namespace synth {
namespace {

/// By layers, the Angel goes to the next one. By counting, she takes any safe square, and the Devil burns out a radius,
/// row by row.
class AngelPlayer final : public Player {
 public:
  AngelPlayer(const Angel& game, const Template& strategy)
      : start_(game), seen_(start_), radius_(doomed_radius(game).value_or(0)) {
    if (strategy.kind != kCounting) layers_ = layers_of(strategy);
  }

  void restart() override {
    seen_ = start_;
    burned_ = 0;
  }
  void observe(const Referee& /*referee*/, Move move) override { seen_.play(move); }

  std::string reason() override {
    if (!layers_.empty()) return "This goes on to the next layer of safe squares.";
    return burns_ ? "The Devil burns, row by row, all that the Angel can reach before he is done."
                  : "Any safe square will do: the Devil cannot burn enough in the rounds that are left.";
  }

 private:
  Move suggest(const Referee& /*referee*/) override {
    burns_ = seen_.mover() == Side::kFoe;
    const Move move = burns_ ? burn() : jump();
    seen_.play(move);
    return move;
  }

  [[nodiscard]] Move jump() const {
    if (layers_.empty()) return pack(seen_.refuge().value());
    for (const Point square : layers_[seen_.rounds_played()]) {
      if (!seen_.objection(pack(square))) return pack(square);
    }
    throw Refusal("no square of the layer is in reach");
  }

  Move burn() {
    for (const Count side = (2 * Count{radius_}) + 1; burned_ < side * side; ++burned_) {
      const Point square{static_cast<int>((burned_ % side) - radius_), static_cast<int>((burned_ / side) - radius_)};
      if (seen_.safe(square)) return pack(square);
    }
    return kNoMove;
  }

  AngelReferee start_;
  AngelReferee seen_;
  std::vector<std::set<Point>> layers_;
  int radius_;
  Count burned_ = 0;
  bool burns_ = false;
};

}  // namespace

std::unique_ptr<Player> angel_player(const Angel& game, const Template& strategy) {
  return std::make_unique<AngelPlayer>(game, strategy);
}

}  // namespace synth
