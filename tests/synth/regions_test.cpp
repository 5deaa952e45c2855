// Games over whole numbers and reals: the checker's arithmetic, its refusals, and answers that are known.
#include "kernel/regions/regions.hpp"

#include <fmt/format.h>

#include "brute_force.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/simplify.hpp"
#include "present/triangle.hpp"
#include "random_programs.hpp"
#include "solvers/smt.hpp"
#include "synth/schedules.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// Variables 0 and 1 are whole, and 2 and 3 are real unless `all_whole`.
Expr random_condition(Exprs& exprs, Random& random, bool all_whole) {
  std::vector<Expr> terms;
  for (int i = 0; i < 4; ++i) terms.push_back(exprs.read(exprs.add_variable({"v", {.whole = all_whole || i < 2}})));
  const auto sum = [&] {
    std::vector<Expr> parts = {exprs.constant(Rational(random.between(-9, 9)) / random.between(1, 2))};
    for (int i = random.between(1, 3); i > 0; --i)
      parts.push_back(exprs.times(exprs.constant(random.between(-5, 5)), random.pick(terms)));
    return exprs.make(Op::kAdd, parts);
  };
  terms.push_back(exprs.make(
      Op::kModulo, {exprs.plus(terms[0], exprs.constant(random.between(0, 3))), exprs.constant(random.between(2, 4))}));
  terms.push_back(all_whole ? exprs.make(Op::kFloor, {sum()})
                            : exprs.choice(exprs.less(sum(), kZero), sum(), terms[2]));
  std::vector<Expr> clauses;
  for (int i = random.between(3, 9); i > 0; --i) {
    std::vector<Expr> literals;
    for (int k = random.between(1, 2); k > 0; --k) {
      const Expr atom = random.one_in(3) ? exprs.equal(sum(), kZero) : exprs.at_most(sum(), kZero);
      literals.push_back(random.one_in(4) ? exprs.negation(atom) : atom);
    }
    clauses.push_back(exprs.any(literals));
  }
  return exprs.all(clauses);
}

std::string subtraction(const std::string& takes, const std::string& last = "") {
  return fmt::format(
      "players A, B\nparam n: int where n >= 1\nvar pile: int = n\n"
      "loop {{ for p: players {{\n p picks take: {} where take <= pile\n pile = pile - take\n {}\n}} }}\n",
      takes, last);
}

/// The condition that synth finds holds exactly where `wins` does, on a grid of values.
void require_condition(const std::string& source, const std::function<bool(const Values&)>& wins, int parts = 1) {
  INFO(source);
  const CompiledGame game = program_game(source);
  const Findings findings = solved(game);
  REQUIRE(fate_of(dump(certificate_json(findings))) == Fate::kAccepted);
  Rules rules = game.rules();
  const Expr condition = read_condition(rules, findings.verdict().condition.value());
  for (int i = 0; i < 144; ++i) {
    const Values values = rules.parameters.size() == 1 ? Values{Rational(i) / parts} : Values{i / 12, i % 12};
    Assignment point;
    for (std::size_t k = 0; k < values.size(); ++k) point[rules.parameters[k]] = values[k];
    At at(rules.exprs, point);
    if (at.holds(rules.assumption)) REQUIRE(at.holds(condition) == wins(values));
  }
}

Count whole(const Rational& value) { return value.count().value(); }

}  // namespace

TEST_CASE("the checker's arithmetic agrees with Z3", "[arithmetic]") {
  Random random(11);
  std::map<bool, int> seen;
  for (int i = 0; i < share_of(400); ++i) {
    Exprs exprs;
    const Expr condition = random_condition(exprs, random, i % 3 == 0);
    const auto point = find_point(exprs, condition);
    ++seen[point.has_value()];
    if (point) REQUIRE(At(exprs, *point).holds(condition));
    if (!point && condition != kZero) REQUIRE(!SmtSolver(exprs, 0).model(condition));
  }
  CHECK(seen[true] > share_of(50));
  CHECK(seen[false] > share_of(20));
}

