// Sums against the literal rules, searched in full, on random games that qualify or almost do.
#include "kernel/sums/sums.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "brute_force.hpp"
#include "referees/positions.hpp"
#include "strategy/sums/players.hpp"
#include "sum_games.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

Findings nimber_findings(const std::string& source) { return solved(sum_question(source, {{"nimber", true}})); }

/// For games whose position depends only on which moves were made, in whatever order.
int literal_nimber(const Game& game, std::vector<std::string>& made, std::map<std::multiset<std::string>, int>& known) {
  const std::multiset<std::string> key(made.begin(), made.end());
  if (known.contains(key)) return known[key];
  const auto referee = replayed(game, made);
  std::set<int> options;
  for (const Move move : referee->winner() ? std::vector<Move>() : referee->moves()) {
    made.push_back(referee->spell(move));
    options.insert(literal_nimber(game, made, known));
    made.pop_back();
  }
  int least = 0;
  while (options.contains(least)) ++least;
  return known[key] = least;
}

int literal_nimber(const std::string& source) {
  std::vector<std::string> made;
  std::map<std::multiset<std::string>, int> known;
  return literal_nimber(*sum_question(source), made, known);
}

std::string random_row_game(Random& random) {
  const std::vector<std::string> values = {"p", "other(p)", "A", "B"};
  std::vector<std::string> stones;
  for (int i = random.between(4, 10); i > 0; --i) stones.emplace_back(random.one_in(2) ? "A" : "B");
  return taking_turns(
      fmt::format("param n = {}\nvar c[1..n]: {{gone, A, B}} = [{}]", stones.size(), fmt::join(stones, ", ")),
      fmt::format("p picks i: 1..n, d: {} where i + d in 1..n and c[i] == p and c[i + d] {}\n"
                  "c[i], c[i + d] = gone, {}",
                  random.one_in(4) ? "{1}" : "{-1, 1}", random.one_in(4) ? "!= gone" : "== other(p)",
                  random.one_in(2) ? "p" : random.pick(values)));
}

std::string take_and_break(const std::string& parameter, const std::string& takes, const std::string& type = "int") {
  return taking_turns(parameter + "\nvar heaps: multiset of " + type + " = {n}",
                      "p picks heap: heaps, take: " + takes +
                          ", left: 0..heap - take\nheaps = heaps - {heap} + {left, heap - take - left}");
}

std::vector<Count> take_and_break_table(const std::vector<int>& takes, bool breaks, int size) {
  std::vector<Count> table;
  for (int heap = 0; heap < size; ++heap) {
    std::set<Count> options;
    for (const int take : takes) {
      for (int left = 0; left <= (breaks ? heap - take : std::min(0, heap - take)); ++left)
        options.insert(table[left] ^ table[heap - take - left]);
    }
    for (table.push_back(0); options.contains(table.back());) ++table.back();
  }
  return table;
}

/// By trying every move. Each word is a player's live moves.
bool race_is_won(const sums::Race& race, std::array<Word, 2> live, int mover,
                 std::map<std::array<Word, 3>, bool>& known) {
  const std::array<Word, 3> key = {live[0], live[1], Word(mover)};
  if (const auto found = known.find(key); found != known.end()) return found->second;
  for (Word rest = live[mover]; rest != 0; rest &= rest - 1) {
    const auto left = [&](int whose) { return live[whose] & ~race.spoilt(mover, sums::lowest(rest), whose); };
    if (!race_is_won(race, {left(0), left(1)}, 1 - mover, known)) return known[key] = true;
  }
  return known[key] = false;
}

/// Tries the reserves on the late positions of random plays. Returns how many they decided.
int try_reserves(const std::string& source, int plays, Random& random) {
  constexpr int kFewMoves = 22;
  sums::Alternation game = sums::alternation_of(only<CompiledGame>(*sum_question(source))->rules());
  const sums::Race race(sums::conflicts_of(sums::cell_game_of(game)), {});
  sums::Reserves reserves(race);
  int decided = 0;
  for (int play = 0; play < plays; ++play) {
    std::map<std::array<Word, 3>, bool> known;
    std::array<Word, 2> live{};
    for (const int player : {0, 1}) {
      for (int move = 0; move < std::ssize(race.names(player)); ++move) live[player] |= sums::only_move(move);
    }
    for (int mover = 0; live[mover] != 0; mover = 1 - mover) {
      for (int i = 0; i < 4 && std::popcount(live[0]) + std::popcount(live[1]) <= kFewMoves; ++i) {
        if (!reserves.outlasts({live, i / 2}, i % 2)) continue;
        REQUIRE(race_is_won(race, live, i / 2, known) == (i / 2 == i % 2));
        ++decided;
      }
      const int move = random.pick(Bits(std::span(&live[mover], 1)).members());
      for (const int whose : {0, 1}) live[whose] &= ~race.spoilt(mover, move, whose);
    }
  }
  return decided;
}

}  // namespace

