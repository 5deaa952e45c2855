// The language's promises, one small program each.
#include "random_programs.hpp"
#include "referees/positions.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

bool first_wins(const std::string& body) {
  return solved(program_game("players A, B\n" + body)).verdict().answer.value();
}
std::string mistake_in(const std::string& body) {
  return input_error([&] { solved(program_game("players A, B\n" + body)); });
}

}  // namespace

TEST_CASE("expressions mean what the reference says", "[language]") {
  for (const char* truth : {"-7 div 2 == -4",
                            "-7 mod 2 == 1",
                            "7 mod -2 == -1",
                            "1/3 + 1/6 == 0.5",
                            "2.5 div 1 == 2",
                            "1 < 2 <= 2 != 3",
                            "not 1 == 2",
                            "true or 1/0 == 1",
                            "not (false and 1/0 == 1)",
                            "any(i: 0..1 | 1/(1 - i) == 1)",
                            "(if true then 1 else 1/0) == 1",
                            "not 1/2 in 0..1",
                            "(1, 2) in {(2, 1), (1, 1 + 1)}",
                            "3 in 1..5 div 2 + 1",
                            "sum(i: 1..3, j: i..3 | j) == 14",
                            "count(i: {1, 1, 2} | true) == 2",
                            "all(i: 1..0 | false)",
                            "other(A) == B",
                            "floor(-0.5) == -1",
                            "min(3, 1, 2) == 1",
                            "-2^2 == -4 and 2^3^2 == 512 and 0^0 == 1 and (2/3)^2 == 4/9",
                            "3 not in {1, 2} and (1, 2) not in {(2, 1)} and 4 not in 1..3",
                            "gcd(12, -18) == 6 and gcd(0, 0) == 0 and xor(1, 2, 7) == 4 and xor(2^70, 2^70 + 1) == 1",
                            "count(n: -5..100 | prime(n)) == 25 and not prime(5/2)",
                            "count(n: -9..100 | power(n, 3)) == 5 and power(-8, -2) and not power(2, 1)",
                            "sum(n: -3..20 | if fibonacci(n) then n else 0) == 32",
                            "min(i: 1..3, j: i + 1..3 | j - 2 * i) == -1 and max(i: {4, 9} | -i) == -4",
                            "[8, 15, 3][2] == 15 and len([8, 15, 3]) == 3",
                            "{1, 2} + {1} == {2, 1, 1} and {1, 1} - {1} != {} and len({1, 1, 1/2}) == 3",
                            "1000000000000 * 1000000000000 > 0"}) {
    INFO(truth);
    CHECK(first_wins(std::string("if ") + truth + " { A wins }"));
  }
}

TEST_CASE("statements mean what the reference says", "[language]") {
  for (const char* program :
       {"B picks x: 1..0", "B picks x: 0..1 where false",
        "var a: 0..2 = 1; var b: 0..2 = 2\na, b = b, a\nif a == 2 and b == 1 { A wins }",
        "var t[0..1]: int = 0\nt[0], t[0] = 1, 2\nif t[0] == 2 { A wins }",
        "var n: int = 2; var s: int = 0\nfor i: 1..n, j: 1..n { n = n + 1; s = s + 1 }\nif s == 4 { A wins }",
        "var n: 0..9 = 2\nfor i: 1..2, j: 1..n { B picks z: bool; n = n + 1 }\nif n == 6 { A wins }",
        "var s: int = 0\nfor i: {3, 1} where s == 0 { s = i }\nif s == 3 { A wins }", "repeat -1 { B wins }\nA wins",
        "var v: int = 1\nlet old = v\ndef now() = v\nv = 2\nif old == 1 and now() == 2 { A wins }",
        "endless play: A wins\nloop { }", "var count: int = count(i: 1..2 | true)\nif count == 2 { A wins }",
        "A picks größe: 1..3,\n  数: bool\n\n  # why\n  where größe >\n 2 and 数\nif größe == 3 { A wins }",
        "if false then B else A wins", "var n: int = 0\nrepeat 20000 { n = n + 1 }\nif n == 20000 { A wins }",
        "A picks x[1..0]: bool\nA wins",
        "B picks x[1..3]: 0..40 where x[1] + x[2] + x[3] > 119\nif x[2] == 40 { A wins }",
        ("A picks w[0..29]: bool\n"
         "if sum(i: 0..29 | if w[i] then i else 0) == 400 and count(i: 0..29 | w[i]) == 22 { A wins }"),
        ("var x[i: 1..24]: 0..1 = 0\nA picks k: 1..24\nx[k] = 1\nA picks z: bool\n"
         "if sum(i: 1..24 | x[i] * i * i * i * i * i * i * i) == 128 { A wins }")}) {
    INFO(program);
    CHECK(first_wins(program));
  }
  for (const char* program :
       {"", "A picks x: bool", "loop { }", "endless play: B wins\nloop { A picks x: bool }", "draw\nA wins"})
    CHECK(!first_wins(program));
}

