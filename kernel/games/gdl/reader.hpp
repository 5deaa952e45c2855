// GDL, the language of general game playing, as stratified rules: see docs/bddl-gdl.md.
#pragma once

#include "kernel/games/front_end.hpp"
#include "kernel/games/gdl/terms.hpp"

namespace synth::gdl {

/// The first predicates, and the first symbols.
enum Keyword : std::uint8_t { kRole, kInit, kTrue, kDoes, kNext, kLegal, kGoal, kTerminal, kKeywords };

struct Condition {
  /// With `distinct`, the two arguments of the atom are compared.
  Pattern atom;
  int predicate = -1;
  bool negated = false;
  bool distinct = false;
  /// The atom's variables that the conditions before it bind, and the others.
  std::vector<int> bound;
  std::vector<int> fresh;
};

struct Clause {
  Pattern head;
  int predicate = 0;
  /// Each test stands after the atoms that bind its variables.
  std::vector<Condition> body;
  int variables = 0;
  int line = 0;
  /// Whether it negates a predicate of its own stratum, as in "0 unless 100".
  bool tangled = false;
};

/// What a predicate depends on.
enum class Needs : std::uint8_t { kNothing, kState, kMoves };

struct Description {
  [[nodiscard]] std::string message(int line, std::string_view cause) const {
    return Lines("", file).message(line, cause);
  }

  std::string file;
  Terms terms;
  std::vector<Clause> clauses;
  /// By predicate.
  std::vector<Needs> needs;
  /// The clauses of predicates that depend on each other. A group needs only itself and earlier ones.
  std::vector<std::vector<int>> strata;
  std::array<Ground, 2> roles{};
};

/// Keeps only the rules that matter to play. Throws `InputError`.
Description read_description(const SourceFile& file);

}  // namespace synth::gdl
