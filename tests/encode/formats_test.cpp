// Emitted files, through strict readers of the competitions' formats that share no code with the writers.
#include <sstream>

#include "benchmarks/families/family.hpp"
#include "brute_force.hpp"
#include "encode/cardinality.hpp"
#include "encode/places.hpp"
#include "kernel/games/table.hpp"
#include "random_programs.hpp"
#include "synth/emit.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

using Numbers = std::vector<int>;

std::string emitted(const Question& question, Format format, std::optional<Side> side = std::nullopt) {
  std::ostringstream out;
  emit(out, question, {format, side});
  return out.str();
}

Numbers numbers_in(std::string_view text) {
  Numbers numbers;
  for (const std::string_view word : split_words(text, ",()"))
    numbers.push_back(static_cast<int>(parse_integer(word).value()));
  return numbers;
}

/// Cleansed prenex QCIR-G14.
class Qcir {
 public:
  explicit Qcir(const std::string& text) {
    std::istringstream lines(text);
    std::string line;
    std::getline(lines, line);
    REQUIRE(line.starts_with("#QCIR-G14 "));
    values_.resize(std::stoi(line.substr(10)) + 1);
    while (std::getline(lines, line)) {
      if (!line.starts_with('#')) read_statement(line);
    }
    REQUIRE(std::ranges::count(gates_, output_, &Gate::name) == 1);
  }

  [[nodiscard]] std::size_t variables() const { return prefix_.size(); }

  bool truth(std::size_t depth = 0) {
    if (depth == prefix_.size()) {
      for (const Gate& gate : gates_) {
        const auto decisive = [&](int literal) {
          return (values_[std::abs(literal)] == (literal > 0)) != gate.conjunction;
        };
        values_[gate.name] = std::ranges::any_of(gate.operands, decisive) != gate.conjunction;
      }
      return values_[output_];
    }
    const auto [variable, universal] = prefix_[depth];
    values_[variable] = false;
    if (truth(depth + 1) != universal) return !universal;
    values_[variable] = true;
    return truth(depth + 1);
  }

 private:
  struct Gate {
    int name;
    bool conjunction;
    Numbers operands;
  };

  void define(int name) { REQUIRE((name > 0 && name < std::ssize(values_) && defined_.insert(name).second)); }

  void read_statement(const std::string& line) {
    const std::size_t open = line.find('(');
    REQUIRE((open != std::string::npos && line.ends_with(')')));
    const auto head = split_words(std::string_view(line).substr(0, open));
    const Numbers inside = numbers_in(line.substr(open));
    if (head[0] == "output") {
      REQUIRE((output_ == 0 && inside.size() == 1));
      output_ = inside[0];
    } else if (head[0] == "exists" || head[0] == "forall") {
      REQUIRE((output_ == 0 && !inside.empty()));
      for (const int variable : inside) define(prefix_.emplace_back(variable, head[0] == "forall").first);
    } else {
      REQUIRE((output_ != 0 && head.size() == 3 && head[1] == "=" && (head[2] == "and" || head[2] == "or")));
      REQUIRE(std::ranges::all_of(inside, [&](int literal) { return defined_.contains(std::abs(literal)); }));
      define(gates_.emplace_back(Gate{numbers_in(head[0])[0], head[2] == "and", inside}).name);
    }
  }

  std::vector<std::pair<int, bool>> prefix_;
  std::vector<Gate> gates_;
  std::set<int> defined_;
  std::vector<bool> values_;
  int output_ = 0;
};

/// QDIMACS 1.1, or without `quantified` DIMACS CNF. Returns the clauses.
std::vector<Numbers> strict_clauses(const std::string& text, bool quantified) {
  std::istringstream lines(text);
  std::string line;
  while (std::getline(lines, line) && line.starts_with("c ")) {
  }
  REQUIRE(line.starts_with("p cnf "));
  const Numbers counts = numbers_in(line.substr(6));
  std::vector<Numbers> clauses;
  std::multiset<int> bound;
  std::set<int> occurring;
  char last_block = ' ';
  bool strict = true;
  while (std::getline(lines, line)) {
    const bool block = line[0] == 'a' || line[0] == 'e';
    Numbers numbers = numbers_in(line.substr(block ? 1 : 0));
    strict = strict && numbers.size() > 1 && numbers.back() == 0 &&
             (!block || (clauses.empty() && line[0] != std::exchange(last_block, line[0])));
    numbers.pop_back();
    std::set<int> variables;
    for (const int literal : numbers) variables.insert(std::abs(literal));
    strict = strict && variables.size() == numbers.size();
    if (block) {
      bound.insert(numbers.begin(), numbers.end());
    } else {
      occurring.merge(variables);
      clauses.push_back(numbers);
    }
  }
  REQUIRE((strict && !clauses.empty() && last_block == (quantified ? 'e' : ' ')));
  REQUIRE(counts == Numbers{static_cast<int>(occurring.size()), static_cast<int>(clauses.size())});
  REQUIRE((*occurring.begin() == 1 && *occurring.rbegin() == counts[0] &&
           (!quantified || std::ranges::equal(bound, occurring))));
  return clauses;
}

