#include "kernel/certificate/value.hpp"

#include <nlohmann/json.hpp>

#include "kernel/games/compiled.hpp"
#include "kernel/games/table.hpp"
#include "kernel/proofs/require.hpp"

namespace synth {
namespace {

/// With its keys in a fixed order.
nlohmann::json without_aim(const Game& game) {
  nlohmann::json json = game.json();
  json.erase("for");
  json.erase("score");
  return json;
}

}  // namespace

bool asks_value(const Game& game) {
  const auto* compiled = only<CompiledGame>(game);
  return compiled != nullptr && compiled->asks_value();
}

Question score_question(const CompiledGame& game, int player, const std::string& score) {
  Json json = game.json();
  json["for"] = game.player(winner_if(player == game.hero()));
  json["score"] = score;
  return read_question(Field(json, "the question"));
}

Verdict value_shown(const CompiledGame& game, const std::vector<Certificate>& bounds) {
  require(game.bound == kNoBound && game.rules().parameters.empty(), "a value needs no bound, and no open parameter");
  Verdict verdict;
  for (const Certificate& bound : bounds) {
    const Json score = bound.question->json().value("score", Json());
    require(!score.is_null() && without_aim(*bound.question) == without_aim(game) && bound.claim.answer == true,
            "a bound on the value is not a score that a player can force in this game");
    const bool is_first = only<CompiledGame>(*bound.question)->hero() == 0;
    if (score == "win") {
      verdict.least_score = verdict.most_score = is_first ? "win" : "loss";
    } else {
      (is_first ? verdict.least_score : verdict.most_score) =
          Rational::parse(score.is_string() ? score.get<std::string>() : dump(score)).value().text();
    }
  }
  if (verdict.least_score && verdict.least_score == verdict.most_score) verdict.answer = true;
  return verdict;
}

}  // namespace synth
