// Games of claims: the rules of a position against brute force, and the form against the literal rules.
#include "kernel/threats/threats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "brute_force.hpp"
#include "kernel/sums/alternation.hpp"
#include "kernel/threats/form.hpp"
#include "referees/positions.hpp"
#include "synth/threats/layout.hpp"
#include "synth/threats/schedule.hpp"
#include "synth/threats/search.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

using threats::ClaimGame;
using threats::for_each_cell;
using threats::only_cell;
using Ownership = std::array<Word, 2>;

bool owns_a_set(const ClaimGame& game, const Ownership& owned, int player) {
  return std::ranges::any_of(game.sets[player], [&](Word set) { return (set & ~owned[player]) == 0; });
}

std::vector<int> claimable_cells(const ClaimGame& game, const Ownership& owned) {
  std::vector<int> cells;
  const Word free = game.cells & ~owned[0] & ~owned[1];
  for_each_cell(free, [&](int cell) {
    if ((game.below[cell] & free) == 0) cells.push_back(cell);
  });
  return cells;
}

/// Fills in the winner of each position that play can reach.
int literal_claims_winner(const ClaimGame& game, const Ownership& owned, std::map<Ownership, int>& winners) {
  const int mover = std::popcount(owned[0] | owned[1]) % 2;
  if (owns_a_set(game, owned, 1 - mover)) return 1 - mover;
  if (winners.contains(owned)) return winners[owned];
  int winner = (owned[0] | owned[1]) == game.cells ? game.holder : 1 - mover;
  for (const int cell : claimable_cells(game, owned)) {
    Ownership next = owned;
    next[mover] |= only_cell(cell);
    if (literal_claims_winner(game, next, winners) == mover) winner = mover;
  }
  return winners[owned] = winner;
}

/// Three columns, now and then with a link between them, or with sets that are the same in a mirror.
ClaimGame random_claim_game(Random& random) {
  constexpr int kStride = 30;
  ClaimGame game{.holder = random.between(0, 1)};
  const int outer = random.between(2, 4);
  std::vector<int> cells;
  for (int column = 0; column < 3; ++column) {
    for (int row = 0, height = column == 1 ? random.between(1, 3) : outer; row < height; ++row) {
      const int cell = (column * kStride) + row;
      game.needs[cell] = row == 0 ? 0 : only_cell(cell - 1);
      if (column > 0 && random.one_in(12)) game.needs[cell] |= only_cell(random.between(0, outer - 1));
      game.below[cell] = game.needs[cell];
      for_each_cell(game.needs[cell], [&](int needed) { game.below[cell] |= game.below[needed]; });
      game.cells |= only_cell(cells.emplace_back(cell));
    }
  }
  const bool is_mirrored = random.one_in(2);
  for (std::vector<Word>& sets : game.sets) {
    for (int count = random.between(0, 5); count > 0; --count) {
      Word set = 0;
      Word image = 0;
      for (int size = random.between(2, 4); size > 0; --size) {
        const int cell = cells[random.between(0, static_cast<int>(cells.size()) - 1)];
        set |= only_cell(cell);
        image |= only_cell(((2 - (cell / kStride)) * kStride) + (cell % kStride));
      }
      sets.push_back(set);
      if (is_mirrored && image != set) sets.push_back(image);
    }
    const std::set<Word> distinct(sets.begin(), sets.end());
    sets.assign(distinct.begin(), distinct.end());
  }
  return game;
}

/// Each way to drop a disc leaves its square in x and y.
const std::vector<std::string> kWaysToDrop = {
    "p picks x: 1..w where at[x, h] == none\nlet y = 1 + count(j: 1..h | at[x, j] != none)\n",
    "p picks x: 1..w where height[x] < h\nheight[x] += 1\nlet y = height[x]\n",
    "p picks y: 1..h, x: 1..w where at[x, y] == none and not has(none, x, y - 1)\n",
    "p picks x: 1..w where at[x, 1] == none\nvar y: 1..h = 1\nwhile has(none, x, y + 1) { y += 1 }\n",
    "p picks x: 1..w, y: 1..h where at[x, y] == none and not has(none, x, y - 1) and not has(none, x - 1, y - 1)\n",
    "p picks x: 1..w, y: 1..h where at[x, y] == none\n"};

