// The kernel's rule for boards of any size, against brute force and damaged certificates.
#include <sstream>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "board_games.hpp"
#include "brute_force.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/boards/frame.hpp"
#include "kernel/boards/refute.hpp"
#include "kernel/boards/residues.hpp"
#include "kernel/boards/verify.hpp"
#include "strategy/boards/position.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// Random conditions on a row of truth values, its length, and two more numbers.
class RowConditions {
 public:
  explicit RowConditions(Random& random) : random_(random), exprs_(rules.exprs) {
    for (const char* name : {"n", "a", "b"}) rules.parameters.push_back(boards::new_index(exprs_, name));
    row_ = exprs_.add_variable(Variable::among("row", {0, 1}));
    numbers_ = boards::reads_of(exprs_, rules.parameters);
    rules.arrays[row_].add(boards::new_index(exprs_, "x"), kOne, numbers_[0]);
  }

  Expr condition(int depth) {
    switch (random_.between(0, depth == 0 ? 2 : 7)) {
      case 0: return exprs_.make(random_.one_in(2) ? Op::kEqual : Op::kAtMost, {number(), number()});
      case 1: return boards::entry_of(exprs_, row_, {number()});
      case 2: return exprs_.negation(boards::entry_of(exprs_, row_, {number()}));
      case 3: return exprs_.any({condition(depth - 1), condition(depth - 1)});
      case 4: return exprs_.at_most(kOne, count(depth - 1));
      case 5: return exprs_.less(count(depth - 1), kOne);
      case 6: return exprs_.less(count(depth - 1), count(depth - 1));
      default: return exprs_.equal(count(depth - 1), number());
    }
  }

  /// For each row of up to 3 cells, and each value of the numbers up to 3.
  bool holds_somewhere(Expr condition) {
    boards::Calculator calculator(rules);
    for (int code = 0; code < 4 * 4 * 4 * 8; ++code) {
      const auto digit = [&](int shift, int mask) { return static_cast<double>((code >> shift) & mask); };
      boards::Position at = calculator.before_start({digit(0, 3), digit(2, 3), digit(4, 3)});
      at.grids.emplace_back(
          row_, std::make_shared<boards::Grid>(boards::Grid{{1}, {3}, {digit(6, 1), digit(7, 1), digit(8, 1)}}));
      if (calculator.holds(at, condition)) return true;
    }
    return false;
  }

  Rules rules;

 private:
  Expr number() {
    const Expr plain = random_.one_in(2) ? numbers_.back() : random_.pick(numbers_);
    switch (random_.between(0, 10)) {
      case 0: return exprs_.plus(plain, kOne);
      case 1: return exprs_.minus(exprs_.plus(numbers_[0], kOne), plain);
      case 2: return exprs_.make(Op::kModulo, {plain, random_.one_in(2) ? exprs_.constant(2) : numbers_[0]});
      case 3: return exprs_.constant(random_.between(0, 2));
      case 4: return turned_in_block(plain);
      default: return plain;
    }
  }

  /// The reflection within blocks of three cells.
  Expr turned_in_block(Expr index) {
    const Expr residue = exprs_.make(Op::kModulo, {index, exprs_.constant(3)});
    return exprs_.minus(exprs_.plus(index, exprs_.constant(2)), exprs_.plus(residue, residue));
  }

  Expr count(int depth) {
    Box box;
    box.add(boards::new_index(exprs_, "i"), kOne, random_.one_in(4) ? number() : numbers_[0]);
    numbers_.push_back(exprs_.read(box.indices[0]));
    const Expr term = condition(depth);
    numbers_.pop_back();
    return boards::sum_over(exprs_, box, term);
  }

  Random& random_;
  Exprs& exprs_;
  int row_ = 0;
  std::vector<Expr> numbers_;
};

/// A few random conditions are very hard.
bool is_soon_refuted(Rules& rules, Expr condition) {
  bool refuted = false;
  try {
    within_seconds(0.05, [&] { refuted = boards::is_refuted(rules, condition); });
  } catch (const Stopped&) {
    return false;
  }
  return refuted;
}

Json skittles_certificate() {
  static const Json saved = certificate_json(solved(board_question(board_source("skittles"))));
  return saved;
}

/// Where the certificate passes, its claim must be true.
Fate judged_board_certificate(const Json& json) {
  const Fate fate = fate_of(dump(json));
  if (fate != Fate::kAccepted) return fate;
  std::istringstream text(dump(json));
  CHECK(disagreements(read_certificate(text), 7).empty());
  return fate;
}

}  // namespace

TEST_CASE("No condition on a row is refuted that some row meets", "[boards]") {
  Random random(1);
  int refuted = 0;
  for (int round = 0; round < (refuted == 0 ? 200 : share_of(200)); ++round) {
    RowConditions maker(random);
    const Expr condition = maker.rules.exprs.all({maker.condition(1), maker.condition(1), maker.condition(2)});
    if (condition == kZero || !is_soon_refuted(maker.rules, condition)) continue;
    ++refuted;
    INFO("round " << round);
    CHECK_FALSE(maker.holds_somewhere(condition));
  }
  CHECK(refuted > 0);
}

