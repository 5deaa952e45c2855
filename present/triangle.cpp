// In the triangle of angles, each point is a triangle, and each corner an angle of 180.
#include "present/triangle.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>

#include "base/json.hpp"
#include "kernel/arithmetic/cases.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/sums.hpp"
#include "kernel/arithmetic/words.hpp"
#include "kernel/rules/names.hpp"
#include "referees/triangle.hpp"
#include "strategy/region_player.hpp"

namespace synth {
namespace {

/// Its corners in order, in degrees. With one or two, it is a point or a line.
using Polygon = std::vector<Angles>;
const Polygon kAllTriangles = {{kStraight, 0, 0}, {0, kStraight, 0}, {0, 0, kStraight}};

/// The part where an affine function is at most zero.
Polygon clipped(const Polygon& polygon, const std::function<Rational(const Angles&)>& excess) {
  Polygon kept;
  const auto keep = [&](const Angles& corner) {
    if (std::ranges::count(kept, corner) == 0) kept.push_back(corner);
  };
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Angles& from = polygon[i];
    const Angles& to = polygon[(i + 1) % polygon.size()];
    if (excess(from) <= 0) keep(from);
    if (excess(from).sign() * excess(to).sign() >= 0) continue;
    const Rational share = excess(from) / (excess(from) - excess(to));
    const auto between = [&](int angle) { return from[angle] + (share * (to[angle] - from[angle])); };
    keep({between(0), between(1), between(2)});
  }
  return kept;
}

/// For one θ: what a proof says of the triangles that Mulan is to cut.
class AngleRegions {
 public:
  AngleRegions(Rules& rules, const Place& place, Rational unit)
      : exprs_(rules.exprs), variables_(variables_at(rules, place, 0)), unit_(std::move(unit)) {}

  [[nodiscard]] Expr angle(int corner) const {
    return exprs_.read(variables_.at(std::string(1, "ABC"[corner])).variable);
  }

  /// Some rule applies, with so many cuts left.
  Expr guards(const std::vector<RegionRule>& rules, Count cuts) {
    Substitution known(exprs_);
    for (const auto& [name, value] : {std::pair("picks left", Rational::of(cuts)), {"total", kStraight / unit_}}) {
      if (variables_.contains(name)) known.bind(variables_.at(name).variable, exprs_.constant(value));
    }
    return known(guards_of(exprs_, rules));
  }

  /// The closures of pieces that cover the region, but for what has been drawn. It has then been drawn too.
  std::vector<Polygon> pieces(Expr region) {
    const Expr sum = exprs_.make(Op::kAdd, {angle(0), angle(1), angle(2)});
    std::vector<Expr> inside = {region, exprs_.equal(sum, exprs_.constant(kStraight / unit_))};
    for (const int corner : {0, 1, 2}) inside.push_back(exprs_.less(kZero, angle(corner)));
    std::vector<Polygon> polygons;
    while (const auto point = find_point(exprs_, exprs_.all(joined(inside, {exprs_.negation(drawn_)})))) {
      const Cube cube = cube_at(exprs_, without_remainders(region, *point), *point);
      drawn_ = exprs_.any({drawn_, exprs_.all(cube)});
      polygons.push_back(kAllTriangles);
      for (const Expr literal : cube) polygons.back() = within(polygons.back(), literal);
    }
    return polygons;
  }

 private:
  /// The region as far as each quotient has the value that it has at the point, so that its remainder is linear.
  Expr without_remainders(Expr region, const Assignment& point) {
    At at(exprs_, point);
    std::vector<Expr> tests = cube_at(exprs_, region, point);
    std::vector<Expr> laps;
    const std::function<Expr(Expr)> linear = [&](Expr expr) {
      std::vector<Expr> parts = exprs_.operands(expr);
      for (Expr& part : parts) part = linear(part);
      if (exprs_.op(expr) != Op::kModulo) return parts.empty() ? expr : exprs_.make(exprs_.op(expr), std::move(parts));
      const Expr rest = exprs_.plus(parts[0], exprs_.constant(at(expr) - at(parts[0])));
      laps.insert(laps.end(), {exprs_.at_most(kZero, rest), exprs_.less(rest, parts[1])});
      return rest;
    };
    for (Expr& test : tests) test = linear(test);
    return exprs_.all(joined(tests, laps));
  }

