// GDL: seeded games against their literal rules, grounding against gringo, and the errors.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "brute_force.hpp"
#include "kernel/games/compiled.hpp"
#include "kernel/games/gdl/game.hpp"
#include "literal_play.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

Question gdl_game(const std::string& source, const Json& more = Json::object()) {
  Json question = {{"game", "game"}, {"language", "gdl"}, {"source", source}};
  question.update(more);
  return question_from(dump(question));
}

/// The message with which a user's file is refused.
std::string slip_in(const std::string& source) {
  const Json question = {{"game", "game"}, {"language", "gdl"}, {"source", source}};
  return input_error([&] { read_question(Field(question, "the question"), {.library = true}); });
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
    text += fmt::format("(<= (goal {0} 40) (not (goal {0} 100)) {1})\n", role, test());
    text += fmt::format("(<= (goal {0} 0) (not (goal {0} 100)) (not (goal {0} 40)))\n", role);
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
    Json asked = {{"for", random.one_in(2) ? "a" : "B"}, {"depth", random.one_in(6) ? 2 : 3}};
    for (const char* key : {"lead", "second"}) asked[key] = random.one_in(2);
    INFO(dump(asked));
    const Question question = gdl_game(source, asked);
    const bool wins = literally_wins(*question);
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
      {"(n z) (<= (n (s ?x)) (n ?x)) (<= terminal (n z))", "limit"},
      {"(init s) (<= (goal b 1) (true s) (not (goal b 2)))\n(<= (goal b 2) (not (goal b 1)))", "its own negation"},
      {"(:- (legal ?r y) (role ?r))", "source:2: a fact has no variables, and a rule starts with '<='"},
      {"(goal a high)", "whole number"}};
  for (const auto& one : cases) CHECK(has(input_error([&] { gdl_game(good + one.first); }), one.second));
}

TEST_CASE("slips are refused in a user's file, and keep their meaning in a certificate", "[gdl]") {
  const std::string start =
      "(role p) (role q) (init (at 0)) (succ 0 1) (succ 1 2) (side l) (side r) (legal q wait) (goal q 0)\n"
      "(<= (next (at ?n)) (true (at ?m)) (succ ?m ?n)) (<= (next (went ?s ?m)) (does p (go ?s)) (true (at ?m)))\n"
      "(<= (next (went ?s ?m)) (true (went ?s ?m))) (<= terminal (true (at 2)))\n"
      "(<= home (true (went r 0)) (true (went l 1))) (<= (goal p 100) home)\n";
  const std::string moves = "(<= (legal p (go ?s)) (side ?s))\n";
  const std::string clean = start + moves + "(<= (goal p 0) (not home))\n";
  CHECK(slip_in(clean + "(base (at 0)) (input p (go l)) (< 1 2)") == input_error([] {}));
  const std::vector<std::pair<std::string, std::string>> cases = {
      {clean + "(⇐ (goal p 100) (true (went l 0)))", "source:7: a rule starts with '<=', not with '⇐'"},
      {clean + "(=> (side l) home)", "source:7: a rule starts with '<='"},
      {clean + "(<= (goal p 50) hom)", "source:7: no rule defines 'hom': did you mean"},
      {clean + "(<= home (succ 1))", "source:7: no rule defines 'succ' with 1 argument: line 1 has it with 2"},
      {start + moves + "(<= (goal p 0) (true (went l 0)))",
       "p has no goal value when the game ends, after the steps: p (go r), q wait; p (go r), q wait"},
      {clean + "(<= (goal q 30) home)", "q has the goal values 0 and 30 at once"},
      {start + "(<= (legal p (go ?s)) (side ?s) (not (true (went l 0)))) (<= (goal p 0) (not home))",
       "p has no legal move, though the game is not over, after the steps: p (go l), q wait"}};
  for (const auto& one : cases) {
    INFO(slip_in(one.first));
    CHECK(has(slip_in(one.first), one.second));
    CHECK(solved(gdl_game(one.first)).verdict().answer == true);
  }
  CHECK(has(gdl_game(clean, {{"for", "q"}})->warnings.at(0), "no goal of q reaches 100, as the greatest is 0"));
  CHECK(has(gdl_game(clean + "(<= terminal (ture (at 1)))")->warnings.at(0), "source:7: no rule defines 'ture'"));
  CHECK(gdl_game(clean)->warnings.empty());
}

