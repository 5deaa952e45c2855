// Both axes are logarithmic. A run that did not solve its instance stands on the far edge.
#include <fmt/format.h>

#include <cmath>

#include "base/errors.hpp"
#include "base/svg.hpp"
#include "benchmarks/score.hpp"

namespace synth {

std::string scatter_plot(const Scores& scores, std::vector<std::string> pair) {
  constexpr double kEdge = 70;
  constexpr double kSide = 400;
  constexpr int kLowest = -3;
  if (pair.empty())
    std::ranges::transform(scores.solvers, std::back_inserter(pair), [](const auto& entry) { return entry.first; });
  if (pair.size() != 2 || !scores.solvers.contains(pair[0]) || !scores.solvers.contains(pair[1]))
    throw InputError("a scatter plot compares two solvers of the campaign: name them, as in --pair a,b");
  double slowest = std::max(1.0, scores.limits.seconds);
  std::map<std::string, std::map<std::string, const GradedRun*>> by_file;
  for (const GradedRun& run : scores.runs) {
    slowest = std::max(slowest, run.seconds);
    if (run.grade != Grade::kPending) by_file[run.file][run.solver] = &run;
  }
  const double highest = std::log10(slowest) + 0.4;
  const auto along = [&](double power) {
    return kSide * (std::max<double>(power, kLowest) - kLowest) / (highest - kLowest);
  };
  const auto at = [&](double x, double y) { return Spot{kEdge + x, 30 + kSide - y}; };
  Svg svg;
  for (int power = kLowest; power < highest - 0.3; ++power) {
    const std::string label = fmt::format("{:g}", std::pow(10, power));
    svg.line({at(along(power), 0), at(along(power), kSide)}, R"(stroke="#ddd")");
    svg.line({at(0, along(power)), at(kSide, along(power))}, R"(stroke="#ddd")");
    svg.text(at(along(power), -18), label, 13, kCentred);
    svg.text(at(-8, along(power) - 4), label, 13, kFlushRight);
  }
  svg.box(at(0, kSide), {kSide, kSide}, R"(fill="none" stroke="black")");
  svg.line({at(0, 0), at(kSide, kSide)}, R"(stroke="#555" stroke-dasharray="4 3")");
  svg.text(at(kSide / 2, kSide + 12), "Points on the top or right edge were not solved", 12, kCentred);
  svg.text(at(kSide / 2, -42), pair[0] + " (s)", 14, kCentred);
  svg.text({-30 - (kSide / 2), 18}, pair[1] + " (s)", 14, R"svg(text-anchor="middle" transform="rotate(-90)")svg");
  for (const auto& entry : by_file) {
    if (!entry.second.contains(pair[0]) || !entry.second.contains(pair[1])) continue;
    const auto place = [&](const std::string& solver) {
      const GradedRun& run = *entry.second.at(solver);
      return run.grade == Grade::kSolved ? along(std::log10(run.seconds)) : kSide;
    };
    svg.disc(at(place(pair[0]), place(pair[1])), 3.5, R"(fill="#0072b2" fill-opacity="0.6")");
  }
  return svg.document({kEdge + kSide + 24, kSide + 90}, "Scatter plot");
}

}  // namespace synth
