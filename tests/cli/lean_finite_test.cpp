// The export to Lean of finite games from files, by states and by lemmas.
#include "export/lean/sources.hpp"
#include "kernel/games/compiled.hpp"
#include "lean_files.hpp"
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
  for (Move move = kNoMove; !referee->winner(); referee->play(move)) {
    const std::string text = referee->spell(move = referee->some_move(random, false));
    for (const std::string_view word :
         text.starts_with('(') ? std::vector<std::string_view>{text} : split_words(text, ","))
      moves += "(" + side(referee->mover()) + ", " + pick_number(question, referee->mover(), move, word) + ") :: ";
  }
  return "example : (replay 200 (.goto " + start + ") (" + moves + "[])).check " + side(referee->winner().value()) +
         " (fun _ => false) 0 = true := by decide +kernel\n";
}

}  // namespace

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

}  // namespace synth::test
