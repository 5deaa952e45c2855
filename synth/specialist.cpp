#include "synth/specialist.hpp"

#include "kernel/games/kinds.hpp"

namespace synth {
namespace {

void add_engines(const Angel& /*game*/, Specialist& /*specialist*/) {}

void add_engines(const Stones& game, Specialist& specialist) {
  specialist.annealer = [&game](std::uint64_t seed) {
    return PartitionAnnealer::suits(game) ? std::make_unique<PartitionAnnealer>(game, seed) : nullptr;
  };
}

void add_engines(const Positional& game, Specialist& specialist) {
  // A small board has few paths, and is left to the lemmas that format 1 has.
  specialist.connections = [&game](int threads, const std::optional<Path>& folder) {
    constexpr int kFewInHex = 20;
    constexpr int kFewElsewhere = 40;
    const auto paths = PathGame::of(game);
    const bool suits = paths && game.length() > (paths->is_hex() ? kFewInHex : kFewElsewhere);
    return suits ? connection_engine(*paths, threads, folder) : nullptr;
  };
  specialist.threats = [&game](int threads, const std::optional<Path>& folder) {
    return game.bound ? threat_engine(game, threads, folder) : nullptr;
  };
}

template <class Kind>
ArenaTools tools_for(const Kind& game) {
  const std::shared_ptr arena = make_arena(game);
  return {arena, [arena] { return make_guide(*arena); }, [arena] { return symmetries_of(*arena); },
          [arena] { return plies_of(*arena); }};
}

template <class Kind>
Specialist specialist_for(const Kind* game) {
  Specialist specialist{[game](Side side, Count bound) { return templates_of(with_bound(*game, bound), side); },
                        [game](Side side) { return best_template_bound(*game, side); }, kTightTemplatesAreSmaller<Kind>,
                        template_patience(*game), [game](Count bound) { return tools_for(with_bound(*game, bound)); }};
  add_engines(*game, specialist);
  return specialist;
}

}  // namespace

Specialist specialist_of(const ArenaGame& game) {
  return match(
      game, [](const auto& own) { return specialist_for(&own); },
      [](const CompiledGame& /*game*/) -> Specialist { throw std::logic_error("a compiled game has no arena"); });
}

}  // namespace synth