TEST_CASE("sums: the nimber of a random placement game is that of the literal rules", "[sums]") {
  Random random(1);
  for (int i = 0; i < share_of(30); ++i) {
    const std::string source = taking_turns(board_with_holes(random, 12), random_tile(random, "p"));
    INFO(source);
    const int nimber = literal_nimber(source);
    CHECK(nimber_findings(source).verdict().value == nimber);
    CHECK(solved(sum_question(source), Method::kSearch).verdict().answer == (nimber != 0));
  }
}

TEST_CASE("sums: the first moves that the nimbers settle win just where the literal rules say so", "[sums]") {
  Random random(9);
  int settled = 0;
  for (int i = 0; i < 2 + share_of(30); ++i) {
    const std::string source = taking_turns(board_with_holes(random, 12), random_tile(random, "p"));
    INFO(source);
    std::map<std::multiset<std::string>, int> known;
    const Findings findings = ask(sum_question(source, {{"nimber", true}}), {.with_options = i % 2 == 0});
    for (const auto& [move, wins] : sums::settled_first_moves(findings.certificate.value(), 1)) {
      std::vector<std::string> made = {move};
      CHECK(wins == (literal_nimber(*sum_question(source), made, known) == 0));
      ++settled;
    }
  }
  CHECK(settled > 0);
}

TEST_CASE("sums: who wins a random race or row is what the search says", "[sums]") {
  Random random(2);
  std::map<std::string, int> forms;
  for (int i = 0; i < 3 + share_of(60); ++i) {
    const std::string board = board_with_holes(random, 20);
    const std::string first = random_tile(random, "A");
    const std::string second = random_tile(random, "B");
    const std::string source = i % 2 == 0 ? random_row_game(random) : board + "loop {\n" + first + second + "}\n";
    INFO(source);
    const Question question = sum_question(source, {{"for", random.one_in(3) ? "B" : "A"}});
    const Findings findings = by_sums_alone(question, i % 4 == 1 ? 2 : 1);
    if (!findings.certificate) continue;
    ++forms[findings.certificate->argument->at("sums").at("form")];
    CHECK(findings.verdict().answer == solved(question, Method::kSearch).verdict().answer);
  }
  CHECK(forms["race"] > 0);
  CHECK(forms["rows"] > 0);
}

TEST_CASE("sums: a reserve that outlasts the other's moves does win", "[sums]") {
  Random random(3);
  const std::string colours = taking_turns(
      "var c[0..4, 0..5]: {none, A, B} = none",
      "p picks x: 1..3, y: 1..4 where c[x, y] == none and c[x - 1, y] != other(p) and c[x + 1, y] != other(p) "
      "and c[x, y - 1] != other(p) and c[x, y + 1] != other(p)\nc[x, y] = p");
  int decided = try_reserves(colours, share_of(20), random);
  for (const auto& [width, height] : {std::pair(4, 4), {3, 8}, {5, 5}, {6, 6}, {2, 12}})
    decided += try_reserves(crossed_dominoes(width, height), share_of(60), random);
  for (int i = 0; i < share_of(20); ++i) {
    const std::string board = board_with_holes(random, 28);
    const std::string first = random_tile(random, "A");
    decided += try_reserves(board + "loop {\n" + first + random_tile(random, "B") + "}\n", 8, random);
  }
  CHECK(decided > share_of(500));
}

TEST_CASE("sums: with an open heap, the rules may say that the first player is stuck at the start", "[sums]") {
  const auto heap_game = [](const std::string& ending) {
    return taking_turns("param n: int where n >= 0\nvar heap: int = n",
                        ending + "\np picks take: 1..3 where take <= heap\nheap -= take");
  };
  CHECK(nimber_findings(heap_game("if heap == 0 { p loses }")).verdict().period.value().length == 4);
  for (const char* ending : {"if heap == 0 { p wins }", "if heap == 1 { p loses }", "if n == 5 { p loses }"})
    CHECK(has(input_error([&] { nimber_findings(heap_game(ending)); }), "play can end"));
}

