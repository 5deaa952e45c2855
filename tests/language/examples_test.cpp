// The examples, against published results and the built-in games.
#include "random_programs.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

bool example_says(const std::string& name, const Json& set, const Json& more = Json::object()) {
  Json keys = more;
  keys["set"] = set;
  INFO(name << dump(keys));
  return solved(program_game(read_text(source_file("examples/" + name + ".game")), keys), Method::kAuto, std::nullopt,
                2)
      .verdict()
      .answer.value();
}

}  // namespace

TEST_CASE("the stones example agrees with imo2018", "[examples]") {
  for (int w = 1; w <= 4; ++w) {
    for (int h = 1; h <= w; ++h) {
      for (int k = 0; k <= (w * h / 2) + 2; ++k)
        CHECK(example_says("stones", {{"w", w}, {"h", h}, {"k", k}}) ==
              solved(with_bound(stones_on(BoardSize{w, h}), k)).verdict().answer);
    }
  }
}

TEST_CASE("the Angel example agrees with angel", "[examples]") {
  for (const auto& [power, burns, box] :
       {std::tuple(0, 1, 1), {1, 0, 1}, {1, 1, 0}, {1, 1, 1}, {2, 1, 1}, {1, 2, 1}, {2, 2, 1}, {1, 3, 2}}) {
    for (int rounds = 0; rounds <= (box == 2 ? 4 : 9); ++rounds) {
      CHECK(example_says("angel", {{"power", power}, {"burns", burns}, {"box", box}, {"rounds", rounds}}) ==
            solved(with_bound(Angel(power, burns, box), rounds)).verdict().answer);
    }
  }
}

TEST_CASE("the examples give their known results", "[examples]") {
  for (int a = 0; a < 8; ++a) CHECK(example_says("nim", {{"a", a}}) == ((a ^ 4 ^ 5) != 0));
  for (const auto& [m, n, wins] : {std::tuple(12, 20, false), {8, 13, false}, {8, 12, true}})
    CHECK(example_says("wythoff", {{"m", m}, {"n", n}}) == wins);
  // A board with an even side is won by mirroring: by the second player if both are even.
  CHECK(example_says("cram", {{"w", 5}, {"h", 4}}));
  CHECK(!example_says("cram", {{"w", 4}, {"h", 4}}));
  CHECK(example_says("notakto", Json::object()));
  for (int n = 3; n <= 9; ++n) CHECK(example_says("sos", {{"n", n}}) == (n >= 7 && n % 2 == 1));
  CHECK(example_says("pursuit", Json::object()));
  CHECK(example_says("pursuit", {{"hounds", 1}}, {{"for", "Hare"}}));
  // On four boxes the first player wins by three to one.
  CHECK(example_says("boxes", Json::object(), {{"score", 2}}));
  CHECK(!example_says("boxes", Json::object(), {{"score", 3}}));
  for (const char* player : {"Red", "Yellow"}) CHECK(!example_says("connect-four", {{"w", 4}}, {{"for", player}}));
}

}  // namespace synth::test
