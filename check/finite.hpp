// The check of proofs about a finite game: first in full, then by playouts on the literal rules.
#pragma once

#include <functional>

#include "check/angel.hpp"
#include "check/lemmas.hpp"
#include "check/require.hpp"
#include "check/templates.hpp"
#include "check/verdict.hpp"
#include "games/question.hpp"

namespace synth {

// Unless a game has overloads of its own, its closed forms are those of its arena, at the start.

template <FiniteGame Game>
std::optional<Side> counting_winner(const Game& game) {
  const auto arena = make_arena(game);
  return arena->survey(arena->start()).winner;
}

template <FiniteGame Game>
void check_whole(const Game& game, const Template& strategy, Side winner) {
  const auto arena = make_arena(game);
  check_template(*arena, arena->start(), strategy, winner);
}

template <FiniteGame Game>
std::unique_ptr<Player> whole_player(const Game& game, const Proof& proof) {
  return arena_player(make_arena(game), proof);
}

/// The proof must have passed its check, and must outlive the player.
template <FiniteGame Game>
std::unique_ptr<Player> make_player(const Game& game, const Proof& proof) {
  const Game bounded = with_bound(game, proof.bound);
  return proof.whole ? whole_player(bounded, proof) : arena_player(make_arena(bounded), proof);
}

/// Plays against seeded random and greedy opponents. Throws `Refusal` if the player ever loses.
Validation play_out(const std::function<std::unique_ptr<Referee>()>& new_game, Player& player, Side side, int playouts,
                    std::uint64_t seed);

/// Throws `Refusal` unless the proof holds.
template <FiniteGame Game>
Validation check_proof(const Game& game, const Proof& proof, const CheckOptions& options) {
  const Game bounded = with_bound(game, proof.bound);
  if (proof.whole) {
    check_whole(bounded, *proof.whole, proof.winner);
  } else {
    check_lemmas(*make_arena(bounded), proof.lemmas, proof.winner, options.threads);
  }
  return play_out([&] { return make_referee(bounded); }, *make_player(game, proof), proof.winner,
                  options.playouts_at(bounded.steps_in_a_play()), options.seed);
}

inline const Proof* proof_for(const Proofs& proofs, Side side) {
  const auto found = std::ranges::find(proofs, side, [](const auto& proof) { return proof->winner; });
  return found == proofs.end() ? nullptr : found->get();
}

/// What the proofs would show, if they hold.
template <FiniteGame Game>
Verdict verdict_of(const Game& game, const Proofs& proofs) {
  Verdict verdict;
  const Proof* hero = proof_for(proofs, Side::kHero);
  const Proof* foe = proof_for(proofs, Side::kFoe);
  if (game.bound) {
    if (!proofs.empty()) verdict.answer = hero != nullptr;
    return verdict;
  }
  if constexpr (Game::kHeroWinsLowBounds) {
    verdict.lower = hero != nullptr ? hero->bound : 0;
    if (foe != nullptr) verdict.upper = foe->bound - 1;
  } else {
    if (foe != nullptr && foe->bound >= game.last_bound()) {
      verdict.answer = false;
      return verdict;
    }
    verdict.lower = foe != nullptr ? foe->bound + 1 : 0;
    if (hero != nullptr) verdict.upper = hero->bound;
  }
  if (verdict.lower == verdict.upper) {
    verdict.answer = true;
    verdict.value = verdict.lower;
  }
  return verdict;
}

/// Adds one proof's playouts to the total, and its move if that wins the question as a whole.
template <FiniteGame Game>
void add_validation(Validation& total, const Validation& one, const Game& game, const Proofs& proofs, Side side) {
  total.playouts += one.playouts;
  const std::optional<bool> answer = verdict_of(game, proofs).answer;
  if (answer == (side == Side::kHero) && (*answer || !Game::kHasDraws)) total.move = one.move;
}

template <FiniteGame Game>
Validation check_proofs(const Game& game, const Proofs& proofs, const CheckOptions& options) {
  require(!proofs.empty(), "there is no proof");
  Validation total;
  for (const auto& proof : proofs) {
    require(!game.bound || proof->bound == game.bound, "a proof is for another bound than the question");
    require(proof.get() == proof_for(proofs, proof->winner), "there are two proofs for one player");
    add_validation(total, check_proof(game, *proof, options), game, proofs, proof->winner);
  }
  return total;
}

}  // namespace synth
