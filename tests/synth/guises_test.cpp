// Each example on numbers has the same answer in another unit, from another origin, and in other names and words.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <regex>
#include <span>

#include "base/json.hpp"
#include "brute_force.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/automata/proof.hpp"
#include "kernel/regions/regions.hpp"
#include "random_programs.hpp"
#include "synth/numbers/sample.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// Each text, wherever it stands, and the one that replaces it.
using SourceEdits = std::vector<std::pair<std::string, std::string>>;

struct ExampleGuises {
  /// These count the game's quantities in units of $u, from the origin $o.
  SourceEdits measured;
  /// After those, these state the same rules in another way.
  SourceEdits rephrased;
  /// A pattern for the names that the source makes up.
  std::string names;
  /// Whether the open parameters are counted in that unit too.
  bool scales_parameters = true;
};

std::map<std::string, ExampleGuises> guises_on_whole_numbers() {
  return {
      {"bachet.game",
       {{{"int = goal", "int = $o + goal"},
         {"1..10 where step <= missing", "$u..10 * $u where step mod $u == 0 and step <= missing - $o"},
         {"missing == 0", "missing == $o"}},
        {{"$o + goal", "$o"},
         {"step <= missing - $o", "missing + step <= $o + goal"},
         {"missing = missing - step", "missing += step"},
         {"missing == $o { p wins }", "missing >= $o + goal { other(p) loses }"}},
        "First|Second|goal|missing|step|p"}},
      {"ferry.game",
       {{{"-1 <= offset <= 1", "$o - $u <= offset <= $o + $u"}, {"int = 0", "int = $o"}, {"-3..3", "-3 * $u..3 * $u"}},
        {{"$o - $u <= offset <= $o + $u", "abs(offset - $o) <= $u"},
         {"-gust <= drift <= gust", "not abs(drift) > gust"},
         {"-3 * $u..3 * $u\n  offset += thrust", "int where abs(thrust - offset) <= 3 * $u\n  offset = thrust"}},
        "Pilot|Wind|gust|offset|drift|thrust"}},
      {"lift.rpg",
       {{{"(wanted call)", "(wanted (* $u call))"},
         {"(= floor wanted)", "(and (<= (+ wanted $o) floor) (< floor (+ wanted $o $u)))"},
         {"floor 1)", "floor $u)"}},
        {{"(and (<= (+ wanted $o) floor) (< floor (+ wanted $o $u)))",
          "(not (or (> $o (- floor wanted)) (>= (- floor wanted $o) $u)))"},
         {"(- floor $u)", "(+ (- $u) floor)"}},
        "call|floor|wanted|travelling|served"}},
      {"staircase.game",
       {{{"[a, b, c, d, e]", "[$o + $u * a, $o + $u * b, $o + $u * c, $o + $u * d, $o + $u * e]"},
         {"1..coins[step]", "1..(coins[step] - $o) div $u"},
         {"= moved", "= $u * moved"},
         {"xor(coins[1], coins[3], coins[5])",
          "xor((coins[1] - $o) div $u, (coins[3] - $o) div $u, (coins[5] - $o) div $u)"}},
        {{"1..(coins[step] - $o) div $u", "int where moved > 0 and coins[step] - $u * moved >= $o"},
         {"if step > 1 { coins[step - 1] += $u * moved }",
          "for k: 1..4 where k + 1 == step { coins[k] += $u * moved }"}},
        "Alice|Bob|a|b|c|d|e|coins|step|moved|p",
        false}},
      {"subtraction.game",
       {{{"int = n", "int = $o + n"}, {"{1, 3, 4} where take <= pile", "{$u, 3 * $u, 4 * $u} where take <= pile - $o"}},
        {{"{$u, 3 * $u, 4 * $u} where take <= pile - $o", "1..4 where take != 2"},
         {"pile -= take", "pile -= take * $u\n    if pile < $o { p loses }"}},
        "Alice|Bob|n|pile|take|p"}},
      {"two-heaps.game",
       {{{"int = ", "int = $o + "},
         {"0..1 where i + j > 0 and i <= a and j <= b", "{0, $u} where i + j > 0 and i <= a - $o and j <= b - $o"}},
        {{"i, j: {0, $u} where i + j > 0 and i <= a - $o and j <= b - $o",
          "way: {west, south, both} where (way == south or a >= $o + $u) and (way == west or b >= $o + $u)"},
         {"a, b = a - i, b - j", "if way != south { a -= $u }\n    if way != west { b -= $u }"}},
        "Alice|Bob|m|n|a|b|i|j|p"}}};
}

