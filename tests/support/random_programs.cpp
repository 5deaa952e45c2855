#include "random_programs.hpp"

#include <fmt/format.h>

#include "brute_force.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

class ProgramWriter {
 public:
  explicit ProgramWriter(Random& random) : random_(random) {}

  std::string program() {
    std::string text = "players A, B\n" + one_of({"", "", "endless play: A wins\n", "endless play: B wins\n"});
    text += fmt::format("param n = {}\nvar a: 0..3 = n\nvar wide: {} = {}\nvar t[i: 0..2]: 0..2 = (i * n) mod 3\n",
                        small(), one_of({"int", "real", "-100..100"}), small());
    text += "var on[0..1, bool]: bool = false\nvar c: {red, green, blue} = red\nvar turn: players = A\n";
    text += "def f(x, y) = " + replaced(replaced(number(1), "wide", "x"), "t[0]", "y") + "\n";
    text += "param row = [2, 0, 1]\nvar bag: multiset of " + one_of({"int = {1, 1, 2}", "0..2 = 0..n mod 3"}) + "\n";
    text +=
        "def reach(i) = i in 0..2 and (" +
        one_of({"t[i] == 0 or t[i] == 1 and any(d: {-1, 1} | reach(i + d))", "reach(t[i]) and t[i + a] > 0 or i == a",
                "if t[i] == 2 then reach(i + 1) and reach(i - 1) else on[1, true]"}) +
        ")\n";
    calls_ = true;
    text += random_.one_in(3)
                ? block(2, 4)
                : one_of({"loop", "repeat 3", "while a < 3", "for p: players"}) + " {\n" + pick() + block(2, 3) + "}\n";
    numbers_.resize(3);
    return text + one_of({"", "A wins\n", "if " + truth(1) + " { A wins } else { B wins }\n"});
  }

 private:
  std::string one_of(const std::vector<std::string>& texts) { return random_.pick(texts); }
  std::string small() { return std::to_string(random_.between(0, 3)); }
  std::string fresh() { return "v" + std::to_string(++names_); }
  /// Mostly safe, and now and then a fault.
  std::string within(int size, int depth) {
    return random_.one_in(8) ? number(depth) : fmt::format("floor({}) mod {}", number(depth), size);
  }

  /// Fills each hole of the pattern, from the left: N a number, C a condition, P a player, S a symbol, I an index.
  std::string filled(const std::vector<std::string>& patterns, int depth) {
    std::string text;
    for (const char c : random_.pick(patterns)) {
      switch (c) {
        case 'N': text += number(depth - 1); break;
        case 'C': text += truth(depth - 1); break;
        case 'P': text += one_of({"A", "B", "turn", "other(turn)"}); break;
        case 'S': text += one_of({"red", "green", "blue", "c"}); break;
        case 'I': text += within(3, depth - 1); break;
        default: text += c;
      }
    }
    return text;
  }

  std::string binder() {
    const std::string type = filled({"0..2", "{3, 1}", "1..a", "a..2", "0..I", "1..floor(wide)", "t[0]..t[1]",
                                     "{a, 2, t[1]}", calls_ ? "bag" : "0..1"},
                                    1);
    return numbers_.emplace_back(fresh()) + ": " + type;
  }
  std::string binders() {
    const std::string first = binder();
    return random_.one_in(3) ? first + ", " + binder() : first;
  }

  std::string quantified(const std::string& word, int depth) {
    const std::size_t outer = numbers_.size();
    const std::string head = binders();
    const std::string body = word == "sum" || word == "min" || word == "max" ? number(depth - 1) : truth(depth - 1);
    numbers_.resize(outer);
    return fmt::format("{}({} | {})", word, head, body);
  }

  std::string number(int depth) {
    if (depth <= 0) return random_.one_in(3) ? one_of({small(), "n", "t[1]", "t[2]"}) : random_.pick(numbers_);
    if (random_.one_in(8)) return quantified(one_of({"count", "sum", "min", "max"}), depth);
    if (calls_ && random_.one_in(10)) return filled({"f(N, N)", "f(N, N)", "len(bag)", "row[1 + I]"}, depth);
    return filled({"N", "(N + N)", "(N - N)", "(N * N)", "(N / 2)", "(N div 2)", "(N mod (1 + a))", "(-N)", "abs(N)",
                   "min(N, N)", "max(N, N, 1)", "floor(N * 0.75)", "t[I]", "(if C then N else N)",
                   "(if a > 0 then N / a else 1)", "(3 div (N + 1))", "(N)^(I)", "gcd(I, a)", "xor(I, a)"},
                  depth);
  }

  std::string truth(int depth) {
    if (depth > 0 && random_.one_in(6)) return quantified(one_of({"any", "all"}), depth);
    if (depth > 0 && calls_ && random_.one_in(8))
      return filled({"reach(I)", "reach(a)", "N in bag", "bag == {1, N}"}, depth);
    if (depth <= 0) return filled({"N < N", "N == N", "on[1, true]", "c == S", "turn != P", "N >= 1"}, 0);
    return filled({"(C and C)", "(C or C)", "(not C)", "N <= N < N", "N != N", "N > N", "N in 1..2", "N in {0, N}",
                   "N in int", "S in {S, S}", "(N, N) in {(0, 1), (N, 2)}", "((C) == (C))", "on[a mod 2, C]",
                   "(a > 2 or t[a] == 1)", "true", "N not in 0..1", "prime(N)", "power(N, 2)", "fibonacci(N)"},
                  depth);
  }