TEST_CASE("floors of reals are decided as on a fine grid", "[arithmetic]") {
  Random random(12);
  for (int i = 0; i < share_of(100); ++i) {
    Exprs exprs;
    const Expr x = exprs.read(exprs.add_variable({"x", {-2, 2, false}}));
    const auto floor = [&] {
      return exprs.make(Op::kFloor, {exprs.plus(exprs.times(exprs.constant(random.between(-3, 3)), x),
                                                exprs.constant(Rational(random.between(0, 3)) / 2))});
    };
    const Expr condition = exprs.all({exprs.equal(floor(), floor()), exprs.less(floor(), floor())});
    bool on_grid = false;
    for (int step = -48; step <= 48; ++step) {
      const Assignment point = {{0, Rational(step) / 24}};
      on_grid = on_grid || At(exprs, point).holds(condition);
    }
    REQUIRE(find_point(exprs, condition).has_value() == on_grid);
  }
}

TEST_CASE("a widened cube holds wherever it held", "[arithmetic]") {
  Exprs exprs;
  const Expr x = exprs.read(exprs.add_variable({"x", {}}));
  const Expr equality = exprs.equal(exprs.choice(exprs.at_most(x, kZero), exprs.constant(9), x), exprs.constant(4));
  const FindPoint find = [&](Expr condition) { return find_point(exprs, condition); };
  const Expr wider = exprs.all(widened(exprs, {equality}, exprs.negation(equality), find));
  CHECK(!find(exprs.all({equality, exprs.negation(wider)})));
}

TEST_CASE("a rank may not fall for ever", "[arithmetic]") {
  // A only ever halves x, or lowers it without end, and so never wins.
  for (const std::string step : {"x / 2", "x - 1"}) {
    Regions regions(
        program_game("players A, B\nparam s: real where s > 0\nvar x: real = s\nloop { A picks go: bool\n x = " + step +
                     "\n if x == -1000 and s < 0 { A wins } }\n"));
    Exprs& exprs = regions.rules.exprs;
    for (const int scale : {1, 1000}) {
      RegionProof proof{Side::kHero, {}};
      for (const Place& place : regions.rules.places) {
        const Expr x = place.picks.empty() ? exprs.plus(exprs.read(regions.rules.parameters[0]), kOne)
                                           : exprs.read(place.live.back());
        proof.rules.push_back(
            {{kOne, std::vector<Expr>(place.picks.size(), kZero), {exprs.times(exprs.constant(scale), x)}}});
      }
      CHECK_THROWS_AS(check_region_proof(regions.rules, proof, 1), Refusal);
    }
  }
}

TEST_CASE("subtraction games have their known conditions", "[examples]") {
  const auto losing = [](int modulus, const std::vector<Count>& rests) {
    return [=](const Values& v) { return std::ranges::count(rests, whole(v[0]) % modulus) == 0; };
  };
  require_condition(subtraction("1..2"), losing(3, {0}));
  require_condition(subtraction("1..5"), losing(6, {0}));
  require_condition(subtraction("{1, 3}"), losing(2, {0}));
  require_condition(subtraction("{2, 3}"), losing(5, {0, 1}));
  require_condition(subtraction("{1, 4}"), losing(5, {0, 2}));
  require_condition(subtraction("1..3", "if pile == 0 { other(p) wins }"), losing(4, {1}));
  require_condition(read_text(source_file("examples/subtraction.game")), losing(7, {0, 2}));
  require_condition(read_text(source_file("examples/bachet.game")), losing(11, {0}));
}

