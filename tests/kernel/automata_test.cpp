// Automata against brute force, and proofs by automata that must be refused.
#include <fmt/format.h>

#include "base/json.hpp"
#include "brute_force.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/automata/proof.hpp"
#include "random_programs.hpp"
#include "synth/numbers/engine.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// Over the variables 0 and 1, with each operation that the digits can follow.
Expr random_digit_condition(Exprs& exprs, Random& random, Digits digits) {
  std::vector<Expr> terms = {exprs.read(0), exprs.read(1)};
  const auto number = [&](int low, int high) { return exprs.constant(random.between(low, high)); };
  const auto sum = [&] {
    return exprs.make(Op::kAdd, {random.one_in(4) ? number(-70, 70) : number(-4, 4), random.pick(terms),
                                 exprs.times(number(-2, 2), random.pick(terms))});
  };
  const std::vector<Expr> steps = {
      exprs.make(Op::kModulo, {sum(), number(-3, 4)}),
      exprs.make(Op::kFloor, {exprs.make(Op::kDivide, {sum(), number(2, 3)})}),
      exprs.make(Op::kSelect, {sum(), sum(), number(0, 9), terms[0]}),
      digits == Digits() ? exprs.make(Op::kXor, {sum(), terms[1]}) : exprs.less(sum(), kZero)};
  terms.push_back(random.pick(steps));
  const Expr special =
      digits.fibonacci
          ? exprs.make(Op::kIsFibonacci, {sum()})
          : exprs.make(Op::kIsPower, {sum(), exprs.constant(digits.base * (random.one_in(2) ? 1 : digits.base))});
  return exprs.any({exprs.all({exprs.at_most(sum(), terms[2]), exprs.negation(special)}), exprs.equal(sum(), kZero)});
}

/// Whether the checker accepts that A wins for all parameters, from every state, with her one variable as the rank.
bool passes_as_won_everywhere(const std::string& source, Rungs rungs = {}) {
  Automata automata(program_game("players A, B\n" + source));
  automata.rungs["x"] = rungs;
  AutomatonProof& proof = automata.proofs.emplace_back();
  Exprs& exprs = automata.rules.exprs;
  for (const Place& place : automata.rules.places) {
    proof.regions.push_back(automata.translator().truth(proof.regions.empty() ? automata.rules.assumption : kOne));
    proof.ranks.push_back(
        {proof.ranks.empty() ? kOne : kZero, place.live.empty() ? kZero : exprs.read(place.live.back())});
  }
  try {
    verify_automata(automata, {.answer = true, .condition = "true"});
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

const std::string kHalfOrOne = R"(players A, B
param n: int where n >= 0
var x: int = n
loop { for p: players {
  p picks halves: bool where x > 0
  x = if halves then x div 2 else x - 1
} }
)";

}  // namespace

TEST_CASE("an automaton accepts exactly where its condition holds", "[automata]") {
  Random random(31);
  for (int i = 0; i < 3 + share_of(45); ++i) {
    const Digits digits = std::array{Digits(), kFibonacciDigits, Digits{3}}[i % 3];
    Exprs exprs;
    exprs.add_variable({"x", {}});
    exprs.add_variable({"y", {}});
    const Expr condition = random_digit_condition(exprs, random, digits);
    Translator translator(exprs, digits, {{0, Rungs{-5}}});
    const Automaton set = translator.truth(condition);
    // The witness may be longer than what is left.
    const Expr window = exprs.between(exprs.constant(9), exprs.read(1), exprs.constant(14));
    const Automaton projected = for_some(both(set, translator.truth(window)), 1);
    REQUIRE(set.ignores_leading_zeros());
    for (int x = -5; x < 12; x += random.between(1, 3)) {
      bool in_window = false;
      for (int y = 0; y <= 14; ++y) {
        const bool holds = At(exprs, {{0, x}, {1, y}}).holds(condition);
        REQUIRE(member_of(set, {{0, x + 5}, {1, y}}).has_value() == holds);
        in_window = in_window || (holds && y >= 9);
      }
      REQUIRE(member_of(projected, {{0, x + 5}}).has_value() == in_window);
      if (auto member = member_of(set, {{0, x + 5}})) REQUIRE(At(exprs, {{0, x}, {1, (*member)[1]}}).holds(condition));
    }
  }
}

TEST_CASE("automata compare numbers of any size", "[automata]") {
  const Rational large = Rational::parse("123456789012345678901234567890").value();
  for (const Digits digits : {Digits(), kFibonacciDigits, Digits{10}}) {
    Exprs exprs;
    const Expr x = exprs.read(exprs.add_variable({"x", {}}));
    const Automaton set = Translator(exprs, digits).truth(exprs.at_most(exprs.plus(x, x), exprs.constant(large)));
    CHECK(member_of(set, {{0, large / 2}}));
    CHECK(!member_of(set, {{0, (large / 2) + 1}}));
    CHECK(digits.value(digits.of(large)) == large);
  }
}