TEST_CASE("sums: games that almost qualify are refused", "[sums]") {
  const std::vector<std::pair<std::string, std::string>> games = {
      {taking_turns(row_of_pins(5), kPinsTurn + "\nif not any(k: 1..n | up[k]) { p loses }"), "play can end"},
      {taking_turns(row_of_pins(5), kPinsTurn + "\nif not up[1] and not up[n] { p wins }"), "play can end"},
      {taking_turns(row_of_pins(5), kPinsTurn + "\nif not up[2] { draw }"), "play can end"},
      {row_of_pins(5) + "var p: players = A\nloop {\n" + kPinsTurn + "\nif two == 0 { p = other(p) }\n}\n",
       "take turns"},
      {crossed_dominoes(3, 3), "moves differ"},
      {taking_turns("var a: 0..3 = 3", "p picks b: 0..3 where b != a\na = b"), "for ever"},
      {taking_turns("var a: 0..3 = 3", "p picks b: 1..2\na = a - b"), "fault"},
      {take_and_break("param n = 6", "1..2", "1..6"), "fault"}};
  for (const auto& [source, cause] : games) {
    INFO(source);
    const std::string& text = source;
    CHECK(has(input_error([&] { nimber_findings(text); }), cause));
    if (cause != "moves differ") CHECK_FALSE(by_sums_alone(sum_question(source)).certificate);
  }
  const std::string plain = taking_turns(row_of_pins(5), kPinsTurn);
  CHECK_FALSE(by_sums_alone(sum_question(plain, {{"depth", 2}})).certificate);
  CHECK(has(input_error([&] { solved(sum_question(plain, {{"depth", 2}, {"nimber", true}})); }), "--depth"));
  Json certificate = certificate_json(by_sums_alone(sum_question(plain)));
  REQUIRE(fate_of(dump(certificate)) == Fate::kAccepted);
  certificate["question"]["depth"] = 1;
  CHECK(fate_of(dump(certificate)) == Fate::kRefused);
}

TEST_CASE("sums: the rules may say outright that a stuck player has lost", "[sums]") {
  const std::string some_up = "any(k: 1..n | up[k])";
  const std::string nim = "p picks i: 1..3, left: 0..heap[i] - 1\nheap[i] = left\n";
  const auto in_while = [](const std::string& state, const std::string& test, const std::string& turn) {
    return state + "\nvar p: players = A\nwhile " + test + " {\n" + turn + "\np = other(p)\n}\np loses\n";
  };
  CHECK(nimber_findings(taking_turns(row_of_pins(70), kPinsTurn + "\nif not " + some_up + " { p wins }"))
            .verdict()
            .value == 6);
  CHECK(nimber_findings(in_while(row_of_pins(70), some_up, kPinsTurn)).verdict().value == 6);
  CHECK(
      nimber_findings(in_while("var heap[1..3]: int = [9, 5, 7]", "any(k: 1..3 | heap[k] > 0)", nim)).verdict().value ==
      11);
  CHECK(has(input_error([&] { nimber_findings(in_while(row_of_pins(5), "any(k: 2..n | up[k])", kPinsTurn)); }),
            "play can end"));

  // Each player's test is about his own moves.
  const auto with_test = [](const std::string& pair) {
    std::string source = crossed_dominoes(4, 4);
    return source.insert(source.find("B picks"), "if all(i, j: 2..4, k: 1..4 | " + pair + ") { A wins }\n");
  };
  const Question stuck = sum_question(with_test("used[i, k] or used[i - 1, k]"));
  CHECK(by_sums_alone(stuck).verdict().answer == solved(stuck, Method::kSearch).verdict().answer);
  CHECK_FALSE(by_sums_alone(sum_question(with_test("used[k, j] or used[k, j - 1]"))).certificate);
}

