#include "kernel/monotone/verify.hpp"

#include "kernel/games/kinds.hpp"
#include "kernel/monotone/lemmas.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/templates/angel.hpp"
#include "kernel/templates/templates.hpp"

namespace synth {
namespace {

void require_plain(const Proof& proof) {
  require(proof.bound <= kMostCount, "the bound is out of range");
  require(!proof.connections, "only a positional game has connections");
}

void verify_on_arena(const ArenaGame& game, const Proof& proof, int threads) {
  const auto arena = game.arena();
  if (proof.whole) return check_template(*arena, arena->start(), *proof.whole, proof.winner);
  check_lemmas(*arena, proof.lemmas, proof.winner, threads);
}

}  // namespace

std::optional<Side> counting_winner(const ArenaGame& game) {
  const auto on_arena = [&](const Game& /*other*/) {
    const auto arena = game.arena();
    return arena->survey(arena->start()).winner;
  };
  return match(game, [](const Angel& angel) { return winner_by_squares(angel); }, on_arena);
}

void verify_monotone(const ArenaGame& game, const Proof& proof, int threads) {
  require_plain(proof);
  verify_on_arena(game, proof, threads);
}

void verify_monotone(const Angel& game, const Proof& proof, int threads) {
  require_plain(proof);
  proof.whole ? check_whole(game, *proof.whole, proof.winner) : verify_on_arena(game, proof, threads);
}

}  // namespace synth