TEST_CASE("each demand of a proof by automata is enforced", "[automata]") {
  const auto game = [](const std::string& pick, const std::string& step, const std::string& where = "n >= 0") {
    return fmt::format("param n: int where {}\nvar x: int = n\nloop {{\n{}\n{}\nif x == 0 {{ A wins }} }}\n", where,
                       pick, step);
  };
  const std::string down = "x = max(x - t, 0)";
  CHECK(passes_as_won_everywhere(game("B picks t: 1..3", down)));
  CHECK(passes_as_won_everywhere(game("B picks t: int where t > 0", down)));
  CHECK(passes_as_won_everywhere(game("A picks t: int where t < 0", "x = max(x + t, 0)")));
  // The rank stays, or rises by a pick that is negative.
  CHECK(!passes_as_won_everywhere(game("B picks t: 0..3", down)));
  CHECK(!passes_as_won_everywhere(game("B picks t: int where t > 0 or t == -1000", down)));
  // It falls for ever, past what a track can hold.
  CHECK(!passes_as_won_everywhere(game("B picks t: 1..3", "x = x - t")));
  CHECK(!passes_as_won_everywhere(game("B picks t: 1..3", "x = x - t"), {-50}));
  // Odd values would be passed over.
  CHECK(!passes_as_won_everywhere(game("A picks t: 2..2 where x mod 2 == 0", down), {0, 2}));
  CHECK(passes_as_won_everywhere(game("A picks t: 2..2 where x mod 2 == 0", down, "n >= 0 and n mod 2 == 0"), {0, 2}));
  CHECK(!passes_as_won_everywhere(game("A picks t: 1..3 where x != 1000", down)));
  CHECK(!passes_as_won_everywhere(game("B picks t: 1..3", down + "\nif x == 1000 { B wins }")));
  CHECK(!passes_as_won_everywhere(game("B picks t: 1..3", down + "\nif x == 1000 { draw }")));
  // Faults, in a guard and in a step.
  CHECK(passes_as_won_everywhere(game("B picks t: 1..3 where x div t >= 0", down)));
  CHECK(!passes_as_won_everywhere(game("B picks t: 0..3 where x div t >= 0", down)));
  CHECK(!passes_as_won_everywhere(game("B picks t: 1..3", "x = max(x - 1 - 3 div (3 - t), 0)")));
  CHECK(!passes_as_won_everywhere(game("B picks t: 1..3", down + "\nif x > 5 { x = 5 }", "n >= -1")));
}

TEST_CASE("a changed proof by automata is refused, or still shows the truth", "[automata]") {
  const Json good = certificate_json(solved(program_game(kHalfOrOne)));
  REQUIRE(good.contains("automaton"));
  REQUIRE(fate_of(dump(good)) == Fate::kAccepted);
  std::vector<bool> wins = {false};
  for (int n = 1; n < 100; ++n) wins.push_back(!wins[n - 1] || !wins[n / 2]);

  Json zeros_matter = good;
  zeros_matter["automaton"]["next"][0][2] = 1;
  CHECK(fate_of(dump(zeros_matter)) == Fate::kRefused);
  Json bounded = good;
  bounded["question"]["depth"] = 3;
  CHECK(fate_of(dump(bounded)) != Fate::kAccepted);

  const Rules rules = program_game(kHalfOrOne).rules();
  Random random(32);
  int refused = 0;
  for (int i = 0; i < share_of(150); ++i) {
    Json changed = good;
    change_one_value(changed[i % 3 == 0 ? "automaton" : "automata"], random);
    if (fate_of(dump(changed)) != Fate::kAccepted) {
      ++refused;
      continue;
    }
    const Automaton claim = read_automaton(rules.exprs, rules.parameters, Field(changed["automaton"], "the claim"));
    for (int n = 0; n < 100; ++n) REQUIRE(member_of(claim, {{rules.parameters[0], n}}).has_value() == wins[n]);
  }
  CHECK(refused > share_of(75));
}

TEST_CASE("proofs by automata agree with the interpreter on finite programs", "[automata]") {
  int compared = 0;
  for_random_programs(60, 33, [&](const std::string& source, const Positions& positions, Random& /*random*/) {
    const CompiledGame game = with_bound(program_game(source), kNoBound);
    try {
      NumbersEngine engine(game);
      const std::optional<Verdict> claim = engine.advance(30'000);
      if (!claim) return;
      verify_automata(engine.automata, *claim);
      REQUIRE(claim->answer == positions.answer(0, kNoBound));
      REQUIRE_THROWS_AS(verify_automata(engine.automata, {.answer = claim->answer == false}), Refusal);
      ++compared;
    } catch (const NoAutomaton&) {
      return;
    }
  });
  CHECK(compared >= share_of(60) / 6);
}

}  // namespace synth::test