/// Where p has a line, once he has dropped his disc.
const std::vector<std::string> kWaysToSeeLine = {
    "won(p)", "any(a: 0..1, b: -1..1, s: 0..k-1 | 2 * a + b > 0 and line(p, x - s * a, y - s * b, a, b))",
    "any(a: 0..1, b: -1..1 | 2 * a + b > 0 and 1 + run(p, x, y, a, b) + run(p, x, y, -a, -b) >= k)",
    "count(i: 1..w, j: 1..h, a: 0..1, b: -1..1 | 2 * a + b > 0 and line(p, i, j, a, b)) > 0"};

/// Around a turn, and the test for a line.
const std::vector<std::string> kWaysToTakeTurns = {
    "var p: players = A\nrepeat w * h {{\n{0}if {1} {{ p wins }}\np = other(p)\n}}\ndraw\n",
    R"(loop {{ for p: players {{
{0}if {1} {{ p wins }}
if count(i: 1..w, j: 1..h | at[i, j] == none) == 0 {{ draw }}
}} }}
)",
    "loop {{\nfor p: players {{\n{0}if {1} {{ p wins }}\n}}\n}}\n",
    R"(var t: int = 0
while t < w * h {{
let p = if t mod 2 == 0 then B else A
{0}t += 1
if {1} {{ p wins }}
}}
A wins
)",
    R"(var p: players = A
var over: bool = false
while not over and any(i: 1..w, j: 1..h | at[i, j] == none) {{
{0}over = {1}
p = other(p)
}}
if won(A) {{ A wins }}
if won(B) {{ B wins }}
draw
)"};

/// What may follow the drop, in a game that is almost one of claims.
const std::vector<std::string> kClaimTwists = {
    "if won(p) { other(p) wins }\n",
    "if x == 2 and has(other(p), 1, y) { at[1, y] = p }\n",
    "if x == 1 and y == h { at[2, 1] = none }\n",
    "if has(p, 1, 1) and has(none, 2, 1) and x == w and y == 2 { p wins }\n",
    "if has(p, 1, 1) and has(other(p), 2, 2) and x == w { p wins }\n",
    "if all(i: 1..w | at[i, 1] != none) and has(p, 1, 2) { draw }\n",
    "if has(p, 1, 2) and has(p, w, 1) and at[x + 1, 1] == p { p wins }\n",
    "if x == last and y == h { p wins }\nlast = x\n",
    "if count(i: 1..w, j: 1..h | at[i, j] == none) == 1 { draw }\n",
    "if all(i: 1..w, j: 1..h | at[i, j] != none) and not has(p, 1, 1) { other(p) wins }\n",
    "if x == 1 and y == 2 and has(p, w, 1) { p wins }\n",
    "if has(p, 1, 1) and has(p, w, 2) { p wins }\n",
    "if x == 2 and y == 2 { other(p) picks u: 0..1 }\n"};

Question claims_question(const std::string& drop, const std::string& line, const std::string& turns,
                         const std::string& twist, Json keys) {
  const std::string source = R"(players A, B
param w = 3
param h = 3
param k = 3
var at[1..w, 1..h]: {A, none, B} = none
var height[1..w]: int = 0
var last: 0..w = 0
def has(p, x, y) = x in 1..w and y in 1..h and at[x, y] == p
def line(p, x, y, a, b) = all(i: 0..k-1 | has(p, x + i * a, y + i * b))
def run(p, x, y, a, b) = count(n: 1..k-1 | all(i: 1..n | has(p, x + i * a, y + i * b)))
def won(p) = any(x: 1..w, y: 1..h, a: 0..1, b: -1..1 | 2 * a + b > 0 and line(p, x, y, a, b))
)" + fmt::format(fmt::runtime(turns), drop + "at[x, y] = p\n" + twist, line);
  keys.update({{"game", "game"}, {"language", "game"}, {"source", source}});
  return question_from(dump(keys));
}

Question plain_claims_question(int width, int height, int line, const char* hero) {
  return claims_question(kWaysToDrop[0], kWaysToSeeLine[1], kWaysToTakeTurns[0], "",
                         {{"set", {{"w", width}, {"h", height}, {"k", line}}}, {"for", hero}});
}

std::optional<ClaimGame> claim_form_of(const Question& question) {
  const Rules& rules = only<CompiledGame>(*question)->rules();
  try {
    return threats::completed(threats::guess_cells(rules), rules);
  } catch (const sums::WrongForm&) {
    return std::nullopt;
  }
}

