// The best-first engines for positional games. Each writes its proof only once it has found the whole strategy.
#pragma once

#include "base/files.hpp"
#include "kernel/games/positional/path_game.hpp"
#include "kernel/proofs/proof.hpp"

namespace synth {

class BestFirst {
 public:
  virtual ~BestFirst() = default;
  /// Goes on for about so many positions.
  virtual std::optional<Proof> run(double positions) = 0;
};

// Each is null for a game that it does not suit. With a folder, it keeps a checkpoint there.

/// Decides a path game by connections.
std::unique_ptr<BestFirst> connection_engine(const PathGame& game, int threads, const std::optional<Path>& folder);
/// Looks for a win of the hero's that ends in sequences of threats. It never proves that there is none.
std::unique_ptr<BestFirst> threat_engine(const Positional& game, int threads, const std::optional<Path>& folder);

}  // namespace synth
