// Controllers in C, compiled with every warning and the sanitizers, against the literal rules.
#include <fmt/format.h>
#include <sys/stat.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <limits>
#include <nlohmann/json.hpp>
#include <sstream>

#include "export/c/export.hpp"
#include "strategy/strategies.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// Reads calls, each a letter, a count and fractions. It answers each with the status, and the move if there is one.
constexpr std::string_view kControllerDriver = R"(#include <inttypes.h>
#include <stdio.h>
#define SYNTH_DECLARATIONS_ONLY
#include "controller.c"
int main(void) {
  static synth_state state;
  synth_number values[16];
  char call;
  int count, i;
  while (scanf(" %c %d", &call, &count) == 2) {
    synth_status status = SYNTH_WRONG_TURN;
    for (i = 0; i < count; ++i) {
      if (scanf("%" SCNd64 " %" SCNd64, &values[i].num, &values[i].den) != 2) return 1;
    }
    count = call == 'm' ? synth_picks(&state) : 0;
    if (call == 's') status = synth_start(&state, values);
    if (call == 'm') status = synth_move(&state, values);
    if (call == 'o') status = synth_observe(&state, values);
    printf("%d", (int)status);
    for (i = 0; status >= 0 && i < count; ++i) printf(" %" PRId64 "/%" PRId64, values[i].num, values[i].den);
    printf("\n");
    fflush(stdout);
  }
  return 0;
}
)";

enum class CallStatus : std::int8_t { kOverflow = -4, kOutside, kIllegal, kWrongTurn, kMine, kTheirs, kRunning, kOver };

class CompiledController {
 public:
  explicit CompiledController(const std::string& code) {
    const char* compiler = std::getenv("CC");
    const Ran built =
        run({compiler != nullptr ? compiler : "cc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror",
             "-fsanitize=address,undefined", "-fno-sanitize-recover=all", scratch_.write("controller.c", code),
             scratch_.write("driver.c", kControllerDriver), "-o", scratch_ / "driver"});
    INFO(built.err);
    REQUIRE(built.code == 0);
    REQUIRE(mkfifo((scratch_ / "answers").c_str(), S_IRWXU) == 0);
    // NOLINTNEXTLINE(bugprone-command-processor): the paths are the test's own, and quoted
    calls_ = popen((shell_line({scratch_ / "driver"}) + " >" + shell_line({scratch_ / "answers"})).c_str(), "w");
    answers_.open(scratch_ / "answers");
  }
  ~CompiledController() { pclose(calls_); }
  CompiledController(const CompiledController&) = delete;
  CompiledController& operator=(const CompiledController&) = delete;

  /// 's' starts, 'm' moves and 'o' observes.
  CallStatus call(char function, const Values& values = {}) {
    fmt::print(calls_, "{} {}", function, values.size());
    for (const Rational& value : values)
      fmt::print(calls_, " {} {}", (value * value.denominator()).text(), value.denominator().text());
    fmt::print(calls_, "\n");
    std::fflush(calls_);
    std::string line;
    if (!std::getline(answers_, line)) FAIL("the controller has stopped");
    std::istringstream words(line);
    int status = 0;
    words >> status;
    move.clear();
    for (std::string word; words >> word;) move.push_back(Rational::parse(word).value());
    return static_cast<CallStatus>(status);
  }

  Values move;

 private:
  Scratch scratch_;
  FILE* calls_ = nullptr;
  std::ifstream answers_;
};

Certificate certificate_by_automata(const std::string& source) {
  Certificate certificate = solved(question_from(dump({{"game", "game"}, {"source", source}}))).certificate.value();
  REQUIRE(certificate.kind == ProofKind::kAutomata);
  return certificate;
}

/// For every start.
std::string nim_source(const std::string& first_heap = "a") {
  return "players A, B\nparam a, b, c: int where min(a, b, c) >= 0\nvar heap[1..3]: int = [" + first_heap +
         ", b, c]\nloop { for p: players {\np picks i: 1..3, take: 1..heap[i]\nheap[i] -= take } }\n";
}

Certificate certificate_for_example(const std::string& name, const Json& set = Json::object()) {
  Json question = {{"game", "game"}, {"source", read_text(source_file("examples/" + name))}};
  if (!set.empty()) question["set"] = set;
  return solved(question_from(dump(question))).certificate.value();
}

/// The opponent's move, as the referee spells it.
using Opponent = std::function<std::string(const Referee&, Random&)>;

std::string any_legal_move(const Referee& referee, Random& random) {
  return referee.spell(referee.some_move(random, false));
}

