#include "api/around.hpp"

#include "base/budget.hpp"
#include "base/json.hpp"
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

sums::SettledMoves moves_by_nimber(const Certificate& of_winner, Settings settings) {
  if (of_winner.kind != ProofKind::kSums) return {};
  if (const Json& form = of_winner.argument->at("sums").at("form"); form == "race" || form == "rows") return {};
  Json json = of_winner.question->json();
  // No other question takes --nimber.
  if (json.value("language", "") != "game" || json.contains("score")) return {};
  json["nimber"] = true;
  settings.with_options = true;
  const Findings findings = ask(read_question(Field(json, "the question")), settings);
  if (!findings.verdict().answer) throw Stopped(findings.reason, findings.detail);
  return sums::settled_first_moves(findings.certificate.value(), settings.check.threads);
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
