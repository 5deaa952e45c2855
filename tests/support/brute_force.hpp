// The statements of the games, read literally and searched in full. Nothing here uses the product's
// referees or arenas. Beside them, seeded small games.
#pragma once

#include "base/random.hpp"
#include "kernel/games/angel/arena.hpp"
#include "kernel/games/positional/arena.hpp"
#include "kernel/games/stones/arena.hpp"

namespace synth::test {

bool brute_force(const Stones& game);
bool brute_force(const Angel& game);
bool brute_force(const Positional& game);

/// On a board or a graph, with stones and fuel now and then.
Stones random_stones(Random& random);
Angel random_angel(Random& random);
/// With sets for both, paths, double moves, White first and a list of first moves, now and then.
Positional random_positional(Random& random);

/// So many, or the percentage of them that SYNTH_TEST_SHARE names, for slow builds.
int share_of(int count);

/// Calls `use` on a share of so many games of each kind, the Angel's being fewer as they are slower.
template <class Use>
void for_random_games(int count, std::uint64_t seed, const Use& use) {
  Random random(seed);
  for (int i = 0; i < share_of(count); ++i) {
    use(random_stones(random));
    use(random_positional(random));
    if (i % 2 == 0) use(random_angel(random));
  }
}

}  // namespace synth::test
