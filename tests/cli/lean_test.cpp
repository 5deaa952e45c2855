#include "lean_files.hpp"
#include "random_programs.hpp"
#include "testing.hpp"

namespace synth::test {

TEST_CASE("Lean proves the olympiad's 100, and refuses a wrong cell", "[lean]") {
  const Scratch scratch;
  const std::string text = exported(scratch, "imo2018 --board 20 --max");
  require_accepted(scratch, text, "AmyEnsures F 100 ∧ (∀ K, AmyEnsures F K → K ≤ 100)");
  require_refused(scratch, text, "def ben : List (List Nat) := [[", ',', "210");
}

TEST_CASE("Lean proves 8 for 5x5 from lemmas, and refuses a wrong cell", "[lean]") {
  const Scratch scratch;
  const std::string text = exported(scratch, "imo2018 --board 5 --max");
  require_accepted(scratch, text, "AmyEnsures F 8 ∧ (∀ K, AmyEnsures F K → K ≤ 8)");
  require_refused(scratch, text, "(.moves [(", ',', "25");
}

TEST_CASE("Lean proves a mirror on every strip, and refuses other rules and another claim", "[lean-boards]") {
  const Scratch scratch;
  const std::string text = exported(scratch, "game", {scratch.write("strip.game", R"(
players Ann, Bill
param n: int where n >= 0
var plot[1..n]: {bare, sown} = bare
loop { for p: players {
  p picks i: 1..n where plot[i] == bare
  plot[i] = sown
} })")});
  require_accepted(scratch, text, "∀ (n : Int), 0 ≤ n → (Wins (rules n) .hero .start ↔ n % 2 = 1)");
  CHECK((has(text, "if plot' i ≠ Symbol.bare' then .wins .foe else") && !has(text, ".fault else")));

  // Bill cannot pick the last plot, and the claim is for the even sizes. Each is an error of its own.
  const std::string changed =
      replaced(replaced(text, ".pick .foe 1 n fun", ".pick .foe 1 (n - 1) fun"), "↔ n % 2 = 1) :=", "↔ n % 2 = 0) :=");
  const auto line_of = [&](std::string_view part) {
    return 1 + std::ranges::count(changed.substr(0, changed.find(part)), '\n');
  };
  const Ran ran = lean({scratch.write("a.lean", changed)});
  REQUIRE((ran.code != 0 && !has(ran.out, "unexpected token") && !has(ran.out, "Unknown identifier")));
  const int first_error = std::stoi(ran.out.substr(ran.out.find("a.lean:") + std::string_view("a.lean:").size()));
  CHECK((line_of("theorem plan0") < first_error && first_error < line_of("theorem decided")));
  CHECK(has(ran.out, "a.lean:" + std::to_string(line_of("theorem result") + 1) + ':'));
}

TEST_CASE("Lean takes a plan with counts, endless play and single sizes", "[lean-boards]") {
  const Scratch scratch;
  const std::string text = exported(scratch, "game", {scratch.write("switches.game", R"(
players Ann, Bill
endless play: Bill wins
param n: int where n >= 1
var on[1..n]: bool = false
loop {
  Ann picks i: 1..n
  on[i] = not on[i]
  Bill picks j: 1..n where j != i
  on[j] = not on[j]
  if count(k: 1..n | on[k]) mod 2 == 1 { Ann wins }
  hint keeps count(k: 1..n | on[k]) mod 2 == 0
})")});
  CHECK((has(text, "(difference_law ") && has(text, "holdsOut_by_rounds (plan")));
  require_accepted(scratch, text, "∀ (n : Int), 1 ≤ n → (Wins (rules n) .hero .start ↔ n = 1)");
}

TEST_CASE("a plan that Lean cannot take is refused, and nothing is written", "[boards]") {
  const Scratch scratch;
  const std::string game = scratch.write("halves.game", R"(
players Ann, Bill
param n: int where n >= 2 and n mod 2 == 0
var lit[1..n]: bool = false
loop { for p: players {
  p picks i: 1..n where not lit[i] and gcd(n, 6) > 0
  lit[i] = true
} })");
  REQUIRE(synth("game", {game, "--threads", "1", "--cert", scratch / "c.json"}).code == 0);
  const Ran ran = synth("show", {scratch / "c.json", "--lean", scratch / "a.lean"});
  CHECK((ran.code == 2 && has(ran.err, "gcd") && !std::filesystem::exists(scratch / "a.lean")));
}

TEST_CASE("one of Lean's own types of set meets the laws that the stones need", "[lean]") {
  const Scratch scratch;
  const std::string text =
      extended(exported(scratch, "imo2018 --board 4 --max"), read_text(source_file("tests/scripts/hash_sets.lean")));
  const Ran ran = lean({scratch.write("a.lean", "import Std.Data.ExtHashSet\n" + text)});
  INFO(ran.out);
  CHECK(ran.code == 0);
}

TEST_CASE("Lean takes graphs, given stones and fuel, side by side in one file", "[lean]") {
  const Scratch scratch;
  const std::string graph =
      exported(scratch, "imo2018 --max --method qbf --blue 1 --graph", {source_file("examples/petersen.col")});
  require_accepted(scratch, graph + exported(scratch, "imo2018 --board 3x4 --max --red 0,0 --fuel 2"),
                   "AmyEnsures F 3 ∧ (∀ K, AmyEnsures F K → K ≤ 3)");
}

TEST_CASE("Lean proves the Angel safe by layers, counting and lemmas, and refuses wrong squares", "[lean]") {
  const Scratch scratch;
  require_accepted(scratch, exported(scratch, "angel --p 2 --rounds 10"), "FiniteAngelWins 2 10");
  require_accepted(scratch, exported(scratch, "angel --p 1000 --rounds 4000000"), "FiniteAngelWins 1000 4000000");
  const std::string text = exported(scratch, "angel --p 1 --rounds 9");
  require_accepted(scratch, text, "FiniteAngelWins 1 9");
  require_refused(scratch, text, ".layers [", ',', "0");
}

TEST_CASE("Lean proves both sides of a variant of the Angel, and refuses a wrong burn", "[lean]") {
  const Scratch scratch;
  const std::string text = exported(scratch, "angel --p 1 --box 1 --max");
  require_accepted(scratch, text,
                   "Survives 1 1 4 1 origin (free · = true) ∧ ¬ Survives 1 1 5 1 origin (free · = true)");
  require_refused(scratch, text, "[], [", ']', "(5, 5)");
}

TEST_CASE("Lean proves the triangle for every angle, and draws one angle from that", "[lean-arithmetic]") {
  const Scratch scratch;
  // The two files differ only in their last theorem, so one run checks both.
  const std::string one = exported(scratch, "imo2026 --theta 50");
  CHECK(has(one, "theorem result : ¬ MulanCanGuarantee (50 : R) :="));
  const std::size_t first = one.rfind("theorem result");
  const std::string last = replaced(one.substr(first, one.rfind("#print") - first), "theorem result", "example");
  require_accepted(scratch, extended(exported(scratch, "imo2026 --all-theta"), last),
                   "∀ θ : R, 0 < θ → θ < 180 → (MulanCanGuarantee θ ↔ ∃ n : Nat, 2 ≤ n ∧ θ = 180 / (Nat.cast n : R))");
}

TEST_CASE("Lean proves the win from one triangle, and refuses a wrong cut", "[lean-arithmetic]") {
  const Scratch scratch;
  const std::string text = exported(scratch, "imo2026 --theta 7 --triangle 77,61,42");
  const std::string rationals =
      "instance : Floor Rat := ⟨Rat.floor, fun x => ⟨x.floor_le, by simpa using x.lt_floor_add_one⟩⟩\n"
      "example := result (R := Rat)\n";
  require_accepted(scratch, extended(text, rationals), "MulanWins (7 : R) ⟨(77 : R), (61 : R), (42 : R)⟩");
  require_refused(scratch, text, ".cut (", ' ', "179");
}

TEST_CASE("Lean proves conditions and games over the reals, and refuses a wrong pick", "[lean-arithmetic]") {
  const Scratch scratch;
  const std::string text = exported(scratch, "game", {source_file("examples/two-heaps.game")});
  require_accepted(scratch, text,
                   "∀ (m n : Int), 0 ≤ m ∧ 0 ≤ n → (Wins (rules m n) .hero .start ↔ n % 2 = 1 ∨ m % 2 = 1)");
  require_refused(scratch, text, "my_pick (", ' ', "2");
  require_accepted(scratch, exported(scratch, "game", {source_file("examples/cinderella.game")}),
                   "¬ Wins (rules (R := R)) .hero .start");
}

TEST_CASE("Lean takes floors, choices between reals, and a thin strip with no whole point", "[lean-arithmetic]") {
  const Scratch scratch;
  // The second condition is Pugh's example: its shadow on either axis has whole points.
  const std::string file = scratch.write("mixed.game", R"(players A, B
param r: real
A picks x: int, y: int
if abs(r - 3) < 1/4 or floor(r / 3) == 5 { A wins }
if 27 <= 11 * x + 13 * y <= 45 and -10 <= 7 * x - 9 * y <= 4 { A wins }
if (x + 1) / 4 == 2 and x mod 2 == 0 { A wins }
B wins
)");
  require_accepted(scratch, exported(scratch, "game", {file}));
}

TEST_CASE("Lean proves conditions on digits by automata, and refuses another game or claim", "[lean-automata]") {
  const Scratch scratch;
  const std::string halves = exported(scratch, "game", {scratch.write("halves.game", R"(players A, B
param n: int where n >= 1
var pile: int = n
loop {
  for p: players {
    p picks take: 1..pile where take <= pile / 2
    pile -= take
  }
}
)")});
  CHECK(has(halves, "(Wins (rules n) .hero .start ↔ ¬ (isPower (n + 1) (2 : Int)))"));
  const std::string sums = exported(scratch, "game", {scratch.write("sums.game", R"(players A, B
param n: int where n >= 0
A picks k: int where fibonacci(k)
B picks j: -1..0
if 2 * k + j == n or 2 * k + j + 1 == n { A wins }
B wins
)")});
  CHECK(has(sums, "(Wins (rules n) .hero .start ↔ Accepts .fibonacci condition [n])"));
  require_told_apart(scratch, {halves, sums},
                     {changed(sums, ".pick .foe (-1) 0", ".pick .foe (-1) 1"),
                      changed(sums, "(accepting := [", "(accepting := [1, ")});
}

TEST_CASE("Lean proves who wins endless play, and refuses other colours or another winner", "[lean-automata]") {
  const Scratch scratch;
  const std::string drift = exported(scratch, "game", {scratch.write("drift.rpg", R"(type Buechi
input push Real
output x Real
loc away 0
loc home 1
init home
trans home sys (((x push)) away)
trans away if (<= x 0) then home else sys (((x (- x 0.5))) away ((x x)) away)
)")});
  CHECK(has(drift, "result : Prevails (rules (R := R)) (colour (R := R)) (even := .foe) .hero .start :="));
  const std::string ring =
      exported(scratch, "game --for Intruder", {scratch.write("ring.game", R"(players Guard, Intruder
endless play: Guard wins if often here == 0
var here: 0..11 = 3
loop {
  Intruder picks push: 0..1
  here = (here * 5 + push) mod 12
  Guard picks step: -2..2 where step != 0
  here = (here + step) mod 12
}
)")});
  CHECK((has(ring, "result : Prevails rules colour (even := .hero) .foe .start :=") && has(ring, "Strategy.prevails")));
  require_told_apart(scratch, {drift, ring},
                     {changed(drift, "=> (1 : Int)", "=> (2 : Int)"),
                      changed(ring, "(even := .hero)", "(even := .foe)"), changed(ring, "(-2) 2", "(-2) 0")});
}

// scripts/lean-games runs it.
TEST_CASE("Lean proves Nim, Wythoff's game and Fibonacci Nim for all sizes", "[.lean-long]") {
  const Scratch scratch;
  const auto game = [&](const std::string& head, const std::string& move) {
    const std::string source = "players A, B\n" + head + "\nloop {\nfor p: players {\np picks " + move + "\n}\n}\n";
    return exported(scratch, "game", {scratch.write("g.game", source)});
  };
  require_accepted(scratch, game("param a, b, c: int where min(a, b, c) >= 0\nvar h[1..3]: int = [a, b, c]",
                                 "i: 1..3, t: 1..h[i]\nh[i] -= t"));
  require_accepted(
      scratch,
      game("param m, n: int where m >= 0 and n >= 0\nvar a: int = m\nvar b: int = n",
           "i: 0..a, j: 0..b where i + j > 0 and (i == 0 or j == 0 or i == j)\na, b = a - i, b - j"),
      "∀ (m n : Int), 0 ≤ m ∧ 0 ≤ n → (Wins (rules m n) .hero .start ↔ Accepts .fibonacci condition [m, n])");
  require_accepted(scratch,
                   game("param n: int where n >= 1\nvar a: int = n\nvar most: int = n - 1",
                        "t: 1..min(most, a)\na, most = a - t, 2 * t"),
                   "∀ (n : Int), 1 ≤ n → (Wins (rules n) .hero .start ↔ ¬ (isFibonacci n))");
}

// scripts/lean-games asks for more of them.
TEST_CASE("Lean accepts what is exported for seeded games, and few are refused", "[lean-random]") {
  const Count games = lean_setting("SYNTH_LEAN_GAMES", 2);
  Count tried = 0;
  Count refused = 0;
  for (Count seed = lean_setting("SYNTH_LEAN_SEED", 1); tried < games; ++seed) {
    const Scratch scratch;
    Random random(seed);
    const std::string source = tried % 2 == 0 ? random_open_program(random) : random_program(random);
    const std::string question = random.pick(std::vector{"game", "game", "game --for B", "game --depth 3"});
    INFO("seed " << seed << ", " << question << ":\n" << source);
    const Command files = {scratch.write("g.game", source), "--cert", scratch / "c.json"};
    if (synth(question + " --threads 1 --timeout 2", files).code != 0) continue;
    ++tried;
    const Ran shown = synth("show", {scratch / "c.json", "--lean", scratch / "a.lean"});
    if (shown.code == 0) {
      require_accepted(scratch, read_text(scratch / "a.lean"));
    } else {
      ++refused;
      WARN("seed " << seed << ": " << shown.err);
      CHECK((shown.code == 2 && !std::filesystem::exists(scratch / "a.lean")));
    }
  }
  WARN(tried << " games, of which " << refused << " were refused");
  CHECK(refused * 20 <= tried);
}

TEST_CASE("Lean's verified checker accepts the suites' LRAT proofs", "[lean]") {
  const Scratch scratch;
  REQUIRE(synth("bench generate", {scratch / "suite"}).code == 0);
  Command pairs = {"--run", source_file("tests/scripts/lrat.lean")};
  const Json manifest = Json::parse(read_text(scratch / "suite/manifest.json"));
  for (const Json& instance : manifest["instances"]) {
    if (!instance.contains("proof")) continue;
    for (const char* key : {"file", "proof"}) pairs.push_back(scratch / ("suite/" + instance[key].get<std::string>()));
  }
  REQUIRE(pairs.size() >= 6);
  CHECK(lean(pairs).code == 0);
  std::swap(pairs[3], pairs[5]);
  CHECK(lean(pairs).code == 1);
}

TEST_CASE("the value of a game with 'often' goes to Lean a bound at a time", "[cli]") {
  const Scratch scratch;
  const std::string game = scratch.write("g.game", R"(players A, B
var x: 0..1 = 0
endless play: B wins if often x == 0
loop {
  A picks y: 0..2
  if y == 2 { end with score 5 }
  B picks z: 0..1
  x = z
})");
  REQUIRE(synth("game", {game, "--cert", scratch / "c.json"}).code == 0);
  CHECK(has(synth("show", {scratch / "c.json", "--lean", scratch / "a.lean"}).err, "give --side"));
  CHECK(synth("show --side A", {scratch / "c.json", "--lean", scratch / "a.lean"}).code == 0);
}

TEST_CASE("what Lean cannot take is refused, with the cause", "[cli]") {
  const Scratch scratch;
  for (const auto& [question, name] : {std::pair("imo2026 --theta 45 --cuts 1", "--cuts"),
                                       {"imo2018 --board 44 --max", "1936 cells, and the limit is 1600"}}) {
    REQUIRE(synth(question, {"--cert", scratch / "c.json"}).code == 0);
    const Ran ran = synth("show", {scratch / "c.json", "--lean", scratch / "a.lean"});
    CHECK((ran.code == 2 && has(ran.err, name) && !std::filesystem::exists(scratch / "a.lean")));
  }
}

}  // namespace synth::test