TEST_CASE("games of two piles, and of reals, have their known conditions", "[examples]") {
  require_condition(read_text(source_file("examples/two-heaps.game")),
                    [](const Values& v) { return whole(v[0]) % 2 == 1 || whole(v[1]) % 2 == 1; });
  require_condition(
      "players A, B\nparam m, n: int where m >= 0 and n >= 0\nvar h[i: 1..2]: int = if i == 1 then m else n\n"
      "loop { for p: players { p picks i: 1..2, t: 1..h[i]\n h[i] = h[i] - t } }\n",
      [](const Values& v) { return v[0] != v[1]; });
  require_condition(
      "players A, B\nparam s: real where s >= 0\nvar pile: real = s\n"
      "loop { for p: players { p picks t: real where 1 <= t <= 2 and t <= pile\n pile = pile - t } }\n",
      [](const Values& v) { return computed(Op::kModulo, v[0], 3) >= 1; }, 4);
  require_condition(
      read_text(source_file("examples/triangle.game")), [](const Values& v) { return v[0].is_whole(); }, 6);
  CHECK(has(synth("imo2026 --all-theta").out, "θ = 180/n for a whole n ≥ 2"));
  for (const auto& [capacity, overflows] : {std::pair("1.4", true), {"2", false}})
    CHECK(solved(program_game(read_text(source_file("examples/cinderella.game")), {{"set", {{"capacity", capacity}}}}))
              .verdict()
              .answer == overflows);
  CHECK(synth("game --json --set n=1000000000001", {source_file("examples/subtraction.game")}).json()["answer"] ==
        false);
}

TEST_CASE("the attractor agrees with the interpreter on finite programs", "[arithmetic]") {
  int compared = 0;
  for_random_programs(60, 13, [&](const std::string& source, const Positions& positions, Random& random) {
    const Count bound = random.one_in(2) ? kNoBound : random.between(0, 3);
    std::optional<bool> answer;
    const std::string error = input_error(
        [&] { answer = solved(with_bound(program_game(source), bound), Method::kAttractor).verdict().answer; });
    if (has(error, "not linear")) return;
    ++compared;
    REQUIRE(answer == positions.answer(0, bound));
  });
  CHECK(compared > share_of(15));
}

