// The stones game as a question: its options, its JSON and its words.
#include <fmt/format.h>

#include <sstream>

#include "base/errors.hpp"
#include "base/json.hpp"
#include "base/poll.hpp"
#include "kernel/games/graphs/reader.hpp"
#include "kernel/games/stones/arena.hpp"
#include "kernel/games/table.hpp"

namespace synth {
namespace {

Stones stones_on(const Field& question, const Origin& origin) {
  const auto format = question.find("graph-format");
  if (format && origin.files.empty())
    throw InputError(origin.spell("graph-format") + " is only for a graph that is read from a file");
  if (origin.one_of(question, "board", "graph")) {
    const Field board = question["board"];
    return stones_on(parse_board(board.json().is_string() ? board.text() : std::to_string(board.integer())));
  }
  if (origin.flags) {
    GraphFile file = read_graph(origin.files.at(0).text, origin.files.at(0).name,
                                format ? graph_format_named(format->text()) : GraphFormat::kUnstated);
    Stones game = stones_on(std::move(file.graph));
    game.warnings = std::move(file.warnings);
    return game;
  }
  const Field graph = question["graph"];
  graph.allow_only({"vertices", "edges"});
  const Names names = get_names(graph["vertices"]);
  return stones_on(Graph(names, get_edges(graph["edges"], names.size())));
}

Question read_stones(const Field& question, const Origin& origin) {
  Stones game = stones_on(question, origin);
  game.bound = get_bound(question, origin, "k");
  game.fuel = question.optional_integer("fuel");
  place_stones(game, optional_texts(question, "red"), optional_texts(question, "blue"));
  return game;
}

std::string setting_of(const Stones& game) {
  std::string text = game.board ? fmt::format(" on the {}x{} board", game.board->width, game.board->height)
                                : fmt::format(" on the graph of {} {}", game.graph->size(),
                                              game.graph->size() == 1 ? "vertex" : "vertices");
  if (!game.red.empty() || !game.blue.empty())
    text += fmt::format(" from {} red and {} blue", game.red.size(), game.blue.size());
  if (game.fuel) text += " within " + plural(*game.fuel, "round");
  return text;
}

void write_graph(std::ostream& out, const Graph& graph) {
  out << R"("graph":{"vertices":[)";
  for (Cell vertex = 0; vertex < graph.size(); ++vertex, poll())
    out << (vertex == 0 ? "" : ",") << dump(graph.names()[vertex]);
  out << R"(],"edges":[)";
  const char* comma = "";
  for (Cell a = 0; a < graph.size(); ++a, poll()) {
    for (const Cell b : graph.neighbours(a)) {
      if (a < b) out << fmt::format("{}[{},{}]", std::exchange(comma, ","), a, b);
    }
  }
  out << "]}";
}

}  // namespace

GameRow stones_row() {
  using enum Option::Kind;
  return {"imo2018",
          "The stones game of IMO 2018, problem 4",
          "  synth imo2018 --board 8 --k 16\n  synth imo2018 --board 4x6 --max --red 0,0 --blue 1,1",
          {{"board", kText, "N|WxH", "A board, up to 128x128"},
           {"graph", kFile, "FILE", "A graph, as DIMACS, graph6, METIS, a matrix, or a list of edges or of neighbours"},
           {"graph-format", kText, "FORMAT",
            "For a file that could be several: edges, counted, adjacency, matrix or metis"},
           {"k", kCount, "N", "Can Amy ensure so many red stones?"},
           {"max", kFlag, "", "Find the greatest K"},
           {"fuel", kCount, "N", "The rounds left (default: no limit)"},
           {"red", kTexts, "X,Y", "A stone of Amy's before play; on a graph, a vertex"},
           {"blue", kTexts, "X,Y", "A stone of Ben's before play"}},
          {"graph"},
          read_stones};
}

Json Stones::json() const {
  std::stringstream text;
  write_json(text);
  return parse_json(text);
}

void Stones::write_json(std::ostream& out) const {
  out << R"({"game":"imo2018",)";
  if (!board) {
    write_graph(out, *graph);
  } else {
    out << R"("board":)"
        << (board->width == board->height ? dump(board->width)
                                          : dump(fmt::format("{}x{}", board->width, board->height)));
  }
  Json rest;
  put_bound(rest, "k", bound);
  if (fuel) rest["fuel"] = *fuel;
  for (const Cell cell : red) rest["red"].push_back(graph->names()[cell]);
  for (const Cell cell : blue) rest["blue"].push_back(graph->names()[cell]);
  out << ',' << dump(rest).substr(1);
}

std::string Stones::aim() const { return "ensure " + plural(bound.value(), "stone") + setting_of(*this); }
std::string Stones::value_words() const { return "The most stones that Amy can ensure" + setting_of(*this); }

std::string Stones::key() const {
  return fmt::format("A move is {}. R is Amy's red stone, B is Ben's blue one, and - is barred to Amy.",
                     board ? "x,y: the column, then the row" : "a vertex's name");
}

std::unique_ptr<Arena> Stones::arena() const { return make_arena(*this); }

}  // namespace synth