  Polygon within(const Polygon& polygon, Expr literal) {
    const bool negated = exprs_.op(literal) == Op::kNot;
    const Expr test = negated ? exprs_.operands(literal)[0] : literal;
    const auto side = [&](const Polygon& whole, int sign) {
      return clipped(whole, [&](const Angles& angles) {
        Assignment point;
        for (const int corner : {0, 1, 2}) point[exprs_.newest(angle(corner))] = angles[corner] / unit_;
        At at(exprs_, point);
        return sign * (at(exprs_.operands(test)[0]) - at(exprs_.operands(test)[1]));
      });
    };
    if (exprs_.op(test) == Op::kAtMost) return side(polygon, negated ? -1 : 1);
    return negated ? polygon : side(side(polygon, 1), -1);
  }

  Exprs& exprs_;
  std::map<std::string, NamedVariable> variables_;
  Rational unit_;
  Expr drawn_ = kZero;
};

/// By the cuts that she needs. From Shan-Yu's proof, there is one more level, with all that he keeps away from.
std::vector<std::vector<Polygon>> levels_of(ProvedBound& proved, const RegionProof& proof, const Rational& theta) {
  Rules& rules = proved.regions.rules;
  Exprs& exprs = rules.exprs;
  const auto place = std::ranges::find(rules.places, 1, &Place::cost);
  if (place == rules.places.end()) return {};
  const Rational unit = rules.parameters.empty() ? 1 : theta;
  AngleRegions regions(rules, *place, unit);
  std::vector<Expr> has_theta;
  for (const int corner : {0, 1, 2})
    has_theta.push_back(exprs.equal(regions.angle(corner), exprs.constant(theta / unit)));
  std::vector<std::vector<Polygon>> levels = {regions.pieces(exprs.any(has_theta))};
  const std::vector<RegionRule>& there = proof.rules[place - rules.places.begin()];
  const Count bound = proved.game->bound.value();
  if (proof.winner == Side::kFoe) levels.push_back(regions.pieces(exprs.negation(regions.guards(there, bound))));
  for (Count cuts = 1; proof.winner == Side::kHero && cuts <= std::min(bound, std::ssize(there)); ++cuts)
    levels.push_back(regions.pieces(regions.guards(there, cuts)));
  return levels;
}

/// Lower levels are darker and thicker, and neighbours differ in their dashes.
std::string level_stroke(int level, int depth) {
  constexpr std::array kDashes = {"none", "9 3", "3 3", "9 3 2 3"};
  const double late = static_cast<double>(level) / std::max(1, depth);
  return fmt::format(R"(stroke="#{:02x}{:02x}{:02x}" stroke-width="{:.1f}" stroke-dasharray="{}")",
                     static_cast<int>(60 * late), static_cast<int>(130 * late), static_cast<int>(210 * late),
                     2.6 - (2 * late), kDashes[level % kDashes.size()]);
}

constexpr std::string_view kAreaStyle = R"(fill="#dcebf7" stroke="#dcebf7")";

constexpr std::string_view kStartStyle = R"(fill="white" stroke="black" stroke-width="3")";

class AnglePlot {
 public:
  AnglePlot(Svg& svg, Spot corner, double side) : svg_(svg), corner_(corner), side_(side) {}

  [[nodiscard]] double height() const { return side_ * std::numbers::sqrt3 / 2; }
  [[nodiscard]] Spot at(const Angles& angles) const {
    const double a = angles[0].approximate() / kStraight;
    return {corner_.x + (side_ * ((a / 2) + (angles[2].approximate() / kStraight))), corner_.y + (height() * (1 - a))};
  }

