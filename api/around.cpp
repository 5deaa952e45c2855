#include "api/around.hpp"

#include "base/budget.hpp"
#include "base/linear.hpp"

namespace synth {

bool hero_wins_after(const Game& game, const std::vector<std::string>& moves, const Settings& settings) {
  poll();
  const auto referee = replayed(game, moves);
  if (const auto winner = referee->winner()) return winner == Side::kHero;
  if (const auto later = game_after(game, moves)) {
    const Findings findings = ask(*later, settings);
    if (const auto answer = findings.verdict().answer) return *answer == (game.asked_side() == Side::kHero);
    throw Stopped(findings.reason, findings.detail);
  }
  const bool heros_turn = referee->mover() == Side::kHero;
  Random random(settings.check.seed);
  // The likeliest move goes first, as one that suits the mover ends the search.
  std::vector<Move> choices = referee->moves();
  const Move likeliest = referee->some_move(random, true);
  std::erase(choices, likeliest);
  return heros_turn == std::ranges::any_of(joined({likeliest}, choices), [&](Move move) {
           return hero_wins_after(game, joined(moves, {referee->spell(move)}), settings) == heros_turn;
         });
}

std::vector<std::string> restated(const std::vector<std::string>& moves, const Game& from, const Game& to) {
  const std::vector<Both<Side, std::string>> steps = replayed(from, moves)->steps();
  if (steps.empty()) return moves;
  std::vector<std::string> reordered;
  const auto referee = replayed(to, {});
  for (const Both<Side, std::string>& step : steps) {
    for (bool begins = true; std::exchange(begins, false) || referee->in_mid_step();) {
      const bool by_hero = to.player(referee->mover()) == from.player(Side::kHero);
      referee->play(referee->parse(reordered.emplace_back(step[winner_if(by_hero)])));
    }
  }
  return reordered;
}

}  // namespace synth
