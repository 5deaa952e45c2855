// Seeded programs: the compiler and every engine against brute force on the interpreter.
#include "brute_force.hpp"
#include "kernel/rules/loop_tests.hpp"
#include "random_programs.hpp"
#include "synth/rules/naming.hpp"
#include "synth/rules/solver.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

const std::vector<std::string> kLegendKeys = {"variables", "sites", "stages", "moves"};

/// Nothing where the faults leave no answer.
std::optional<Verdict> verdict_or_fault(const CompiledGame& game, Method method,
                                        std::optional<Backend> solver = std::nullopt) {
  try {
    const Findings findings = solved(game, method, solver);
    REQUIRE(findings.verdict().answer.has_value());
    REQUIRE(fate_of(dump(certificate_json(findings))) == Fate::kAccepted);
    return findings.verdict();
  } catch (const InputError& error) {
    REQUIRE(has(error.what(), "avoids the faults"));
    return std::nullopt;
  }
}

std::optional<bool> answer_of(const std::optional<Verdict>& verdict) {
  return verdict ? verdict->answer : std::nullopt;
}

}  // namespace

TEST_CASE("search and qbf agree with the interpreter", "[programs]") {
  std::map<std::optional<bool>, int> seen;
  for_random_programs(500, 41, [&](const std::string& source, const Positions& positions, Random& random) {
    const int hero = random.between(0, 1);
    const CompiledGame game = program_game(source, {{"for", hero == 0 ? "A" : "B"}});
    const Count depth = random.between(0, 5);
    INFO("hero " << hero << ", depth " << depth);
    const bool with_z3 = ++seen[positions.answer(hero, kNoBound)] % 16 == 0;
    REQUIRE(answer_of(verdict_or_fault(game, Method::kSearch)) == positions.answer(hero, kNoBound));
    REQUIRE(answer_of(verdict_or_fault(with_bound(game, depth), Method::kSearch)) == positions.answer(hero, depth));
    REQUIRE(answer_of(verdict_or_fault(with_bound(game, depth), Method::kQbf,
                                       with_z3 ? Backend::kZ3 : Backend::kCadical)) == positions.answer(hero, depth));
  });
  CHECK(seen[true] > share_of(80));
  CHECK(seen[false] > share_of(80));
  CHECK(seen[std::nullopt] > share_of(5));
}

TEST_CASE("the fewest picks are those that brute force finds", "[programs]") {
  for_random_programs(200, 42, [&](const std::string& source, const Positions& positions, Random& /*random*/) {
    Count least = 0;
    while (least < 60 && positions.answer(0, least) == false) ++least;
    const auto verdict = verdict_or_fault(program_game(source, {{"shortest", true}}), Method::kAuto);
    REQUIRE(answer_of(verdict) == positions.answer(0, least < 60 ? least : kEver));
    if (answer_of(verdict) == true && least < 60) REQUIRE(verdict->value == least);
  });
}

TEST_CASE("the graph of states agrees with the interpreter, with facts and without", "[programs]") {
  for_random_programs(200, 43, [&](const std::string& source, const Positions& positions, Random& random) {
    const CompiledGame game = with_bound(program_game(source), random.one_in(2) ? kNoBound : random.between(0, 5));
    const auto machine =
        std::make_shared<const Machine>(game.shared_rules(), random.one_in(2) && !changes_multiset(source));
    FaultLog faults;
    StateGraph graph(*machine, machine->origin(), faults);
    for (const double states : {3.0, 1e9}) {
      graph.explore(states);
      for (const Side side : {Side::kHero, Side::kFoe}) {
        const auto proof = graph.prove(side, game.bound.value());
        if (proof || graph.complete()) REQUIRE(proof.has_value() == positions.wins(0, side, game.bound.value()));
        if (proof) REQUIRE_NOTHROW(check_proof(game, *proof, {.playouts = 3}));
      }
    }
  });
}

TEST_CASE("reading tests as endings keeps the winner", "[programs]") {
  int changed = 0;
  for_random_programs(200, 46, [&](const std::string& source, const Positions& positions, Random& /*random*/) {
    const CompiledGame game = program_game(source);
    const Machine machine(std::make_shared<const Rules>(with_tests_as_endings(game.rules())), false);
    const auto endings_in = [](const Rules& rules) {
      return std::ranges::count_if(rules.places, [](const Place& place) { return !place.endings.empty(); });
    };
    changed += endings_in(machine.rules()) != endings_in(game.rules()) ? 1 : 0;
    FaultLog faults;
    StateGraph graph(machine, machine.origin(), faults);
    graph.explore(1e9);
    for (const Side side : {Side::kHero, Side::kFoe})
      REQUIRE(graph.prove(side, kNoBound).has_value() == positions.wins(0, side, kNoBound));
  });
  CHECK(changed >= share_of(200) / 25);
}

