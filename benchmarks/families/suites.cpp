// Which questions each suite asks. No answer is written here: each is derived and checked when it is generated.
#include <map>

#include "base/errors.hpp"
#include "benchmarks/families/family.hpp"

namespace synth {
namespace {

/// Where no set can be finished in time, the formula folds to a constant, which is no benchmark.
bool is_constant(const Subject& subject) {
  const auto* game = only<Positional>(*subject.question);
  return game != nullptr && game->arena()->plies() == 0;
}

class SuiteBuilder {
 public:
  SuiteBuilder(std::uint64_t seed, const ValueOf& value_of, Subjects& into)
      : random_(seed), value_of_(value_of), into_(into) {}

  void smoke() {
    formats_ = {Format::kQdimacs, Format::kQcir, Format::kCnf, Format::kSmt};
    add_critical(stones_board(2, 3));
    add_critical(stones_position(3, 1, 1, random_));
    add_critical(angel_subject(1, 4, 1), {Format::kQdimacs, Format::kQcir, Format::kSmt});
    add(hex_subject(2, 0, 3, random_));
    add(row_subject(3, 3, 3, 3, true));
    formats_ = {Format::kCnf};
    add_template(bounded(stones_board(4, 4), 4), Side::kHero);
    add_template(bounded(stones_board(4, 4), 5), Side::kFoe);
    add_template(bounded(stones_board(5, 5), 8), Side::kFoe);
    add_template(bounded(angel_subject(2, 1, 2), 10), Side::kHero);
    add_template(row_subject(3, 3, 3, 9, false), Side::kFoe);
    formats_ = {Format::kSmt};
    for (const int cuts : {1, 2}) add(triangle_subject("45", cuts));
  }

  void qbf() {
    formats_ = {Format::kQdimacs, Format::kQcir};
    for (const auto& [width, height] : std::vector<BoardSize>{
             {2, 3}, {3, 3}, {3, 4}, {4, 4}, {3, 6}, {4, 5}, {4, 6}, {5, 5}, {5, 6}, {6, 6}, {8, 8}, {12, 12}}) {
      add_critical(stones_board(width, height));
    }
    for (const auto& [side, stones] : {std::pair(4, 1), {5, 3}, {5, 2}, {5, 1}, {6, 4}, {6, 3}, {6, 2}, {7, 5}})
      add_critical(stones_position(side, stones, stones, random_));
    for (const int vertices : {10, 14, 18, 22, 26, 30}) add_critical(stones_graph(vertices, 3, random_));
    for (const auto& [power, burns, box] : {std::tuple(1, 1, 1), {1, 2, 1}, {2, 1, 1}, {1, 3, 2}, {1, 2, 2}, {1, 4, 3}})
      add_critical(angel_subject(power, burns, box));
    for (const int rounds : {3, 6, 9, 11}) add(bounded(angel_subject(1, 1, std::nullopt), rounds));
    for (const auto& [side, stones] : {std::pair(3, 3), {3, 5}, {4, 7}, {4, 9}, {4, 11}, {5, 11}, {5, 13}, {5, 15}})
      add(hex_subject(side, 0, stones, random_));
    for (const int stones : {7, 9, 11, 13, 15, 17}) add(hex_subject(5, 2, stones, random_));
    for (const int stones : {5, 7, 9, 11}) {
      add(polyomino_subject("l4", "###/#", 4, 4, stones));
      add(polyomino_subject("t4", "###/.#", 5, 5, stones, true));
      add(polyomino_subject("i4", "####", 6, 6, stones + 4));
    }
    for (const auto& [width, height] : std::vector<BoardSize>{{3, 3}, {4, 3}})
      add(row_subject(3, width, height, width * height, true));
    for (const auto& [width, height] : std::vector<BoardSize>{{4, 4}, {5, 4}, {5, 5}, {6, 5}}) {
      for (const bool both : {false, true}) add(row_subject(4, width, height, std::min(width * height, 21), both));
    }
    for (const auto& [width, height, depth] :
         {std::tuple(2, 5, 7), {2, 5, 13}, {2, 6, 13}, {2, 6, 15}, {3, 5, 11}, {3, 6, 17}, {3, 6, 19}, {4, 5, 15}})
      add(breakthrough_subject(width, height, depth));
    for (const auto& [side, depth] : {std::pair(3, 5), {3, 8}, {4, 8}, {4, 14}, {5, 11}, {5, 17}})
      add(hunt_subject(side, depth));
    std::erase_if(into_, is_constant);
    add_open(bounded(stones_board(9, 9), 22));
    add_open(bounded(angel_subject(1, 1, std::nullopt), 20));
  }

