#include "api/served_play.hpp"

#include <sstream>

#include "api/around.hpp"
#include "api/enquiry.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/prose.hpp"
#include "referees/positions.hpp"

namespace synth {
namespace {

std::string page_reply(const std::string& request, const std::function<Json(const Field&)>& answer) {
  try {
    std::istringstream in(request);
    const Json json = parse_json(in);
    return dump(answer(Field(json, "the request")));
  } catch (const Stopped& stop) {
    return dump({{"error", "Stopped: " + std::string(name_of(stop.reason)) + "."}});
  } catch (const std::exception& error) {
    return dump({{"error", capitalised(error.what()) + "."}});
  }
}

/// The strategy's game with its parameters set. It is read anew, so it shares nothing with the one being played.
std::shared_ptr<const Game> game_to_judge(const Strategy& strategy) {
  const std::string needs = "moves are marked only in";
  if (strategy.parameters.empty()) finite_game(*strategy.game, needs);
  Json json = strategy.game->json();
  if (!strategy.parameters.empty() && json["game"] != "game") finite_game(*strategy.game, needs);
  for (std::size_t i = 0; const std::string& name : parameter_names(*strategy.game))
    json["set"][name] = strategy.parameters[i++].text();
  const Question question = read_question(Field(json, "the question"));
  return at_bound(finite_game(question, needs), strategy.game->bound);
}

}  // namespace

Bout& ServedPlay::replay_line(const Field& request, Json* log) {
  const auto side = request.find("side");
  const Setup setup{request["parameters"].texts(),
                    side ? std::optional(side_named(*certificate_.question, side->text())) : std::nullopt};
  if (!bout_ || setup != setup_) bout_ = std::make_unique<Bout>(certificate_, setup);
  setup_ = setup;
  bout_->restart(log, request["explore"].boolean());
  for (const std::string& move : request["moves"].texts()) bout_->play(move, log);
  return *bout_;
}

std::string ServedPlay::view(const std::string& request) {
  return page_reply(request, [&](const Field& fields) {
    hand_over(nullptr);
    const std::scoped_lock lock(playing_);
    Budget budget(limits_.seconds, limits_.megabytes);
    const Budget::Scope scope(&budget);
    Json played = Json::array();
    const Bout& bout = replay_line(fields, &played);
    Json reply = bout.heading();
    reply.update({{"played", played}, {"position", bout.position()}});
    return reply;
  });
}

void ServedPlay::hand_over(std::shared_ptr<Budget> budget) {
  const std::scoped_lock lock(judging_);
  if (latest_judge_) latest_judge_->stop(Reason::kInterrupted);
  latest_judge_ = std::move(budget);
}

std::string ServedPlay::judge(const std::string& request) {
  return page_reply(request, [&](const Field& fields) -> Json {
    constexpr double kLeastSeconds = 0.01;
    constexpr double kMostSeconds = 60;
    const auto budget = std::make_shared<Budget>(std::clamp(fields["seconds"].number(), kLeastSeconds, kMostSeconds),
                                                 limits_.megabytes);
    hand_over(budget);
    const Budget::Scope scope(budget.get());
    try {
      std::unique_lock lock(playing_);
      const Bout& bout = replay_line(fields, nullptr);
      const bool by_hero = bout.referee().mover() == Side::kHero;
      const std::vector<std::string> line = joined(bout.line(), {fields["move"].text()});
      const auto game = game_to_judge(bout.strategy());
      lock.unlock();
      return {{"good", hero_wins_after(*game, line, Enquiry{limits_}.settings()) == by_hero}};
    } catch (const Stopped&) {
      return {{"good", nullptr}};
    }
  });
}

}  // namespace synth
