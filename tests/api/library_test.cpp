// The public header, as a program calls it.
#include "api/synth.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

constexpr const char* kFromFiles = R"({"game": "game"})";

Options about_example(const std::string& name) { return {.threads = 1, .files = {source_file("examples/" + name)}}; }

Json json_in(const Result& result) { return Json::parse(result.json); }

}  // namespace

TEST_CASE("the library takes limits in order, a method, a solver and a seed", "[around]") {
  const std::string question = R"({"game": "imo2018", "board": 3, "k": 2})";
  const auto [answer, json, certificate] = solve(question, {30, 0, 1});
  CHECK((answer == true && check(certificate).answer == true));
  CHECK(json_in(check(certificate, {.playouts = 3}))["playouts"] == 3);
  const Json by_z3 = json_in(solve(question, {.method = "qbf", .solver = "z3"}));
  CHECK((by_z3["method"] == "qbf" && by_z3["solver"] == "z3"));

  const Scratch scratch;
  REQUIRE(
      synth("imo2018 --board 4 --k 5 --method search --threads 1 --seed 9 --cert-format packed --cert", {scratch / "c"})
          .code == 0);
  const Result packed = solve(R"({"game": "imo2018", "board": 4, "k": 5})",
                              {.threads = 1, .seed = 9, .method = "search", .packed = true});
  std::ifstream saved = open_for_reading(scratch / "c");
  CHECK(packed.certificate == std::string(std::istreambuf_iterator<char>(saved), {}));
  CHECK(check(packed.certificate).answer == false);

  const Result late = solve(R"({"game": "angel", "p": 1, "rounds": 30})", {.seconds = 0.05});
  CHECK((!late.answer && json_in(late)["reason"] == "timeout"));
}

TEST_CASE("the library refuses what is malformed", "[around]") {
  const std::string angel = R"({"game": "angel", "p": 1, "rounds": 2})";
  const auto ignore = [](const Result& /*entry*/) {};
  CHECK_THROWS_AS(solve("[1"), std::invalid_argument);
  CHECK_THROWS_AS(solve_table("7", ignore), std::invalid_argument);
  CHECK_THROWS_AS(solve(angel, {.method = "guess"}), std::invalid_argument);
  CHECK_THROWS_AS(solve(angel, {.after = {"up"}}), std::invalid_argument);
  CHECK_THROWS_AS(solve(angel, about_example("nim.game")), std::invalid_argument);
  CHECK_THROWS_AS(solve(R"({"game": "game", "source": ""})", about_example("nim.game")), std::invalid_argument);
  CHECK_THROWS_AS(solve_table(angel, ignore, {.checkpoint = "unused"}), std::invalid_argument);
  const Json later = {{"game", "game"},
                      {"language", "game"},
                      {"source", read_text(source_file("examples/nim.game"))},
                      {"after", Json::array({"1,2"})}};
  CHECK(solve(dump(later)).answer == true);
  CHECK_THROWS_AS(solve(dump(later), {.winner = true}), std::invalid_argument);
}

TEST_CASE("the library looks around a position", "[around]") {
  Options options = about_example("nim.game");
  options.after = {"1,1"};
  options.winner = options.moves = true;
  const Result result = solve(R"({"game": "game", "set": {"a": 2, "b": 2, "c": 1}})", options);
  CHECK(result.answer == false);
  CHECK(json_in(result)["winner"] == "Bob");
  CHECK(json_in(result)["moves"] == Json{"2,2"});
  CHECK(check(result.certificate, {.against = options.files}).answer == false);
  CHECK_THROWS_AS(check(result.certificate, {.against = {source_file("examples/cram.game")}}), Refused);

  const Result pieced = solve(R"({"game": "imo2018", "board": 3, "k": 2})", {.after = {"1,1"}});
  CHECK((pieced.answer == true && pieced.certificate.empty()));
}

TEST_CASE("the library hands over each entry of a table", "[around]") {
  std::vector<Json> sets;
  solve_table(
      R"({"game": "game", "set": {"a": "1..2", "b": "0..2", "c": 0}})",
      [&](const Result& entry) {
        const Json& set = sets.emplace_back(json_in(entry)["set"]);
        CHECK(entry.answer == (set["a"] != set["b"]));
        CHECK(check(entry.certificate).answer == entry.answer);
      },
      about_example("nim.game"));
  REQUIRE(sets.size() == 6);
  CHECK(sets[1] == Json{{"a", 1}, {"b", 1}});
  CHECK(sets[5] == Json{{"a", 2}, {"b", 2}});
}

TEST_CASE("the library and the command line share a checkpoint", "[around]") {
  const Scratch scratch;
  const Options options{.method = "search", .checkpoint = scratch / "saved"};
  CHECK(solve(R"({"game": "imo2018", "board": 4, "k": 5})", options).answer == false);
  CHECK(names_in(scratch / "saved").size() > 1);
  CHECK(synth("imo2018 --board 4 --k 5 --method search --checkpoint", {scratch / "saved"}).code == 0);
  CHECK_THROWS_AS(solve(R"({"game": "imo2018", "board": 4, "k": 4})", options), std::invalid_argument);
}

TEST_CASE("the library writes the files that the command line does", "[around]") {
  const Scratch scratch;
  const Options options = about_example("hex.pg");
  const Json sizes = Json::parse(write_instance(kFromFiles, scratch / "a.qcir", options).value());
  CHECK(sizes["bytes"] == std::filesystem::file_size(scratch / "a.qcir"));
  REQUIRE(synth("game", {options.files[0], "--emit", scratch / "b.qcir"}).code == 0);
  CHECK(read_text(scratch / "a.qcir") == read_text(scratch / "b.qcir"));

  const std::string certificate = solve(kFromFiles, options).certificate;
  const std::string file = scratch.write("c.json", certificate);
  CHECK(show(certificate, Form::kText).value() == synth("show", {file}).out);
  for (const auto& [flag, form] : {std::pair("--svg", Form::kSvg), {"--dot", Form::kDot}, {"--lean", Form::kLean}}) {
    REQUIRE(synth("show --bare", {file, flag, scratch / "shown"}).code == 0);
    CHECK(show(certificate, form, {.bare = true}).value() == read_text(scratch / "shown"));
  }
  CHECK_THROWS_AS(show(replaced(certificate, R"("answer":true)", R"("answer":false)"), Form::kText), Refused);
}

}  // namespace synth::test
