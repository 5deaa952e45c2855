// Games on numbers whose answers are known, in many guises.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cmath>
#include <set>

#include "base/json.hpp"
#include "brute_force.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/automata/proof.hpp"
#include "kernel/regions/regions.hpp"
#include "present/explain.hpp"
#include "random_programs.hpp"
#include "strategy/set_words.hpp"
#include "synth/numbers/engine.hpp"
#include "synth/numbers/fans.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

using KnownWinner = std::function<bool(int, int)>;

/// The claim agrees with `wins` on a grid of one or two parameters. Their values are multiples of `unit`.
Verdict require_winners(const std::string& source, const KnownWinner& wins, const Rational& unit = 1, int most = 40) {
  INFO(source);
  const CompiledGame game = program_game(source);
  Verdict claim = solved(game).verdict();
  REQUIRE(claim.answer == true);
  Rules rules = game.rules();
  const Expr condition = read_condition(rules, claim.condition.value_or("true"));
  std::optional<Automaton> automaton;
  if (claim.automaton)
    automaton = read_automaton(rules.exprs, rules.parameters, Field(Json::parse(*claim.automaton), ""));
  for (int m = 0; m < most; ++m) {
    for (int n = 0; n < (rules.parameters.size() > 1 ? most / 2 : 1); ++n) {
      Assignment point = {{rules.parameters[0], m * unit}};
      point.try_emplace(rules.parameters.back(), n * unit);
      At at(rules.exprs, point);
      if (at.holds(rules.assumption))
        REQUIRE((automaton ? member_of(*automaton, point).has_value() : at.holds(condition)) == wins(m, n));
    }
  }
  return claim;
}

/// A game on the heaps a and b, which start as m and n. A move takes i from the one and j from the other.
struct HeapGame {
  /// In $a, $b, $i and $j.
  std::string allowed;
  KnownWinner wins;
  std::string words;
};

/// A heap of h is stored as shift + scale * h.
struct Guise {
  int scale = 1;
  int shift = 0;
  /// Of the heaps and the picks.
  std::array<std::string, 4> names = {"a", "b", "i", "j"};
  bool rephrased = false;
};

std::string in_guise(const HeapGame& game, const Guise& guise) {
  const auto& [a, b, i, j] = guise.names;
  const auto size_of = [&](const std::string& heap) {
    return fmt::format("(({} - {}) div {})", heap, guise.shift, guise.scale);
  };
  const std::map<char, std::string> meanings = {{'a', size_of(a)}, {'b', size_of(b)}, {'i', i}, {'j', j}};
  std::string allowed;
  for (std::size_t at = 0; at < game.allowed.size(); ++at)
    allowed += game.allowed[at] == '$' ? meanings.at(game.allowed[++at]) : game.allowed.substr(at, 1);
  const std::string step = fmt::format("{0}, {1} = {0} - {4} * {2}, {1} - {4} * {3}", a, b, i, j, guise.scale);
  const std::string picks = fmt::format("picks {}: 0..{}, {}: 0..{}", i, size_of(a), j, size_of(b));
  // The other phrasing has the mover in a variable, and lets him lose by a move that is not allowed.
  const std::string play =
      guise.rephrased ? fmt::format("var p: players = A\nloop {{\np {}\nif not ({}) {{ p loses }}\n{}\np = other(p) }}",
                                    picks, allowed, step)
                      : fmt::format("loop {{ for p: players {{\np {} where {}\n{} }} }}", picks, allowed, step);
  return fmt::format(
      "players A, B\nparam m, n: int where m >= 0 and n >= 0\nvar {0}: int = {2} + {3} * m\n"
      "var {1}: int = {2} + {3} * n\n{4}\n",
      a, b, guise.shift, guise.scale, play);
}

bool is_golden_pair(int m, int n) {
  return std::min(m, n) == static_cast<int>(std::abs(m - n) * (1 + std::sqrt(5.0)) / 2);
}

