// What the engines know of a monotone game beyond its arena: templates, a guide, symmetries, a circuit, and any
// engines of its own.
#pragma once

#include "encode/ply.hpp"
#include "encode/templates.hpp"
#include "synth/annealing.hpp"
#include "synth/best_first/engines.hpp"
#include "synth/guides/guide.hpp"
#include "synth/symmetry_group.hpp"

namespace synth {

/// The arena at one bound, and what is made from it.
struct ArenaTools {
  std::shared_ptr<const Arena> arena;
  std::function<std::unique_ptr<Guide>()> guide;
  std::function<SymmetryGroup()> symmetries;
  std::function<Plies()> plies;
};

struct Specialist {
  std::function<TemplateBlueprints(Side, Count bound)> templates;
  /// The most that the side's template could prove, as far as counting tells.
  std::function<Count(Side)> best_template_bound;
  bool tight_templates_are_smaller = false;
  double template_patience = 0;
  std::function<ArenaTools(Count bound)> tools;

  // Each of these makes an engine, or null where that does not suit the game.
  using MakeBestFirst = std::function<std::unique_ptr<BestFirst>(int threads, const std::optional<Path>& folder)>;
  MakeBestFirst connections = [](int, const std::optional<Path>&) { return nullptr; };
  MakeBestFirst threats = connections;
  std::function<std::unique_ptr<PartitionAnnealer>(std::uint64_t seed)> annealer = [](std::uint64_t) {
    return nullptr;
  };
};

/// The game must outlive the result.
Specialist specialist_of(const ArenaGame& game);

}  // namespace synth
