// A positional game as a question: its JSON and its words.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "kernel/games/positional/arena.hpp"
#include "kernel/games/positional/reader.hpp"

namespace synth {
namespace {

PositionalRules get_rules(const Field& file) {
  file.allow_only({"cells", "turns", "first_moves", "black", "white", "path"});
  PositionalRules rules;
  rules.cells = get_names(file["cells"]);
  const auto cells = [&](const Field& list) { return list.integers(0, rules.cells.size() - 1); };
  for (const char turn : file["turns"].text()) {
    if (turn != 'B' && turn != 'W') file["turns"].fail("must be made of B and W");
    rules.turns.push_back(turn == 'B' ? Colour::kBlack : Colour::kWhite);
  }
  rules.first_moves = cells(file["first_moves"]);
  for (const Colour colour : {Colour::kBlack, Colour::kWhite}) {
    const Field player = file[lower_case(name_of(colour))];
    player.allow_only({"stones", "sets"});
    rules.initial[colour] = cells(player["stones"]);
    for (const Field& set : player["sets"].items()) rules.sets[colour].add(cells(set));
  }
  const Field path = file["path"];
  path.allow_only({"edges", "start", "end", "joined"});
  rules.path = {get_edges(path["edges"], rules.cells.size()), cells(path["start"]), cells(path["end"]),
                path.flag("joined")};
  if (const auto cause = rules.contradiction()) throw InputError(*cause);
  return rules;
}

}  // namespace

Question read_positional(const Field& question, const Origin& origin) {
  const auto side = question.find("for");
  const std::string hero = side ? lower_case(side->text()) : "black";
  if (hero != "black" && hero != "white")
    throw InputError(fmt::format("{} takes black|white, not {}", origin.spell("for"), quote(hero)));
  Positional game(!origin.files.empty() ? parse_positional(origin.files.at(0).text, origin.files.at(0).name)
                                        : get_rules(question["file"]),
                  hero == "black" ? Colour::kBlack : Colour::kWhite);
  if (!question.flag("shortest"))
    game.bound = std::min(question.optional_integer("depth").value_or(kMostCount), game.last_bound());
  const bool is_breaker = game.hero == Colour::kWhite && game.rules->has_breaker() && !game.is_cut_short();
  // Without the key, a stored question about White is about a set of her own.
  if (!question.flag("breaker") && !(is_breaker && origin.is_asked())) return game;
  if (!is_breaker) question.fail(R"(has "breaker", which is for White, with no goal and a turn for every cell)");
  if (!game.bound)
    throw InputError(fmt::format("White has no goal, so she wins only once the board is full: {} is for Black",
                                 origin.spell("shortest")));
  game.hero = Colour::kBlack;
  game.for_breaker = true;
  return game;
}

Json Positional::json() const {
  Json json = {{"game", "game"}};
  json["for"] = lower_case(player(asked_side()));
  if (for_breaker) json["breaker"] = true;
  json["shortest"] = !bound;
  if (is_cut_short()) json["depth"] = bound.value();
  std::string turns;
  for (const Colour owner : rules->turns) turns += name_of(owner)[0];
  Json file = {{"cells", rules->cells.all()}, {"turns", turns}, {"first_moves", rules->first_moves}};
  for (const Colour owner : {Colour::kBlack, Colour::kWhite}) {
    Json sets = Json::array();
    rules->sets[owner].for_each(
        [&](std::span<const Cell> set) { sets.push_back(std::vector(set.begin(), set.end())); });
    file[lower_case(name_of(owner))] = {{"stones", rules->initial[owner]}, {"sets", std::move(sets)}};
  }
  const PathGoal& path = rules->path;
  file["path"] = {{"edges", path.edges}, {"start", path.start}, {"end", path.end}, {"joined", path.joined}};
  json["file"] = std::move(file);
  return json;
}

std::string Positional::aim() const {
  const bool breaker_as_maker = hero == Colour::kWhite && rules->has_breaker();
  return fmt::format("force {} within {}", breaker_as_maker ? "a set of her own" : "a win", plural(length(), "stone"));
}

std::string Positional::value_words() const {
  return fmt::format("The fewest stones, of both sides, within which {} can force a win", name_of(hero));
}

std::string Positional::key() const { return "A move is a cell's name. B is Black's stone, and W is White's."; }

std::unique_ptr<Arena> Positional::arena() const { return make_arena(*this); }

}  // namespace synth