TEST_CASE("sums: parts that share something are not taken apart", "[sums]") {
  const std::vector<std::string> games = {
      taking_turns(row_of_pins(6) + "var left: 0..3 = 3",
                   "p picks i: 1..n where up[i] and left > 0\nup[i], left = false, left - 1"),
      taking_turns(row_of_pins(6),
                   "p picks i: 1..n where up[i]\nfor k: 1..n { if k >= i and k <= i + 2 { up[k] = false } }"),
      taking_turns(row_of_pins(5), kPinsTurn + "\nif not any(k: 1..n | up[k]) { p wins }"),
      taking_turns("var a, b: 0..4 = 3",
                   "p picks x, y: 0..2 where x + y > 0 and x <= a and y <= b\na, b = a - x, b - y"),
      taking_turns(
          "var heaps: multiset of int = {4, 5}",
          "p picks heap: heaps, part: 1..heap - 1 where len(heaps) < 5\nheaps = heaps - {heap} + {part, heap - part}"),
      taking_turns(
          "var heaps: multiset of int = {2, 2, 3}",
          "p picks heap: heaps where heap > 0 and heap - 1 not in heaps\nheaps = heaps - {heap} + {heap - 1}")};
  for (const std::string& source : games) {
    INFO(source);
    CHECK(nimber_findings(source).verdict().value == literal_nimber(source));
  }
}

TEST_CASE("sums: a period agrees with a long table", "[sums]") {
  Random random(4);
  for (int i = 0; i < 1 + share_of(12); ++i) {
    const std::vector<int> takes = {random.between(1, 3), random.between(4, 6), random.between(7, 11)};
    const int least = random.between(0, 9);
    const std::string source =
        taking_turns(fmt::format("param n: int where n >= {}\nvar pile: 0..n = n", least),
                     fmt::format("p picks take: {{{}}} where take <= pile\npile -= take", fmt::join(takes, ", ")));
    INFO(source);
    const Period period = nimber_findings(source).verdict().period.value();
    const std::vector<Count> table = take_and_break_table(takes, false, 400);
    REQUIRE(period.least() == least);
    for (int n = least; n < std::ssize(table); ++n) REQUIRE(period.at(n) == table[n]);
    CHECK((period.from == least || table[period.from - 1] != table[period.from - 1 + period.length]));
    for (int shorter = 1; shorter < period.length; ++shorter)
      CHECK_FALSE(std::equal(table.begin() + 200, table.end() - shorter, table.begin() + 200 + shorter));
  }
}

TEST_CASE("sums: a damaged proof is refused, or its claim is still true", "[sums]") {
  Random random(5);
  const std::string clobber = taking_turns("var c[i: 1..14]: {gone, A, B} = if i mod 2 == 1 then A else B",
                                           "p picks i: 1..14, j: {i - 1, i + 1} where j in 1..14 and c[i] == p and "
                                           "c[j] == other(p)\nc[i], c[j] = gone, p");
  const std::string subtraction = taking_turns("param n: int where n >= 0\nvar pile: int = n",
                                               "p picks take: {2, 5, 7} where take <= pile\npile -= take");
  for (const Findings& findings :
       {nimber_findings(taking_turns(row_of_pins(9), kPinsTurn)), nimber_findings(subtraction),
        by_sums_alone(sum_question(crossed_dominoes(5, 5))), by_sums_alone(sum_question(clobber))}) {
    const Json good = certificate_json(findings);
    REQUIRE(fate_of(dump(good)) == Fate::kAccepted);
    // No change to the proof may bring a false claim through.
    Json lie = good;
    for (const char* key : {"value", "from"}) {
      if (lie.contains(key)) lie[key] = lie[key].get<int>() + 1;
    }
    if (lie == good) lie["answer"] = lie["answer"] == false;
    CHECK(fate_of(dump(lie)) == Fate::kRefused);
    if (lie["sums"]["form"] == "period") {
      Json short_table = good;
      short_table["sums"]["end"] = 24;
      CHECK(fate_of(dump(short_table)) == Fate::kRefused);
      continue;
    }
    const std::string lemmas = good["sums"]["lemmas"];
    int refused = 0;
    for (int i = 0; i < 2 + share_of(20); ++i) {
      Json bad = good;
      std::string changed = lemmas;
      changed[random.between(0, static_cast<int>(lemmas.size()) - 1)] = static_cast<char>('A' + random.between(0, 25));
      bad["sums"]["lemmas"] = i == 0 ? "" : changed;
      refused += fate_of(dump(bad)) == Fate::kAccepted ? 0 : 1;
      lie["sums"] = bad["sums"];
      if (i % 2 == 0) change_one_value(lie["sums"], random);
      CHECK(fate_of(dump(lie)) != Fate::kAccepted);
    }
    CHECK(refused > share_of(8));
  }
}

