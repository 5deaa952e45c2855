#include "present/play.hpp"

#include "brute_force.hpp"
#include "kernel/games/table.hpp"
#include "present/explain.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// Types random moves, legal or not, until the game ends or many have been made.
std::optional<Side> winner_against_typing(Match& match, Random& random, const std::function<std::string()>& type) {
  match.restart();
  for (int typed = 0; !match.winner() && typed < 400; ++typed) {
    const std::string before = match.position();
    if (const std::string move = random.one_in(9) ? "oops" : type();
        !has(input_error([&] { match.play(move); }), "nothing was thrown")) {
      REQUIRE(match.position() == before);
    }
  }
  return match.winner();
}

}  // namespace

TEST_CASE("random opponents never beat play in a finite game", "[play]") {
  Random random(19);
  for_random_games(100, 20, [&](const auto& game) {
    INFO(dump(game.json()));
    const Certificate certificate = solved(game, random.one_in(2) ? Method::kAuto : Method::kQbf).certificate.value();
    CHECK(has(strategy_svg(certificate), "</svg>"));
    const auto match = make_match(certificate, "", false);
    const auto type = [&] {
      return random.one_in(2) ? "v" + std::to_string(random.between(0, 9))
                              : spell(Point{random.between(-2, 3), random.between(-2, 2)});
    };
    for (int play = 0; play < 3; ++play) REQUIRE(winner_against_typing(*match, random, type) == other(match->user()));
  });
}

TEST_CASE("random opponents never beat play in the triangle game", "[play]") {
  Random random(21);
  const auto type = [&] {
    const int a = 5 * random.between(1, 17);
    const int b = 5 * random.between(1, 17);
    return random.pick<std::string>({"1", "2", spell(Angles{a, b, kStraight - a - b}),
                                     std::string(1, "ABC"[a % 3]) + " " + std::to_string(a + b), "45"});
  };
  for (const auto& [game, as] : {std::pair(triangle_question({20}), ""),
                                 {triangle_question({20}), "mulan"},
                                 {triangle_question({50}, 6), ""},
                                 {triangle_question({}, 2), ""}}) {
    const Certificate certificate = solved(game).certificate.value();
    const auto match = make_match(certificate, as, false);
    for (int play = 0; play < 20; ++play) {
      const auto winner = winner_against_typing(*match, random, type);
      REQUIRE(winner == other(match->user()));
    }
  }
}

TEST_CASE("play works from a pipe, with help, undo and quit", "[play]") {
  const Scratch scratch;
  REQUIRE(synth("imo2018 --board 4 --max --cert", {scratch / "c.json"}).code == 0);
  const Ran ran = synth("play --as amy", {scratch / "c.json"}, "help\r\nundo\n9,9\nnonsense\n0,0\n0,0\nUNDO\n0,0\n");
  CHECK(ran.code == 0);
  for (const char* part :
       {"You are Amy", "nothing to undo", "off the board", "0,0 is taken", "Took back 0,0", "Ben plays"})
    CHECK(has(ran.out, part));
  CHECK(!has(ran.out, "\033"));
  CHECK(has(synth("play", {scratch / "c.json"}, "quit\n").out, "You are Ben"));
  CHECK(synth("play --as mulan", {scratch / "c.json"}).code == 2);
}

}  // namespace synth::test
