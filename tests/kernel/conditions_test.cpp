// What the check of lemmas rests on, against brute force: conditions, the cases of expressions, and loosened guards.
#include "brute_force.hpp"
#include "kernel/lemmas/binding.hpp"
#include "kernel/rules/picks.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

constexpr int kVariables = 4;

/// A truth value over a few small variables, with every operation, and long sums.
Expr random_test(Exprs& exprs, Random& random) {
  std::vector<Expr> numbers = {exprs.constant(2), exprs.constant(-1), exprs.constant(Rational(1) / 2)};
  for (int v = 0; v < kVariables; ++v)
    numbers.push_back(exprs.read(exprs.add_variable(Variable::over("v", {v - 2, 2}))));
  const auto some = [&] { return random.pick(numbers); };
  for (int made = 0; made < 9; ++made) {
    const Op op = random.pick(std::vector{Op::kAdd, Op::kAdd, Op::kTimes, Op::kDivide, Op::kModulo, Op::kAtMost,
                                          Op::kEqual, Op::kSelect, Op::kFloor, Op::kAnd, Op::kOr});
    std::vector<Expr> operands = {some(), some(), some()};
    if (op == Op::kAnd || op == Op::kOr)
      operands = {exprs.less(some(), some()), exprs.negation(exprs.equal(some(), some()))};
    operands.resize(op == Op::kAdd || op == Op::kSelect ? 3 : (op == Op::kFloor ? 1 : 2));
    numbers.push_back(exprs.make(op, operands));
  }
  return exprs.make(random.one_in(2) ? Op::kAtMost : Op::kEqual, {numbers.back(), some()});
}

/// Calls `visit` with each way to give variable v one of `values[v]`.
void for_each_state(Exprs& exprs, const std::vector<Values>& values, const std::function<void(Substitution&)>& visit,
                    const Values& chosen = {}) {
  if (chosen.size() < values.size()) {
    for (const Rational& value : values[chosen.size()]) for_each_state(exprs, values, visit, joined(chosen, {value}));
    return;
  }
  Substitution state(exprs);
  for (int v = 0; v < std::ssize(chosen); ++v) state.bind(v, exprs.constant(chosen[v]));
  visit(state);
}

}  // namespace

TEST_CASE("a condition holds somewhere in a set exactly where one of its states meets it", "[rules]") {
  Random random(46);
  std::map<bool, int> seen;
  int splits = 0;
  for (int round = 0; round < share_of(600); ++round) {
    Exprs exprs;
    const Expr test = random_test(exprs, random);
    std::map<int, ListedVariable> listed;
    std::vector<Values> set(kVariables);
    std::array<Word, 2> facts{};
    for (int v = 0; v < kVariables; ++v) {
      const Values& all = exprs.variable(v).values;
      listed[v] = {{1, ((Word{1} << all.size()) - 1) << (8 * v)}, all};
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (random.one_in(2) && (i + 1 < all.size() || !set[v].empty())) continue;
        set[v].push_back(all[i]);
        facts[1] |= Word{1} << (listed[v].fact(i) % kWordBits);
      }
    }
    Conditions conditions;
    Cases cases(exprs, listed, conditions);
    for (const bool truth : {false, true}) {
      bool somewhere = false;
      for_each_state(exprs, set, [&](Substitution& state) { somewhere = somewhere || (state(test) == kOne) == truth; });
      const Condition condition = cases.is(test, truth);
      conditions.look_at(facts);
      REQUIRE(conditions.hold_somewhere(std::array{condition}) == somewhere);
      splits += conditions.may_hold(condition) && !somewhere ? 1 : 0;
      ++seen[somewhere];
    }
  }
  CHECK(seen[true] > share_of(400));
  CHECK(seen[false] > share_of(200));
  CHECK(splits > 0);
}

TEST_CASE("a loosened guard holds wherever the guard does", "[rules]") {
  Random random(47);
  int ruled_out = 0;
  for (int round = 0; round < share_of(300); ++round) {
    Exprs exprs;
    const Expr test = random_test(exprs, random);
    const int first = random.between(1, kVariables - 1);
    const Expr loose = loosened(exprs, test, first);
    REQUIRE(exprs.newest(loose) < first);
    std::vector<Values> all;
    for (int v = 0; v < kVariables; ++v) all.push_back(exprs.variable(v).values);
    bool sound = true;
    for_each_state(exprs, all, [&](Substitution& state) {
      sound = sound && (state(test) == kZero || state(loose) == kOne);
      ruled_out += state(loose) == kZero && loose != test ? 1 : 0;
    });
    REQUIRE(sound);
  }
  CHECK(ruled_out > 0);
}

}  // namespace synth::test