TEST_CASE("sums: a shift or a symmetry that does not keep the conflicts is refused", "[sums]") {
  const Json good = certificate_json(nimber_findings(taking_turns(row_of_pins(9), kPinsTurn)));
  Json bad = good;
  bad["sums"]["step"] = 1;
  CHECK(fate_of(dump(bad)) == Fate::kRefused);
  bad = good;
  std::swap(bad["sums"]["symmetries"][0][0], bad["sums"]["symmetries"][0][4]);
  CHECK(fate_of(dump(bad)) == Fate::kRefused);
  bad = good;
  bad["sums"]["slots"][3] = nullptr;
  CHECK(fate_of(dump(bad)) == Fate::kRefused);
}

TEST_CASE("sums: known values of larger games", "[examples]") {
  const std::vector<Count> kayles = take_and_break_table({1, 2}, true, 300);
  CHECK(nimber_findings(taking_turns(row_of_pins(150), kPinsTurn)).verdict().value == kayles[150]);
  CHECK(nimber_findings(take_and_break("param n = 40", "1..2", "0..n")).verdict().value == kayles[40]);
  const Period period = nimber_findings(take_and_break("param n: int where n >= 0", "1..2")).verdict().period.value();
  CHECK(period == Period{71, 12, {kayles.begin(), kayles.begin() + 83}});
  // After one pin of a circle, the rest is a row.
  const std::string circle = "p picks i: 1..n, j: {i, i mod n + 1} where up[i] and up[j]\nup[i], up[j] = false, false";
  CHECK(nimber_findings(taking_turns(row_of_pins(90), circle)).verdict().value == 0);
  const Findings long_row = by_sums_alone(sum_question(taking_turns(row_of_pins(201), kPinsTurn)));
  CHECK(long_row.verdict().answer == true);
  CHECK(long_row.method == "sums");
  CHECK(by_sums_alone(sum_question(crossed_dominoes(5, 5))).verdict().answer == false);
  CHECK(by_sums_alone(sum_question(crossed_dominoes(7, 7)), 2).verdict().answer == true);
  CHECK(by_sums_alone(sum_question(crossed_dominoes(6, 7))).verdict().answer == false);
}

TEST_CASE("sums: --moves lists the winning moves of a large heap, for either player", "[examples]") {
  constexpr int kHeap = 120;
  const Scratch scratch;
  const std::string game =
      scratch.write("heaps.game", take_and_break(fmt::format("players A, B\nparam n = {}", kHeap + 1), "1..2"));
  const std::vector<Count> kayles = take_and_break_table({1, 2}, true, kHeap + 2);
  const auto winning_moves = [&](int heap) {
    Json moves = Json::array();
    for (const int take : {1, 2}) {
      for (int left = 0; left <= heap - take; ++left) {
        if (kayles[left] == kayles[heap - take - left]) moves.push_back(fmt::format("{},{},{}", heap, take, left));
      }
    }
    return moves;
  };
  const Json first = synth("game --moves --json", {game}).json();
  CHECK(first["method"] == "sums");
  CHECK(first["moves"] == winning_moves(kHeap + 1));
  const std::string opening = fmt::format("{},1,0", kHeap + 1);
  CHECK(synth("game --moves --json --after", {opening, game}).json()["moves"] == winning_moves(kHeap));
}

TEST_CASE("sums: the command line gives a nimber, and its certificate can be checked and shown", "[sums]") {
  const Scratch scratch;
  const std::string game = source_file("examples/grundy.game");
  const Ran asked = synth("game --nimber --set n=13 --threads 1 --json --cert", {scratch / "proof", game});
  CHECK(asked.json()["value"] == 3);
  CHECK(synth("check --json", {scratch / "proof"}).json()["value"] == 3);
  CHECK(has(synth("show", {scratch / "proof"}).out, "(nimber 3)"));
  CHECK(synth("game --nimber --set n=13 --after 13,1 --threads 1 --json", {game}).json()["value"] == 1);
  CHECK(synth("game --nimber --set n=7..8 --threads 1 --json", {game}).json()["table"][1]["value"] == 2);
  CHECK(synth("game --nimber --winner", {game}).code == 2);
}

}  // namespace synth::test
