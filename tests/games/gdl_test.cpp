// GDL: seeded games against their literal rules, grounding against gringo, and the errors.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "brute_force.hpp"
#include "games/compiled.hpp"
#include "games/gdl/game.hpp"
#include "literal_play.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

Question gdl_game(const std::string& source, const Json& more = Json::object()) {
  Json question = {{"game", "game"}, {"language", "gdl"}, {"source", source}};
  question.update(more);
  return question_from(dump(question));
}

/// Lamps that the roles switch, with a recursion through the state, and turns that may be simultaneous.
std::string random_description(Random& random) {
  const auto test = [&] {
    const std::string atom =
        fmt::format("{} {}", random.pick(std::vector{"(lit", "(linked"}), random.between(1, 3)) + ")";
    return random.one_in(2) ? "(not " + atom + ")" : atom;
  };
  std::string text =
      "(role a) (role b) (lamp 1) (lamp 2) (lamp 3) (wire 1 2) (wire 2 3) (wire 3 2) (succ 0 1) (succ 1 2) (succ 2 3)\n"
      "(init (time 0)) (<= (init (on ?x)) (wire ?x 3)) (<= (next (time ?u)) (true (time ?t)) (succ ?t ?u)) (<= "
      "terminal (true (time 3)))\n"
      "(<= (lit ?x) (true (on ?x))) (<= (linked 1) (lit 1)) (<= (linked ?y) (linked ?x) (wire ?x ?y) (lit ?y))\n"
      "(<= (touched ?x) (does ?r (flip ?x))) (<= (next (on ?x)) (not (touched ?x)) (lit ?x)) (<= (next (on ?x)) "
      "(touched ?x) (not (lit ?x)))\n";
  for (const char* role : {"a", "b"}) {
    for (int time = 0; time < 3; ++time) {
      if (!random.one_in(3))
        text += fmt::format("(<= (legal {} (flip ?x)) (distinct ?x {}) (lamp ?x) (true (time {})) {})\n", role,
                            random.between(1, 5), time, random.one_in(3) ? test() : "");
    }
    text += fmt::format("(<= (legal {} noop) {})\n", role, random.one_in(6) ? test() : "");
    text += fmt::format("(<= (goal {} 100) (or {} ", role, test());
    text += test() + "))\n";
  }
  return text;
}

std::string as_prolog(const gdl::Terms& terms, const gdl::Pattern& pattern) {
  if (pattern.variable >= 0) return fmt::format("V{}", pattern.variable);
  std::vector<std::string> arguments;
  for (const gdl::Pattern& argument : pattern.arguments) arguments.push_back(as_prolog(terms, argument));
  return "s" + terms.name(pattern.symbol) + (arguments.empty() ? "" : fmt::format("({})", fmt::join(arguments, ",")));
}

gdl::Pattern as_pattern(const gdl::Terms& terms, gdl::Ground term) {
  gdl::Pattern pattern{.symbol = terms.symbol_of(term)};
  for (const gdl::Ground argument : terms.arguments(term)) pattern.arguments.push_back(as_pattern(terms, argument));
  return pattern;
}

/// With each negation that depends on the state left out.
std::string relaxed_program(const gdl::Description& description) {
  const gdl::Terms& terms = description.terms;
  std::string program = "strue(X) :- sinit(X). strue(X) :- snext(X). sdoes(R,M) :- slegal(R,M).\n";
  for (const gdl::Clause& clause : description.clauses) {
    program += as_prolog(terms, clause.head) + " :- 1 = 1";
    for (const gdl::Condition& one : clause.body) {
      if (one.distinct)
        program += ", " + as_prolog(terms, one.atom.arguments[0]) + " != " + as_prolog(terms, one.atom.arguments[1]);
      if (!one.distinct && (!one.negated || description.needs[one.predicate] == gdl::Needs::kNothing))
        program += (one.negated ? ", not " : ", ") + as_prolog(terms, one.atom);
    }
    program += ".\n";
  }
  return program;
}

}  // namespace

TEST_CASE("seeded GDL games have the answers of their literal rules", "[gdl]") {
  Random random(22);
  std::map<bool, int> seen;
  for (int i = 0; i < share_of(120); ++i) {
    const std::string source = random_description(random);
    INFO(source);
    const Question question =
        gdl_game(source, {{"for", random.one_in(2) ? "a" : "B"}, {"depth", random.one_in(6) ? 2 : 3}});
    const bool wins = literally_wins(*question.as<RefereedGame>());
    ++seen[wins];
    REQUIRE(solved(question, i % 4 == 0 ? Method::kQbf : Method::kSearch).verdict().answer == wins);
  }
  CHECK(seen[true] > share_of(10));
  CHECK(seen[false] > share_of(10));
}

TEST_CASE("scores, and the role that commits first", "[gdl]") {
  const std::string noughts = read_text(source_file("examples/tic-tac-toe.gdl"));
  CHECK(solved(gdl_game(noughts)).verdict().answer == false);
  CHECK(solved(gdl_game(noughts, {{"score", 50}, {"for", "nought"}})).verdict().answer == true);
  const std::string pennies =
      "(role a) (role b) (side h) (side t) (<= (legal ?r (show ?s)) (role ?r) (side ?s)) (<= (next (got ?r ?s)) (does "
      "?r (show ?s)))"
      "(<= terminal (true (got a ?s))) (<= same (true (got a ?s)) (true (got b ?s))) (<= (goal a 100) same) (<= (goal "
      "b 100) (not same))";
  for (const char* role : {"a", "b"}) {
    const Question question = gdl_game(pennies, {{"for", role}});
    CHECK(solved(question).verdict().answer == false);
    CHECK(has(question->warnings.at(0), "commits first"));
  }
}

TEST_CASE("a description that is not a game of two is refused, with its line", "[gdl]") {
  const std::string good = "(role a) (role b) (legal a x) (legal b x) (goal a 0) terminal\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"(role c)", "this has 3"},
      {"(role random)", "GDL-II"},
      {"(<= (sees a x) terminal)", "source:2: 'sees'"},
      {"(<= (legal a ?x) (not (p ?x)))", "source:2: '?x'"},
      {"(<= terminal p) (<= p (not terminal))", "its own negation"},
      {"(<= terminal (does a x))", "cannot depend on 'does'"},
      {"(init z) (<= (next (s ?n)) (true ?n))", "limit"},
      {"(goal a high)", "whole number"}};
  for (const auto& one : cases) CHECK(has(input_error([&] { gdl_game(good + one.first); }), one.second));
}

TEST_CASE("grounding finds the atoms that gringo finds", "[peers]") {
  Random random(23);
  const Scratch scratch;
  for (int i = 0; i < 30; ++i) {
    const gdl::Match match(
        {"game", i == 0 ? read_text(source_file("examples/tic-tac-toe.gdl")) : random_description(random)}, 100);
    const gdl::Database& possible = match.grounding.possible;
    const Ran ran = run({"gringo", "--text", scratch.write("game.lp", relaxed_program(match.description))});
    for (const gdl::Keyword keyword : {gdl::kTrue, gdl::kDoes, gdl::kGoal}) {
      std::set<std::string> ours;
      std::set<std::string> theirs;
      for (const gdl::Ground atom : possible.atoms(keyword))
        ours.insert(as_prolog(possible.terms, as_pattern(possible.terms, atom)) + ".");
      for (const std::string_view fact : split_words(ran.out)) {
        if (fact.starts_with("s" + possible.terms.name(keyword) + "(")) theirs.emplace(fact);
      }
      REQUIRE(ours == theirs);
    }
  }
}

}  // namespace synth::test