TEST_CASE("Working out a term keeps its value", "[boards]") {
  Random random(5);
  Exprs exprs;
  const std::vector<int> variables = {boards::new_index(exprs, "p"), boards::new_index(exprs, "q")};
  const auto linear = [&] {
    Expr sum = exprs.constant(random.between(-5, 5));
    for (const int variable : variables)
      sum = exprs.plus(sum, exprs.times(exprs.constant(2 * random.between(-2, 2)), exprs.read(variable)));
    return sum;
  };
  int constants = 0;
  for (int round = 0; round < share_of(400); ++round) {
    const Expr divisor = exprs.constant(random.between(-4, 4));
    const Expr rest = exprs.make(Op::kModulo, {linear(), divisor});
    const Expr quotient = exprs.make(Op::kFloor, {exprs.make(Op::kDivide, {linear(), divisor})});
    const Expr left = random.pick<Expr>({rest, quotient, linear()});
    const Expr term = random.pick<Expr>({left, exprs.equal(left, linear()), exprs.at_most(left, linear())});
    const Expr plain = boards::worked_out(exprs, term);
    constants += exprs.is_constant(plain) && !exprs.is_constant(term) ? 1 : 0;
    for (int code = 0; code < 25; ++code) {
      const Assignment point = {{variables[0], (code / 5) - 2}, {variables[1], (code % 5) - 2}};
      At at(exprs, point);
      REQUIRE(at(plain) == at(term));
    }
  }
  CHECK(constants > 0);
}

TEST_CASE("Each residue of a cell and of a witness is looked at", "[boards]") {
  for (const int residue : {0, 1, 2, 3}) {
    Rules rules;
    Exprs& exprs = rules.exprs;
    const int row = exprs.add_variable(Variable::among("row", {0, 1}));
    const Expr length = exprs.read(boards::new_index(exprs, "n"));
    const int index = boards::new_index(exprs, "x");
    rules.arrays[row].add(index, kZero, length);
    const Expr in_block = exprs.make(Op::kModulo, {exprs.read(index), exprs.constant(4)});
    const Expr corner = boards::entry_of(exprs, row, {exprs.minus(exprs.read(index), in_block)});
    const Expr differs = exprs.all({exprs.equal(in_block, exprs.constant(residue)), exprs.negation(corner),
                                    boards::entry_of(exprs, row, {exprs.read(index)})});
    CHECK(boards::is_refuted(rules, differs) == (residue == 0));
    CHECK(boards::is_refuted(rules, somewhere(exprs, rules.arrays[row], differs)) == (residue == 0));
  }
}

TEST_CASE("A plan is refused where a part of its proof is missing", "[boards]") {
  const Json good = skittles_certificate();
  REQUIRE(fate_of(dump(good)) == Fate::kAccepted);
  const auto fate_with = [&](const std::string& pointer, const Json& value) {
    Json changed = good;
    changed.at(Json::json_pointer(pointer)) = value;
    return fate_of(dump(changed));
  };
  CHECK(fate_with("/plans/0/rank/term", "0") == Fate::kRefused);
  CHECK(fate_with("/plans/0/posts/0/facts", Json::array()) == Fate::kRefused);
  CHECK(fate_with("/plans/0/posts/0/facts", Json::array({"0"})) == Fate::kRefused);
  CHECK(fate_with("/plans/0/posts/0/replies", Json::array()) == Fate::kRefused);
  CHECK(fate_with("/plans/0/where", "1") == Fate::kRefused);
  CHECK(fate_with("/plans/0/answer", false) == Fate::kRefused);
  CHECK(fate_with("/singles", Json::array()) == Fate::kRefused);
  CHECK(fate_with("/singles/0/0", "1") == Fate::kRefused);
  CHECK(fate_with("/condition", "true") == Fate::kRefused);
}

TEST_CASE("A plan cannot read a pick that is still to come", "[boards]") {
  const Question question = board_question(R"(players Alice, Bob
param n: int where n >= 2
var hidden[1..n]: bool = false
Alice picks guess: 1..n
hidden[guess] = true
Bob picks spot: 1..n
if hidden[spot] { Alice wins }
Bob wins
)");
  Rules rules = only<CompiledGame>(*question)->rules();
  const Expr spot = rules.exprs.read(rules.places.at(2).picks.at(0).variable);
  const Expr size = rules.exprs.read(rules.parameters[0]);
  const Expr guess = rules.exprs.choice(rules.exprs.between(kOne, spot, size), spot, kOne);
  CHECK_THROWS_AS(boards::check_plan(rules, {.opening = {{PlaceId{1}, kOne, {guess}}}}), Refusal);
}

TEST_CASE("A damaged plan is refused, or still true", "[boards]") {
  Random random(2);
  int refused = 0;
  for (int round = 0; round < share_of(60); ++round) {
    Json changed = skittles_certificate();
    change_one_value(changed["plans"][0][random.one_in(2) ? "posts" : "opening"], random);
    refused += judged_board_certificate(changed) == Fate::kRefused ? 1 : 0;
  }
  CHECK(refused > 0);
}

TEST_CASE("A plan for one game is refused for a changed game, or still true", "[boards]") {
  Random random(3);
  const std::string source = replaced(board_source("skittles"), "n >= 0", "n >= 1");
  const Json good = certificate_json(solved(board_question(source)));
  int refused = 0;
  for (int round = 0; round < share_of(40); ++round) {
    Json changed = good;
    changed.erase("sha256");
    changed["question"]["source"] = slightly_changed(source, random);
    INFO(changed["question"]["source"]);
    refused += judged_board_certificate(changed) == Fate::kRefused ? 1 : 0;
  }
  CHECK(refused > 0);
}

}  // namespace synth::test