TEST_CASE("a slip is found at the end of a game that is too large to list", "[gdl]") {
  std::string source =
      "(role p) (role q) (init (at 0)) (bit 0) (bit 1) (legal q wait) (goal q 0) (<= (legal p (say ?b)) (bit ?b))"
      "(<= (next (at ?n)) (true (at ?m)) (succ ?m ?n)) (<= (next (said ?m)) (does p (say 1)) (true (at ?m)))"
      "(<= (next (said ?m)) (true (said ?m))) (<= terminal (true (at 40)))"
      "(<= (goal p 100) (or (true (said 3)) (true (said 30))))";
  for (int i = 0; i < 40; ++i) source += fmt::format("(succ {} {})", i, i + 1);
  CHECK(has(slip_in(source), "p has no goal value"));
}

TEST_CASE("a predicate may negate itself, where no atom does", "[gdl]") {
  // A heap is won where a move leads to one that is not. Taking 1 or 2, those are the heaps that 3 does not divide.
  std::string rules =
      "(role p) (role q) (legal p x) (legal q x) terminal (goal q 0)"
      "(<= (takes ?n ?m) (succ ?m ?n)) (<= (takes ?n ?l) (succ ?l ?m) (succ ?m ?n))"
      "(<= (goal p 100) (true (heap ?n)) (won ?n)) (<= (goal p 0) (not (goal p 100)))";
  for (int i = 0; i < 7; ++i) rules += fmt::format("(succ {} {})", i, i + 1);
  for (const char* guard : {"", "(true (heap ?h))"}) {
    for (int heap = 0; heap <= 7; ++heap) {
      const Question question =
          gdl_game(rules + fmt::format("(init (heap {})) (<= (won ?n) {} (takes ?n ?m) (not (won ?m)))", heap, guard));
      CHECK(literally_wins(*question) == (heap % 3 != 0));
      CHECK(solved(question).verdict().answer == (heap % 3 != 0));
    }
  }
}

TEST_CASE("counters may be written with a successor function", "[examples]") {
  // No rule bounds the coins by themselves: only the clock does.
  const std::string rules =
      "(role p) (role q) (init (clock z)) (init (coins z)) (legal p earn) (legal p rest) (legal q wait) (goal q 0)"
      "(<= (next (clock (s ?n))) (true (clock ?n))) (<= (next (coins (s ?n))) (true (coins ?n)) (does p earn))"
      "(<= (next (coins ?n)) (true (coins ?n)) (does p rest))"
      "(<= (goal p 100) (true (coins (s (s (s z)))))) (<= (goal p 0) (not (goal p 100)))";
  CHECK(solved(gdl_game(rules + "(<= terminal (true (clock (s (s z)))))")).verdict().answer == false);
  const Findings won = solved(gdl_game(rules + "(<= terminal (true (clock (s (s (s (s z)))))))"));
  CHECK(won.verdict().answer == true);
  CHECK(fate_of(dump(certificate_json(won))) == Fate::kAccepted);
  const std::string endless =
      "(role p) (role q) (init z) (legal p x) (legal q x) (goal p 100) (goal q 0) (<= terminal (true over))"
      "(<= (next (pair ?n ?n)) (true ?n))";
  CHECK(has(input_error([&] { solved(gdl_game(endless)); }), "levels of brackets"));
}

TEST_CASE("grounding finds the atoms that gringo finds", "[peers]") {
  Random random(23);
  const Scratch scratch;
  for (int i = 0; i < 30; ++i) {
    const gdl::Match match(
        {"game", i == 0 ? read_text(source_file("examples/tic-tac-toe.gdl")) : random_description(random)}, {});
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
