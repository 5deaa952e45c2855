#include "strategy/sums/players.hpp"

#include <algorithm>
#include <utility>

#include "base/json.hpp"
#include "base/stats.hpp"
#include "kernel/proofs/require.hpp"
#include "referees/positions.hpp"
#include "strategy/playouts.hpp"

namespace synth::sums {
namespace {

Proved proof_in(const Certificate& certificate, int threads) {
  return check_sums(*only<CompiledGame>(*certificate.question), certificate.argument->at("sums"), threads);
}

/// The winner at that value of the open parameter, and his strategy. Heaps below the first that is claimed are
/// tabulated.
std::pair<Side, std::unique_ptr<Player>> periodic_player(Proved& proved, Count parameter) {
  const auto nimber_of = [&proved](Part heap) {
    const Period& period = proved.verdict.period.value();
    const Count at = static_cast<Count>(heap[0]) - proved.open_heap->offset();
    if (at < period.least()) return tabulate(*proved.parts, heap, proved.nimbers);
    return static_cast<int>(period.at(at));
  };
  Sums start;
  start.add(Heaps::part_of(parameter + proved.open_heap->offset()));
  start.close();
  const Side first = proved.game->first;
  return {proved.verdict.period->at(parameter) != 0 ? first : other(first),
          nimber_player(*proved.parts, start, nimber_of)};
}

std::unique_ptr<Player> player_of(Proved& proved) {
  if (proved.race) return race_player(*proved.reserves, proved.losses, proved.first_wins ? 0 : 1);
  if (proved.rows) return row_player(*proved.rows, proved.lost_sums, proved.first_wins ? 0 : 1);
  Sums start;
  proved.parts->start(start);
  return nimber_player(*proved.parts, start, [&proved](Part part) { return proved.nimbers.of(part); });
}

/// At values of the parameter up to two periods past those that are listed.
Validation play_out_period(const Game& game, Proved& proved, const CheckOptions& options) {
  constexpr int kUsualPlayouts = 12;
  constexpr int kLongEnough = 200;
  const Stopwatch watch(stats().playing);
  const Period& period = proved.verdict.period.value();
  Random random(options.seed);
  Validation total;
  for (int tried = 0; tried < options.playouts.value_or(kUsualPlayouts); ++tried) {
    const Count parameter =
        period.least() + random.between(0, static_cast<int>(std::ssize(period.values) + (2 * period.length)));
    const auto [winner, player] = periodic_player(proved, parameter);
    if (play_once(*make_referee(game, {Rational::of(parameter)}), *player, winner, kLongEnough, random, tried % 2 == 0))
      ++total.playouts;
  }
  return total;
}

}  // namespace

Validation validate(const Certificate& certificate, const CheckOptions& options) {
  const Game& game = *certificate.question;
  Proved proved = proof_in(certificate, options.threads);
  require(proved.verdict == certificate.claim, "its claim is not what it proves");
  if (proved.open_heap) return play_out_period(game, proved, options);
  // The referee does not count the player's own work, which grows with the moves of a position.
  constexpr int kFewPlayouts = 4;
  constexpr int kManyParts = 50;
  CheckOptions fewer = options;
  if (!options.playouts && proved.nimbers.size() > kManyParts) fewer.playouts = kFewPlayouts;
  Validation found = play_out(game, *player_of(proved), proved.winner(), fewer);
  if (proved.winner() == Side::kFoe && !asks_nimber(game)) found.move.reset();
  return found;
}

SettledMoves settled_first_moves(const Certificate& certificate, int threads) {
  const Proved proved = proof_in(certificate, threads);
  return first_moves_by_nimbers(*proved.parts, proved.nimbers);
}

std::optional<Strategy> strategy_by_sums(const Certificate& certificate, std::optional<Side> side,
                                         const Values& parameters) {
  const auto proved = std::make_shared<Proved>(proof_in(certificate, 1));
  Strategy strategy{certificate.question->clone(), parameters, proved->winner(), proved};
  if (proved->open_heap) {
    if (parameters.at(0) > Rational::of(kMostCount)) throw InputError("that heap is too large to play with");
    std::tie(strategy.side, strategy.player) = periodic_player(*proved, parameters[0].count().value());
  } else {
    strategy.player = player_of(*proved);
  }
  if (side.value_or(strategy.side) != strategy.side) return std::nullopt;
  return strategy;
}

}  // namespace synth::sums
