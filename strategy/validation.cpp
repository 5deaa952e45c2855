#include "strategy/validation.hpp"

#include "kernel/certificate/value.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/regions/regions.hpp"
#include "strategy/automaton_player.hpp"
#include "strategy/boards/player.hpp"
#include "strategy/playouts.hpp"
#include "strategy/region_player.hpp"
#include "strategy/sums/players.hpp"
#include "strategy/threat_player.hpp"

namespace synth {
namespace {

Validation play_out(const Game& game, const Proof& proof, const CheckOptions& options) {
  return play_out(*at_bound(game, proof.bound), *make_player(game, proof), proof.winner, options);
}

Validation check_lemmas(const Certificate& certificate, const CheckOptions& options) {
  const Game& game = *certificate.question;
  verify_proofs(game, certificate.proofs, certificate.claim, options.threads);
  Validation total;
  for (const auto& proof : certificate.proofs)
    add_validation(total, play_out(game, *proof, options), game, certificate.proofs, proof->winner);
  return total;
}

Validation check_regions(const CompiledGame& game, const Json& document, const Verdict& claim,
                         const CheckOptions& options) {
  Validation total;
  for (const ProvedBound& proved : verify_regions(game, document, claim, options.threads)) {
    for (const RegionProof& proof : proved.regions.proofs) {
      const Validation one = play_out_regions(*proved.game, proved.regions.rules, proof, options);
      total.playouts += one.playouts;
      const bool is_a_win = proof.winner == Side::kHero || (claim.answer == false && !game.has_draws());
      if (!claim.condition && is_a_win) total.move = one.move;
    }
  }
  return total;
}

Validation check_automata(const CompiledGame& game, const Json& document, const Verdict& claim,
                          const CheckOptions& options) {
  Automata automata = read_automata(game, Field(document, "the certificate"));
  verify_automata(automata, claim);
  return play_out_automata(game, automata, options);
}

}  // namespace

Validation check_certificate(const Certificate& certificate, const CheckOptions& options) {
  require_fitting_kind(certificate);
  Validation of_parts;
  for (const Certificate& more : certificate.also) {
    const Validation one = check_certificate(more, options);
    of_parts = {of_parts.playouts + one.playouts, one.move ? one.move : of_parts.move};
  }
  const auto* compiled = only<CompiledGame>(*certificate.question);
  require(compiled == nullptr || compiled->rules().arrays.empty() || certificate.kind == ProofKind::kBoards,
          "only plans can prove anything of an array of open size");
  switch (certificate.kind) {
    case ProofKind::kLemmas: return check_lemmas(certificate, options);
    case ProofKind::kRegions: return check_regions(*compiled, *certificate.argument, certificate.claim, options);
    case ProofKind::kAutomata: return check_automata(*compiled, *certificate.argument, certificate.claim, options);
    case ProofKind::kSums: return sums::validate(certificate, options);
    case ProofKind::kThreats: return threats::validate(certificate, options);
    case ProofKind::kBoards: return boards::check_boards(certificate, options);
    case ProofKind::kScores:
      require(value_shown(*compiled, certificate.also) == certificate.claim, "the claim is not what the proof is for");
      return {of_parts.playouts, certificate.claim.answer ? of_parts.move : std::nullopt};
  }
  throw Refusal("the proof is of no known kind");
}

Validation check_proof(const Game& game, const Proof& proof, const CheckOptions& options) {
  verify_proof(game, proof, options.threads);
  return play_out(game, proof, options);
}

void add_validation(Validation& total, const Validation& one, const Game& game, const Proofs& proofs, Side side) {
  total.playouts += one.playouts;
  const std::optional<bool> answer = verdict_of(game, proofs).answer;
  if (answer == (side == game.asked_side()) && (*answer || !game.has_draws())) total.move = one.move;
}

}  // namespace synth