bool satisfiable(const std::string& dimacs) {
  const auto solver = SatSolvers(Backend::kCadical, 0).make(Workload::kOneHardCall);
  for (const Numbers& clause : strict_clauses(dimacs, false)) solver->add_clause(clause);
  return solver->solve({}, std::nullopt).value();
}

}  // namespace

TEST_CASE("each format is strict, and true exactly where the hero wins", "[formats]") {
  int evaluated = 0;
  for_random_games(100, 15, [&](const auto& game) {
    INFO(dump(game.json()));
    strict_clauses(emitted(game, Format::kQdimacs), true);
    Qcir circuit(emitted(game, Format::kQcir));
    if (circuit.variables() > 13) return;
    ++evaluated;
    REQUIRE(circuit.truth() == brute_force(game));
    REQUIRE(satisfiable(emitted(game, Format::kCnf)) == brute_force(game));
  });
  CHECK(evaluated > share_of(120));
}

TEST_CASE("a template's file is satisfiable only where its side wins", "[formats]") {
  Random random(16);
  int found = 0;
  for (int i = 0; i < 200; ++i) {
    const Stones game = random_stones(random);
    INFO(dump(game.json()));
    for (const Side side : {Side::kHero, Side::kFoe}) {
      if (!satisfiable(emitted(game, Format::kCnf, side))) continue;
      ++found;
      REQUIRE(winner_if(brute_force(game)) == side);
    }
  }
  CHECK(found > 120);
}

TEST_CASE("a program's formulas are strict, and true exactly where the hero wins", "[formats]") {
  Both<Side, int> compared{{0, 0}};
  for_random_programs(80, 19, [&](const std::string& source, const Positions& positions, Random& random) {
    const CompiledGame game = with_bound(program_game(source), random.between(0, 3));
    if (!input_error([&] { strict_clauses(emitted(game, Format::kQdimacs), true); }).starts_with("(nothing")) return;
    Qcir circuit(emitted(game, Format::kQcir));
    if (circuit.variables() > 14) return;
    const bool wins = positions.wins(0, Side::kHero, game.bound.value());
    ++compared[winner_if(wins)];
    REQUIRE(circuit.truth() == wins);
    REQUIRE(satisfiable(emitted(game, Format::kCnf)) == wins);
  });
  CHECK((compared[Side::kHero] > 0 && compared[Side::kFoe] > 0));
}

TEST_CASE("a condition with names that SMT-LIB owns is read by solvers", "[peers]") {
  const Scratch scratch;
  for (const auto& [name, term] : {std::pair<std::string, std::string>("ite", "ite!"),
                                   {"as", "as!"},
                                   {"exp", "exp!"},
                                   {"push", "|push|"},
                                   {"größe", "|größe|"},
                                   {"n", "n"}}) {
    INFO(name);
    const std::string source = replaced("players A, B\nparam @: int\nif @ > 4 { A wins }", "@", name);
    const std::string condition = solved(program_game(source)).verdict().condition.value();
    const std::string file =
        scratch.write("a.smt2", "(set-logic ALL)(declare-const " + term + " Int)(assert (distinct " + condition +
                                    " (> " + term + " 4)))(check-sat)\n");
    CHECK(run({"z3", file}).out == "unsat\n");
    CHECK(run({"cvc5", file}).out == "unsat\n");
  }
}

TEST_CASE("a stored condition may have a name as the user wrote it", "[formats]") {
  const Json certificate =
      certificate_json(solved(program_game("players A, B\nparam xor, as: int\nif xor > as { A wins }")));
  const std::string text = dump(certificate);
  REQUIRE((has(text, "xor!") && has(text, "as!")));
  CHECK(fate_of(text) == Fate::kAccepted);
  CHECK(fate_of(replaced(replaced(text, "xor!", "xor"), "as!", "|as|")) == Fate::kAccepted);
  CHECK(fate_of(replaced(replaced(text, "xor!", "|as|"), "as!", "xor")) == Fate::kRefused);
}