  void sat() {
    formats_ = {Format::kCnf};
    add_template(bounded(stones_board(64, 64), 1000), Side::kHero);
    add_template(bounded(angel_subject(2, 1, 4), 14), Side::kHero);
    add_template(row_subject(5, 8, 8, 64, false), Side::kFoe);
    // Refutations of these are too large to ship.
    for (const int side : {9, 10}) {
      add_template(row_subject(6, side, side, side * side, false), Side::kFoe);
      into_.back().labelled = false;
    }
    // A cover with no part to spare, and on smaller boards with one, which is far harder.
    const auto add_cover = [&](int width, int height, int spare) {
      add_template(bounded(stones_board(width, height), (width * height / 4) + spare + 1), Side::kFoe);
    };
    const std::vector<BoardSize> loose = {{12, 12}, {24, 24}, {32, 32}, {36, 32}, {36, 36}, {40, 32}, {40, 36}};
    const std::vector<BoardSize> tight = {{116, 116}, {120, 116}, {120, 120}, {120, 128},
                                          {124, 124}, {128, 120}, {128, 124}, {128, 128}};
    for (const auto& [width, height] : loose) add_cover(width, height, 1);
    for (const auto& [width, height] : tight) add_cover(width, height, 0);
  }

  void smt() {
    formats_ = {Format::kSmt};
    for (int cuts = 1; cuts <= 7; ++cuts) {
      for (const int parts : {1 << cuts, (1 << cuts) + 1}) add(triangle_subject("180/" + std::to_string(parts), cuts));
      add(triangle_subject("70", cuts));
    }
    for (const int side : {3, 4, 5}) add_critical(stones_board(side, side));
  }

  /// For the comparison with the plain search.
  void search() {
    formats_ = {Format::kQcir};
    for (const auto& [width, height, depth] : {std::tuple(2, 6, 15), {3, 6, 19}, {4, 5, 21}, {5, 5, 15}})
      add(breakthrough_subject(width, height, depth));
    for (const auto& [width, height] : std::vector<BoardSize>{{4, 4}, {5, 4}, {6, 4}})
      add(connect_subject(width, height));
    add(hunt_subject(8, 26));
  }

  /// The project's own comparisons with DepQBF and Z3.
  void peers() {
    formats_ = {Format::kQdimacs};
    for (const int k : {7, 8, 9}) add(bounded(stones_board(5, 5), k));
    formats_ = {Format::kSmt};
    for (const auto& [theta, cuts] : {std::pair("15", 4), {"10", 5}, {"5", 6}}) add(triangle_subject(theta, cuts));
  }

 private:
  void add(Subject subject) {
    if (subject.formats.empty()) subject.formats = formats_;
    into_.push_back(std::move(subject));
  }
  void add_open(Subject subject) {
    subject.labelled = false;
    add(std::move(subject));
  }
  /// The last bound that the hero wins, and the first that he does not.
  void add_critical(Subject subject, std::vector<Format> formats = {}) {
    subject.formats = std::move(formats);
    const Count value = value_of_(subject.question);
    for (const Count bound : {value, value + 1}) add(bounded(subject, bound));
  }
  void add_template(Subject subject, Side side) {
    subject.template_of = side;
    const bool stones = only<Stones>(*subject.question) != nullptr;
    subject.name = subject.family + "-" + subject.name;
    subject.family = side == Side::kHero ? (stones ? "reserve" : "layers") : (stones ? "partition" : "pairing");
    add(std::move(subject));
  }

