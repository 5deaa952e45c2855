#include "kernel/sums/duel.hpp"

#include <algorithm>
#include <utility>

namespace synth::sums {
namespace {

constexpr std::array<std::pair<Kind, Grade>, 6> kEachKind = {
    {{kGuard, kLight}, {kGuard, kFull}, {kShared, kLight}, {kShared, kFull}, {kSingle, kLight}, {kSingle, kFull}}};

Duel::Counts with_one_spoilt(Duel::Counts counts, Kind kind, Grade grade) {
  --counts[kind][grade];
  if (kind == kGuard) ++counts[kSingle][grade];
  return counts;
}

}  // namespace

Duel::Duel(int light, int full) : worth_{light, full} {
  Counts most;
  most.fill({kMostCounted, kMostCounted});
  moving_.resize(index_of(most) + 1, kNotKnown);
  waiting_ = moving_;
}

std::size_t Duel::index_of(Counts& counts) {
  std::size_t index = 0;
  for (auto& by_grade : counts) {
    for (int& count : by_grade) index = (index * (kMostCounted + 1)) + (count = std::min(count, kMostCounted));
  }
  return index;
}

int Duel::playing(Counts counts, Kind kind, Grade grade) {
  --counts[kind][grade];
  return worth_[grade] + (kind == kGuard ? worth_[kFull] : 0) + waiting(counts);
}

int Duel::moving(Counts counts) {
  std::int16_t& known = moving_[index_of(counts)];
  if (known != kNotKnown) return known;
  int most = 0;
  for (const auto& [kind, grade] : kEachKind) {
    if (counts[kind][grade] > 0) most = std::max(most, playing(counts, kind, grade));
  }
  return known = static_cast<std::int16_t>(most);
}

int Duel::waiting(Counts counts) {
  std::int16_t& known = waiting_[index_of(counts)];
  if (known == kNotKnown) known = static_cast<std::int16_t>(work_out_waiting(counts));
  return known;
}

int Duel::work_out_waiting(const Counts& counts) {
  int least = moving(counts);
  for (const auto& [kind, grade] : kEachKind) {
    if (counts[kind][grade] == 0) continue;
    const Counts rest = with_one_spoilt(counts, kind, grade);
    least = std::min(least, moving(rest));
    for (const auto& [next_kind, next_grade] : kEachKind) {
      const bool go_together = kind == kGuard || (kind == kShared && next_kind == kShared);
      if (go_together && rest[next_kind][next_grade] > 0)
        least = std::min(least, moving(with_one_spoilt(rest, next_kind, next_grade)));
    }
  }
  return least;
}

}  // namespace synth::sums