/// In one random play.
bool plays_as_literal_rules(const ClaimGame& game, const Game& question, Random& random) {
  const auto referee = make_referee(question);
  Ownership owned{};
  for (int player = 0;; player = 1 - player) {
    const std::vector<int> cells = claimable_cells(game, owned);
    if (cells.empty()) return !referee->fault() && referee->winner() == game.side_of(game.holder);
    if (referee->winner() || referee->mover() != game.side_of(player)) return false;
    std::multiset<std::string> claims;
    std::multiset<std::string> moves;
    for (const int cell : cells) claims.insert(game.moves[cell]);
    for (const Move move : referee->moves()) moves.insert(referee->spell(move));
    if (claims != moves) return false;
    const int cell = cells[random.between(0, static_cast<int>(cells.size()) - 1)];
    referee->play(referee->parse(game.moves[cell]));
    owned[player] |= only_cell(cell);
    if (owns_a_set(game, owned, player)) return !referee->fault() && referee->winner() == game.side_of(player);
  }
}

Findings by_threats_alone(const Question& question, int threads = 1) {
  Findings findings;
  Settings settings;
  settings.check.playouts = 6;
  settings.check.threads = threads;
  threats::decided_by_threats(
      *only<CompiledGame>(*question), settings, [&](const Findings& found) { findings = found; },
      [](Count /*positions*/) { return false; });
  return findings;
}

const std::string& any_phrase(const std::vector<std::string>& phrases, Random& random) {
  return phrases[random.between(0, static_cast<int>(phrases.size()) - 1)];
}

}  // namespace

TEST_CASE("threats: the rules of a position, and the search, agree with brute force", "[threats]") {
  Random random(1);
  int followed_up = 0;
  int symmetric = 0;
  for (int i = 0; i < 10 + share_of(400); ++i) {
    const ClaimGame game = random_claim_game(random);
    const auto pairs = threats::pairs_of(game);
    const auto symmetries = threats::symmetries_of(game, pairs);
    symmetric += symmetries.empty() ? 0 : 1;
    const threats::Board board(game, pairs, symmetries);
    const threats::Board unpaired(game, {}, {});
    std::map<Ownership, int> winners;
    const int winner = literal_claims_winner(game, {}, winners);
    std::map<Ownership, int> by_standard;
    int mistakes = 0;
    for (const auto& [owned, its_winner] : winners) {
      const threats::Position now{{game.cells & ~owned[1], game.cells & ~owned[0]}};
      const Word other_threats = board.threats(now, 1 - board.mover(now));
      const bool is_hopeless = board.is_hopeless(now, other_threats);
      followed_up += is_hopeless && !unpaired.is_hopeless(now, other_threats) ? 1 : 0;
      mistakes += is_hopeless && its_winner == board.mover(now) ? 1 : 0;
      mistakes += by_standard.try_emplace(board.standard(now).open, its_winner).first->second == its_winner ? 0 : 1;
    }
    CHECK(mistakes == 0);
    CHECK(threats::solve(board, 1).winner == winner);
    const auto any_cells = [&](int /*batch*/, std::span<const threats::Position> asked) {
      std::vector<int> claims;
      for (const threats::Position& now : asked) {
        const std::vector<int> cells = claimable_cells(game, {game.cells & ~now.free(), 0});
        claims.push_back(cells[random.between(0, static_cast<int>(cells.size()) - 1)]);
      }
      return claims;
    };
    CHECK_THROWS_AS(threats::Replies(board).show_win(1 - winner, any_cells, 1), Refusal);
  }
  CHECK((followed_up > 0 && symmetric > 0));
}

TEST_CASE("threats: the form is found however the game is phrased", "[threats]") {
  Random random(2);
  for (int i = 0; i < 3 + share_of(27); ++i) {
    const Json keys = {{"set", {{"w", random.between(3, 4)}, {"h", random.between(2, 4)}}},
                       {"for", random.one_in(2) ? "A" : "B"}};
    const Question question = claims_question(kWaysToDrop[i % kWaysToDrop.size()], any_phrase(kWaysToSeeLine, random),
                                              kWaysToTakeTurns[i % kWaysToTakeTurns.size()], "", keys);
    INFO(question->json()["source"].get<std::string>() << dump(keys));
    const std::optional<ClaimGame> game = claim_form_of(question);
    REQUIRE(game);
    for (int play = 0; play < 5; ++play) CHECK(plays_as_literal_rules(game.value(), *question, random));
    CHECK(by_threats_alone(question).verdict().answer == solved(question, Method::kSearch).verdict().answer);
  }
}

