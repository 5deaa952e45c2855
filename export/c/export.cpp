#include "export/c/export.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "base/threads.hpp"
#include "export/c/automata.hpp"
#include "export/c/regions.hpp"
#include "export/c/table.hpp"
#include "kernel/games/kinds.hpp"

namespace synth {
namespace c {
namespace {

std::vector<std::string> title_of(const Game& game, Side side) {
  const std::string aim = fmt::format("{} {}", game.player(Side::kHero), side == Side::kHero ? "can" : "cannot");
  return {fmt::format("A controller that plays for {}, against {}.", game.player(side), game.player(other(side))),
          fmt::format("It shows that {} {}{}.", aim, game.aim(),
                      parameter_names(game).empty() ? "" : ", for the parameters that it accepts")};
}

std::optional<std::string> file_by_regions(const Certificate& certificate, std::optional<Side> side) {
  for (ProvedBound& proved :
       read_bounds(*only<CompiledGame>(*certificate.question), *certificate.argument, certificate.claim)) {
    auto& [rules, proofs] = proved.regions;
    for (const Side wanted : {side.value_or(Side::kHero), side.value_or(Side::kFoe)}) {
      for (const RegionProof& proof : proofs) {
        if (proof.winner == wanted && start_of(rules.exprs, proof) != kZero)
          return file_text(title_of(*proved.game, wanted), controller_with_regions(rules, proof));
      }
    }
  }
  return std::nullopt;
}

std::optional<std::string> file_by_automata(const Certificate& certificate, std::optional<Side> side) {
  const CompiledGame& game = *only<CompiledGame>(*certificate.question);
  Automata automata = read_automata(game, Field(*certificate.argument, "the certificate"));
  for (const Side wanted : {side.value_or(Side::kHero), side.value_or(Side::kFoe)}) {
    for (const AutomatonProof& proof : automata.proofs) {
      if (const auto controller = proof.winner == wanted ? controller_with_automata(automata, proof) : std::nullopt)
        return file_text(title_of(game, wanted), *controller);
    }
  }
  return std::nullopt;
}

std::optional<std::string> file_by_playing(const Certificate& certificate, std::optional<Side> side) {
  if (only<Angel>(*certificate.question) != nullptr) throw InputError("the Angel's strategies are not written in C");
  if (!parameter_names(*certificate.question).empty())
    throw InputError("this kind of strategy is written in C for one game at a time: --set each open parameter");
  const std::optional<Strategy> strategy = strategy_of(certificate, side);
  if (!strategy) return std::nullopt;
  return file_text(title_of(*strategy->game, strategy->side), controller_with_table(*strategy));
}

}  // namespace
}  // namespace c

std::string c_file(const Certificate& certificate, std::optional<Side> side) {
  std::optional<std::string> text;
  // For the sake of its deep stack.
  in_parallel(1, [&](int /*thread*/) {
    switch (certificate.kind) {
      case ProofKind::kRegions: text = c::file_by_regions(certificate, side); break;
      case ProofKind::kAutomata: text = c::file_by_automata(certificate, side); break;
      default: text = c::file_by_playing(certificate, side);
    }
  });
  if (text) return *text;
  throw InputError(side ? "the certificate has no strategy for " + certificate.question->player(*side)
                        : "the certificate has a strategy for each side: give --side");
}

}  // namespace synth
