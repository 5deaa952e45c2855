#include "check/question_json.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"

namespace synth {
namespace {

void put_bound(Json& json, const char* key, const std::optional<Count>& bound) {
  if (bound) {
    json[key] = *bound;
  } else {
    json["max"] = true;
  }
}

std::optional<Count> get_bound(const Field& field, const char* key) {
  if (!field.flag("max")) return field[key].integer();
  if (field.find(key)) field.fail(fmt::format("has both \"max\" and \"{}\"", key));
  return std::nullopt;
}

std::vector<std::string> optional_texts(const Field& field, const char* key) {
  const auto list = field.find(key);
  return list ? list->texts() : std::vector<std::string>();
}

Names get_names(const Field& field) {
  Names names;
  for (const std::string& name : field.texts()) {
    if (names.find(name)) field.fail("lists " + quote(name) + " twice");
    if (names.add(name) >= kMostCells) field.fail(fmt::format("has more than {} entries", kMostCells));
  }
  return names;
}

std::vector<Edge> get_edges(const Field& field, int cells) {
  std::vector<Edge> edges;
  for (const Field& item : field.items()) {
    const auto ends = item.integers(0, cells - 1);
    if (ends.size() != 2) item.fail("must have two ends");
    edges.emplace_back(ends[0], ends[1]);
  }
  return edges;
}

void put(Json& json, const Stones& game) {
  if (!game.board) {
    json["graph"] = {{"vertices", game.graph->names().all()}, {"edges", game.graph->edges()}};
  } else if (game.board->width == game.board->height) {
    json["board"] = game.board->width;
  } else {
    json["board"] = fmt::format("{}x{}", game.board->width, game.board->height);
  }
  put_bound(json, "k", game.bound);
  if (game.fuel) json["fuel"] = *game.fuel;
  for (const Cell cell : game.red) json["red"].push_back(game.graph->names()[cell]);
  for (const Cell cell : game.blue) json["blue"].push_back(game.graph->names()[cell]);
}

void get(const Field& field, Stones& game) {
  field.allow_only({"game", "board", "graph", "k", "max", "fuel", "red", "blue"});
  if (const auto graph = field.find("graph")) {
    if (field.find("board")) field.fail(R"(has both "board" and "graph")");
    const Names names = get_names((*graph)["vertices"]);
    game = stones_on(Graph(names, get_edges((*graph)["edges"], names.size())));
  } else {
    const Field board = field["board"];
    game = stones_on(parse_board(board.json().is_string() ? board.text() : std::to_string(board.integer())));
  }
  game.bound = get_bound(field, "k");
  game.fuel = field.optional_integer("fuel");
  place_stones(game, optional_texts(field, "red"), optional_texts(field, "blue"));
}

void put(Json& json, const Angel& game) {
  json["p"] = game.power;
  put_bound(json, "rounds", game.bound);
  json["burns"] = game.burns;
  if (game.box) json["box"] = *game.box;
  for (const Point square : game.burned) json["burned"].push_back(spell(square));
}

void get(const Field& field, Angel& game) {
  field.allow_only({"game", "p", "rounds", "max", "burns", "box", "burned"});
  game.power = static_cast<int>(field["p"].integer(0, kMostPower));
  game.bound = get_bound(field, "rounds");
  game.burns = static_cast<int>(field.optional_integer("burns").value_or(1));
  if (const auto box = field.optional_integer("box")) game.box = static_cast<int>(*box);
  for (const std::string& square : optional_texts(field, "burned")) game.burned.insert(parse_point(square));
}

void put(Json& json, const Positional& game) {
  const PositionalRules& rules = *game.rules;
  json["for"] = lower_case(name_of(game.hero));
  json["shortest"] = !game.bound;
  std::string turns;
  for (const Colour colour : rules.turns) turns += name_of(colour)[0];
  Json file = {{"cells", rules.cells.all()}, {"turns", turns}, {"first_moves", rules.first_moves}};
  for (const Colour colour : {Colour::kBlack, Colour::kWhite}) {
    Json sets = Json::array();
    rules.sets[colour].for_each(
        [&](std::span<const Cell> set) { sets.push_back(std::vector(set.begin(), set.end())); });
    file[lower_case(name_of(colour))] = {{"stones", rules.initial[colour]}, {"sets", std::move(sets)}};
  }
  const PathGoal& path = rules.path;
  file["path"] = {{"edges", path.edges}, {"start", path.start}, {"end", path.end}, {"joined", path.joined}};
  json["file"] = std::move(file);
}

PositionalRules get_rules(const Field& file) {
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
    rules.initial[colour] = cells(player["stones"]);
    for (const Field& set : player["sets"].items()) rules.sets[colour].add(cells(set));
  }
  const Field path = file["path"];
  rules.path = {get_edges(path["edges"], rules.cells.size()), cells(path["start"]), cells(path["end"]),
                path.flag("joined")};
  if (const auto cause = rules.contradiction()) throw InputError(*cause);
  return rules;
}

void get(const Field& field, Positional& game) {
  field.allow_only({"game", "for", "shortest", "file"});
  const std::string hero = field["for"].text();
  if (hero != "black" && hero != "white") field["for"].fail("must be black or white");
  game.hero = hero == "black" ? Colour::kBlack : Colour::kWhite;
  game.rules = std::make_shared<const PositionalRules>(get_rules(field["file"]));
  if (!field.flag("shortest")) game.bound = game.last_bound();
}

void put(Json& json, const Triangle& game) {
  if (game.theta) {
    json["theta"] = game.theta->text();
  } else {
    json["all-theta"] = true;
  }
  if (game.cuts) json["cuts"] = *game.cuts;
  if (game.start) json["triangle"] = spell(*game.start);
}

void get(const Field& field, Triangle& game) {
  field.allow_only({"game", "theta", "all-theta", "cuts", "triangle"});
  game.cuts = field.optional_integer("cuts");
  if (const auto start = field.find("triangle")) game.start = parse_triangle(start->text());
  if (!field.flag("all-theta")) {
    game.theta = parse_angle(field["theta"].text());
  } else if (field.find("theta") || game.start || !game.cuts) {
    field.fail(R"(with "all-theta" must have "cuts", and neither "theta" nor "triangle")");
  }
}

template <std::size_t Index = 0>
Question read_game(const Field& field) {
  if constexpr (Index == std::variant_size_v<Question>) {
    field["game"].fail("is " + quote(field["game"].text()) + ", which is not a game of this release");
  } else {
    std::variant_alternative_t<Index, Question> game;
    if (field["game"].text() != game.kName) return read_game<Index + 1>(field);
    get(field, game);
    return game;
  }
}

}  // namespace

Json question_json(const Question& question) {
  return std::visit(
      [](const auto& game) {
        Json json = {{"game", game.kName}};
        put(json, game);
        return json;
      },
      question);
}

Question read_question(const Field& field) { return read_game(field); }

}  // namespace synth
