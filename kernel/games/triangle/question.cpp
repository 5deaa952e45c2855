// The triangle game as a question: its programs, its options, its JSON and its words. Certificates name places by
// their lines in these programs, so no line may move.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "base/json.hpp"
#include "base/prose.hpp"
#include "kernel/arithmetic/smt_terms.hpp"
#include "kernel/games/table.hpp"
#include "kernel/games/triangle/triangle.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/proofs/verdict.hpp"

namespace synth {
namespace {

/// Mulan picks a corner and then a cut. The theorem for every θ is about this one.
constexpr std::string_view kCutInTwoPicks = R"(players Mulan, ShanYu
endless play: ShanYu wins
param total: real where total > 1
ShanYu picks A, B, C: real where A > 0 and B > 0 and C > 0 and A + B + C == total
while not 1 in {A, B, C} {
  Mulan picks corner: {a, b, c}
  if corner == b { A, B, C = B, C, A }
  if corner == c { A, B, C = C, A, B }
  Mulan picks cut: real where C < cut < total - B
  ShanYu picks half: 1..2
  if half == 1 { A, B, C = B, cut, total - B - cut } else { A, B, C = C, total - cut, cut - C }
}
Mulan wins
)";

/// The same game with one pick for a cut, so that a bound can count them. Its holes are the total and the start.
constexpr std::string_view kCutInOnePick = R"(players Mulan, ShanYu
endless play: ShanYu wins
param total{0}
param theta = 1
{1}
while not theta in {{A, B, C}} {{
  Mulan picks corner: {{a, b, c}}, cut: real where (corner == a and C < cut < total - B
    or corner == b and A < cut < total - C or corner == c and B < cut < total - A)
  if corner == b {{ A, B, C = B, C, A }}
  if corner == c {{ A, B, C = C, A, B }}
  ShanYu picks half: 1..2
  if half == 1 {{ A, B, C = B, cut, total - B - cut }} else {{ A, B, C = C, total - cut, cut - C }}
}}
Mulan wins
)";

constexpr std::string_view kChosenStart =
    "ShanYu picks A, B, C: real where A > 0 and B > 0 and C > 0 and A + B + C == total";
constexpr std::string_view kGivenStart = R"(param A0 = 0
param B0 = 0
param C0 = 0
var A: real = A0
var B: real = B0
var C: real = C0)";

std::shared_ptr<const Script> script_of(std::string_view program, const Json& values = Json::object()) {
  const Json question = {{"set", values}};
  return language_front_end().read({{"imo2026", std::string(program)}}, Field(question, ""));
}

std::shared_ptr<const Script> script_of(const Triangle& triangle) {
  Json values = {{"theta", triangle.theta.value_or(1).text()}};
  for (int i = 0; triangle.start && i < 3; ++i) values[fmt::format("{}0", "ABC"[i])] = (*triangle.start)[i].text();
  const std::string_view total = triangle.theta ? " = 180" : ": real where total > 1";
  return script_of(fmt::format(kCutInOnePick, total, triangle.start ? kGivenStart : kChosenStart), values);
}

/// Only Mulan's picks are counted, and her corners are spelt as their angles.
class TriangleScript final : public Script {
 public:
  explicit TriangleScript(const Triangle& triangle) : triangle_(std::make_shared<const Triangle>(triangle)) {}

  [[nodiscard]] std::string player(int number) const override { return number == 0 ? "Mulan" : "Shan-Yu"; }
  [[nodiscard]] Rules compile(int hero) const override {
    Rules rules = script_of(*triangle_)->compile(hero);
    for (Place& place : rules.places) {
      place.counted = place.mover == Side::kHero;
      if (place.cost() > 0) place.picks[0].labels = labels_from({"A", "B", "C"});
    }
    return rules;
  }
  [[nodiscard]] Source source() const override { return triangle_; }
  [[nodiscard]] std::string key() const override {
    return "Shan-Yu types a triangle, and then 1 or 2 for the half that he keeps.\n"
           "Mulan types a corner and an angle, as in A 90. She cuts from that corner, and the cut meets the opposite\n"
           "side at that angle, in the half that keeps the next corner (B after A, C after B, A after C).";
  }
  [[nodiscard]] std::string unit() const override { return "cut"; }
  [[nodiscard]] std::string aim(int /*hero*/) const override {
    const auto& [theta, start] = *triangle_;
    const std::string from =
        start ? fmt::format("the triangle {},{},{}", decimal((*start)[0]), decimal((*start)[1]), decimal((*start)[2]))
              : "every triangle";
    return fmt::format("force an angle of {} from {}", theta ? decimal(*theta) : "theta", from);
  }

 private:
  std::shared_ptr<const Triangle> triangle_;
};