TEST_CASE("arrays, multisets and recursion mean what the reference says", "[language]") {
  for (const char* program :
       {"var t[1..3]: int = [4, 5, 6]\nt[i: 1..3] = t[4 - i]\nif t[1] == 6 and t[3] == 4 { A wins }",
        "var t[1..2, 1..2]: int = [[1, 2], [3, 4]]\nt[i: 1..2, 2] += i\nif t[2, 2] == 6 and t[2, 1] == 3 { A wins }",
        "var s: multiset of int = {3, 1, 3}\nvar t: int = 0\nfor x: s { s={}; t = 10*t + x }\nif t == 133 { A wins }",
        "var s: multiset of {red, blue} = {red, red}\nB picks c: s\ns += {blue}\nif c == red and blue in s { A wins }",
        "var s: multiset of int = {2}\nB picks x: s, y: s - {x}",
        "B picks n: 1..3\nif count(i: {n, 2, n} | true) == (if n == 2 then 1 else 2) { A wins }",
        "var n: int = 1000000000000\nA picks m: {n + 1, n / 3}\nif m < n { B loses }",
        "def f(x) = f(1 - x)\nif not f(0) { A wins }",
        "def even(n) = n == 0 or n > 1 and even(n - 2)\nB picks n: 0..9\nif even(n) == (n mod 2 == 0) { A wins }",
        "var score, hint, end, loses, of, gcd: int = 1\nend = gcd + of\nhint = 1\nif end == 2 { A wins }",
        "B picks x, y: int where abs(x) + 2 * y < 0 and y >= 0"}) {
    INFO(program);
    CHECK(first_wins(program));
  }
}

TEST_CASE("a pick from the whole numbers is finite where its guard bounds it", "[language]") {
  const auto moves_where = [](const std::string& guard) {
    const CompiledGame game =
        program_game("players A, B\nvar n: int = 7\nA picks x, y: int where " + guard + "\nn = x");
    return game.rules().finite() ? std::ssize(make_referee(game)->moves()) : -1;
  };
  CHECK(moves_where("0 <= x and 0 <= y and x + y <= 3") == 10);
  CHECK(moves_where("abs(x - 1) <= 2 and 0 < 2 * y < n") == 15);
  CHECK(moves_where("(x == 1 or x == n) and y in {x, -x}") == 4);
  CHECK(moves_where("max(x, y) <= 1 and min(x, y) > -2") == 9);
  CHECK(moves_where("y == 0 and -3 <= x <= 9 and 3 * max(x, n) - max(x, n) >= 8") == 13);
  CHECK(moves_where("x == y and x >= 0") == -1);
  CHECK(moves_where("0 <= x <= 1 and (y == 0 or x == 0)") == -1);
}

