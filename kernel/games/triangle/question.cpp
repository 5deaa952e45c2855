// The triangle game as a question: its options, its JSON and its words.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "kernel/games/table.hpp"
#include "kernel/games/triangle/triangle.hpp"

namespace synth {
namespace {

Question read_triangle(const Field& question, const Origin& origin) {
  Triangle game;
  game.cuts = question.optional_integer("cuts");
  if (const auto start = question.find("triangle")) game.start = parse_triangle(start->text());
  if (origin.one_of(question, "theta", "all-theta")) {
    game.theta = parse_angle(question["theta"].text());
  } else if (!question.flag("all-theta") || game.start) {
    throw InputError(fmt::format("{} takes no {}", origin.spell("all-theta"), origin.spell("triangle")));
  } else if (!game.cuts) {
    return triangle_for_every_angle();
  }
  return game;
}

}  // namespace

GameRow triangle_row() {
  using enum Option::Kind;
  return {"imo2026",
          "The triangle game of IMO 2026, problem 4",
          "  synth imo2026 --theta 180/7\n  synth imo2026 --theta 50 --triangle 150,20,10\n"
          "  synth imo2026 --all-theta --cuts 3",
          {{"theta", kText, "ANGLE", "Mulan's angle, as 36, 37.5 or 180/7"},
           {"all-theta", kFlag, "", "Find every angle that she wins"},
           {"cuts", kCount, "N", "The most cuts that she may make (default: no limit)"},
           {"triangle", kText, "A,B,C", "The first triangle (default: Shan-Yu chooses)"}},
          {},
          read_triangle};
}

Json Triangle::json() const {
  Json json = {{"game", "imo2026"}};
  if (theta) {
    json["theta"] = theta->text();
  } else {
    json["all-theta"] = true;
  }
  if (cuts) json["cuts"] = *cuts;
  if (start) json["triangle"] = spell(*start);
  return json;
}

std::string Triangle::aim() const {
  std::string text = fmt::format("force an angle of {} from ", theta ? theta->decimal() : "theta");
  text +=
      start ? fmt::format("the triangle {},{},{}", (*start)[0].decimal(), (*start)[1].decimal(), (*start)[2].decimal())
            : "every triangle";
  if (cuts) text += " within " + plural(*cuts, "cut");
  return text;
}

}  // namespace synth
