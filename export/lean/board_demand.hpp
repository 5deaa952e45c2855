// One step of a plan, as claims that cannot all hold, and the instances of laws that have been added to them.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "export/lean/board_clauses.hpp"

namespace synth::lean_boards {

/// A claim, and a Lean term that proves it.
struct Law {
  TermId claim = 0;
  /// Its terms are `quoted`.
  std::string proof;
  /// If set, the proof shows that some value of this new variable meets the claim.
  std::optional<TermId> witness;
};

/// Stands for the term in a law's proof, until it is known that the law is needed.
std::string quoted(TermId term);

/// Values for variables that the claims do not have.
using Trial = std::map<TermId, Rational>;

class Demand {
 public:
  /// Gives a proof that two terms in one variable are equal, if it finds one.
  using ProveSame = std::function<std::optional<std::string>(TermId claim, TermId variable)>;

  explicit Demand(Terms& all_terms, ProveSame prove_same = nullptr)
      : terms(all_terms), search_(all_terms), prove_same_(std::move(prove_same)) {}

  /// A term's age is the number of instances that it took to come to it. Returns whether the law is new.
  bool assume(Law law, int age);
  [[nodiscard]] std::size_t size() const { return laws_.size(); }
  /// The terms of that form so far, outside lambdas.
  std::vector<TermId> met(Form form) { return met_[form]; }
  [[nodiscard]] bool has_met(TermId term) const { return ages_.contains(term); }
  [[nodiscard]] int age_of(TermId term) const { return ages_.at(term); }

  /// Whether some values meet the claims, where entries, sums and quantifiers are just names.
  bool solve();
  /// At those values, with 0 and 1 for truths. Nothing where they leave it open.
  [[nodiscard]] std::optional<Rational> value(TermId term, const Trial& trial = {}) const;
  /// Adds the laws of functions, remainders and products that the values break.
  void mend_functions();

  /// Once there are no values.
  [[nodiscard]] ClauseProof proof() const { return search_.proof(); }
  /// A term that proves `False`. `step` names the theorem that the clauses' proof passes its check.
  [[nodiscard]] std::string contradiction(const ClauseProof& clauses, const std::string& step) const;

  Terms& terms;

 private:
  /// A function, and the values of its arguments.
  using Call = std::pair<TermId, Values>;

  void meet(TermId term, int age);
  /// Of a term in one variable with a remainder in it: that variable, and the values at some small numbers.
  [[nodiscard]] std::optional<Call> map_of(TermId term) const;
  void define(TermId atom, int age);
  void multiply_out(TermId product, int age);
  void mend_remainder(TermId remainder);
  void assume_congruence(TermId first, TermId second);
  [[nodiscard]] std::optional<Call> call_of(TermId term, const Trial& trial) const;
  [[nodiscard]] std::optional<Rational> connective(const TermNode& node, const Trial& trial) const;

  ClauseSearch search_;
  ProveSame prove_same_;
  /// The first term for each `map_of`.
  std::map<Call, TermId> maps_;
  std::map<TermId, Law> laws_;
  std::map<TermId, int> ages_;
  std::map<Form, std::vector<TermId>> met_;
  /// The first term that makes each call, at the values that were found last.
  std::map<Call, TermId> calls_;
  /// How many values of its first factor each product has been tried at.
  std::map<TermId, int> tries_;
};

}  // namespace synth::lean_boards