/// By a plain table, for moves that take fixed amounts.
KnownWinner winners_by_table(const std::set<std::pair<int, int>>& moves, int width, int height) {
  std::vector<std::vector<bool>> wins(width, std::vector<bool>(height));
  for (int m = 0; m < width; ++m) {
    for (int n = 0; n < height; ++n) {
      for (const auto& [i, j] : moves) wins[m][n] = wins[m][n] || (i <= m && j <= n && !wins[m - i][n - j]);
    }
  }
  return [wins](int m, int n) -> bool { return wins[m][n]; };
}

std::string one_pile_game(const std::string& pick, const std::string& before = "", const std::string& after = "") {
  return fmt::format(
      "players A, B\nparam n: int where n >= 0\nvar pile: int = n\nloop {{ for p: players {{\n{}\n"
      "p picks take: {}\npile -= take\n{}\n}} }}\n",
      before, pick, after);
}

}  // namespace

TEST_CASE("games on heaps are solved however they are scaled, shifted, named and phrased", "[examples]") {
  const std::vector<HeapGame> games = {
      {"($i == 0) != ($j == 0)", [](int m, int n) { return m != n; }, "m != n"},
      {"$i + $j > 0 and ($i == 0 or $j == 0 or $i == $j)", [](int m, int n) { return !is_golden_pair(m, n); },
       "{m, n} != {floor(k * phi), floor(k * phi) + k} for every k"},
      {"$j == 0 and 0 < 2 * $i <= $a", [](int m, int) { return m != 0 && !std::has_single_bit(m + 1U); },
       "not power(m + 1, 2)"},
      {"$j == 0 and $i in {2, 7, 8}",
       [table = winners_by_table({{2, 0}, {7, 0}, {8, 0}}, 40, 20)](int m, int n) { return table(m, n); }, ""}};
  for (const HeapGame& game : games) {
    for (const Guise& guise : {Guise(), Guise{3, -20}, Guise{2, 35, {"γ", "left", "of", "score"}, true}}) {
      const std::string source = in_guise(game, guise);
      const Verdict claim = require_winners(source, game.wins);
      if (!game.words.empty()) CHECK(claim_words(program_game(source), claim).value().holds == game.words);
    }
  }
}

TEST_CASE("games on reals are solved in any unit and from any origin", "[examples]") {
  for (const auto& [unit, origin] : {std::pair("1", "0"), {"1/300", "0"}, {"70", "-9/2"}}) {
    const std::string head =
        fmt::format("players A, B\nparam u = {}\nparam o = {}\nparam s: real where s >= 0\n", unit, origin);
    const Rational half = Rational::parse(unit).value() / 2;
    require_winners(
        head +
            "var x: real = o + s\nloop { for p: players {\n"
            "p picks t: real where u <= t <= 2 * u and x - t >= o\nx -= t } }\n",
        [](int s, int) { return s % 6 >= 2; }, half);
    require_winners(
        head +
            "B picks x: real\nwhile abs(x - o) > 3 * u {\nA picks oar: real where abs(oar) <= 3 * u\n"
            "B picks tide: real where abs(tide) <= (if s < 4 * u then 2 * u else 4 * u)\n"
            "x += oar + tide }\nA wins\n",
        [](int s, int) { return s < 8; }, half);
  }
}

TEST_CASE("seeded games with fixed moves have the conditions of their tables", "[examples]") {
  Random random(34);
  for (int i = 0; i < share_of(6); ++i) {
    std::set<int> amounts;
    std::set<std::pair<int, int>> moves;
    for (int k = 0; k < 4; ++k) moves.emplace(*amounts.insert(random.between(1, 20)).first, 0);
    const std::string pick = fmt::format("{{{}}} where take <= pile", fmt::join(amounts, ", "));
    CHECK(require_winners(one_pile_game(pick), winners_by_table(moves, 1500, 1), 1, 1500).condition);
  }
}

