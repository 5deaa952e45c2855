#include "strategy/strategies.hpp"

#include <nlohmann/json.hpp>

#include "kernel/arithmetic/point.hpp"
#include "kernel/certificate/finite.hpp"
#include "kernel/games/kinds.hpp"
#include "kernel/regions/regions.hpp"
#include "referees/positions.hpp"
#include "strategy/automaton_player.hpp"
#include "strategy/boards/player.hpp"
#include "strategy/region_player.hpp"
#include "strategy/sums/players.hpp"
#include "strategy/threat_player.hpp"

namespace synth {
namespace {

std::optional<Strategy> strategy_by_lemmas(const Game& game, const Proofs& proofs, std::optional<Side> side) {
  const auto referee = make_referee(*at_bound(game, proofs[0]->bound));
  const Proof* proof = proof_for(proofs, side.value_or(referee->winner() ? Side::kHero : referee->mover()));
  if (proof == nullptr && side) return std::nullopt;
  if (proof == nullptr) proof = proofs[0].get();
  return Strategy{at_bound(game, proof->bound), {}, proof->winner, nullptr, make_player(game, *proof), proof};
}

std::optional<Strategy> strategy_by_regions(const Certificate& certificate, std::optional<Side> side,
                                            const Values& parameters) {
  const auto bounds = std::make_shared<const std::vector<ProvedBound>>(
      read_bounds(*only<CompiledGame>(*certificate.question), *certificate.argument, certificate.claim));
  for (const ProvedBound& proved : *bounds) {
    for (const RegionProof& proof : proved.regions.proofs) {
      if (side.value_or(proof.winner) != proof.winner) continue;
      if (auto player = region_player(proved.regions.rules, proof, parameters))
        return Strategy{proved.game, parameters, proof.winner, bounds, std::move(player)};
    }
  }
  return std::nullopt;
}

std::optional<Strategy> strategy_by_automata(const Certificate& certificate, std::optional<Side> side,
                                             const Values& parameters) {
  const CompiledGame& game = *only<CompiledGame>(*certificate.question);
  const Automata automata = read_automata(game, Field(*certificate.argument, "the certificate"));
  for (const Side winner : {Side::kHero, Side::kFoe}) {
    if (auto player = side.value_or(winner) == winner ? automaton_player(automata, winner, parameters) : nullptr)
      return Strategy{game.clone(), parameters, winner, nullptr, std::move(player)};
  }
  return std::nullopt;
}

}  // namespace

std::unique_ptr<Referee> Strategy::new_referee() const { return make_referee(*game, parameters); }

std::vector<std::string> parameter_names(const Game& game) {
  std::vector<std::string> names;
  if (const auto* compiled = only<CompiledGame>(game)) {
    for (const int variable : compiled->rules().parameters)
      names.push_back(compiled->rules().exprs.variable(variable).name);
  }
  return names;
}

Values read_parameters(const Game& game, std::string_view text) {
  const auto* compiled = only<CompiledGame>(game);
  if (compiled == nullptr) return {};
  const Rules& rules = compiled->rules();
  const std::vector<std::string_view> words = split_words(text, ",");
  Values values;
  Assignment point;
  for (const int variable : rules.parameters) {
    const auto value = words.size() == rules.parameters.size() ? Rational::parse(words[values.size()]) : std::nullopt;
    if (!value || (rules.exprs.variable(variable).range.whole && !value->is_whole()))
      throw InputError("type a value for each parameter");
    values.push_back(point[variable] = *value);
  }
  if (!At(rules.exprs, point).holds(rules.assumption))
    throw InputError("those values are outside the parameters' 'where'");
  return values;
}

std::optional<Strategy> strategy_of(const Certificate& certificate, std::optional<Side> side,
                                    const Values& parameters) {
  switch (certificate.kind) {
    case ProofKind::kLemmas: return strategy_by_lemmas(*certificate.question, certificate.proofs, side);
    case ProofKind::kRegions: return strategy_by_regions(certificate, side, parameters);
    case ProofKind::kAutomata: return strategy_by_automata(certificate, side, parameters);
    case ProofKind::kSums: return sums::strategy_by_sums(certificate, side, parameters);
    case ProofKind::kThreats: return threats::strategy_by_threats(certificate, side);
    case ProofKind::kBoards: return boards::strategy_by_plans(certificate, side, parameters);
    case ProofKind::kScores:
      for (const Certificate& bound : certificate.also) {
        if (!side || bound.question->player(Side::kHero) == certificate.question->player(*side))
          return strategy_of(bound, Side::kHero);
      }
  }
  return std::nullopt;
}

}  // namespace synth