Values numbers_of_move(const std::string& move) {
  Values values;
  for (const std::string_view word : split_words(move, ",")) values.push_back(Rational::parse(word).value());
  return values;
}

/// Plays so many steps in all, in games whose moves are numbers. A game that does not end is cut off after a while.
/// `watch` sees the referee after each step.
void play_controller(const Certificate& certificate, Side side, const Values& parameters, const Opponent& opponent,
                     const std::function<void(const Referee&)>& watch = nullptr) {
  constexpr int kSteps = 10'000;
  constexpr int kLongestGame = 2500;
  CompiledController controller(c_file(certificate, side));
  const Strategy strategy = strategy_of(certificate, side, parameters).value();
  Random random(7);
  for (int steps = 0; steps < kSteps;) {
    const auto referee = strategy.new_referee();
    CallStatus status = controller.call('s', parameters);
    for (const int end = steps + kLongestGame; !referee->winner() && steps < end; ++steps) {
      const bool is_mine = referee->mover() == side;
      if (status != (is_mine ? CallStatus::kMine : CallStatus::kTheirs))
        FAIL("the status is " << static_cast<int>(status));
      std::string text = is_mine ? "" : opponent(*referee, random);
      status = is_mine ? controller.call('m') : controller.call('o', numbers_of_move(text));
      for (const Rational& value : controller.move) text += (text.empty() ? "" : ",") + value.text();
      const Move move = referee->parse(text);
      if (const auto objection = referee->objection(move)) FAIL(*objection);
      referee->play(move);
      if (watch) watch(*referee);
    }
    REQUIRE(referee->winner().value_or(side) == side);
    REQUIRE((status == CallStatus::kOver) == referee->winner().has_value());
  }
}

}  // namespace

TEST_CASE("the thermostat's controller never loses", "[examples]") {
  play_controller(
      certificate_for_example("thermostat.rpg"), Side::kHero, {},
      [](const Referee& /*referee*/, Random& random) { return fmt::format("{}/64", random.between(0, 64)); });
}

TEST_CASE("Cinderella's controller never loses", "[examples]") {
  const Opponent stepmother = [](const Referee& /*referee*/, Random& random) {
    constexpr int kDrops = 60;
    std::array<int, 5> drops{};
    for (int left = kDrops; left > 0;) {
      const int poured = random.between(1, left);
      drops[random.between(0, 4)] += poured;
      left -= poured;
    }
    return fmt::format("{}/60,{}/60,{}/60,{}/60,{}/60", drops[0], drops[1], drops[2], drops[3], drops[4]);
  };
  play_controller(certificate_for_example("cinderella.game"), Side::kFoe, {}, stepmother);
}

TEST_CASE("controllers of finite games never lose", "[examples]") {
  play_controller(certificate_for_example("nim.game", {{"a", 7}, {"b", 9}, {"c", 12}}), Side::kHero, {},
                  any_legal_move);
  play_controller(certificate_for_example("notakto.game"), Side::kHero, {}, any_legal_move);
}

TEST_CASE("controllers by automata never lose", "[examples]") {
  play_controller(certificate_by_automata(nim_source()), Side::kFoe, {37, 21, 48}, any_legal_move);
  // The pile is read in Fibonacci digits, and from below 0. The picks are negative.
  play_controller(
      certificate_by_automata("players A, B\nparam n: int where n >= 2\nvar pile: int = n - 9\nvar most: int = n - 1\n"
                              "loop { for p: players {\np picks change: -min(most, pile + 9)..-1\n"
                              "pile, most = pile + change, -2 * change } }\n"),
      Side::kHero, {60}, any_legal_move);
  play_controller(
      certificate_by_automata("players A, B\nparam n: int where n >= 0\nvar pile: int = n\nloop { for p: players {\n"
                              "p picks take: 1..pile where power(take, 2) or xor(take, pile) == 1\npile -= take } }\n"),
      Side::kHero, {200}, any_legal_move);
}

