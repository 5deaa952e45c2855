// Curves differ in marker and in dashes as well as in colour, so the plot survives a grey print.
#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <set>

#include "base/svg.hpp"
#include "benchmarks/score.hpp"

namespace synth {
namespace {

constexpr double kPlotLeft = 72;
constexpr double kPlotRight = 620;
constexpr double kPlotTop = 20;
constexpr double kPlotBottom = 360;

struct Axes {
  int most_solved;
  /// Powers of ten.
  double lowest;
  double highest;

  [[nodiscard]] Spot at(double solved, double seconds) const {
    const double height = (std::max(lowest, std::log10(seconds)) - lowest) / (highest - lowest);
    return {kPlotLeft + ((kPlotRight - kPlotLeft) * solved / most_solved),
            kPlotBottom - ((kPlotBottom - kPlotTop) * height)};
  }
};

int round_step(int most) {
  for (int power = 1;; power *= 10) {
    for (const int step : {power, 2 * power, 5 * power}) {
      if (most <= 8 * step) return step;
    }
  }
}

void draw_axes(Svg& svg, const Axes& axes, double limit) {
  for (int power = static_cast<int>(axes.lowest); power <= axes.highest; ++power) {
    const double y = axes.at(0, std::pow(10, power)).y;
    svg.line({{kPlotLeft, y}, {kPlotRight, y}}, R"(stroke="#ddd")");
    svg.text({kPlotLeft - 8, y + 4}, fmt::format("{:g}", std::pow(10, power)), 13, kFlushRight);
  }
  for (int solved = 0; solved <= axes.most_solved; solved += round_step(axes.most_solved)) {
    const double x = axes.at(solved, 1).x;
    svg.line({{x, kPlotTop}, {x, kPlotBottom}}, R"(stroke="#ddd")");
    svg.text({x, kPlotBottom + 18}, std::to_string(solved), 13, kCentred);
  }
  if (limit > 0) {
    const double y = axes.at(0, limit).y;
    svg.line({{kPlotLeft, y}, {kPlotRight, y}}, R"(stroke="#555" stroke-dasharray="2 3")");
    svg.text({kPlotLeft + 6, y - 5}, fmt::format("time limit, {:g} s", limit), 12, R"(fill="#555")");
  }
  svg.box({kPlotLeft, kPlotTop}, {kPlotRight - kPlotLeft, kPlotBottom - kPlotTop}, R"(fill="none" stroke="black")");
  svg.text({(kPlotLeft + kPlotRight) / 2, kPlotBottom + 40}, "Instances solved", 14, kCentred);
  svg.text({-(kPlotTop + kPlotBottom) / 2, 20}, "Wall time for each instance (s)", 14,
           R"svg(text-anchor="middle" transform="rotate(-90)")svg");
}

void draw_curve(Svg& svg, const std::vector<Spot>& spots, std::size_t style) {
  constexpr std::array kColours = {"#0072b2", "#d55e00", "#009e73", "#000000", "#cc79a7", "#e69f00", "#56b4e9"};
  constexpr std::array kDashes = {"none", "7 3", "2 2"};
  constexpr std::array kCorners = {12, 3, 4, 5};
  const char* colour = kColours[style % kColours.size()];
  svg.line(spots, fmt::format(R"(stroke="{}" stroke-width="1.5" stroke-dasharray="{}")", colour,
                              kDashes[style % kDashes.size()]));
  const int corners = kCorners[style % kCorners.size()];
  const std::size_t stride = 1 + (spots.size() / 40);
  for (std::size_t i = (spots.size() - 1) % stride; i < spots.size(); i += stride) {
    std::vector<Spot> marker;
    for (int corner = 0; corner < corners; ++corner) {
      const double angle = 2 * std::numbers::pi * corner / corners;
      marker.push_back({spots[i].x + (4 * std::sin(angle)), spots[i].y - (4 * std::cos(angle))});
    }
    svg.polygon(marker, fmt::format(R"(fill="{}" stroke="{}")", style % 2 == 0 ? "white" : colour, colour));
  }
}

}  // namespace

std::string cactus_plot(const Scores& scores) {
  constexpr double kShortest = 1e-3;
  std::map<std::string, std::multiset<double>> times;
  double fastest = 1;
  double slowest = std::max(1.0, scores.limits.seconds);
  int most = 1;
  for (const GradedRun& run : scores.runs) {
    if (run.grade != Grade::kSolved) continue;
    times[run.solver].insert(run.seconds);
    fastest = std::min(fastest, std::max(kShortest, run.seconds));
    slowest = std::max(slowest, run.seconds);
    most = std::max(most, static_cast<int>(times[run.solver].size()));
  }
  const Axes axes{((most / round_step(most)) + 1) * round_step(most), std::floor(std::log10(fastest)),
                  std::log10(slowest) + 0.35};
  Svg svg;
  draw_axes(svg, axes, scores.limits.seconds);
  double y = kPlotBottom + 48;
  for (std::size_t style = 0; const auto& [name, score] : scores.solvers) {
    std::vector<Spot> spots;
    for (const double seconds : times[name]) spots.push_back(axes.at(static_cast<double>(spots.size()) + 1, seconds));
    if (!spots.empty()) draw_curve(svg, spots, style);
    y += 20;
    draw_curve(svg, {{kPlotLeft + 4, y}, {kPlotLeft + 40, y}}, style++);
    const Count wrong = score.total.counts[static_cast<int>(Grade::kWrong)];
    svg.text({kPlotLeft + 52, y + 4},
             fmt::format("{}{}: {} of {} solved{}", name,
                         score.given_question ? " (given the question, not the formula)" : "", spots.size(),
                         std::ranges::count(scores.runs, name, &GradedRun::solver),
                         wrong > 0 ? fmt::format(", {} WRONG", wrong) : ""),
             13);
  }
  return svg.document({kPlotRight + 24, y + 18}, "Cactus plot");
}

}  // namespace synth
