#include "synth/symmetry_group.hpp"

#include <cmath>
#include <map>
#include <set>

#include "base/budget.hpp"
#include "base/hash.hpp"
#include "solvers/automorphisms.hpp"

namespace synth {
namespace {

/// Nothing where the group has more than `most` members.
std::optional<std::vector<Symmetry>> generated(const std::vector<Symmetry>& generators, int cells, std::size_t most) {
  std::vector<Symmetry> members = {identity(cells)};
  std::set<Symmetry> seen = {members[0]};
  for (std::size_t i = 0; i < members.size(); ++i) {
    poll();
    for (const Symmetry& generator : generators) {
      if (Symmetry product = compose(generator, members[i]); seen.insert(product).second)
        members.push_back(std::move(product));
    }
    if (members.size() > most) return std::nullopt;
  }
  return members;
}

}  // namespace

SymmetryGroup::SymmetryGroup(int cells, const std::vector<Symmetry>& generators,
                             const std::function<bool(const Symmetry&)>& keeps_rules)
    : members_{identity(cells)} {
  // The table takes a composition for each pair.
  const auto most = static_cast<std::size_t>(std::min(256.0, std::sqrt(2e7 / (cells + 1))));
  std::vector<Symmetry> taken;
  for (Symmetry generator : generators) {
    generator.resize(cells);
    if (!is_permutation(generator, cells)) continue;
    taken.push_back(generator);
    auto group = generated(taken, cells, most);
    if (group && group->size() > members_.size() && keeps_rules(generator)) {
      members_ = *std::move(group);
    } else {
      taken.pop_back();
    }
  }
  std::map<Symmetry, std::uint16_t> numbers;
  for (const Symmetry& member : members_) numbers.emplace(member, numbers.size());
  for (const Symmetry& undone : members_) {
    const Symmetry outer = inverse(undone);
    for (const Symmetry& inner : members_) quotients_.push_back(numbers.at(compose(outer, inner)));
  }
}

SymmetryGroup symmetries_of(const StonesArena& arena) {
  std::vector<std::uint64_t> colours(arena.cells());
  arena.start().facts.for_each([&](Cell cell) { colours[cell] = 1; });
  return {arena, automorphisms(colours, arena.graph().edges())};
}

SymmetryGroup symmetries_of(const AngelArena& arena) { return {arena, arena.symmetries()}; }

/// From the graph that joins each set to its cells. Where that is too large, the larger sets only
/// colour their cells, and the group keeps what turns out to be a symmetry.
SymmetryGroup symmetries_of(const PositionalArena& arena) {
  constexpr int kMostSetVertices = 600;
  const ReducedGame& game = arena.game();
  std::vector<std::uint64_t> colours(arena.cells());
  std::map<std::size_t, int> sets_of_size;
  for (const Cell cell : game.opening) colours[cell] = 1;
  for (const Side side : {Side::kHero, Side::kFoe}) {
    game.sets[side].for_each([&](std::span<const Cell> set) {
      ++sets_of_size[set.size()];
      for (const Cell cell : set) colours[cell] += scramble((2 * set.size()) + static_cast<int>(side));
    });
  }
  std::size_t largest = 0;
  for (int sets = 0; const auto& [size, count] : sets_of_size) {
    sets += count;
    if (sets <= (largest == 0 ? kMostSymmetryVertices - arena.cells() : kMostSetVertices)) largest = size;
  }
  std::vector<Edge> edges;
  for (const Side side : {Side::kHero, Side::kFoe}) {
    game.sets[side].for_each([&](std::span<const Cell> set) {
      if (set.size() > largest) return;
      for (const Cell cell : set) edges.emplace_back(cell, colours.size());
      colours.push_back(2 + static_cast<int>(side));
    });
  }
  return {arena, automorphisms(colours, edges)};
}

}  // namespace synth
