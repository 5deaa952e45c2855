#include "export/lean/sources.hpp"
#include "kernel/games/compiled.hpp"
#include "lean_files.hpp"
#include "random_programs.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

constexpr std::string_view kReplay = R"(
noncomputable def replay : Nat → Turn State → List (Side × Int) → Turn State
  | n + 1, .goto s, moves => replay n (rules s) moves
  | n + 1, .pick mover low high next, (side, move) :: moves =>
    if mover = side ∧ low ≤ move ∧ move ≤ high then replay n (next move) moves else .fault
  | _, turn, [] => turn
  | _, _, _ => .fault
)";

/// The number that Lean's rules have for a word of a move.
std::string pick_number(const Question& question, Side mover, Move move, std::string_view word) {
  const auto* compiled = only<CompiledGame>(*question);
  if (compiled == nullptr) return std::to_string(move);
  for (const Place& place : compiled->rules().places) {
    if (place.mover != mover || place.picks.empty() || !place.picks[0].labels) continue;
    return std::to_string(std::ranges::find(*place.picks[0].labels, word) - place.picks[0].labels->begin());
  }
  return std::string(word);
}

/// Says that a random play has the movers and the winner that the literal rules give it.
std::string play_example(const Question& question, const std::string& start, Random& random) {
  const auto side = [](Side which) { return which == Side::kHero ? std::string(".hero") : ".foe"; };
  const auto referee = make_referee(*question);
  std::string moves;
  for (Move move = 0; !referee->winner(); referee->play(move)) {
    const std::string text = referee->spell(move = referee->some_move(random, false));
    for (const std::string_view word :
         text.starts_with('(') ? std::vector<std::string_view>{text} : split_words(text, ","))
      moves += "(" + side(referee->mover()) + ", " + pick_number(question, referee->mover(), move, word) + ") :: ";
  }
  return "example : (replay 200 (.goto " + start + ") (" + moves + "[])).check " + side(referee->winner().value()) +
         " (fun _ => false) 0 = true := by decide +kernel\n";
}

}  // namespace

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

TEST_CASE("Lean proves finite games, whose rules agree with the literal ones, and refuses wrong data",
          "[lean-finite]") {
  struct Case {
    Command words;
    std::string claim;
    std::string start;
    std::string marker;
  };
  const auto example = [](const char* name) { return source_file(std::string("examples/") + name); };
  Random random(3);
  for (const auto& [words, claim, start, marker] :
       std::vector<Case>{{{example("domineering.game"), "--set", "w=3", "--set", "h=3"},
                          "Wins rules .hero .start",
                          ".start",
                          "  0x0 ("},
                         {{example("tic-tac-toe.gdl")}, "¬ Wins rules .hero .start", ".start", ""},
                         {{example("hex.pg")}, "", "(start 99)", ".move "},
                         {{example("tic-tac-toe.pg")}, "¬ Wins rules .hero (start 9)", "(start 9)", ".move "}}) {
    const Scratch scratch;
    INFO(words[0]);
    const std::string text = exported(scratch, "game", words);
    const Question question = load_certificate(scratch / "c.json").question;
    // The plays are judged by the checker for states, which a proof by lemmas does not bring.
    const bool by_lemmas = has(text, lean_source("lemmas"));
    std::string plays = (by_lemmas ? lean_sources({"states"}) : "") + std::string(kReplay);
    for (int play = 0; play < 10; ++play) plays += play_example(question, start, random);
    require_accepted(scratch, extended(text, plays),
                     claim.empty() ? "Wins rules .hero (start " + std::to_string(question->last_bound()) + ")" : claim);
    if (marker.empty()) continue;
    require_refused(scratch, text, marker, marker[0] == '.' ? ' ' : ',', marker[0] == '.' ? "99" : "0");
  }
}

TEST_CASE("Lean takes odd names, fractions, endless play and the shortest win", "[lean-finite]") {
  const Scratch scratch;
  const std::string file = scratch.write("odd.game", R"(players Ève, end
endless play: end wins
var fun: real = 1
var 石: 0..3 = 0
loop {
  Ève picks R: 1..2
  fun, 石 = (fun + R / 2) mod 2, (石 + R) mod 4
  if 石 == 3 and fun == 0 { Ève wins }
  end picks none: bool
  if none { 石 = 0 }
}
)");
  require_accepted(scratch, exported(scratch, "game", {file}), "¬ Wins rules .hero .start");
  require_accepted(scratch, exported(scratch, "game --for end", {file}), "HoldsOut rules .hero .start");
  require_accepted(scratch,
                   exported(scratch, "game --shortest --set w=2 --set h=2", {source_file("examples/domineering.game")}),
                   "Wins rules .hero (.start 1) ∧ ¬ Wins rules .hero (.start 0)");
}