TEST_CASE("DepQBF agrees on programs", "[peers]") {
  const Scratch scratch;
  int written = 0;
  for_random_programs(300, 20, [&](const std::string& source, const Positions& positions, Random& random) {
    CompiledGame game = program_game(source);
    if (longest_play(game.rules()).value_or(kEver) > 6) game.bound = random.between(0, 4);
    std::string text;
    if (!input_error([&] { text = emitted(game, Format::kQdimacs); }).starts_with("(nothing")) return;
    ++written;
    INFO("bound " << game.bound.value());
    REQUIRE(run({"depqbf", scratch.write("a.qdimacs", text)}).code ==
            (positions.wins(0, Side::kHero, game.bound.value()) ? 10 : 20));
  });
  CHECK(written > share_of(240));
}

TEST_CASE("files keep to what other solvers take", "[formats]") {
  const std::string reals = emitted(triangle_question({parse_angle("180/7")}, 1), Format::kSmt);
  CHECK((has(reals, "(/ 180 7)") && !has(reals, ".0 ")));
  CHECK(has(emitted(with_bound(stones_on(BoardSize{3, 3}), 3), Format::kSmt), "(set-logic LIA)"));
  CHECK(has(emitted(with_bound(stones_on(BoardSize{1, 1}), 2), Format::kQcir),
            "forall(1)\nexists(2)\noutput(3)\n3 = and(1, 2)"));
  for (const Subject& subject : suite_subjects("qbf", 0, [](const Question& /*question*/) { return 2; })) {
    if (only<Positional>(*subject.question) != nullptr) CHECK(emitted(subject.question, Format::kQdimacs).size() > 300);
  }
}

TEST_CASE("counting circuits count", "[formats]") {
  Random random(17);
  for (int i = 0; i < 200; ++i) {
    Circuit circuit;
    Lits inputs(random.between(0, 90));
    for (Lit& input : inputs) input = circuit.input();
    const int ones = random.between(0, static_cast<int>(inputs.size()));
    const Lits tests = {at_least(circuit, inputs, ones), ~at_least(circuit, inputs, ones + 1),
                        ones <= 1 ? at_most_one(circuit, inputs) : ~at_most_one(circuit, inputs)};
    std::vector<bool> values(circuit.size());
    const auto holds = [&](Lit lit) { return values[node_of(lit)] != negated(lit); };
    random.shuffle(inputs);
    values[node_of(Lit::kTrue)] = true;
    for (int one = 0; one < ones; ++one) values[node_of(inputs[one])] = true;
    for (int node = 2; node < circuit.size(); ++node) {
      if (!circuit.operands(node).empty()) values[node] = std::ranges::all_of(circuit.operands(node), holds);
    }
    for (const Lit test : tests) REQUIRE(holds(test));
  }
}

TEST_CASE("DepQBF, cvc5 and the z3 program agree on small instances", "[peers]") {
  const Scratch scratch;
  const auto z3_says = [&](const Question& question) {
    return run({"z3", scratch.write("a.smt2", emitted(question, Format::kSmt))}).out;
  };
  const auto agree = [&](const auto& game) {
    INFO(dump(game.json()));
    CHECK(run({"depqbf", scratch.write("a.qdimacs", emitted(game, Format::kQdimacs))}).code ==
          (brute_force(game) ? 10 : 20));
    if (Qcir(emitted(game, Format::kQcir)).variables() > 12) return;
    CHECK(z3_says(game) == (brute_force(game) ? "sat\n" : "unsat\n"));
    CHECK(run({"cvc5", scratch / "a.smt2"}).out == (brute_force(game) ? "sat\n" : "unsat\n"));
  };
  for_random_games(60, 18, agree);
  for (const char* degenerate : {R"({"game":"imo2018","board":3,"k":0})",
                                 R"({"game":"imo2018","board":"1x2","k":2,"red":["0,0"],"blue":["0,1"]})"}) {
    agree(*only<Stones>(*question_from(degenerate)));
  }
  agree(with_bound(Angel(), 0));
  for (const char* theta : {"90", "60", "45", "50"}) {
    for (const int cuts : {0, 1, 2}) {
      for (const auto& start : {std::optional<Angles>(), std::optional(parse_triangle("150,20,10"))}) {
        const Question game = triangle_question({parse_angle(theta), start}, cuts);
        CHECK(z3_says(game) == (solved(game).verdict().answer == true ? "sat\n" : "unsat\n"));
      }
    }
  }
}

}  // namespace synth::test
