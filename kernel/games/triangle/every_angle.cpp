// The triangle game for every θ at once, stated in the game language. Angles are in units of θ.
#include <nlohmann/json.hpp>

#include "kernel/games/compiled.hpp"
#include "kernel/games/triangle/triangle.hpp"

namespace synth {
namespace {

constexpr std::string_view kTriangleProgram = R"(players Mulan, ShanYu
endless play: ShanYu wins
param total: real where total > 1
ShanYu picks A, B, C: real where A > 0 and B > 0 and C > 0 and A + B + C == total
while not 1 in {A, B, C} {
  Mulan picks corner: {a, b, c}
  if corner == b { A, B, C = B, C, A }
  if corner == c { A, B, C = C, A, B }
  Mulan picks cut: real where C < cut < total - B
  ShanYu picks half: 1..2
  if half == 1 { A, B, C = B, cut, total - B - cut } else { A, B, C = C, total - cut, cut - C }
}
Mulan wins
)";

class EveryAngle final : public CompiledGame {
 public:
  EveryAngle()
      : CompiledGame(
            {}, language_front_end().read({{"imo2026", std::string(kTriangleProgram)}}, Field(Json::object(), "")), 0) {
  }

  [[nodiscard]] std::shared_ptr<Game> clone() const override { return std::make_shared<EveryAngle>(*this); }
  [[nodiscard]] Json json() const override { return {{"game", "imo2026"}, {"all-theta", true}}; }
  [[nodiscard]] std::string player(Side side) const override { return Triangle().player(side); }
  [[nodiscard]] std::string key() const override {
    return "Angles are in units of θ, so total is 180/θ. Mulan names a corner, which becomes A, and then the angle at "
           "which her cut meets the opposite side. Shan-Yu keeps half 1, which has B, or half 2.";
  }
};

}  // namespace

Question triangle_for_every_angle() { return EveryAngle(); }

}  // namespace synth
