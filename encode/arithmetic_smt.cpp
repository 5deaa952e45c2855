#include "encode/arithmetic_smt.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/budget.hpp"
#include "kernel/arithmetic/smt_terms.hpp"

namespace synth {
namespace {

using Texts = std::vector<std::string>;

std::string smt_apply(std::string_view function, const Texts& arguments, const std::string& unit) {
  if (arguments.size() <= 1) return arguments.empty() ? unit : arguments[0];
  return fmt::format("({} {})", function, fmt::join(arguments, " "));
}

std::string smt_term(const Term& term, const Texts& names) {
  Texts parts;
  for (int i = 0; i < term.width(); ++i) {
    if (term.factor(i) != 0)
      parts.push_back(term.factor(i) == 1 ? names[i] : fmt::format("(* {} {})", smt_number(term.factor(i)), names[i]));
  }
  if (term.constant() != 0) parts.push_back(smt_number(term.constant()));
  return smt_apply("+", parts, "0");
}

std::string smt_polyhedron(const Polyhedron& polyhedron, const Texts& names) {
  constexpr std::array kSigns = {"=", "<", "<="};
  Texts parts;
  for (const auto& [term, relation] : polyhedron) {
    Term left = std::max(term.constant(), Rational(0));
    for (int i = 0; i < term.width(); ++i) left.add(Term::variable(i), std::max(term.factor(i), Rational(0)));
    parts.push_back(fmt::format("({} {} {})", kSigns[static_cast<int>(relation)], smt_term(left, names),
                                smt_term(left - term, names)));
  }
  return smt_apply("and", parts, "true");
}

std::string smt_binder(const Texts& names) { return fmt::format("(({} Real))", fmt::join(names, " Real) (")); }

/// Writes the game as a tree, with a subformula for each outcome. Z3 does far better on this than on
/// a chain with one universal block for each round.
class TreeWriter {
 public:
  TreeWriter(std::ostream& out, const ArithmeticGame& game, const std::vector<LinearMap>& namings, const Texts& names)
      : out_(out), game_(game), namings_(namings), names_(names) {
    for (int variable = 0; variable < game.variables; ++variable) {
      const auto reads = [&](const Term& term) { return term.factor(variable) != 0; };
      const auto move_reads = [&](const ArithmeticMove& move) {
        return std::ranges::any_of(move.legal, reads, &Constraint::term) ||
               std::ranges::any_of(move.outcomes,
                                   [&](const LinearMap& outcome) { return std::ranges::any_of(outcome, reads); });
      };
      if (std::ranges::any_of(game.moves, move_reads)) read_.push_back(variable);
    }
  }

  /// The hero wins from the state whose variables are these terms.
  void write_win(const Texts& state, Count moves) {
    poll();
    Texts goal;
    for (const Polyhedron& piece : game_.goal) goal.push_back(smt_polyhedron(piece, state));
    if (moves == 0) {
      out_ << smt_apply("or", goal, "false");
      return;
    }
    ++nodes_;
    Texts own;
    for (const std::string& name : names_) own.push_back(fmt::format("{}{}", name, nodes_));
    Texts bound(own.begin() + game_.variables, own.end());
    for (const int variable : read_) bound.push_back(own[variable]);
    variables_ += std::ssize(bound);
    out_ << fmt::format("(or {}\n(exists {} (and {}\n", smt_apply("or", goal, "false"), smt_binder(bound),
                        renaming(state, own));
    out_ << (game_.moves.size() > 1 ? "(or " : "");
    for (const ArithmeticMove& move : game_.moves) {
      out_ << "(and " << smt_polyhedron(move.legal, own);
      for (const LinearMap& outcome : move.outcomes) {
        Texts next;
        for (const Term& term : outcome) next.push_back(smt_term(term, own));
        out_ << '\n';
        write_win(next, moves - 1);
      }
      out_ << ')';
    }
    out_ << (game_.moves.size() > 1 ? "))))" : ")))");
  }

  [[nodiscard]] Count variables() const { return variables_; }

 private:
  [[nodiscard]] std::string renaming(const Texts& state, const Texts& own) const {
    Texts ways;
    for (const LinearMap& naming : namings_) {
      Texts equations;
      for (const int variable : read_)
        equations.push_back(fmt::format("(= {} {})", own[variable], smt_term(naming[variable], state)));
      ways.push_back(smt_apply("and", equations, "true"));
    }
    return smt_apply("or", ways, "false");
  }

  std::ostream& out_;
  const ArithmeticGame& game_;
  const std::vector<LinearMap>& namings_;
  const Texts& names_;
  /// The variables that the moves depend on.
  std::vector<int> read_;
  Count nodes_ = 0;
  Count variables_ = 0;
};

}  // namespace

Sizes write_arithmetic(std::ostream& out, const ArithmeticGame& game, const std::vector<LinearMap>& namings,
                       const Polyhedron& starts, Count moves, const std::vector<std::string>& names,
                       const Heading& heading) {
  write_smt_heading(out, "LRA", heading);
  const Texts first(names.begin(), names.begin() + game.variables);
  out << fmt::format(
      "; Play starts from {}. Each existential block is a move: it names the state anew, and chooses {}.\n"
      "; The first move's variables end in 1.\n",
      fmt::join(first, ", "), fmt::join(std::span(names).subspan(game.variables), ", "));
  out << fmt::format("(assert (forall {} (=> {}\n", smt_binder(first), smt_polyhedron(starts, first));
  TreeWriter tree(out, game, namings, names);
  tree.write_win(first, moves);
  out << ")))\n(check-sat)\n(exit)\n";
  return {{"variables", game.variables + tree.variables()}};
}

}  // namespace synth