TEST_CASE("the fewest picks by levels agree with the interpreter on finite programs", "[arithmetic]") {
  std::map<bool, int> seen;
  for_random_programs(60, 16, [&](const std::string& source, const Positions& positions, Random& /*random*/) {
    // A loop with no pick may keep a level from ending, so the questions are limited.
    const CompiledGame game = program_game(source, {{"shortest", true}});
    if (game.rules().exprs.size() > 120) return;
    Verdict verdict;
    const Publish keep = [&](const Findings& findings) { verdict = findings.verdict(); };
    std::string error;
    REQUIRE_NOTHROW(error = input_error([&] { decide_by_regions(game, {.check = {.playouts = 2}}, keep, 200'000); }));
    REQUIRE((has(error, "nothing was thrown") || has(error, "not linear") || has(error, "avoids the faults")));
    if (!verdict.answer) return;
    ++seen[*verdict.answer];
    REQUIRE(positions.answer(0, verdict.value.value_or(kEver)) == verdict.answer);
    if (verdict.value > 0) REQUIRE(positions.answer(0, *verdict.value - 1) == false);
  });
  CHECK(seen[true] > 0);
  CHECK(seen[false] > 0);
}

TEST_CASE("the fewest picks of a game over the reals are proved from both sides", "[arithmetic]") {
  // One bucket of three is kept each round. Levelling gives it 1/3, then 4/9, then 13/27, on the way to 1/2.
  const std::string buckets =
      "players Stepmother, Cinderella\nparam capacity = 1\nvar kept: real = 0\nloop {\n"
      "Stepmother picks x, y, z: real where x >= 0 and y >= 0 and z >= 0 and x + y + z == 1\n"
      "if max(kept + x, y, z) > capacity { Stepmother wins }\nCinderella picks spared: 1..3\n"
      "kept = if spared == 1 then kept + x else if spared == 2 then y else z\n}\n";
  const auto ask = [&](const char* capacity) {
    return solved(program_game(buckets, {{"shortest", true}, {"set", {{"capacity", capacity}}}}));
  };
  for (const auto& [capacity, picks] : {std::pair("4/5", 1), {"13/10", 3}, {"4/3", 5}, {"13/9", 7}})
    CHECK(ask(capacity).verdict().value == picks);
  CHECK(ask("3/2").verdict().answer == false);
  Json stored = certificate_json(ask("4/3"));
  for (const int claimed : {3, 4, 5, 6, 7}) {
    stored["value"] = stored["lower"] = stored["upper"] = claimed;
    CHECK(fate_of(dump(stored)) == (claimed == 5 ? Fate::kAccepted : Fate::kRefused));
  }
}

TEST_CASE("a case is dropped only where the guard has the symmetry", "[arithmetic]") {
  Regions regions(
      program_game("players A, B\nparam s, t: real\nB picks first: bool\n"
                   "if (if first then s else t) > 0 { A wins }\n"));
  Exprs& exprs = regions.rules.exprs;
  const auto positive = [&](int i) { return exprs.less(kZero, exprs.read(regions.rules.parameters[i])); };
  const auto check = [&](Expr guard) { check_region_proof(regions.rules, {Side::kHero, {{}, {{guard}}}}, 1); };
  CHECK_NOTHROW(check(exprs.all({positive(0), positive(1)})));
  for (const Expr guard : {positive(0), positive(1), exprs.any({positive(0), positive(1)})})
    CHECK_THROWS_AS(check(guard), Refusal);
}

TEST_CASE("a condition agrees with the search at every small value", "[examples]") {
  Random random(15);
  for (int i = 0; i < 8; ++i) {
    const int first = random.between(1, 2);
    const std::string takes = fmt::format("{{{}, {}}}", first, first + random.between(1, 2));
    const std::string source =
        subtraction(takes, random.pick(std::vector{"", "if pile == 0 { other(p) wins }", "if pile == 3 { p wins }",
                                                   "if pile == 1 { draw }"}));
    require_condition(source, [&](const Values& v) {
      return solved(program_game(source, {{"set", {{"n", v[0].text()}}}}), Method::kSearch).verdict().answer.value();
    });
  }
}

TEST_CASE("a changed proof about regions never passes for a false claim", "[arithmetic]") {
  Random random(14);
  const Json good = certificate_json(solved(program_game(subtraction("1..2"))));
  for (int i = 0; i < share_of(100); ++i) {
    Json bad = good;
    change_one_value(bad[i % 2 == 0 ? "terms" : "regions"], random);
    bad["condition"] =
        random.pick(std::vector{"true", "(not (= (mod n 3) 1))", "(or (= n 300) (not (= (mod n 3) 0)))"});
    REQUIRE(fate_of(dump(bad)) != Fate::kAccepted);
    bad["condition"] = good["condition"];
    bad["question"]["source"] = subtraction("1..3");
    REQUIRE(fate_of(dump(bad)) != Fate::kAccepted);
  }
}

TEST_CASE("a fresh synth-check accepts the certificate of each random game", "[examples]") {
  const Scratch scratch;
  std::map<bool, int> certified;
  for (int seed = 0; seed < share_of(40); ++seed) {
    Random random(seed);
    const bool open = seed % 2 == 0;
    const std::string source = open ? random_open_program(random) : random_program(random);
    INFO("seed " << seed << ":\n" << source);
    const std::string saved = scratch / std::to_string(seed);
    const std::string more = random.pick(open ? std::vector{"", "--depth 3"} : std::vector{"", "--method attractor"});
    const Ran asked =
        synth("game --json --threads 1 --timeout 3 " + more + " --cert", {saved, scratch.write("g.game", source)});
    INFO(more << asked.out << asked.err);
    if (asked.code == 2) {
      CHECK(has(asked.err, "g.game:"));
    } else if (asked.json()["answer"].is_null()) {
      CHECK(asked.code == 3);
    } else {
      CHECK(asked.code == 0);
      CHECK(run({SYNTH_CHECK_PROGRAM, saved}).code == 0);
      ++certified[open];
    }
  }
  CHECK(certified[true] > 0);
  CHECK(certified[false] > 0);
}

TEST_CASE("a rank with several cases counts only on those that have a rule", "[examples]") {
  const Scratch scratch;
  const std::string source =
      "players A, B\nparam s: real\nvar pile: real = s\nvar phase: 0..2 = 0\nwhile pile > 7/4 {\n"
      "B picks t: {1, 3} where t <= pile\npile = pile - t\nphase = (phase + t) mod 3\n"
      "if max(pile, -phase) in {0, 1} { draw }\n}\nA wins\n";
  const Ran ran = synth("game --json --timeout 60", {scratch.write("g.game", source)});
  INFO(ran.err);
  CHECK(ran.code == (ran.json()["answer"].is_null() ? 3 : 0));
}

TEST_CASE("nobody wins under a where that nothing meets", "[arithmetic]") {
  const Scratch scratch;
  const std::string source = "players A, B\nparam k: int where 3 < 7 * k < 6\nB wins\n";
  Json stored = certificate_json(solved(program_game(replaced(source, "< 6", "< 60"))));
  stored["question"]["source"] = source;
  stored["condition"] = "true";
  stored.erase("sha256");
  for (const Ran& ran : {synth("game", {scratch.write("g.game", source)}),
                         run({SYNTH_CHECK_PROGRAM, scratch.write("c.json", dump(stored))})}) {
    CHECK(ran.code == 2);
    CHECK(has(ran.err, "no values of the open parameters"));
    CHECK(!has(ran.out, "wins"));
  }
}

TEST_CASE("a condition on the triangle is put into words by its meaning", "[arithmetic]") {
  const Question question = question_from(R"({"game":"imo2026","all-theta":true})");
  const auto words = [&](const std::string& condition) {
    return triangle_headline(*only<CompiledGame>(*question), {.answer = true, .condition = condition});
  };
  CHECK(words("(and (is_int (* 5 total)) (is_int (* 3 total)))") ==
        "Mulan wins exactly where θ = 180/n for a whole n ≥ 2.");
  CHECK(words("(is_int (* 3 total))") == "Mulan wins exactly where 3·total is whole, where total is 180/θ.");
}

TEST_CASE("a fault that decides an open game is shown with its line, values and picks", "[arithmetic]") {
  const std::string error = input_error([] {
    solved(
        program_game("players A, B\nparam k: int where 0 <= k <= 5\nB picks u: 4..4\nA picks v: 0..1\n"
                     "if k == 5 and 1 / (u - 4 + v) == 7 { A wins }\nB wins\n"));
  });
  CHECK(has(error, ":5"));
  CHECK(has(error, "with k = 5, after the picks: B 4; A 0"));
}

TEST_CASE("a product with a variable of few values stays linear whatever is assigned to that", "[arithmetic]") {
  require_condition(
      "players A, B\nparam s: real where s >= 0\nvar f: 1..3 = 1\nif s in {2, 3} { f = s }\n"
      "B picks go: bool\nif f * s > 5 { A wins }\nB wins\n",
      [](const Values& v) { return v[0] == 3 || v[0] > 5; }, 4);
  CHECK(has(input_error([] {
              solved(
                  program_game("players A, B\nparam s: real\nA picks x: real\n"
                               "if sum(i: 1..2 | (x + i) * s) > 0 { A wins }\n"));
            }),
            ":4"));
}

TEST_CASE("reactive program games are read, solved and refused", "[arithmetic]") {
  const Scratch scratch;
  const auto ask = [&](const std::string& text) { return synth("game --json", {scratch.write("g.rpg", text)}); };
  const std::string walk =
      "input d Int output x Int loc go 0 loc home 1 init go\n"
      "trans go if (or (> d {0}) (< d 0) (= x 0)) then home else sys (((x (+ x d 1))) go ((x (- (+ x d) 1))) "
      "go)\ntrans home home\n";
  CHECK(ask("type Reach " + replaced(walk, "{0}", "0")).json()["answer"] == true);
  CHECK(ask("type Reach " + replaced(walk, "{0}", "1")).json()["answer"] == false);
  CHECK(has(ask("type Buchi " + replaced(walk, "{0}", "0")).out, "Buechi"));
  CHECK(has(ask("type Reach " + replaced(walk, "{0}", "y")).out, "g.rpg:2"));
  CHECK(
      has(synth("game", {scratch.write("g.game", "players A, B\nA picks x, y: real\nif x * y == 2 { A wins }\n")}).err,
          "g.game:3"));
}

}  // namespace synth::test