TEST_CASE("a proof that is changed, or moved to other rules, passes only where its claim holds", "[mutation]") {
  std::map<Fate, int> fates;
  for_random_programs(150, 44, [&](const std::string& source, const Positions& positions, Random& random) {
    const Count bound = random.one_in(2) ? kNoBound : random.between(1, 5);
    if (!positions.answer(0, bound)) return;
    const Json good = certificate_json(solved(with_bound(program_game(source), bound)));
    for (int i = 0; i < 10; ++i) {
      Json bad = good;
      bad.erase("sha256");
      std::string text = source;
      const std::vector<std::pair<std::string, std::string>> edits = {
          {"A wins", "B wins"}, {"B wins", "A wins"},   {"<", ">"},       {"==", "!="},
          {"mod 3", "mod 4"},   {"A picks", "B picks"}, {"0..2", "0..1"}, {"+ 1", "+ 2"}};
      const auto& [before, after] = random.pick(edits);
      if (const auto at = text.find(before, random.between(0, static_cast<int>(text.size())));
          at != std::string::npos && i % 2 == 0)
        bad["question"]["source"] = text.replace(at, before.size(), after);
      if (i % 2 == 1) change_one_value(bad["proofs"][0][i % 4 == 1 ? "lemmas" : random.pick(kLegendKeys)], random);
      if (random.one_in(3)) bad["answer"] = bad["proofs"][0]["answer"] = good["answer"] != true;
      const Count moved = bound == kNoBound ? bound : bound + random.between(-1, 1);
      if (moved != kNoBound) bad["question"]["depth"] = moved;
      INFO(dump(bad));
      const Fate fate = fate_of(dump(bad));
      ++fates[fate];
      if (fate != Fate::kAccepted) continue;
      if (const Positions truth(text); truth.listed()) REQUIRE(truth.wins(0, winner_if(bad["answer"] == true), moved));
    }
  });
  CHECK(fates[Fate::kRefused] > share_of(300));
  CHECK(fates[Fate::kAccepted] > share_of(100));
}

TEST_CASE("a cycle of links serves only the side that endless play serves", "[mutation]") {
  const std::string rules = "\nloop { A picks go: bool }\n";
  Json proof = certificate_json(solved(program_game("players A, B\nendless play: A wins" + rules)));
  REQUIRE(proof["answer"] == true);
  proof.erase("sha256");
  proof["question"]["source"] = "players A, B\n" + rules;
  CHECK(fate_of(dump(proof)) == Fate::kRefused);
  proof = certificate_json(solved(program_game("players A, B\n" + rules)));
  proof.erase("sha256");
  REQUIRE(proof["answer"] == false);
  proof["question"]["source"] = "players A, B\nendless play: A wins" + rules;
  CHECK(fate_of(dump(proof)) == Fate::kRefused);
}

TEST_CASE("a symmetry must keep the rules", "[mutation]") {
  const Machine machine(program_game(read_text(source_file("examples/notakto.game"))).shared_rules(), true);
  const auto keeps_rules = symmetry_test(machine);
  CHECK(keeps_rules({2, 1, 0, 5, 4, 3, 8, 7, 6}));
  CHECK(!keeps_rules({1, 0, 2, 4, 3, 5, 7, 6, 8}));
  CHECK(!keeps_rules({0, 0, 0, 0, 0, 0, 0, 0, 0}));
  Json proof = certificate_json(
      solved(program_game(read_text(source_file("examples/cram.game")), {{"set", {{"h", 5}}}}), Method::kSearch));
  REQUIRE(!proof["proofs"][0]["symmetries"].empty());
  std::swap(proof["proofs"][0]["symmetries"][0][0], proof["proofs"][0]["symmetries"][0][1]);
  CHECK(fate_of(dump(proof)) == Fate::kRefused);
}

TEST_CASE("a gate holds in a state where its expression does", "[programs]") {
  Random random(45);
  for (int i = 0; i < share_of(300); ++i) {
    Exprs exprs;
    std::vector<Expr> numbers = {exprs.constant(2), exprs.constant(-1)};
    for (int v = 0; v < 3; ++v) numbers.push_back(exprs.read(exprs.add_variable(Variable::over("v", {v - 1, 2}))));
    for (int made = 0; made < 8; ++made) {
      const Expr a = random.pick(numbers);
      const Expr b = random.pick(numbers);
      const Op op = random.pick(
          std::vector{Op::kAdd, Op::kAdd, Op::kTimes, Op::kDivide, Op::kModulo, Op::kAtMost, Op::kEqual, Op::kSelect});
      numbers.push_back(op == Op::kSelect ? exprs.choice(exprs.less(a, b), a, random.pick(numbers))
                                          : exprs.make(op, {a, b}));
    }
    const Expr test = exprs.at_most(numbers.back(), random.pick(numbers));
    const Layout layout(exprs, {0, 1, 2});
    Gates gates;
    const Gate gate = Lowering(exprs, layout, gates).truth(test);
    Substitution values(exprs);
    std::array<Word, 2> state{};
    for (int v = 0; v < 3; ++v) {
      const int value = random.between(0, 3 - v);
      values.bind(v, exprs.constant(exprs.variable(v).values[value]));
      state[1] |= layout[v].fact(value);
    }
    Evaluator evaluate;
    evaluate.look_at(gates, state.data());
    REQUIRE(evaluate(gate) == (values(test) == kOne));
  }
}

}  // namespace synth::test