TEST_CASE("Nim's controller takes any heaps that fit, and reports those that do not", "[examples]") {
  constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
  CompiledController nim(c_file(certificate_by_automata(nim_source()), std::nullopt));
  CHECK(nim.call('s', {5, 6, 3}) == CallStatus::kOutside);
  CHECK(nim.call('s', {5, -6, 3}) == CallStatus::kIllegal);
  std::array<std::int64_t, 3> heaps = {kLargest, kLargest / 3, kLargest / 7};
  REQUIRE(nim.call('s', {Rational::of(heaps[0]), Rational::of(heaps[1]), Rational::of(heaps[2])}) == CallStatus::kMine);
  for (CallStatus status = nim.call('m');; status = nim.call('m')) {
    const int heap = static_cast<int>(nim.move.at(0).count().value()) - 1;
    REQUIRE((nim.move[1] > 0 && nim.move[1] <= Rational::of(heaps.at(heap))));
    heaps.at(heap) -= std::stoll(nim.move[1].text());
    REQUIRE((heaps[0] ^ heaps[1] ^ heaps[2]) == 0);
    const auto largest = std::ranges::max_element(heaps);
    REQUIRE(status == (*largest == 0 ? CallStatus::kOver : CallStatus::kTheirs));
    if (*largest == 0) break;
    const std::int64_t taken = (*largest / 3) + 1;
    *largest -= taken;
    REQUIRE(nim.call('o', {Rational::of(largest - heaps.begin() + 1), Rational::of(taken)}) == CallStatus::kMine);
  }

  CompiledController doubled(c_file(certificate_by_automata(nim_source("a + b")), std::nullopt));
  CHECK(doubled.call('s', {3, 1, 1}) == CallStatus::kMine);
  CHECK(doubled.call('s', {Rational::of(kLargest), 1, 1}) == CallStatus::kOverflow);
}

TEST_CASE("the lift's controller keeps serving calls", "[examples]") {
  int waited = 0;
  int longest = 0;
  play_controller(certificate_for_example("lift.rpg"), Side::kHero, {}, any_legal_move, [&](const Referee& referee) {
    waited = has(referee.boards()[0].caption, "at served") ? 0 : waited + 1;
    longest = std::max(longest, waited);
  });
  // Calls are at most 18 floors apart, and each floor takes two picks.
  CHECK(longest <= 40);
}

TEST_CASE("a controller reports what it cannot do, and gives no move", "[examples]") {
  const Rational most = Rational::of(std::numeric_limits<std::int64_t>::max());
  // The names are keywords and macros of C, and would end or continue a comment.
  const std::string source =
      "type Safety input |*/int?\?/| Int output int Int output INT64_MAX Int output |a-b| Int output a_b Int\n"
      "loc |/*| 1 loc bad 0 init |/*| trans |/*| if (> (+ int INT64_MAX |a-b| a_b) (+ int INT64_MAX |a-b| a_b 1)) then "
      "bad\n"
      "else sys (((int (+ int |*/int?\?/|))) |/*|)";
  CompiledController adder(
      c_file(solved(question_from(dump({{"game", "game"}, {"source", source}}))).certificate.value(), std::nullopt));
  REQUIRE(adder.call('s') == CallStatus::kTheirs);
  CHECK(adder.call('m') == CallStatus::kWrongTurn);
  CHECK(adder.call('o', {Rational(1) / 2, 0, 0, 0}) == CallStatus::kIllegal);
  REQUIRE(adder.call('o', {5, 0, 0, 0}) == CallStatus::kTheirs);
  const CallStatus observed = adder.call('o', {most});
  CHECK((observed == CallStatus::kMine ? adder.call('m') : observed) == CallStatus::kOverflow);
  CHECK(adder.move.empty());

  const Certificate open = certificate_for_example("subtraction.game");
  CompiledController taker(c_file(open, std::nullopt));
  for (int stones = 1; stones < 20; ++stones) {
    const bool wins = strategy_of(open, Side::kHero, {stones}).has_value();
    CHECK(taker.call('s', {stones}) == (wins ? CallStatus::kMine : CallStatus::kOutside));
  }
  CHECK(taker.call('s', {-3}) == CallStatus::kIllegal);
  REQUIRE(taker.call('s', {1}) == CallStatus::kMine);
  CHECK(taker.call('m') == CallStatus::kOver);
}

TEST_CASE("show writes a controller for a board, and says when there is none", "[examples]") {
  const Scratch scratch;
  REQUIRE(synth("imo2018 --board 4 --k 4 --threads 1", {"--cert", scratch / "c.json"}).code == 0);
  REQUIRE(synth("show", {scratch / "c.json", "--c", scratch / "amy.c"}).code == 0);
  CompiledController amy(read_text(scratch / "amy.c"));
  CHECK(amy.call('s') == CallStatus::kMine);
  CHECK(amy.call('m') == CallStatus::kTheirs);
  const Values taken = amy.move;
  CHECK(amy.call('o', taken) == CallStatus::kIllegal);
  CHECK(has(synth("show --side ben", {scratch / "c.json", "--c", scratch / "ben.c"}).err, "no strategy for Ben"));
}

}  // namespace synth::test