std::map<std::string, ExampleGuises> guises_on_reals() {
  return {{"cinderella.game",
           {{{"real = 0", "real = $o"},
             {"== 1 and", "== $u and"},
             {"> capacity", "> $o + capacity * $u"},
             {"= 0, 0", "= $o, $o"}},
            {{"not any(b: 1..5 | share[b] < 0)", "min(b: 1..5 | share[b]) >= 0"},
             {"    if level[b] > $o + capacity * $u { Stepmother wins }\n  }",
              "  }\n  if not all(b: 1..5 | level[b] - $o <= capacity * $u) { Cinderella loses }"},
             {"left: 1..5", "left: 0..4"},
             {"level[left], level[left mod 5 + 1]", "level[left + 1], level[(left + 4) mod 5 + 1]"}},
            "Stepmother|Cinderella|capacity|level|share|left|b"}},
          {"thermostat.rpg",
           {{{"20.0", "(+ $o (* 20.0 $u))"},
             {"18.0", "(+ $o (* 18.0 $u))"},
             {"22.0", "(+ $o (* 22.0 $u))"},
             {"1.0", "$u"},
             {" 2.0", " (* 2.0 $u)"}},
            {{"(or (< loss 0.0) (> loss $u))", "(not (and (<= 0.0 loss) (<= (- loss $u) 0.0)))"},
             {"(- heat loss)", "(+ (- loss) heat)"}},
            "loss|heat|start|running|done|broken"}},
          {"triangle.game",
           {{{"straight > 1", "straight > $u"},
             {"α > 0 and β > 0 and γ > 0 and α + β + γ == straight",
              "α > $o and β > $o and γ > $o and α + β + γ == straight + 3 * $o"},
             {"if 1 in", "if $o + $u in"},
             {"0 < part", "$o < part"},
             {"straight - part - β", "straight + 3 * $o - part - β"},
             {"α - part, part + β", "α - part + $o, part + β - $o"}},
            {{"α > $o and β > $o and γ > $o", "min(α, β, γ) > $o"},
             {"$o + $u in {α, β, γ}", "α - $o == $u or β - $o == $u or γ - $o == $u"},
             {"straight + 3 * $o - part - β", "α + γ - part"},
             {"if turns == 2 { α, β, γ = γ, α, β }", "if turns > 1 { α, γ = γ, α }"}},
            "Mulan|ShanYu|straight|α|β|γ|turns|part|first"}}};
}

std::map<std::string, ExampleGuises> guises_of_examples() {
  std::map<std::string, ExampleGuises> guises = guises_on_whole_numbers();
  guises.merge(guises_on_reals());
  return guises;
}

std::string with_edits(std::string source, const SourceEdits& edits) {
  for (const auto& [from, to] : edits) {
    INFO(from);
    REQUIRE(has(source, from));
    for (std::size_t at = source.find(from); at != std::string::npos; at = source.find(from, at + to.size()))
      source.replace(at, from.size(), to);
  }
  return source;
}

/// The new names are in the opposite order of the alphabet to that in which the pattern lists them.
std::string with_other_names(std::string source, const std::string& names) {
  for (char letter = 'z'; const std::string_view name : split_words(names, "|")) {
    const std::regex word(fmt::format("([^A-Za-z$]){}(?![A-Za-z])", name));
    source = std::regex_replace(source, word, fmt::format("$1{0}{0}_", letter--));
  }
  return source;
}

