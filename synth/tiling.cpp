#include "synth/tiling.hpp"

#include "kernel/games/stones/stones.hpp"
#include "kernel/templates/templates.hpp"
#include "synth/specialist.hpp"
#include "synth/template_race.hpp"

namespace synth {

std::optional<Proof> tiled_partition(const ArenaGame& game, SatSolvers& solvers) {
  constexpr double kConflicts = 200;
  const auto* stones = only<Stones>(game);
  if (stones == nullptr || !stones->board || !stones->red.empty() || !stones->blue.empty() || stones->fuel)
    return std::nullopt;
  const auto [width, height] = *stones->board;
  const Count best = specialist_of(game).best_template_bound(Side::kFoe);
  for (const BoardSize block :
       game.bound.value_or(best) < best ? std::vector<BoardSize>() : tiling_blocks({width, height})) {
    const Stones small = stones_on(block);
    const Specialist specialist = specialist_of(small);
    const Count bound = specialist.best_template_bound(Side::kFoe);
    if ((width / block.width * (height / block.height) * (bound - 1)) + 1 != best) continue;
    TemplateRace race(specialist.templates, solvers, std::numeric_limits<double>::max());
    race.aim(Side::kFoe, bound, bound);
    const auto found = race.run(kConflicts);
    if (!found || !found->whole || found->whole->kind != kPartition) continue;
    Template tiled{std::string(kPartition), {}};
    for (Cell corner = 0; corner < width * height; ++corner) {
      if (corner % width % block.width != 0 || corner / width % block.height != 0) continue;
      for (const std::vector<Cell>& part : found->whole->groups) {
        for (Cell& cell : tiled.groups.emplace_back(part))
          cell = corner + (cell / block.width * width) + (cell % block.width);
      }
    }
    return Proof{best, Side::kFoe, tiled};
  }
  return std::nullopt;
}

}  // namespace synth
