// The game is written as a tree, with a subformula for each half. Z3 does far better on this than on a chain with one
// universal block for each cut.
#include "encode/triangle_smt.hpp"

#include <fmt/format.h>

#include "base/budget.hpp"
#include "kernel/arithmetic/smt_terms.hpp"

namespace synth {
namespace {

/// Mulan wins from the triangle whose angles are these terms. `blocks` counts the cuts that have been written.
void write_win(std::ostream& out, const std::string& theta, const std::array<std::string, 3>& angles, Count cuts,
               Count& blocks) {
  poll();
  const auto& [a, b, c] = angles;
  const std::string has_theta = fmt::format("(or (= {1} {0}) (= {2} {0}) (= {3} {0}))", theta, a, b, c);
  if (cuts == 0) {
    out << has_theta;
    return;
  }
  const std::string number = std::to_string(++blocks);
  const std::string x = "x" + number;
  const std::string beta = "B" + number;
  const std::string gamma = "C" + number;
  const auto base = [&](const std::string& first, const std::string& second) {
    return fmt::format("(and (= {} {}) (= {} {}))", beta, first, gamma, second);
  };
  out << fmt::format("(or {}\n(exists (({} Real) ({} Real) ({} Real)) (and (or {} {} {})\n", has_theta, x, beta, gamma,
                     base(b, c), base(c, a), base(a, b));
  out << fmt::format("(and (and (< {0} {1}) (< (+ {2} {1}) 180))\n", gamma, x, beta);
  write_win(out, theta, {beta, x, fmt::format("(+ (* (- 1) {}) (* (- 1) {}) 180)", beta, x)}, cuts - 1, blocks);
  out << '\n';
  write_win(out, theta, {gamma, fmt::format("(+ (* (- 1) {}) 180)", x), fmt::format("(+ (* (- 1) {}) {})", gamma, x)},
            cuts - 1, blocks);
  out << "))))";
}

}  // namespace

Sizes write_triangle(std::ostream& out, const Triangle& triangle, Count cuts, const Heading& heading) {
  write_smt_heading(out, "LRA", heading);
  out << "; Play starts from A, B, C. Each existential block is a move: it names the state anew, and chooses x.\n"
         "; The first move's variables end in 1.\n"
         "(assert (forall ((A Real) (B Real) (C Real)) (=> (and (= (+ A B C) 180) (< 0 A) (< 0 B) (< 0 C)";
  for (int i = 0; triangle.start && i < 3; ++i)
    out << fmt::format(" (= {} {})", "ABC"[i], smt_number((*triangle.start)[i]));
  out << ")\n";
  Count blocks = 0;
  write_win(out, smt_number(triangle.theta.value()), {"A", "B", "C"}, cuts, blocks);
  out << ")))\n(check-sat)\n(exit)\n";
  return {{"variables", 3 * (1 + blocks)}};
}

}  // namespace synth
