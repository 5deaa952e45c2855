// The attractor in the triangle of angles: each point is a triangle, and each corner an angle of 180.
#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "base/polyhedra.hpp"
#include "present/explain.hpp"

namespace synth {
namespace {

class AnglePlot {
 public:
  AnglePlot(Svg& svg, Spot corner, double side) : svg_(svg), corner_(corner), side_(side) {}

  [[nodiscard]] double height() const { return side_ * std::numbers::sqrt3 / 2; }
  [[nodiscard]] Spot at(const Values& angles) const {
    const double a = angles[0].approximate() / kStraight;
    return {corner_.x + (side_ * ((a / 2) + (angles[2].approximate() / kStraight))), corner_.y + (height() * (1 - a))};
  }

  /// The corners of a polyhedron's closure, in order around it.
  [[nodiscard]] std::vector<Spot> outline(Polyhedron piece) const {
    std::erase_if(piece, [](const Constraint& side) { return side.term.width() == 0; });
    for (Constraint& side : piece) side.relation = side.relation == Relation::kLess ? Relation::kAtMost : side.relation;
    std::set<Values> corners;
    for (std::size_t i = 0; i < piece.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (const auto point = point_of(joined(piece, {equal(piece[i].term, 0), equal(piece[j].term, 0)}), 3))
          corners.insert(*point);
      }
    }
    std::vector<Spot> spots;
    for (const Values& corner : corners) spots.push_back(at(corner));
    Spot middle;
    for (const auto count = static_cast<double>(spots.size()); const Spot spot : spots)
      middle = {middle.x + (spot.x / count), middle.y + (spot.y / count)};
    std::ranges::sort(spots, {}, [&](Spot spot) { return std::atan2(spot.y - middle.y, spot.x - middle.x); });
    return spots;
  }

  void frame(const Polyhedron& domain, double size) {
    svg_.polygon(outline(domain), R"(fill="none" stroke="black")");
    svg_.text({corner_.x + (side_ / 2), corner_.y - 6}, "A = 180", size, kCentred);
    svg_.text({corner_.x, corner_.y + height() + size + 4}, "B = 180", size);
    svg_.text({corner_.x + side_, corner_.y + height() + size + 4}, "C = 180", size, kFlushRight);
  }

 private:
  Svg& svg_;
  Spot corner_;
  double side_;
};

/// Lower levels are darker and thicker, and neighbours differ in their dashes.
std::string level_stroke(int level, int depth) {
  constexpr std::array kDashes = {"none", "9 3", "3 3", "9 3 2 3"};
  const double late = static_cast<double>(level) / std::max(1, depth);
  return fmt::format(R"(stroke="#{:02x}{:02x}{:02x}" stroke-width="{:.1f}" stroke-dasharray="{}")",
                     static_cast<int>(60 * late), static_cast<int>(130 * late), static_cast<int>(210 * late),
                     2.6 - (2 * late), kDashes[level % kDashes.size()]);
}

constexpr std::string_view kAreaStyle = R"(fill="#dcebf7" stroke="#dcebf7")";

/// What the legend has to explain.
struct Drawn {
  std::set<int> lines;
  bool areas = false;
};

/// `slice` fixes θ where that is a variable.
void draw_levels(Svg& svg, Drawn& drawn, const AnglePlot& plot, const Attractor& attractor, const LinearMap& slice,
                 const Polyhedron& domain) {
  for (const bool areas : {true, false}) {
    for (int level = attractor.depth(); level >= 0; --level) {
      const Region& pieces = level == 0 ? attractor.game().goal : attractor.levels()[level - 1].region;
      for (const Polyhedron& piece : preimage(attractor.symmetries().spread(pieces), slice)) {
        if (is_empty(joined(domain, piece))) continue;
        const std::vector<Spot> spots = plot.outline(joined(domain, piece));
        const bool flat = std::ranges::any_of(
            piece, [](const Constraint& c) { return c.relation == Relation::kEqual && c.term.width() > 0; });
        if (areas && !flat) {
          svg.polygon(spots, kAreaStyle);
          drawn.areas = true;
        }
        if (areas || !flat) continue;
        drawn.lines.insert(level);
        svg.line({std::ranges::min(spots, {}, [](Spot s) { return std::pair(s.x, s.y); }),
                  std::ranges::max(spots, {}, [](Spot s) { return std::pair(s.x, s.y); })},
                 level_stroke(level, attractor.depth()));
        if (spots.size() == 1) svg.disc(spots[0], 2, level_stroke(level, attractor.depth()));
      }
    }
  }
}

}  // namespace

Spot draw_regions(Svg& svg, const ProvedTriangle& proved, Spot corner) {
  constexpr double kWidth = 720;
  constexpr std::size_t kMostPanels = 9;
  const Triangle& game = proved.game;
  const Attractor attractor(arithmetic_game(game), proved.proof.levels);
  std::vector<Rational> thetas = game.theta ? std::vector{*game.theta} : proved.proof.thetas;
  thetas.resize(std::min(thetas.size(), kMostPanels));
  const int across = thetas.size() > 1 ? 3 : 1;
  const double side = across == 1 ? 640 : 200;
  double y =
      corner.y +
      svg.paragraph({16, corner.y},
                    "Each point is a triangle. The lines and any shading are where the certificate has Mulan win.", 13,
                    kWidth);
  Drawn levels;
  for (int index = 0; const Rational& theta : thetas) {
    const double left = 40 + ((index % across) * (side + 20));
    AnglePlot plot(svg, {left, y + 40}, side);
    const LinearMap slice = identity_then(3, {theta});
    const Polyhedron domain = arithmetic_game(Triangle(theta)).domain;
    draw_levels(svg, levels, plot, attractor, slice, domain);
    plot.frame(domain, across == 1 ? 13 : 10);
    if (!game.theta) svg.text({left, y + 56}, "θ = " + theta.text(), 13, R"(font-weight="bold")");
    const auto start =
        game.start || !game.theta ? game.start : TrianglePlayer(game, proved.proof, theta).shan_yu_starts();
    if (start) svg.disc(plot.at({start->begin(), start->end()}), 5, R"(fill="white" stroke="black" stroke-width="3")");
    ++index;
    if (index % across == 0 || index == std::ssize(thetas)) y += plot.height() + 64;
  }
  for (const int level : levels.lines) {
    y += 20;
    svg.line({{40, y}, {90, y}}, level_stroke(level, attractor.depth()));
    svg.text({100, y + 4}, level == 0 ? "has the angle already" : "wins in " + plural(level, "cut"), 13);
  }
  if (levels.areas) {
    y += 20;
    svg.box({40, y - 7}, {50, 14}, kAreaStyle);
    svg.text({100, y + 4}, "wins within " + plural(attractor.depth(), "cut"), 13);
  }
  if (game.theta && (game.start || !proved.proof.escapes.empty())) {
    svg.disc({65, y + 20}, 5, R"(fill="white" stroke="black" stroke-width="3")");
    svg.text({100, y + 24}, game.start ? "the given triangle" : "Shan-Yu's best first triangle", 13);
  }
  return {kWidth, y + 32 - corner.y};
}

}  // namespace synth