  /// The areas go under the lines. Adds the levels that have lines, and -1 for any area, to the legend.
  void draw(const std::vector<std::vector<Polygon>>& levels, int depth, std::set<int>& legend) {
    for (const bool areas : {true, false}) {
      for (int level = static_cast<int>(levels.size()) - 1; level >= 0; --level) {
        for (const Polygon& piece : levels[level]) {
          if ((piece.size() > 2) != areas) continue;
          legend.insert(areas ? -1 : level);
          if (areas) svg_.polygon(spots(piece), kAreaStyle);
          if (piece.size() == 2) svg_.line(spots(piece), level_stroke(level, depth));
          if (piece.size() == 1) svg_.disc(at(piece[0]), 2, level_stroke(level, depth));
        }
      }
    }
  }

  void frame(double size) {
    svg_.polygon(spots(kAllTriangles), R"(fill="none" stroke="black")");
    svg_.text({corner_.x + (side_ / 2), corner_.y - 6}, "A = 180", size, kCentred);
    svg_.text({corner_.x, corner_.y + height() + size + 4}, "B = 180", size);
    svg_.text({corner_.x + side_, corner_.y + height() + size + 4}, "C = 180", size, kFlushRight);
  }

 private:
  [[nodiscard]] std::vector<Spot> spots(const Polygon& polygon) const {
    std::vector<Spot> all;
    for (const Angles& corner : polygon) all.push_back(at(corner));
    return all;
  }

  Svg& svg_;
  Spot corner_;
  double side_;
};

/// Returns where it ends.
double draw_legend(Svg& svg, double y, const std::set<int>& legend, int depth, bool she_wins) {
  for (const int level : legend) {
    y += 20;
    if (level < 0) svg.box({40, y - 7}, {50, 14}, kAreaStyle);
    if (level >= 0) svg.line({{40, y}, {90, y}}, level_stroke(level, depth));
    const std::string wins = level < 0 ? "wins within " + plural(depth, "cut") : "wins in " + plural(level, "cut");
    svg.text({100, y + 4}, level == 0 ? "has the angle already" : (she_wins ? wins : "Shan-Yu keeps away from these"),
             13);
  }
  return y;
}

/// The given one, or else Shan-Yu's where he has a strategy.
std::optional<Angles> first_triangle(const ProvedBound& proved) {
  const Triangle& triangle = *triangle_of(*proved.game);
  const RegionProof& proof = proved.regions.proofs.at(0);
  if (triangle.start || !triangle.theta || proof.winner == Side::kHero) return triangle.start;
  const auto referee = make_referee(*proved.game);
  return parse_triangle(referee->spell(region_player(proved.regions.rules, proof, {})->choose(*referee)));
}

std::vector<std::string> listed_thetas(const CompiledGame& game, const Verdict& verdict) {
  Json claim;
  game.write_own_claim(verdict, claim);
  return claim.at("thetas");
}

}  // namespace

std::string triangle_headline(const CompiledGame& game, const Verdict& verdict) {
  if (verdict.value) return fmt::format("Mulan can {}. The fewest cuts that suffice: {}.", game.aim(), *verdict.value);
  if (!verdict.condition) return fmt::format("Mulan cannot {}.", game.aim());
  if (triangle_of(game) != nullptr) {
    const std::vector<std::string> thetas = listed_thetas(game, verdict);
    if (thetas.empty()) return fmt::format("Mulan can {} for no theta.", game.aim());
    return fmt::format("Mulan can {} exactly where theta is one of {}.", game.aim(), fmt::join(thetas, ", "));
  }
  Rules rules = game.rules();
  Exprs& exprs = rules.exprs;
  const Expr condition = read_condition(rules, *verdict.condition);
  const Expr is_whole = exprs.is_whole(exprs.read(rules.parameters.at(0)));
  const Expr differs = exprs.choice(is_whole, exprs.negation(condition), condition);
  if (!find_point(exprs, exprs.all({rules.assumption, differs})))
    return "Mulan wins exactly where θ = 180/n for a whole n ≥ 2.";
  return fmt::format("Mulan wins exactly where {}, where total is 180/θ.", condition_words(exprs, condition));
}