  std::string pick() {
    std::string text = filled({"P picks "}, 0);
    if (random_.one_in(6)) {
      const std::string name = fresh();
      return text +
             fmt::format(
                 "{0}[1..2]: bool, {0}s: {{green, blue}} where {0}[1] or {0}[2]\non[0, true], c = {0}[1], {0}s\n",
                 name);
    }
    if (random_.one_in(8)) {
      const std::string guarded = filled({"@: int where 0 <= @ <= a\n", "@: int where abs(2 * @ - a) < 3 and C\n"}, 1);
      const std::string name = numbers_.emplace_back(fresh());
      return text + replaced(guarded, "@", name) + "t[2] = " + name + " mod 3\n";
    }
    text += binders();
    text += random_.one_in(2) ? " where " + truth(1) + "\n" : "\n";
    return text + one_of({"a", "t[1]"}) + " = (a + " + numbers_.back() + ") mod 3\n";
  }

  std::string statement(int depth) {
    const int kind = random_.between(0, depth > 0 ? 13 : 7);
    if (kind <= 1) return pick();
    if (kind == 2)
      return filled({"if C { P wins }\n", "if C { P wins }\n", "if C { draw }\n", "if C { P loses }\n",
                     "if count(i: 0..2 | t[i] == 1) >= 2 { P wins }\n"},
                    2);
    if (kind == 3) {
      const std::string value = within(3, 1);
      const std::string name = numbers_.emplace_back(fresh());
      return (random_.one_in(2) ? "let " + name : "var " + name + ": 0..2") + " = " + value + "\n";
    }
    if (kind <= 7) {
      return filled({"a = I\n", "t[I], t[I] = I, I\n", "wide = I + 1\n", "on[a mod 2, C] = C\n", "c = S\n",
                     "turn = P\n", "a, t[0] = t[0], I\n", "if a < 3 { a += 1 }\n", "t[k: a..2] = t[k mod 2]\n",
                     "on[k: 0..I, b: bool] = b and t[k] > 0\n", "if a in bag { bag -= {a} }\n",
                     "if len(bag) < 3 { bag = bag + {I} }\n", "bag = bag + bag - (bag + {I})\n", "hint keeps C\n"},
                    2);
    }
    const std::size_t outer = numbers_.size();
    std::string text;
    if (kind <= 9) {
      text = "if " + truth(1) + " {\n";
      text += block(depth - 1, 2);
      if (random_.one_in(2)) text += one_of({"} else {\n", "} else if " + truth(0) + " {\n"});
    } else if (kind <= 11) {
      text = "for " + binders();
      text += (random_.one_in(3) ? " where " + truth(0) : "") + " {\n";
    } else {
      text = filled({"repeat I {\n", "repeat floor(wide) {\n", "while C {\n", "while a > 0 {\na = a - 1\n"}, 1);
    }
    text += block(depth - 1, 2) + "}\n";
    numbers_.resize(outer);
    return text;
  }

  std::string block(int depth, int most) {
    const std::size_t outer = numbers_.size();
    std::string text;
    for (int left = random_.between(1, most); left > 0; --left) text += statement(depth);
    numbers_.resize(outer);
    return text;
  }

  Random& random_;
  std::vector<std::string> numbers_ = {"a", "wide", "t[0]"};
  int names_ = 0;
  bool calls_ = false;
};

/// Piles that start at the parameters, and mostly shrink.
class OpenProgramWriter {
 public:
  explicit OpenProgramWriter(Random& random)
      : random_(random), type_(random.one_in(2) ? "int" : "real"), two_piles_(random.one_in(4)) {}

  std::string program() {
    std::string text = "players A, B\n" + filled({"", "", "endless play: P wins\n"});
    text += two_piles_ ? filled({"param n, m: T\n", "param n, m: T where n >= 0 and m >= 0\n"})
                       : filled({"param n: T\n", "param n: T where n >= K\n", "param n: T where K < n < 9\n"});
    text += filled({two_piles_ ? "var x: T = n\nvar y: T = m\n" : "var x: T = n\n"}) + "var f: 0..2 = 0\n";
    text += filled({"loop {\n", "while X > K {\n", "while x > K/2 {\n", "repeat 2 {\n"});
    for (int turn = random_.between(1, 2); turn > 0; --turn) text += one_turn("t" + std::to_string(turn));
    return text + filled({"}\n", "}\nP wins\n", "}\nif C { A wins } else { B wins }\n"});
  }

