// Known values. Those up to 6x6, and the Angel's, were found by separate programs.
#include <bit>

#include "base/budget.hpp"
#include "testing.hpp"

namespace synth::test {

TEST_CASE("the greatest K of small boards, by the QBF and by search", "[values]") {
  const std::vector<std::pair<BoardSize, int>> known = {{{1, 1}, 1}, {{2, 2}, 2}, {{2, 3}, 3}, {{3, 3}, 4}, {{3, 4}, 4},
                                                        {{4, 4}, 4}, {{4, 5}, 6}, {{4, 6}, 8}, {{5, 5}, 8}};
  for (const auto& [board, k] : known) {
    for (const Method method : {Method::kQbf, Method::kSearch})
      CHECK(solved(stones_on(board), method).verdict().value == k);
  }
  CHECK(solved(stones_on(BoardSize{3, 4}), Method::kQbf, Backend::kZ3).verdict().value == 4);
  CHECK(solved(stones_on(BoardSize{6, 6})).verdict().value == 10);
}

TEST_CASE("templates settle the large boards from both sides", "[values]") {
  for (const auto& [side, k] : {std::pair(8, 16), {20, 100}, {40, 400}}) {
    const Findings findings = solved(stones_on(BoardSize{side, side}));
    CHECK(findings.verdict().value == k);
    CHECK(findings.method == "template");
  }
}

TEST_CASE("open questions report what templates prove", "[limits]") {
  // The limit strikes once the bound is published, whatever the machine's speed. The clock only guards against a hang.
  const auto check_reports = [](int side, const std::function<bool(const Verdict&)>& is_tight) {
    INFO(side);
    Budget budget(120, 0);
    const Budget::Scope scope(&budget);
    const Findings findings = ask(stones_on(BoardSize{side, side}), {}, [&](const Findings& latest) {
      if (is_tight(latest.verdict())) budget.stop(Reason::kInterrupted);
    });
    CHECK(findings.reason != Reason::kTimeout);
    CHECK(is_tight(findings.verdict()));
    CHECK(findings.method == "template");
  };
  check_reports(128, [](const Verdict& verdict) { return verdict.lower >= 4096; });
  // Counting alone gives 1741.
  check_reports(59, [](const Verdict& verdict) { return verdict.upper && verdict.upper < 1000; });
  check_reports(10, [](const Verdict& verdict) { return verdict.lower == 25 && verdict.upper == 27; });
}

TEST_CASE("the most rounds that the Angel survives", "[values]") {
  const std::vector<std::pair<Angel, int>> known = {{Angel(0, 1), 0},    {Angel(1, 1, 1), 4}, {Angel(2, 1, 1), 8},
                                                    {Angel(1, 3, 2), 3}, {Angel(1, 5), 2},    {Angel(1, 9), 0}};
  for (const auto& [game, rounds] : known) {
    for (const Method method : {Method::kAuto, Method::kQbf, Method::kSearch})
      CHECK(solved(game, method).verdict().value == rounds);
  }
  CHECK(solved(with_bound(Angel(1), 12)).verdict().answer == true);
  CHECK(solved(with_bound(Angel(2), 26)).verdict().answer == true);
  CHECK(solved(with_bound(Angel(1000), 1000)).verdict().answer == true);
}

TEST_CASE("the fewest cuts for 180/n", "[values]") {
  for (unsigned n = 2; n <= 41; ++n) {
    const unsigned parts = n <= 40 ? n : 180;
    CHECK(solved(triangle_question({Rational(kStraight) / static_cast<int>(parts)})).verdict().value ==
          std::bit_width(parts - 1));
  }
}

TEST_CASE("the angles that win within d cuts", "[values]") {
  for (int cuts = 0; cuts <= 6; ++cuts) {
    std::vector<std::string> thetas;
    for (int n = 2; n <= 1 << cuts; ++n) thetas.push_back((Rational(kStraight) / n).text());
    CHECK(certificate_json(solved(triangle_question({}, cuts)))["thetas"] == Json(thetas));
  }
}

}  // namespace synth::test
