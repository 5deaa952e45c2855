// A search for values that meet some claims, which records why there are none. It learns from conflicts, as SAT solvers
// do, and knows linear arithmetic. Entries, quantifiers and all that is not linear are just names to it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/linear.hpp"
#include "export/lean/board_terms.hpp"
#include "export/lean/refutation.hpp"

namespace synth::lean_boards {

/// A refutation, for the checker in board_clauses.lean.
struct ClauseProof {
  /// A term of the type `Clauses.Proof`, and a list of the literals that it refutes.
  std::string proof;
  std::string literals;
  /// The claims that those literals stand for, and what its names for numbers and for conditions stand for.
  std::vector<TermId> claims;
  std::vector<TermId> numbers;
  std::vector<TermId> conditions;
};

/// Twice the number of a node where it holds, and one more where it fails.
using Literal = int;

struct ClauseNode {
  TermId term = 0;
  /// Empty for a comparison or a name. One part has the node's own value.
  std::vector<Literal> parts;
  /// Of a comparison, as `shapeOf` in Lean.
  std::optional<LinearShape> holds;
  std::optional<LinearShape> fails;
  std::vector<int> atoms;
  /// The first of the conflicts that tie it to its parts, and their number.
  int first_gate = 0;
  int gates = 0;
};

/// Literals that cannot all be true.
struct Conflict {
  enum class Kind : std::uint8_t { kGate, kLinear, kChain };
  Kind kind = Kind::kGate;
  std::vector<Literal> literals;
  /// Of a chain: earlier conflicts, each with the literal that it rules out.
  std::vector<std::pair<int, Literal>> hints;
  /// Of a gate.
  int node = 0;
};

/// The last conflict is among the given literals.
struct ClauseRecord {
  std::vector<ClauseNode> nodes;
  std::vector<Conflict> conflicts;
  std::map<Literal, TermId> given;
};

/// As a `Lean.RArray`, whose keys count from `first`. There must be some items.
std::string search_tree(std::span<const std::string> items, std::size_t first = 0);

/// With only the nodes and the conflicts that the last one needs.
ClauseProof clause_proof(const Terms& terms, const ClauseRecord& record);

/// `atoms` numbers the variables of the rows, and grows by those that are new.
LinearShape shape_of(const Terms& terms, TermId comparison, bool holds, std::map<TermId, int>& atoms);

class ClauseSearch {
 public:
  explicit ClauseSearch(const Terms& terms) : terms_(terms) {}

  void assume(TermId claim);
  /// Whether it finds values. It settles only as many conditions as it takes to meet the claims.
  bool solve();
  [[nodiscard]] std::optional<bool> truth_of(TermId claim) const;
  /// Nothing for an atom that no comparison reads.
  [[nodiscard]] std::optional<Rational> value_of(TermId atom) const;
  /// Once `solve` has found no values.
  [[nodiscard]] ClauseProof proof() const { return clause_proof(terms_, record_); }

 private:
  static constexpr int kNone = -1;
  struct Setting {
    Literal literal = kNone;
    int level = 0;
    int reason = kNone;
    double activity = 0;
    bool was_true = false;
  };

  Literal literal_of(TermId claim);
  int add_node(TermId claim, std::vector<Literal> parts);
  int add_conflict(Conflict conflict);
  [[nodiscard]] bool is_true(Literal literal) const { return settings_[literal / 2].literal == literal; }
  [[nodiscard]] bool is_open(Literal literal) const { return settings_[literal / 2].literal == kNone; }
  [[nodiscard]] const std::optional<LinearShape>& shape(Literal literal) const;
  void set(Literal literal, int reason);
  void undo_above(int level);

  /// These three return a conflict whose literals are all true, or `kNone`.
  int restart();
  int propagate();
  int check_arithmetic();
  /// Returns whether its literals are all true. Where one is left, that is ruled out.
  bool visit(int conflict);
  /// Some of the literals that cannot all hold, or else nothing, with a point where they do.
  std::optional<std::set<Literal>> core_of(const std::vector<Literal>& literals, Values& point) const;
  /// The comparisons on the trail that share atoms with this one, however remotely. It marks their atoms.
  std::vector<Literal> linked_to(Literal literal, std::vector<bool>& atoms) const;
  /// With as few of the core's literals as will do, and rather the early ones.
  int add_linear(std::vector<Literal> bounds, const std::set<Literal>& core);
  /// Returns false where the conflict rests on the claims alone.
  bool learn(int conflict);
  [[nodiscard]] Literal next_decision() const;

  const Terms& terms_;
  ClauseRecord record_;
  std::map<TermId, int> node_numbers_;
  std::map<TermId, int> atoms_;
  /// The conflicts that each literal is in.
  std::vector<std::vector<int>> uses_;
  std::vector<Setting> settings_;
  std::vector<Literal> trail_;
  /// How much of the trail has been propagated, and how much the point meets.
  std::size_t propagated_ = 0;
  std::size_t checked_ = 0;
  int level_ = 0;
  double bump_ = 1;
  Values point_;
};

}  // namespace synth::lean_boards