TEST_CASE("a fan is learnt with one seam, with several, and with a wide one", "[automata]") {
  constexpr int kSide = 64;
  constexpr int kFar = 250;
  for (const std::set<std::pair<int, int>>& moves : std::vector<std::set<std::pair<int, int>>>{
           {{2, 2}, {3, 2}}, {{1, 1}, {2, 3}, {3, 2}}, {{1, 3}, {3, 1}}, {{0, 3}, {1, 2}, {3, 0}, {3, 1}}}) {
    const KnownWinner wins = winners_by_table(moves, kFar + 1, kFar + 1);
    std::vector<LabelledPoint> points;
    each_point({kSide, kSide}, [&](const Coordinates& at) {
      points.push_back({at, wins(static_cast<int>(at[0]), static_cast<int>(at[1]))});
    });
    Exprs exprs;
    const int m = exprs.add_variable({"m", {0, {}}});
    const int n = exprs.add_variable({"n", {0, {}}});
    const Expr formula = fan_formula(exprs, {{{m}, {n}}, points, kSide}).value();
    for (int i = 0; i <= kFar; ++i) {
      for (const auto& [x, y] : {std::pair(i, kFar), {kFar, i}, {i % 16, i / 16}})
        REQUIRE(At(exprs, {{m, x}, {n, y}}).holds(formula) == wins(x, y));
    }
  }
}

TEST_CASE("a game on two heaps with three sectors is proved", "[examples]") {
  require_winners(
      "players A, B\nparam m, n: int where m >= 0 and n >= 0\nvar a: int = m\nvar b: int = n\n"
      "loop { for p: players {\np picks i, j: 0..2 where (i, j) in {(0, 1), (1, 2), (2, 0), (2, 1)}"
      " and i <= a and j <= b\na, b = a - i, b - j } }\n",
      winners_by_table({{0, 1}, {1, 2}, {2, 0}, {2, 1}}, 100, 50), 1, 100);
}

TEST_CASE("a move that mends a remainder is one rule, however many amounts there are", "[examples]") {
  const Scratch scratch;
  const std::string out = synth("game", {scratch.write("pile.game", one_pile_game("1..99 where take <= pile"))}).out;
  CHECK(has(out, "n mod 100 ≠ 0"));
  CHECK(has(out, "pick take = pile mod 100"));
}

TEST_CASE("rules may speak of digits", "[automata]") {
  require_winners(one_pile_game("1..pile where power(take, 2)"), [](int n, int) { return n % 3 != 0; });
  CHECK(has(input_error([] { solved(program_game(one_pile_game("1..pile where prime(take)"))); }), "not linear"));
}

TEST_CASE("a proof by automata has words, and plays at any size", "[examples]") {
  const Scratch scratch;
  const std::string stairs = source_file("examples/staircase.game");
  const Json result = synth("game --json --cert", {scratch / "c.json", stairs}).json();
  CHECK(result["words"] == "xor(a, c, e) != 0");
  CHECK(result["condition"].is_null());
  CHECK(result["automaton"]["names"] == Json{"a", "b", "c", "d", "e"});
  CHECK(synth("check", {scratch / "c.json"}).code == 0);
  CHECK(has(synth("play", {scratch / "c.json"}, "1000000000007,0,2,0,0\n").out, "1000000000005"));

  const std::string pile = scratch.write("pile.game", one_pile_game("1..pile div 2"));
  CHECK(synth("game --json --set n=1099511627775", {pile}).json()["answer"] == false);
  CHECK(has(synth("game --json --set n=1099511627790", {pile}).json()["move"].get<std::string>(), "15"));
}

TEST_CASE("a wrong hint gets its least counterexample, and changes nothing", "[automata]") {
  const auto warnings = [](const std::string& before, const std::string& after) {
    const CompiledGame game = program_game(one_pile_game("1..3 where take <= pile", before, after));
    const Findings findings = solved(game);
    CHECK(claim_words(game, findings.verdict()).value().holds == "n mod 4 != 0");
    return fmt::format("{}", fmt::join(findings.warnings, "\n"));
  };
  CHECK(warnings("hint plays pile mod 4", "hint keeps pile mod 4 == 0\nhint falls pile").empty());
  CHECK(warnings("", "hint keeps pile mod 2 == 0") ==
        "line 8: this hint is wrong, and was set aside: with n = 3, after the picks A 1, it holds, but A cannot win");
  CHECK(
      has(warnings("hint plays 1", ""), "line 5: this hint is wrong, and was set aside: with n = 2, before any pick"));
  CHECK(has(warnings("", "hint falls 100 - pile"), "cannot make it fall"));
}