 private:
  std::string one_turn(const std::string& pick) {
    pick_ = pick;
    std::string text = filled({"P picks V: 1..2", "P picks V: {1, 3}", "P picks V: -1..1", "P picks V: {2, 3}"});
    text += filled({"\n", " where V <= X\n", " where V <= abs(X)\n"});
    if (random_.one_in(4)) text = filled({"P picks V: T where 1 <= V <= 2\n", "P picks V: T where 0 < V <= X\n"});
    text += filled({"x = x - V\n", "x = x - V\n", two_piles_ ? "y = y - V\n" : "x = max(x - V, 0)\n"});
    text += filled({"", "", "f = (f + floor(V)) mod 3\n", "f = floor(N) mod 3\n", "if C { x = N }\n",
                    "if C { f = 2 div (f + K) }\n"});
    return text + filled({"", "if C { P wins }\n", "if C { P wins }\n", "if C { draw }\n"});
  }

  /// Fills each hole: T the piles' type, X a pile, V the pick, K a constant, N a number, C a condition, P a player.
  std::string filled(const std::vector<std::string>& patterns) {
    std::string text;
    for (const char c : random_.pick(patterns)) {
      switch (c) {
        case 'T': text += type_; break;
        case 'X': text += two_piles_ && random_.one_in(2) ? "y" : "x"; break;
        case 'V': text += pick_; break;
        case 'K': text += std::to_string(random_.between(0, 3)); break;
        case 'N':
          text += filled({"X", "X", "X - f", "abs(X)", "max(X, -f)", "min(X, K)", "X mod 2", "X mod 3", "X div 2",
                          "floor(X)", "f * X"});
          break;
        case 'C': text += filled({"N == K", "N < K", "N > K + 3", "N in {K, -K}", "f == K and N <= K"}); break;
        case 'P': text += random_.one_in(2) ? "A" : "B"; break;
        default: text += c;
      }
    }
    return text;
  }

  Random& random_;
  std::string type_;
  bool two_piles_;
  std::string pick_;
};

}  // namespace

std::string random_program(Random& random) { return ProgramWriter(random).program(); }
std::string random_open_program(Random& random) { return OpenProgramWriter(random).program(); }

CompiledGame program_game(const std::string& source, const Json& more) {
  Json question = {{"game", "game"}, {"source", source}};
  question.update(more);
  return *only<CompiledGame>(*read_question(Field(question, "the question")));
}

Positions::Positions(const std::string& source, const language::Settings& settings)
    : program_(std::make_shared<const language::Program>(language::parse_program({"source", source}, settings))),
      positions_{language::Interpreter(*program_)} {
  using language::Interpreter;
  constexpr std::size_t kMostPositions = 400;
  while (!listed() && positions_.size() < kMostPositions) {
    Interpreter from = positions_[moves_.size()];
    auto& moves = moves_.emplace_back();
    if (from.status() != Interpreter::Status::kPicking) continue;
    from.for_each_choice(kMostCount, [&](const Values& values) {
      Interpreter next = from;
      const bool legal = next.judge(values) == Interpreter::Choice::kLegal;
      next.pick(values);
      const auto same = std::ranges::find_if(positions_, [&](const Interpreter& old) {
        return old.status() == next.status() && old.player() == next.player() &&
               (old.status() != Interpreter::Status::kPicking || old.same_position(next));
      });
      moves.emplace_back(same - positions_.begin(), legal);
      if (same == positions_.end()) positions_.push_back(next);
      return true;
    });
  }
}

bool Positions::wins(int hero, Side side, Count bound) const {
  using enum language::Interpreter::Status;
  const Side endless = winner_if(bound == kNoBound && program_->endless == hero);
  std::vector<bool> won(positions_.size());
  for (Count left = 0; left <= bound; ++left) {
    const std::vector<bool> before = won;
    for (std::size_t i = 0; i < won.size(); ++i) {
      const Side player = winner_if(positions_[i].player() == hero);
      const auto status = positions_[i].status();
      const auto good = [&](const auto& move) { return before[move.first]; };
      if (status != kPicking) {
        won[i] = status != kFaulted && side == (status == kWon ? player : (status == kEndless ? endless : Side::kFoe));
      } else if (left == 0) {
        won[i] = side == endless && (bound >= kEver || player != side ||
                                     std::ranges::any_of(moves_[i], &std::pair<std::size_t, bool>::second));
      } else {
        won[i] = player == side ? std::ranges::any_of(moves_[i], good) : std::ranges::all_of(moves_[i], good);
      }
    }
    if (left > 0 && won == before) break;
  }
  return won[0];
}

std::optional<bool> Positions::answer(int hero, Count bound) const {
  if (wins(hero, Side::kHero, bound)) return true;
  return wins(hero, Side::kFoe, bound) ? std::optional(false) : std::nullopt;
}

void for_random_programs(int count, std::uint64_t seed,
                         const std::function<void(const std::string&, const Positions&, Random&)>& use) {
  Random random(seed);
  for (int left = share_of(count); left > 0;) {
    const std::string source = random_program(random);
    INFO(source);
    const Positions positions(source);
    if (!positions.listed()) continue;
    use(source, positions, random);
    --left;
  }
}

}  // namespace synth::test
