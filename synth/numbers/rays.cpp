#include "synth/numbers/rays.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/random.hpp"

namespace synth {
namespace {

using PlaneShift = std::pair<Count, Count>;

class LabelledPlane {
 public:
  LabelledPlane(const Sample& sample, std::size_t used, Count side) : side_(side), labels_(side * side) {
    constexpr std::size_t kProbes = 500;
    for (std::size_t i = 0; i < used; ++i) {
      const auto& [at, label] = sample.points[i];
      labels_[(at[0] * side) + at[1]] = label;
      // The edges may have patterns of their own.
      if (std::min(at[0], at[1]) >= side / 8) probes_.push_back(at);
    }
    Random(used).shuffle(probes_);
    probes_.resize(std::min(probes_.size(), kProbes));
  }

  /// The first of the shifts that change the fewest labels of the points that are wanted, before and after.
  [[nodiscard]] std::optional<PlaneShift> steadiest(const std::vector<PlaneShift>& shifts,
                                                    const std::function<bool(Count, Count)>& wanted) const {
    constexpr double kFewestPairs = 20;
    std::optional<PlaneShift> best;
    double least = 1;
    for (const auto& [across, up] : shifts) {
      WorkMeter::add(std::ssize(probes_) / 4);
      double pairs = 0;
      double changes = 0;
      for (const Coordinates& at : probes_) {
        const std::optional<bool> moved = label(at[0] + across, at[1] + up);
        if (!moved || !wanted(at[0], at[1]) || !wanted(at[0] + across, at[1] + up)) continue;
        pairs += 1;
        changes += moved != label(at[0], at[1]) ? 1 : 0;
      }
      if (pairs >= kFewestPairs && changes / pairs < least)
        std::tie(best, least) = std::pair(PlaneShift(across, up), changes / pairs);
      if (least == 0) break;
    }
    return best;
  }

 private:
  [[nodiscard]] std::optional<bool> label(Count x, Count y) const {
    return std::min(x, y) >= side_ / 8 && std::max(x, y) < side_ ? labels_[(x * side_) + y] : std::nullopt;
  }

  Count side_;
  std::vector<std::optional<bool>> labels_;
  std::vector<Coordinates> probes_;
};

/// Those that pass the test, the shortest first.
std::vector<PlaneShift> shifts_up_to(Count longest, const std::function<bool(Count, Count)>& passes) {
  std::vector<PlaneShift> shifts;
  for (Count across = 0; across <= longest; ++across) {
    for (Count up = across == 0 ? 1 : -longest; up <= longest; ++up) {
      if (passes(across, up)) shifts.emplace_back(across, up);
    }
  }
  std::ranges::stable_sort(shifts, {}, [](const PlaneShift& shift) { return shift.first + std::abs(shift.second); });
  return shifts;
}

}  // namespace

Count LinearForm::at(const Coordinates& point) const {
  const Count total = std::inner_product(factors.begin(), factors.end(), point.begin(), Count{0});
  return modulus == 0 ? total : ((total % modulus) + modulus) % modulus;
}

std::vector<LinearForm> forms_along_ray(const Sample& sample, std::size_t used, Count side) {
  constexpr Count kLongestShift = 36;
  constexpr Count kLargestSide = 1000;
  if (side > kLargestSide) return {};
  const Count longest = std::min(side / 2, kLongestShift);
  const LabelledPlane plane(sample, used, side);
  const auto ray = plane.steadiest(shifts_up_to(longest, [](Count x, Count y) { return x > 0 && y > 0; }),
                                   [](Count /*x*/, Count /*y*/) { return true; });
  if (!ray) return {};
  const Count divisor = std::gcd(ray->first, ray->second);
  const Coordinates normal = {ray->second / divisor, -ray->first / divisor};
  const auto offset = [&](Count x, Count y) { return (normal[0] * x) + (normal[1] * y); };
  std::set<LinearForm> forms = {{normal}, {{1, 0}, ray->first}, {{0, 1}, ray->second}};
  for (const int sign : {1, -1}) {
    const auto is_clear_of_ray = [&](Count x, Count y) {
      return sign * offset(x, y) > (normal[0] - normal[1]) * side / 16;
    };
    const auto steadiest = [&](const std::function<bool(Count, Count)>& passes) {
      return plane.steadiest(shifts_up_to(longest, passes), is_clear_of_ray).value_or(PlaneShift());
    };
    const PlaneShift aside = steadiest([&](Count x, Count y) { return offset(x, y) != 0; });
    forms.insert({normal, std::abs(offset(aside.first, aside.second))});
    forms.insert({{1, 0}, steadiest([](Count /*x*/, Count y) { return y == 0; }).first});
    forms.insert({{0, 1}, steadiest([](Count x, Count /*y*/) { return x == 0; }).second});
  }
  std::erase_if(forms, [](const LinearForm& form) { return form.modulus == 1; });
  return {forms.begin(), forms.end()};
}

}  // namespace synth