TEST_CASE("a range holds its whole numbers where an end is a quotient that comes out even", "[language]") {
  const std::string halved = "var n: int = 0\nA picks m: 1..5 where m mod 2 == 0\nn = m / 2\n";
  CHECK(first_wins(halved + "if count(j: n..3 | j == 3) == 1 { A wins }\nB wins"));
  CHECK(first_wins(halved + "for j: n..3 { if j == 3 { A wins } }\nB wins"));
  CHECK(!first_wins(halved + "B picks k: n..3\nif k == 3 { B wins }\nA wins"));
  CHECK(!first_wins(R"(var n: int = 3
loop {
  A picks m: n..min(n^2, 130)
  if m == 130 { A wins }
  B picks p: 2..m, r: 1..7 where prime(p) and m mod p^r == 0
  n = m / p^r
  if n == 1 { B wins }
})"));
}

TEST_CASE("a move is shown and typed with its names", "[language]") {
  const auto referee = make_referee(program_game("players A, B\nA picks x: 1..3, on[1..2]: bool, c: {red, blue}"));
  const Move move = referee->parse("2,true,false,blue");
  CHECK(referee->describe(move) == "x = 2, on[1] = true, on[2] = false, c = blue");
  CHECK(referee->parse(referee->describe(move)) == move);
  CHECK(referee->parse("c=blue on[2]=false on[1]=true x=2") == move);
  CHECK(has(input_error([&] { std::ignore = referee->parse("x = 2"); }), "no value for on[1]"));
}

TEST_CASE("a mistake is named, with its line and column", "[language]") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"var pile: 0..3 = 1\npile = pyle - 1",
       "source:3:8: 'pyle' is not declared: did you mean pile?\n  pile = pyle - 1\n         ^"},
      {"whlie true { }", "did you mean while?"},
      {"var x: bool = 1", "2:15: expected a truth value, and this is a number"},
      {"if 1 ≤ 2 { }", "did you mean <=?"},
      {"var x: int = 0\nif x = 1 { }", "did you mean ==?"},
      {"if true { }\nelse { }", "line of the brace"},
      {"var x: int = 0\nloop { A picks x: bool }", "already declared, on line 2"},
      {"def f(x) = not f(x)", "2:16: a def can call itself only under"},
      {"def f(x) = if f(x) then true else false", "can call itself only under"},
      {"def f(x) = f(x) == true", "can call itself only under"},
      {"def f(x) = any(i: {f(x), true} | i)", "can call itself only under"},
      {"def f(x) = x == 0 or f(x + 1)\nif f(1) { }", "in over 10000 ways"},
      {"if true && false { }", "did you mean and?"},
      {"if true || false { }", "did you mean or?"},
      {"if 7 % 2 == 1 { }", "did you mean mod?"},
      {"if 2 ** 3 == 8 { }", "did you mean ^?"},
      {"if true { } elif false { }", "did you mean else if?"},
      {"var t[1..3]: int = [1, 2]", "this array is 2 long"},
      {"param t = [[1, 2], [3]]", "another shape"},
      {"var s: multiset of int = {1}\ns = s + 1", "expected a multiset"},
      {"var s: multiset of {red} = {1}", "expected a multiset of symbols"},
      {"A picks s: multiset of int", "only a var can be a multiset"},
      {"hint plays 1, 2\nA picks x: 1..2", "takes 1 value"},
      {"hint plays true\nA picks x: 1..2", "expected a number"},
      {"hint keeps 3", "expected a truth value"},
      {"hint guesses true", "keeps, falls or plays"},
      {"var s: multiset of int = {1}\ns -= {2}", "not there"},
      {"if min(i: 1..0 | i) > 0 { }", "no values"},
      {"if xor(1, -1) > 0 { }", "negative"},
      {"if 2^(1/2) > 0 { }", "not whole"},
      {"var t[1..2]: bool = true\nt[i: 1..3] = false", "index 3 is outside"},
      {"def f(x) = x + 1\nif f(true) > 0 { }", "in this call of f"},
      {"A picks n: 1..3, m: 1..n\nm = 1", "cannot be assigned"},
      {"var c: {red} = red\nif c < 1 { }", "expected a number"},
      {"var c: {red} = red\nc wins", "expected a player"},
      {"var loop: int = 0", "reserved word"},
      {"loop {", "expected '}'"},
      {"var t[1..3]: int = 0\nt = 1", "takes 1 index"},
      {"if true { var y: int = 0 }\ny = 1", "its block has ended"},
      {"var t[1..1000, 1..1000]: bool = true", "limit of 100000 entries"},
      {"if " + std::string(5000, '(') + "true", "limit of 200 levels"},
      {"if any(i, j, k: 1..1000 | i + j + k < 0) { }", "past the limit"},
      {"param n = 1/0", "division by zero"},
      {"for i: int { }", "must be finite"}};
  for (const auto& [program, message] : cases) {
    INFO(mistake_in(program));
    CHECK(has(mistake_in(program), message));
  }
}