  Random random_;
  const ValueOf& value_of_;
  Subjects& into_;
  std::vector<Format> formats_;
};

}  // namespace

Subjects suite_subjects(const std::string& suite, std::uint64_t seed, const ValueOf& value_of) {
  using Build = void (SuiteBuilder::*)();
  const std::map<std::string, std::vector<Build>> suites = {
      {"smoke", {&SuiteBuilder::smoke}},
      {"qbf", {&SuiteBuilder::qbf}},
      {"sat", {&SuiteBuilder::sat}},
      {"smt", {&SuiteBuilder::smt}},
      {"peers", {&SuiteBuilder::peers}},
      {"search", {&SuiteBuilder::search}},
      {"all", {&SuiteBuilder::qbf, &SuiteBuilder::sat, &SuiteBuilder::smt}}};
  if (!suites.contains(suite))
    throw InputError("--suite takes smoke, qbf, sat, smt, peers, search or all, not " + quote(suite));
  Subjects subjects;
  for (const Build build : suites.at(suite)) (SuiteBuilder(seed, value_of, subjects).*build)();
  return subjects;
}

std::string_view family_description(const std::string& family) {
  static const std::map<std::string, std::string_view> descriptions = {
      {"stones-board",
       "The stones game of IMO 2018, problem 4, on an empty board. Amy and Ben take free cells in turn, and no two of "
       "Amy's may be a knight's move apart. An instance asks whether she can ensure k stones, which takes 2k - 1 "
       "moves. Instances come in pairs, on either side of the greatest k."},
      {"stones-position",
       "The stones game of IMO 2018, problem 4, from seeded positions with a few stones of each colour. Amy's stones "
       "may not be a knight's move apart, and an instance asks whether she can ensure k of them. The positions have no "
       "symmetry to exploit."},
      {"stones-graph",
       "The stones game of IMO 2018, problem 4, on seeded bipartite graphs. Two players take vertices in turn, and an "
       "instance asks whether the first can ensure an independent set of k."},
      {"angel",
       "Conway's Angel for n rounds. In each, the Devil burns q squares and the Angel then jumps at most p in each "
       "coordinate, to an unburned square, inside a box if there is one. An instance asks whether she survives. The "
       "outermost block is universal."},
      {"hex",
       "Hex, from the empty board or from seeded stones. An instance asks whether Black joins his two sides within d "
       "stones of both players. His goal is the list of paths without shortcuts that fit in that time."},
      {"polyomino",
       "Harary's achievement games. Black wants a copy of one polyomino, in any orientation, within d stones of both "
       "players. White only blocks, unless the name says both."},
      {"in-a-row",
       "k in a row, on rows, columns and diagonals, within d stones of both players. In the maker instances White only "
       "blocks, and in the others she can win too."},
      {"breakthrough",
       "Breakthrough, with two rows of pawns each. A pawn steps forwards to a free cell, or diagonally to any that is "
       "not its own side's. An instance asks whether the first player reaches the far row, or leaves the other no "
       "move, within d moves of both."},
      {"hunt",
       "Two hunters and a quarry on a grid. Each in turn steps to a neighbouring cell, or stays. An instance asks "
       "whether a hunter lands on the quarry within d moves of all three."},
      {"connect-four", "Connect Four, played to the end. An instance asks whether the first player wins."},
      {"triangle",
       "The triangle game of IMO 2026, problem 4, in linear real arithmetic. Mulan cuts a triangle through a corner, "
       "and Shan-Yu keeps one half. An instance asks whether she forces the angle theta from every triangle within d "
       "cuts. The formula is the game tree: a universal triangle, and an existential block for each of 2^d - 1 cuts."},
      {"reserve",
       "Is there an independent set of 2k - 1 open cells in a knight's graph? Such a set is a winning strategy for Amy "
       "in the stones game of IMO 2018, problem 4."},
      {"partition",
       "Can the open cells of a knight's graph be covered exactly by fewer than k four-cycles, paths of three cells "
       "and pairs? Such a cover is a winning strategy for Ben in the stones game of IMO 2018, problem 4."},
      {"layers",
       "Are there regions, one for each round, such that each square of one reaches more squares of the next than the "
       "Devil has burned by then? They are a strategy for Conway's Angel. The constraints are conditional "
       "cardinalities."},
      {"pairing",
       "Are there disjoint pairs of cells, with one inside each of Black's winning sets? They are a strategy for White "
       "in a positional game."},
  };
  return descriptions.at(family);
}

}  // namespace synth
