// What a saved page holds, and the pictures that it shares with --svg. tests/python plays the page in a browser.
#include "present/explain.hpp"
#include "present/page/saved.hpp"
#include "present/picture.hpp"
#include "referees/positions.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

std::vector<Json> parts_in_runs(const Json& saved, const Json& runs, std::size_t from = 0) {
  std::vector<Json> parts;
  for (std::size_t i = from; i < runs.size(); i += 2) {
    for (std::size_t k = 0; k < runs[i + 1]; ++k) parts.push_back(saved["parts"][runs[i].get<std::size_t>() + k]);
  }
  return parts;
}

/// Follows every path from the edge on the literal rules. Returns how many end, each in a win for `winner`.
int finished_page_plays(const Game& game, const Json& saved, const Json& edge, std::vector<std::string> line,
                        Side winner) {
  for (const Json& played : parts_in_runs(saved, edge, 1)) line.push_back(played["move"]);
  const auto referee = replayed(game, line);
  const Json& node = saved["nodes"][edge[0].get<std::size_t>()];
  std::string picture;
  for (const Json& part : parts_in_runs(saved, node["position"]["picture"])) picture += part.get<std::string>() + '\n';
  if (referee->winner()) {
    CHECK((referee->winner() == winner && node["edges"].empty()));
    return 1;
  }
  CHECK(picture == picture_of(referee->boards()).svg);
  CHECK(parts_in_runs(saved, node["position"]["moves"]).size() == referee->moves().size());
  int plays = 0;
  for (const Json& next : node["edges"]) plays += finished_page_plays(game, saved, next, line, winner);
  return plays;
}

Board page_heaps(const std::vector<std::string>& sizes) { return heaps_board("heap", {"1", "2"}, sizes); }

}  // namespace

TEST_CASE("every play of a saved page is legal, and the strategy wins it", "[page]") {
  const Scratch scratch;
  const std::vector<Command> questions = {
      {"game", source_file("examples/nim.game"), "--set", "a=2", "--set", "b=2", "--set", "c=3"},
      {"imo2018", "--board", "2x3", "--k", "4"}};
  for (const Command& question : questions) {
    REQUIRE(synth("", joined(question, {"--threads", "1", "--cert", scratch / "c.json"})).code == 0);
    const Certificate certificate = load_certificate(scratch / "c.json");
    const Json saved = saved_plays(certificate, usual_setups(certificate, std::nullopt));
    const Side winner = winner_if(certificate.claim.answer.value());
    CHECK(finished_page_plays(*certificate.question, saved, saved["starts"][0]["edge"], {}, winner) > 1);
  }
}

TEST_CASE("a move on a heap is clicked at the first counter that it takes", "[page]") {
  const std::vector<Board> before = {page_heaps({"3", "5"})};
  CHECK(parts_changed(before, {page_heaps({"3", "2"})}) == std::vector<std::string>{"0.1.2"});
  CHECK(parts_changed(before, {page_heaps({"4", "0"})}) == std::vector<std::string>{"0.0", "0.1.0"});
  CHECK(picture_of(before).parts.size() == 2 + 3 + 5);
  CHECK(picture_of({page_heaps({"3", "500"})}).parts.size() == 2 + 3);
  CHECK(parts_changed({page_heaps({"3", "500"})}, {page_heaps({"3", "2"})}) == std::vector<std::string>{"0.1"});
  CHECK(parts_changed({heaps_board("bag", {}, {"2", "7"})}, {heaps_board("bag", {}, {"1", "2", "6"})}) ==
        std::vector<std::string>{"0.1"});
}

TEST_CASE("the picture of a search proof is a play, and not its tree in words", "[page]") {
  const std::string svg = strategy_svg(solved(example_game("hex.pg"), Method::kSearch).certificate.value());
  CHECK((has(svg, "Black wins.") && has(svg, "<polygon") && !has(svg, "square brackets") && !has(svg, "[")));
}

}  // namespace synth::test