TEST_CASE("Lean checks lemmas, and refuses them for another game", "[lean-finite]") {
  const Scratch scratch;
  const std::string text =
      exported(scratch, "game --method search --set w=4 --set h=5", {source_file("examples/domineering.game")});
  REQUIRE(has(text, "Lemmas.holdsOut (lemmas"));
  // The lemmas do not serve the other side, and the plans are not those of a game with one more column to pick from.
  const std::string others = R"(
example : foeLemmas.lemmas.check (foeLemmas.board.outlines .hero) true 0 = false := by decide +kernel
noncomputable def wider (s : State) : Turn State := match rules s with
  | .pick mover low high next => .pick mover low (high + 1) next
  | turn => turn
example : True := by
  fail_if_success have : foeLemmas.board.Describes wider foeLemmas.stateAt := by unfold Board.Describes; eq_refl
  trivial
)";
  require_accepted(scratch, extended(text, others), "¬ Wins rules .hero .start");
}

TEST_CASE("--native uses Lean's compiler, and says so", "[lean-finite]") {
  const Scratch scratch;
  // Its moves index the array that they have changed, so it also has the kernel alone compare the plans with the rules.
  const std::string game = source_file("examples/connect-four.game");
  CHECK(!has(exported(scratch, "game --set w=3 --set h=2 --set k=2", {game}), "native_decide"));
  const Ran shown = synth("show --native", {scratch / "c.json", "--lean", scratch / "a.lean"});
  CHECK((has(shown.out, "trusts Lean's compiler") && has(read_text(scratch / "a.lean"), "trusts Lean's compiler")));
  const Ran ran = lean({scratch / "a.lean"});
  INFO(ran.out.substr(0, 2000));
  CHECK((ran.code == 0 && has(ran.out, "native_decide") && !has(ran.out, "sorry")));
}

TEST_CASE("Lean proves a value, with multisets, lists and number theory, and refuses another", "[lean-finite]") {
  const Scratch scratch;
  const std::string file = scratch.write("bag.game", R"(players A, B
var bag: multiset of int = {-1, 4, 6, 6}
var total: int = 0
A picks x: bag
bag = bag - {x} + {x + 3, 2}
B picks y: bag, k: {1, len(bag) - 2}
total = gcd(x, y) + xor(abs(x), k) + 2^k
if prime(y) or power(x, 2) { total += 3 }
if fibonacci(x + y) and bag != {2, 2, 4, 6, 6} { total -= 1 }
end with score total
)");
  const std::string text = exported(scratch, "game", {file});
  require_accepted(scratch, text, "Wins AtLeast.rules .hero .start ∧ HoldsOut AtMost.rules .hero .start");
  const Ran ran = lean({scratch.write("a.lean", replaced(text, "(xorOf ", "(gcdOf "))});
  CHECK((ran.code != 0 && has(ran.out, "decide")));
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

TEST_CASE("the rules for Lean test only for faults that a pick may meet", "[examples]") {
  const Scratch scratch;
  const auto tests_for_fault = [&](const std::string& guard) {
    const std::string source =
        "players A, B\nvar on[1..4]: bool = true\nloop { for p: players {\n"
        "p picks i: 1..4 where on[i]\non[i] = false\nif " +
        guard + " and on[i + 1] { p wins }\n} }";
    return has(exported(scratch, "game", {scratch.write("g.game", source)}), "then .fault");
  };
  CHECK(!tests_for_fault("on[5 - i] and i + 1 in 1..4"));
  CHECK(tests_for_fault("on[5 - i]"));
}

TEST_CASE("a long wait for Lean is told beforehand", "[examples]") {
  const Scratch scratch;
  REQUIRE(synth("game --threads 1 --method search --set w=6 --set h=6",
                {source_file("examples/domineering.game"), "--cert", scratch / "c.json"})
              .code == 0);
  const Ran shown = synth("show", {scratch / "c.json", "--lean", scratch / "a.lean"});
  CHECK((shown.code == 0 && has(shown.out, "Lean will take about")));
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