std::string triangle_legend(const Triangle& triangle, Side side) {
  const std::string names =
      side == Side::kHero
          ? "A cut is the angle that it makes with the opposite side, in the half that keeps the next corner (B after "
            "A, C after B, A after C)."
          : "Where he picks a half, the corner that was cut is called A. Half 1 keeps B, and has the angle cut.";
  return names + (triangle.theta ? "" : " Angles are in units of θ, so total is 180/θ.");
}

std::optional<Spot> draw_angles(Svg& svg, const Certificate& certificate, Spot heading) {
  constexpr double kWidth = 720;
  constexpr std::size_t kMostPanels = 9;
  constexpr int kMostLines = 200;
  const auto* game = only<CompiledGame>(*certificate.question);
  const Triangle* triangle = certificate.kind != ProofKind::kRegions ? nullptr : triangle_of(*game);
  const auto rounds = [](const Json& term) {
    return term.is_array() && (term.front() == "mod" || term.front() == "floor");
  };
  if (triangle == nullptr) return std::nullopt;
  // Each multiple of θ that a remainder stands for is a line.
  const bool has_few_lines = certificate.claim.value && triangle->theta && *triangle->theta * kMostLines >= kStraight;
  if (!has_few_lines && std::ranges::any_of(certificate.argument->at("terms"), rounds)) return std::nullopt;
  std::vector<ProvedBound> bounds = read_bounds(*game, *certificate.argument, certificate.claim);
  const bool she_wins = certificate.claim.answer.value();
  const auto proof = std::ranges::find(bounds[0].regions.proofs, winner_if(she_wins), &RegionProof::winner);
  std::vector<std::string> thetas =
      triangle->theta ? std::vector{triangle->theta->text()} : listed_thetas(*game, certificate.claim);
  thetas.resize(std::min(thetas.size(), kMostPanels));
  const int across = thetas.size() > 1 ? 3 : 1;
  const double side = across == 1 ? 640 : 200;
  const int depth = she_wins ? static_cast<int>(bounds[0].game->bound.value()) : 1;
  const std::optional<Angles> start = triangle->theta ? first_triangle(bounds.back()) : std::nullopt;
  const std::string caption =
      fmt::format("Each point is a triangle. The lines and any shading are where the certificate has {}.",
                  she_wins ? "Mulan win" : "no strategy for Shan-Yu");
  double y = heading.y + svg.paragraph({16, heading.y}, caption, 13, kWidth);
  std::set<int> legend;
  for (int index = 0; const std::string& theta : thetas) {
    const double left = 40 + ((index % across) * (side + 20));
    AnglePlot plot(svg, {left, y + 40}, side);
    plot.draw(levels_of(bounds[0], *proof, parse_angle(theta)), depth, legend);
    plot.frame(across == 1 ? 13 : 10);
    if (!triangle->theta) svg.text({left, y + 56}, "θ = " + theta, 13, R"(font-weight="bold")");
    if (start) svg.disc(plot.at(*start), 5, kStartStyle);
    ++index;
    if (index % across == 0 || index == std::ssize(thetas)) y += plot.height() + 64;
  }
  y = draw_legend(svg, y, legend, depth, she_wins);
  if (start) {
    svg.disc({65, y + 20}, 5, kStartStyle);
    svg.text({100, y + 24}, triangle->start ? "the given triangle" : "Shan-Yu's best first triangle", 13);
  }
  return Spot{std::max(heading.x, kWidth), y + 32};
}

}  // namespace synth
