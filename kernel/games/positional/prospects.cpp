#include "kernel/games/positional/prospects.hpp"

namespace synth {

Potential Prospects::potential() const {
  Potential sum = 0;
  for (const LiveSet& set : sets) sum += potential_of(set.missing);
  return sum;
}

void Prospects::add_live(const std::vector<LiveSet>& candidates) {
  if (means.turns == 0 || candidates.empty()) return;
  constexpr std::size_t kUsualRoom = 256;
  sets.reserve(std::min(candidates.size(), kUsualRoom));
  const Word not_owned = ~means.owned.words()[0];
  const Word not_available = ~means.available.words()[0];
  const bool wide = means.owned.words().size() > 1;
  for (LiveSet set : candidates) {
    if ((set.low_cells & not_available) != 0) continue;
    set.missing = std::popcount(set.low_cells & not_owned);
    if (set.missing > means.turns) continue;
    const auto high_cells = wide ? cells(set).subspan(std::popcount(set.low_cells)) : std::span<const Cell>();
    if (!std::ranges::all_of(high_cells, [&](Cell cell) { return means.available.test(cell); })) continue;
    for (const Cell cell : high_cells) set.missing += means.owned.test(cell) ? 0 : 1;
    if (set.missing > means.turns) continue;
    sets.push_back(set);
    used.words()[0] |= set.low_cells;
    for (const Cell cell : high_cells) used.set(cell);
  }
}

ProspectFinder::ProspectFinder(const SetFamily& family) : family_(&family) {
  all_->reserve(family.size());
  family.for_each([&](std::span<const Cell> cells) {
    LiveSet set{.number = static_cast<int>(all_->size())};
    for (const Cell cell : cells) set.low_cells |= cell < kWordBits ? Word{1} << cell : 0;
    all_->push_back(set);
  });
}

const Prospects& ProspectFinder::find(int ply, const Means& means) {
  while (!line_.empty() && (line_.back().ply >= ply || !line_.back().prospects.means.lead_to(means))) line_.pop_back();
  Prospects found{family_, means, {}, Bits(static_cast<int>(means.owned.words().size()) * kWordBits)};
  found.add_live(line_.empty() ? *all_ : line_.back().prospects.sets);
  line_.push_back({ply, std::move(found)});
  return line_.back().prospects;
}

}  // namespace synth
