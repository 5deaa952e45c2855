// The Angel's game as a question: its options, its JSON and its words.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "kernel/games/angel/arena.hpp"
#include "kernel/games/table.hpp"

namespace synth {
namespace {

Question read_angel(const Field& question, const Origin& origin) {
  if (!question.find("p")) throw InputError(origin.spell("p") + " is required");
  Angel game(static_cast<int>(question["p"].integer(0, kMostPower)),
             static_cast<int>(question.optional_integer("burns").value_or(1)), question.optional_integer("box"));
  game.bound = get_bound(question, origin, "rounds");
  for (const std::string& square : optional_texts(question, "burned")) game.burned.insert(parse_point(square));
  return game;
}

std::string conditions_of(const Angel& game) {
  std::string text = fmt::format(" with power {}", game.power);
  if (game.burns != 1) text += fmt::format(" against {} a round", plural(game.burns, "burn"));
  if (game.box) text += fmt::format(" within {} of the origin", *game.box);
  if (!game.burned.empty())
    text += fmt::format(" with {} burned before play", plural(std::ssize(game.burned), "square"));
  return text;
}

}  // namespace

GameRow angel_row() {
  using enum Option::Kind;
  return {"angel",
          "Conway's Angel, for a number of rounds",
          "  synth angel --p 2 --rounds 10\n  synth angel --p 1 --box 1 --burned -1,0 --max",
          {{"p", kCount, "N", "The Angel's power (required)", kMostPower},
           {"rounds", kCount, "N", "Does she survive so many rounds?"},
           {"max", kFlag, "", "Find the most rounds"},
           {"burns", kCount, "N", "The Devil's squares in each round (default 1)"},
           {"box", kCount, "N", "She must stay within this of the origin"},
           {"burned", kTexts, "X,Y", "A square that is burned before play"}},
          {},
          read_angel};
}

Json Angel::json() const {
  Json json = {{"game", "angel"}};
  json["p"] = power;
  put_bound(json, "rounds", bound);
  json["burns"] = burns;
  if (box) json["box"] = *box;
  for (const Point square : burned) json["burned"].push_back(spell(square));
  return json;
}

std::string Angel::aim() const { return "survive " + plural(bound.value(), "round") + conditions_of(*this); }
std::string Angel::value_words() const { return "The most rounds that the Angel survives" + conditions_of(*this); }

std::string Angel::key() const {
  return "A move is x,y: the column, then the row. The Devil may also type pass. A is the Angel (a on a burned "
         "square), and x is burned.";
}

std::unique_ptr<Arena> Angel::arena() const { return make_arena(*this); }

}  // namespace synth
