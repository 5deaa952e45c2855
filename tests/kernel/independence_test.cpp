// The kernel takes nothing from the engines: neither their numbering, nor their mistakes.
#include "brute_force.hpp"
#include "random_programs.hpp"
#include "synth/rules/solver.hpp"
#include "synth/rules/symmetries.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// What the search finds on the machine, unchecked. Nothing where faults leave no answer.
std::optional<Json> found_on(const CompiledGame& game, const std::shared_ptr<const Machine>& machine) {
  SatSolvers solvers(Backend::kCadical, 0);
  const Settings settings;
  RulesSolver solver(game, machine, settings, solvers);
  if (!solver.decide(game.bound.value())) return std::nullopt;
  const Proofs proofs = {std::make_shared<const Proof>(solver.proof(true))};
  return certificate_json({.certificate = Certificate{game, verdict_of(game, proofs), proofs}});
}

/// Spoils one move of one stage, as a mistake in the optimising compiler would.
void plant_mistake(const Machine& machine, Random& random) {
  const std::vector<const Stage*> stages = later_stages(machine);
  if (stages.empty()) return;
  auto& actions = const_cast<std::vector<Action>&>(random.pick(stages)->actions);
  if (actions.empty()) return;
  Action& action = actions[random.next() % actions.size()];
  if (random.one_in(3)) {
    action.enabled = kFalseGate;
  } else {
    action.branches.back().end = random.one_in(2) ? End::kHero : End::kFoe;
  }
}

}  // namespace

TEST_CASE("a proof checks however the engine lays out variables and numbers moves", "[programs]") {
  int changed = 0;
  const auto try_shuffles = [&](const CompiledGame& game, Random& random) {
    const auto plain = found_on(game, std::make_shared<const Machine>(game.shared_rules(), true));
    const auto shuffled = found_on(game, std::make_shared<const Machine>(game.shared_rules(), true, random.next()));
    REQUIRE(plain.has_value() == shuffled.has_value());
    if (!plain) return;
    REQUIRE(shuffled->at("answer") == plain->at("answer"));
    REQUIRE(fate_of(dump(*shuffled)) == Fate::kAccepted);
    changed += *shuffled != *plain ? 1 : 0;
  };
  for_random_programs(60, 48, [&](const std::string& source, const Positions& /*positions*/, Random& random) {
    if (!changes_multiset(source)) try_shuffles(program_game(source), random);
  });
  Random random(49);
  for (const auto& entry : std::filesystem::directory_iterator(source_file("tests/fixtures/certificates-3"))) {
    const Certificate stored = load_certificate(entry.path());
    if (!stored.argument) try_shuffles(*only<CompiledGame>(*stored.question), random);
    CHECK(fate_of(read_text(entry.path())) == Fate::kAccepted);
  }
  CHECK(changed > share_of(20));
}

TEST_CASE("the kernel refuses each wrong answer of a compiler with a mistake in it", "[mutation]") {
  int wrong = 0;
  for_random_programs(150, 50, [&](const std::string& source, const Positions& positions, Random& random) {
    const CompiledGame game = program_game(source);
    for (int i = 0; i < 4; ++i) {
      const auto machine = std::make_shared<const Machine>(game.shared_rules(), true);
      if (!machine->all_narrow()) return;
      plant_mistake(*machine, random);
      const auto found = found_on(game, machine);
      if (!found || positions.wins(0, winner_if(found->at("answer") == true), kNoBound)) continue;
      ++wrong;
      REQUIRE(fate_of(dump(*found)) == Fate::kRefused);
    }
  });
  CHECK(wrong > share_of(10));
}

TEST_CASE("a symmetry cannot lead to values outside a variable's type", "[mutation]") {
  // Bo wins. With x and y swapped he would seem stuck, since `y > 3` is false for every value of its type.
  Json certificate = Json::parse(R"({"format": 3, "answer": true, "proofs": [{"answer": true,
    "variables": [{"name": "x", "values": ["0", "5"]}, {"name": "y", "values": ["0", "5"]},
                  {"name": "z", "values": ["0", "5"]}, {"name": "w", "values": ["0", "5"]}],
    "sites": [{"at": "start", "variables": [], "exact": []},
              {"at": "6:1", "pick": "6:1", "player": "Ann", "variables": [0, 1], "exact": []},
              {"at": "8:1", "pick": "8:1", "player": "Bo", "variables": [2, 3], "exact": []}],
    "stages": [[0], [1], [2]], "moves": ["", "0"], "symmetries": [[1, 0, 3, 2]],
    "lemmas": [[0, "10000000000000009000000000000000", [[1, -1, 0]]],
               [0, "00000000000000000000000000000000", [[0, 0, 1]]]]}]})");
  certificate["question"] =
      program_game(
          "players Ann, Bo\nvar x: 0..5 = 5\nvar y: 0..1 = 0\nvar z: 0..5 = 0\nvar w: 0..5 = 0\nAnn picks b: 0..0\n"
          "z, w = x, y\nBo picks c: 0..0 where z > 3 or w > 3\nx, y = 0, 1\nBo wins\n")
          .json();
  const Scratch scratch;
  const Ran ran = run({SYNTH_CHECK_PROGRAM, "--playouts", "0", scratch.write("c.json", dump(certificate))});
  CHECK((ran.code == 1 && has(ran.err, "outside its type")));
}

TEST_CASE("a certificate of format 2 passes only where its claim holds", "[mutation]") {
  Random random(51);
  int refused = 0;
  for (const char* name : {"refund", "lemmas", "shortest", "cycles", "regions"}) {
    const Json good =
        Json::parse(read_text(source_file("tests/fixtures/certificates-2/" + std::string(name) + ".json")));
    const char* key = good.contains("proofs") ? "proofs" : "regions";
    REQUIRE(fate_of(dump(good)) == Fate::kAccepted);
    for (int i = 0; i < share_of(20); ++i) {
      Json bad = good;
      for (Json& proof : bad[key]) proof["answer"] = proof["answer"] != true;
      if (!good.contains("value") && !good.contains("condition")) bad["answer"] = good["answer"] != true;
      if (i > 0) change_one_value(bad[key][0], random);
      const Fate fate = fate_of(dump(bad));
      REQUIRE(fate != Fate::kAccepted);
      refused += fate == Fate::kRefused ? 1 : 0;
    }
  }
  CHECK(refused >= 5);
}

}  // namespace synth::test