TEST_CASE("a slip is refused in a user's file, and keeps its meaning in a certificate", "[language]") {
  const Scratch scratch;
  const std::string coin = "var coin: {heads, tails} = heads\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"A picks n: {2,050}", "2:13: '2,050' could be one number"},
      {"if max(7, 12,500) > 0 { }", "2:11: '12,500'"},
      {coin + "A picks call: {HEADS, tails}", "3:16: 'HEADS' is a new symbol that differs only by case"},
      {"var owner: {A, b} = A", "2:16: 'b'"},
      {coin + "A picks call: {haeds, tails} where call != coin", "3:16: 'haeds' is a new symbol, and is compared"},
      {coin + "def seen() = coin\nA picks call: {face, tails}\nif seen() != call { }", "4:16: 'face'"},
      {coin + "A picks call: {edge}\nif coin in {edge} { }", "4:4: the two sides can never be equal"},
      {"# B wins?\u2028B wins", "2: this line holds U+2028"}};
  for (const auto& [body, message] : cases) {
    INFO(body);
    const Ran ran = synth("game", {scratch.write("g.game", "players A, B\n" + body + "\nA wins\n")});
    CHECK((ran.code == 2 && has(ran.err, "g.game:" + message)));
    const Findings stored = solved(program_game("players A, B\n" + body + "\nA wins\n"));
    CHECK((stored.verdict().answer == true && fate_of(dump(certificate_json(stored))) == Fate::kAccepted));
  }
}

TEST_CASE("what only looks like a slip is read", "[language]") {
  const Scratch scratch;
  for (const char* body :
       {"A picks n: {1,10,100}, m: {100,200}, k: {01,02}, j: {1, 000}", "if (1, 2) in {(1,100), (2,200)} { }",
        "var cell: {a, b, none} = none", "var gene: {p, P} = p", "A picks m: {left, right}\nif m == left { }",
        "var c: {red, blue} = red\nA picks k: {pass, red, blue}\nif k == c { }",
        "A picks x: {rock, paper}, y: {paper, scissors}\nif x == y { }", "let me = A\nif me == B { }",
        "# and so on\x85 in Windows-1252\n\f"}) {
    INFO(body);
    CHECK(synth("game", {scratch.write("g.game", std::string("players A, B\n") + body + "\nA wins\n")}).code == 0);
  }
}

TEST_CASE("a fault counts against the side being proved", "[language]") {
  const std::string forced = mistake_in("var t[0..1]: int = 0\nA picks i: 2..2\nt[i] = 1\nA wins");
  CHECK(has(forced, "source:4:3: the index 2 is outside t"));
  CHECK(has(forced, "after the picks: A 2"));
  CHECK(has(mistake_in("var n: int = 3\nn = n / 2"), "3/2 is outside the type of n"));
  CHECK(has(mistake_in("repeat 1/2 { }"), "not whole"));
  CHECK(has(mistake_in("B picks i: 0..1 where 1/i > 0\nA wins"), "division by zero"));
  const Findings avoided =
      solved(program_game("players A, B\nA picks i: 0..1\nB picks j: bool\nif 1/i == 1 { A wins }"));
  CHECK(avoided.verdict().answer == true);
  CHECK(has(avoided.warnings.at(0), "division by zero"));
}

TEST_CASE("a program reads the same however it was saved", "[language]") {
  const Scratch scratch;
  const std::string clean = read_text(source_file("examples/nim.game"));
  for (const std::string& saved : {"\ufeff" + replaced(clean, "\n", "\r\n"), replaced(clean, " ", "\t"),
                                   replaced(clean, " ", "\u00a0"), replaced(clean, "\n", "\r\r")})
    CHECK(synth("game --json --shortest", {scratch.write("Nim.GAME", saved)}).json()["value"] == 11);
  CHECK(has(synth("game", {scratch.write("nim.txt", clean)}).err, "*.game"));
  CHECK(has(synth("game --set aa=1", {source_file("examples/nim.game")}).err, "did you mean a?"));
  CHECK(synth("game --set n=1", {source_file("examples/hex.pg")}).code == 2);
}

TEST_CASE("an array of two dimensions is drawn, and a strategy can be played against", "[language]") {
  const Scratch scratch;
  REQUIRE(synth("game", {source_file("examples/notakto.game"), "--cert", scratch / "c.json"}).code == 0);
  const Ran played = synth("play", {scratch / "c.json"}, "2,2\n1 1\nundo\n9,9\nquit\n");
  CHECK(has(played.out, "Alice plays column = 2, row = 2."));
  CHECK(has(played.out, "  2  . # .\n"));
  CHECK(has(played.out, "line 8 does not allow 2,2"));
  CHECK(has(played.out, "Took back 1 1."));
  REQUIRE(synth("show", {scratch / "c.json", "--svg", scratch / "c.svg"}).code == 0);
  CHECK(has(read_text(scratch / "c.svg"), "<polygon"));
}

}  // namespace synth::test
