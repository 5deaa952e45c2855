#include <fmt/format.h>
#include <fmt/ranges.h>

#include "benchmarks/families/family.hpp"
#include "kernel/games/graphs/reader.hpp"
#include "kernel/games/positional/reader.hpp"
#include "kernel/games/triangle/triangle.hpp"

namespace synth {
namespace {

using Shape = std::vector<Point>;

std::string square_name(Point square) { return fmt::format("{:c}{}", static_cast<char>('a' + square.x), square.y + 1); }

std::string seed_tag(Random& random) { return fmt::format("{:04x}", random.next() % 0x10000); }

std::vector<std::string> grid_names(int width, int height) {
  std::vector<std::string> names;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) names.push_back(square_name({x, y}));
  }
  return names;
}

Subject grid_subject(const std::string& family, const std::string& name, BoardSize board, int stones,
                     const std::string& goal) {
  std::string times;
  std::string black;
  for (int time = 1; time <= stones; ++time) {
    times += fmt::format(" t{}", time);
    if (time % 2 == 1) black += fmt::format(" t{}", time);
  }
  const std::string text = fmt::format("#positions\n{}\n#times\n{}\n#blackturns\n{}\n{}",
                                       fmt::join(grid_names(board.width, board.height), " "), times, black, goal);
  Positional game(parse_positional(text, name));
  game.bound = game.last_bound();
  return {family, fmt::format("{}-{}x{}-d{}", name, board.width, board.height, stones), game, {"game", "{}"}, text,
          ".pg"};
}

/// The winning sets of every placement of the shapes, turned and reflected.
std::string placements(const std::vector<Shape>& shapes, BoardSize board, bool both) {
  std::set<std::set<std::string>> sets;
  for (Shape shape : shapes) {
    for (int image = 0; image < 8; ++image) {
      for (Point& cell : shape) cell = image == 4 ? Point{cell.y, cell.x} : Point{-cell.y, cell.x};
      for_each_within(2 * std::max(board.width, board.height), [&](Point shift) {
        std::set<std::string> set;
        for (const Point cell : shape) {
          const Point at = cell + shift;
          if (at.x >= 0 && at.y >= 0 && at.x < board.width && at.y < board.height) set.insert(square_name(at));
        }
        if (set.size() == shape.size()) sets.insert(set);
      });
    }
  }
  std::string lines;
  for (const auto& set : sets) lines += fmt::format("{}\n", fmt::join(set, " "));
  return "#blackwins\n" + lines + (both ? "#whitewins\n" + lines : "");
}

}  // namespace

Subject stones_board(int width, int height) {
  const std::string board = fmt::format("{}x{}", width, height);
  return {"stones-board", board, stones_on(BoardSize{width, height}), {"imo2018", "--board", board}};
}

Subject stones_position(int side, int red, int blue, Random& random) {
  Subject subject = stones_board(side, side);
  subject.family = "stones-position";
  subject.name += fmt::format("-r{}-b{}-{}", red, blue, seed_tag(random));
  Stones game = *only<Stones>(*subject.question);
  std::vector<std::string> cells = game.graph->names().all();
  random.shuffle(cells);
  place_stones(game, {cells.begin(), cells.begin() + red}, {cells.begin() + red, cells.begin() + red + blue});
  subject.question = game;
  for (int i = 0; i < red + blue; ++i)
    subject.words.insert(subject.words.end(), {i < red ? "--red" : "--blue", cells[i]});
  return subject;
}

Subject stones_graph(int vertices, int degree, Random& random) {
  const int half = vertices / 2;
  std::set<Edge> edges;
  std::vector<Cell> mates = identity(half);
  for (int i = 0; i < degree; ++i) {
    random.shuffle(mates);
    for (Cell vertex = 0; vertex < half; ++vertex) edges.emplace(vertex + 1, half + mates[vertex] + 1);
  }
  std::string text = fmt::format("p edge {} {}\n", 2 * half, edges.size());
  for (const auto& [a, b] : edges) text += fmt::format("e {} {}\n", a, b);
  const std::string name = fmt::format("n{}-d{}-{}", 2 * half, degree, seed_tag(random));
  return {"stones-graph", name, stones_on(parse_graph(text, name)), {"imo2018", "--graph", "{}"}, text, ".col"};
}

Subject angel_subject(int power, int burns, std::optional<int> box) {
  Subject subject{"angel",
                  fmt::format("p{}-q{}", power, burns),
                  Angel(power, burns, box),
                  {"angel", "--p", std::to_string(power), "--burns", std::to_string(burns)}};
  if (box) {
    subject.name += fmt::format("-box{}", *box);
    subject.words.insert(subject.words.end(), {"--box", std::to_string(*box)});
  }
  return subject;
}

Subject bounded(Subject subject, Count bound) {
  const bool stones = only<Stones>(*subject.question) != nullptr;
  subject.question = *at_bound(*subject.question, bound);
  subject.name += fmt::format("-{}{}", stones ? 'k' : 'n', bound);
  subject.words.insert(subject.words.end(), {stones ? "--k" : "--rounds", std::to_string(bound)});
  return subject;
}

Subject hex_subject(int side, int preset, int stones, Random& random) {
  std::vector<std::string> cells = grid_names(side, side);
  std::string goal =
      fmt::format("#startboarder\n{}\n#endboarder\n{}\n#neighbours\n", fmt::join(std::span(cells).first(side), " "),
                  fmt::join(std::span(cells).last(side), " "));
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      goal += square_name({x, y});
      for (const Point to : {Point{x + 1, y}, Point{x, y + 1}, Point{x - 1, y + 1}}) {
        if (to.x >= 0 && to.x < side && to.y < side) goal += " " + square_name(to);
      }
      goal += '\n';
    }
  }
  random.shuffle(cells);
  goal += fmt::format("#blackinitials\n{}\n#whiteinitials\n{}\n", fmt::join(std::span(cells).first(preset), " "),
                      fmt::join(std::span(cells).last(preset), " "));
  return grid_subject("hex", preset == 0 ? "empty" : "random-" + seed_tag(random), {side, side}, stones, goal);
}

Subject polyomino_subject(const std::string& name, std::string_view shape, int width, int height, int stones,
                          bool both) {
  Shape cells;
  for (Point at; const char c : shape) {
    if (c == '#') cells.push_back(at);
    at = c == '/' ? Point{0, at.y + 1} : Point{at.x + 1, at.y};
  }
  return grid_subject("polyomino", name + (both ? "-both" : ""), {width, height}, stones,
                      placements({cells}, {width, height}, both));
}

Subject row_subject(int length, int width, int height, int stones, bool both) {
  std::vector<Shape> shapes(2);
  for (int i = 0; i < length; ++i) {
    shapes[0].push_back({i, 0});
    shapes[1].push_back({i, i});
  }
  return grid_subject("in-a-row", fmt::format("{}-{}", both ? "both" : "maker", length), {width, height}, stones,
                      placements(shapes, {width, height}, both));
}

Subject triangle_subject(const std::string& theta, int cuts) {
  std::string name = fmt::format("theta{}-d{}", theta, cuts);
  std::ranges::replace(name, '/', '_');
  return {"triangle",
          name,
          triangle_question({parse_angle(theta)}, cuts),
          {"imo2026", "--theta", theta, "--cuts", std::to_string(cuts)}};
}

}  // namespace synth