/// The angles, largest first, of a condition that is a list of totals.
std::vector<std::string> thetas_of(const std::string& condition) {
  Exprs exprs;
  const Expr total = exprs.read(exprs.add_variable({"total", {.whole = false}}));
  const Expr listed = read_term(exprs, parse_sexprs(condition, "").at(0), {{"total", {total, false}}}, "").expr;
  Values totals;
  for (const Expr one : exprs.op(listed) == Op::kOr ? exprs.operands(listed) : std::vector{listed}) {
    if (one == kZero) continue;
    invariant(exprs.op(one) == Op::kEqual && exprs.operands(one)[0] == total, "she wins only finitely many angles");
    totals.push_back(exprs.value(exprs.operands(one)[1]));
  }
  std::ranges::sort(totals);
  std::vector<std::string> thetas;
  for (const Rational& one : totals) thetas.push_back((kStraight / one).text());
  return thetas;
}

std::string condition_of(const std::vector<std::string>& thetas) {
  std::string condition = "(or false false";
  Rational previous = kStraight;
  for (const std::string& text : thetas) {
    const Rational theta = parse_angle(text);
    require(theta < std::exchange(previous, theta), "the angles are not in decreasing order");
    condition += fmt::format(" (= total {})", smt_number(kStraight / theta));
  }
  return condition + ")";
}

class CountedCuts final : public CompiledGame {
 public:
  explicit CountedCuts(const Triangle& triangle) : CompiledGame({}, std::make_shared<TriangleScript>(triangle), 0) {}

  [[nodiscard]] std::shared_ptr<Game> clone() const override { return std::make_shared<CountedCuts>(*this); }
  [[nodiscard]] Json json() const override {
    const auto& [theta, start] = *triangle_of(*this);
    Json json = {{"game", "imo2026"}};
    json[theta ? "theta" : "all-theta"] = theta ? Json(theta->text()) : Json(true);
    if (bound < kEver) json["cuts"] = bound.value();
    if (start) json["triangle"] = spell(*start);
    return json;
  }
  [[nodiscard]] bool has_draws() const override { return false; }
  [[nodiscard]] bool asks_fewest() const override { return rules().parameters.empty(); }

  void write_own_claim(const Verdict& claim, Json& json) const override {
    json = {{"answer", or_null(claim.answer)}};
    if (asks_fewest()) json["cuts"] = or_null(claim.value);
    if (!asks_fewest()) json["thetas"] = claim.condition ? Json(thetas_of(*claim.condition)) : Json();
  }
  void read_own_claim(const Field& head, Verdict& claim) const override {
    claim.value = claim.lower = claim.upper = head.optional_integer("cuts");
    claim.condition = head.find("thetas") ? std::optional(condition_of(head["thetas"].texts())) : std::nullopt;
  }
};

class EveryAngle final : public CompiledGame {
 public:
  EveryAngle() : CompiledGame({}, script_of(kCutInTwoPicks), 0) {}

  [[nodiscard]] std::shared_ptr<Game> clone() const override { return std::make_shared<EveryAngle>(*this); }
  [[nodiscard]] Json json() const override { return {{"game", "imo2026"}, {"all-theta", true}}; }
  [[nodiscard]] std::string player(Side side) const override { return side == Side::kHero ? "Mulan" : "Shan-Yu"; }
  [[nodiscard]] std::string key() const override {
    return "Angles are in units of θ, so total is 180/θ. Mulan names a corner, which becomes A, and then the angle at "
           "which her cut meets the opposite side. Shan-Yu keeps half 1, which has B, or half 2.";
  }
};

Question read_triangle(const Field& question, const Origin& origin) {
  Triangle triangle;
  if (const auto start = question.find("triangle")) triangle.start = parse_triangle(start->text());
  if (origin.one_of(question, "theta", "all-theta")) {
    triangle.theta = parse_angle(question["theta"].text());
  } else if (!question.flag("all-theta") || triangle.start) {
    throw InputError(fmt::format("{} takes no {}", origin.spell("all-theta"), origin.spell("triangle")));
  }
  return triangle_question(triangle, question.optional_integer("cuts"));
}

}  // namespace

Question triangle_question(const Triangle& triangle, std::optional<Count> cuts) {
  if (!triangle.theta && !cuts) return EveryAngle();
  return with_bound(CountedCuts(triangle), cuts.value_or(kNoBound));
}

const Triangle* triangle_of(const CompiledGame& game) {
  const Source source = game.source();
  const auto* triangle = std::get_if<std::shared_ptr<const Triangle>>(&source);
  return triangle == nullptr ? nullptr : triangle->get();
}

GameRow triangle_row() {
  using enum Option::Kind;
  return {"imo2026",
          "The triangle game of IMO 2026, problem 4",
          "  synth imo2026 --theta 180/7\n  synth imo2026 --theta 50 --triangle 150,20,10\n"
          "  synth imo2026 --all-theta --cuts 3",
          {{"theta", kText, "ANGLE", "Mulan's angle, as 36, 37.5 or 180/7"},
           {"all-theta", kFlag, "", "Find every angle that she wins"},
           {"cuts", kCount, "N", "The most cuts that she may make (default: no limit)"},
           {"triangle", kText, "A,B,C", "The first triangle (default: Shan-Yu chooses)"}},
          {},
          read_triangle};
}

}  // namespace synth