std::string number_in(const std::string& file, const Rational& number, bool whole) {
  if (file.ends_with(".game")) return "(" + number.text() + ")";
  const std::string top = (number.magnitude() * number.denominator()).text();
  const std::string size = whole ? top : fmt::format("(/ {}.0 {}.0)", top, number.denominator().text());
  return number < 0 ? "(- " + size + ")" : size;
}

/// Who wins on a grid of the open parameters, if there are any. Those of a real are halves of the unit.
std::vector<bool> winners_on_grid(const std::string& source, const Rational& unit) {
  constexpr Count kPoints = 300;
  INFO(source);
  const CompiledGame game = program_game(source);
  const Findings findings = solved(game);
  CHECK(findings.warnings.empty());
  const Verdict claim = findings.verdict();
  Rules rules = game.rules();
  if (rules.parameters.empty()) return {claim.answer.value()};
  REQUIRE(claim.answer == true);
  const Expr condition = read_condition(rules, claim.condition.value_or("true"));
  std::optional<Automaton> automaton;
  if (claim.automaton)
    automaton = read_automaton(rules.exprs, rules.parameters, Field(Json::parse(*claim.automaton), ""));
  const std::size_t count = rules.parameters.size();
  const Rational step = rules.exprs.variable(rules.parameters[0]).range.whole ? unit : unit / 2;
  std::vector<bool> winners;
  each_point(Coordinates(count, side_of_cube(kPoints, count)), [&](const Coordinates& steps) {
    Assignment point;
    for (std::size_t i = 0; i < count; ++i) point[rules.parameters[i]] = step * Rational::of(steps[i]);
    At at(rules.exprs, point);
    if (at.holds(rules.assumption))
      winners.push_back(automaton ? member_of(*automaton, point).has_value() : at.holds(condition));
  });
  return winners;
}

struct GuiseChoice {
  Rational unit;
  Rational origin;
  /// Renamed and rephrased.
  bool retold = false;
};

}  // namespace

TEST_CASE("each example on numbers has guises", "[examples]") {
  for (const auto& entry : std::filesystem::directory_iterator(source_file("examples"))) {
    if (entry.path().extension() != ".game" && entry.path().extension() != ".rpg") continue;
    const std::string source = read_text(entry.path());
    INFO(entry.path());
    const Rules rules = program_game(source).rules();
    CHECK(guises_of_examples().contains(entry.path().filename()) == (!rules.finite() && rules.arrays.empty()));
  }
}

TEST_CASE("the examples on numbers keep their answers when scaled, shifted, renamed and rephrased", "[examples]") {
  // The first has every change at once. A share of 400% adds those with one each.
  const std::vector<GuiseChoice> for_whole = {{2, 35, true}, {3, 0}, {1, -17}, {1, 0, true}};
  const std::vector<GuiseChoice> for_real = {
      {70, Rational(11) / 3, true}, {Rational(1) / 300, 0}, {1, Rational(-9) / 2}, {1, 0, true}};
  const std::size_t count = std::clamp(share_of(1), 1, 4);
  for (const auto& [file, guises] : guises_of_examples()) {
    const std::string source = read_text(source_file("examples/" + file));
    const bool whole = !guises_on_reals().contains(file);
    const std::vector<bool> winners = winners_on_grid(source, 1);
    for (const auto& [unit, origin, retold] : std::span(whole ? for_whole : for_real).first(count)) {
      std::string variant = with_edits(source, guises.measured);
      if (retold) variant = with_other_names(with_edits(variant, guises.rephrased), guises.names);
      variant = with_edits(variant, {{"$u", number_in(file, unit, whole)}, {"$o", number_in(file, origin, whole)}});
      INFO(variant);
      CHECK(winners_on_grid(variant, guises.scales_parameters ? unit : 1) == winners);
    }
  }
}

}  // namespace synth::test