TEST_CASE("a hint that names what is gone by the next pick gets a warning", "[automata]") {
  const Scratch scratch;
  const auto warnings = [&](const std::string& hint, const std::string& flags) {
    const Ran ran =
        synth("game" + flags, {scratch.write("pile.game", one_pile_game("1..3 where take <= pile", "", hint))});
    REQUIRE(ran.code == 0);
    return ran.err;
  };
  CHECK(has(warnings("hint keeps (pile + take) mod 4 == take", ""), "line 8: this hint is not used"));
  CHECK(!has(warnings("hint keeps (pile + take) mod 4 == take", " --set n=9"), "hint"));
  CHECK(!has(warnings("hint keeps pile mod 4 == 0", ""), "hint"));
  CHECK(!has(warnings("if 1 == 2 { hint keeps pile mod 3 == 0 }", ""), "hint"));
}

TEST_CASE("a rank that is hinted after a pick says nothing of the start", "[automata]") {
  const Findings findings = solved(program_game(R"(players A, B
param n: int where n >= 1
var last: int = 0
loop { for p: players {
  p picks next: 1..n where last == 0 or next < last
  last = next
  hint falls last
} })"));
  CHECK((findings.certificate && findings.warnings.empty()));
}

TEST_CASE("the words for a misère game warn of the last move", "[automata]") {
  const Findings findings =
      solved(program_game(one_pile_game("1..pile where take == pile or 2 * take <= pile", "if pile == 0 { p wins }")));
  CHECK(has(strategy_text(findings.certificate.value(), Detail::kFull, false), "a move that does not lose at once"));
}

TEST_CASE("a hinted move is a guess at the proof", "[examples]") {
  // A table that showed this period would have tens of millions of moves.
  const CompiledGame game = program_game(one_pile_game("1..2999 where take <= pile", "hint plays pile mod 3000"));
  const Findings findings = solved(game);
  CHECK(claim_words(game, findings.verdict()).value().holds == "n mod 3000 != 0");
  CHECK(findings.warnings.empty());

  // Over the reals, any amount from 1 to 2 would win.
  const auto drained = [](const std::string& amount) {
    return solved(program_game(fmt::format(
        "players A, B\nendless play: A wins\nvar x: real = 0\nloop {{\nB picks rain: real where 0 <= rain <= 1\n"
        "x += rain\nif x > 5 {{ B wins }}\nhint plays {}\nA picks out: real where 0 <= out <= 2\nx -= out }}\n",
        amount)));
  };
  const Findings right = drained("13/7");
  CHECK(right.warnings.empty());
  CHECK(has(dump(certificate_json(right)["regions"]) + dump(certificate_json(right)["terms"]), "13/7"));
  const Findings wrong = drained("3");
  CHECK(wrong.verdict() == right.verdict());
  CHECK(has(wrong.warnings.at(0), "line 8: this hint is wrong"));
  CHECK(has(wrong.warnings.at(0), "A wins, but the move that it names is illegal"));
}

TEST_CASE("with no proof, the table and the guess are told", "[automata]") {
  // The answer is about binary digits, but the positions on the way are not.
  const CompiledGame game = program_game(
      "players A, B\nparam n: int where n >= 1\nvar x: int = 1\nloop { for p: players {\n"
      "p picks doubles: bool\nx = if doubles then 2 * x else x + 1\nif x > n { p loses } } }\n");
  NumbersEngine engine(game);
  CHECK(!engine.advance(400'000));
  CHECK(has(engine.progress, "A wins at n = 2, 8, 10"));
  CHECK(has(engine.progress, "cases with n ≤ "));
}

TEST_CASE("a small angle has its fewest cuts", "[examples]") {
  CHECK(synth("imo2026 --json --theta 180/700").json()["cuts"] == 10);
}

}  // namespace synth::test
