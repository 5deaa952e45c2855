// Programs that are positional games, or nearly are, against the general search.
#include <fmt/format.h>

#include "brute_force.hpp"
#include "kernel/certificate/finite.hpp"
#include "kernel/positional_form/form.hpp"
#include "random_programs.hpp"
#include "strategy/validation.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

std::string nearly_positional(Random& random) {
  const auto one_of = [&](const std::vector<std::string>& texts) { return random.pick(texts); };
  const auto goal = [&] {
    std::string sets = "false";
    for (int left = random.between(1, 4); left > 0; --left)
      sets += fmt::format(" or at[{}] == p and at[{}] == p", random.between(1, 6), random.between(1, 6));
    return one_of({sets, sets, sets, "count(i: 2..5 | at[i] == p) >= " + one_of({"2", "3"}), "linked(p, 6)",
                   "count(i: 1..4 | at[i] == p) == 2", "at[1] == p and at[2] != other(p)"});
  };
  std::string text = "players A, B\nvar at[1..6]: {none, A, B} = none\nvar p: players = " + one_of({"A", "B"}) + "\n";
  text +=
      "def linked(p, i) = i in 1..6 and at[i] == p and (i <= 2 or any(d: " + one_of({"-2..2", "-2..2", "{-3, -1, 2}"}) +
      " | linked(p, i + d)))\n";
  text += "def first(p) = " + goal() + "\ndef second(p) = " + goal() + "\n";
  text += one_of({"repeat 6", "repeat 6", "repeat 4", "loop", "while any(i: 1..6 | at[i] == none)"});
  text += " {\np picks i: 1..6 where at[i] " +
          one_of({"== none", "== none", "== none", "== none", "!= p and at[i] != A"}) + "\nat[i] = p\n";
  text += one_of({"if first(p) { p wins }\n", "if first(p) { p wins }\n", "if first(A) { A wins }\n", "",
                  "if first(A) { A wins }\nif second(B) { B wins }\n", "if i != 1 and first(p) { p wins }\n",
                  "if first(p) { p loses }\n", "if first(other(p)) { p loses }\n", "if first(p) { draw }\n"});
  text += one_of({"p = other(p)\n", "p = other(p)\n", "p = other(p)\n", "if i != 3 { p = other(p) }\n"}) + "}\n";
  return text + one_of({"", "B wins\n", "A wins\n", "if second(A) { A wins }\nB wins\n",
                        "if not second(B) { A wins }\n", "A picks z: 1..2\nA wins\n", "B picks z: 1..6\nB wins\n"});
}

}  // namespace

TEST_CASE("a program's positional form has the program's own winner", "[form]") {
  Random random(81);
  std::map<bool, int> has_form;
  for (int i = 0; i < share_of(300); ++i) {
    const std::string source = nearly_positional(random);
    CompiledGame game = program_game(source, {{"for", random.one_in(2) ? "A" : "B"}});
    if (random.one_in(4)) game.start_after({"4"});
    INFO(source << dump(game.json()["for"]));
    const auto form = positional_form(game);
    ++has_form[form.has_value()];
    if (!form) continue;
    Proof proof = *solved(form->game).certificate.value().proofs.at(0);
    proof.winner = form->side_in_form(proof.winner);
    proof.bound = kNoBound;
    REQUIRE(solved(game, Method::kSearch).verdict().answer == (proof.winner == Side::kHero));
    REQUIRE_NOTHROW(check_proof(game, proof, {.playouts = 4}));
    proof.winner = other(proof.winner);
    REQUIRE_THROWS_AS(verify_proof(game, proof, 1), Refusal);
  }
  CHECK(has_form[true] >= share_of(300) / 30);
  CHECK(has_form[false] >= share_of(300) / 4);
}

TEST_CASE("Hex as a program is solved by connections, and is checked against the program", "[form]") {
  const std::string source = read_text(source_file("examples/hex.game"));
  Json proof = certificate_json(solved(program_game(source)));
  CHECK((proof["answer"] == true && !proof["proofs"][0].contains("stages")));
  CHECK(fate_of(dump(proof)) == Fate::kAccepted);
  CHECK(solved(program_game(source, {{"after", {"1,1"}}, {"for", "Blue"}})).verdict().answer == true);
  proof.erase("sha256");
  proof["question"]["source"] = replaced(source, "dx != dy", "dx * dy == 0");
  CHECK(fate_of(dump(proof)) == Fate::kRefused);
}

}  // namespace synth::test