TEST_CASE("threats: a game that almost has the form is refused, or else plays as the form does", "[threats]") {
  Random random(3);
  int refused = 0;
  const int tries = 3 + share_of(75);
  for (int i = 0; i < tries; ++i) {
    const Json keys = {{"set", {{"h", random.between(2, 3)}}}, {"for", random.one_in(2) ? "A" : "B"}};
    const std::string& drop = any_phrase(kWaysToDrop, random);
    const std::string& line = any_phrase(kWaysToSeeLine, random);
    const Question question =
        claims_question(drop, line, any_phrase(kWaysToTakeTurns, random), kClaimTwists[i % kClaimTwists.size()], keys);
    INFO(question->json()["source"].get<std::string>() << dump(keys));
    const std::optional<ClaimGame> game = claim_form_of(question);
    refused += game ? 0 : 1;
    int strayed = 0;
    for (int play = 0; game && play < 60; ++play) strayed += plays_as_literal_rules(*game, *question, random) ? 0 : 1;
    CHECK(strayed == 0);
  }
  CHECK(2 * refused > tries);
}

TEST_CASE("threats: no change to a certificate brings a false claim through", "[threats]") {
  Random random(4);
  for (const Question& question : {plain_claims_question(4, 4, 3, "A"), plain_claims_question(4, 4, 4, "B")}) {
    const Json good = certificate_json(by_threats_alone(question));
    REQUIRE(fate_of(dump(good)) == Fate::kAccepted);
    const auto fate_with = [&](const char* key, const Json& value) {
      Json bad = good;
      bad["threats"][Json::json_pointer(key)] = value;
      return fate_of(dump(bad));
    };
    const Json& batches = good["threats"]["replies"];
    const std::string replies = batches[0];
    CHECK(fate_with("/replies/0", replies + "A") == Fate::kRefused);
    CHECK(fate_with("/replies/0", replies.substr(1)) == Fate::kRefused);
    CHECK(fate_with("/replies/-", "") == Fate::kRefused);
    CHECK(fate_with("/replies", Json(batches.begin(), batches.end() - 1)) == Fate::kRefused);
    CHECK(fate_with("/cells/1/needs", Json::array()) == Fate::kRefused);
    CHECK(fate_with("/cells/4/needs", Json::array({0})) == Fate::kRefused);
    CHECK(fate_with("/cells/15", nullptr) == Fate::kRefused);
    CHECK(fate_with("/pairs", Json::parse("[[0, 2]]")) == Fate::kRefused);
    CHECK(fate_with("/pairs", Json::parse("[[0, 1]]")) == Fate::kRefused);
    CHECK(fate_with("/symmetries/0", {4, 5, 6, 7, 0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15}) == Fate::kRefused);
    for (int i = 0; i < 2 + share_of(10); ++i) {
      Json lie = good;
      lie["answer"] = lie["answer"] == false;
      if (i > 0) change_one_value(lie["threats"], random);
      CHECK(fate_of(dump(lie)) != Fate::kAccepted);
    }
  }
}

TEST_CASE("threats: known results of Connect Four", "[examples]") {
  CHECK(by_threats_alone(plain_claims_question(6, 4, 4, "B")).verdict().answer == true);
  CHECK(by_threats_alone(plain_claims_question(5, 5, 4, "B")).verdict().answer == false);
}

TEST_CASE("threats: a proof of many batches checks on any number of threads, and needs each batch", "[examples]") {
  const Question question = plain_claims_question(6, 5, 4, "A");
  const Json good = certificate_json(by_threats_alone(question, 3))["threats"];
  const auto check = [&](const Json& proof, int threads) {
    threats::check_threats(*only<CompiledGame>(*question), proof, Side::kFoe, threads);
  };
  const std::size_t batches = good["replies"].size();
  REQUIRE(batches > good["cells"].size());
  for (const int threads : {1, 2, 5}) {
    CHECK_NOTHROW(check(good, threads));
    Json bad = good;
    bad["replies"].erase(batches / 2);
    CHECK_THROWS_AS(check(bad, threads), Refusal);
  }
}

TEST_CASE("threats: the command line solves a position, and its certificate can be checked and shown", "[examples]") {
  const Scratch scratch;
  const std::string game = source_file("examples/connect-four.game");
  const Json asked = synth("game --set w=6 --for Yellow --threads 1 --json --cert", {scratch / "proof", game}).json();
  CHECK((asked["answer"] == true && asked["method"] == "threats"));
  CHECK(synth("check", {scratch / "proof"}).code == 0);
  CHECK(has(synth("show", {scratch / "proof"}).out, "The players claim 24 cells in turn"));
  const Json later = synth("game --set w=7 --winner --threads 1 --json --after 4,4 --after 4,3", {game}).json();
  CHECK((later["winner"] == "draw" && later["method"] == "threats"));
}

}  // namespace synth::test
