// Proofs, for Lean, of implications in linear arithmetic. Its tactics are slow to split cases, so that is done here.
// Each case ends in a few comparisons that contradict each other, and each such fact has a refutation.
#pragma once

#include <map>
#include <set>

#include "export/lean/meaning.hpp"

namespace synth {

struct Hypothesis {
  std::string name;
  Phrase claim;
};

class Obligations {
 public:
  explicit Obligations(Phrasing& phrasing) : say_(phrasing) {}

  /// A term that proves the goal where the hypotheses are in scope. The implication must hold.
  std::string prove(const std::vector<Hypothesis>& hypotheses, const Phrase& goal);
  /// The theorems that these terms use.
  [[nodiscard]] std::string theorems(std::string_view terms);

 private:
  /// A claim or its negation, as far as it is known in one case.
  struct Known {
    Phrase claim;
    bool holds = true;
    std::string proof;
    /// The split that it comes from.
    int depth = 0;
  };
  /// A comparison's number, and whether it holds.
  using Literal = std::pair<int, bool>;
  /// Literals that cannot all hold.
  using Core = std::set<Literal>;
  struct Case {
    std::map<Literal, Known> literals;
    /// Each is an "or", or the negation of an "and".
    std::vector<Known> choices;
  };
  /// A proof of `False`, and the splits that it needs.
  struct Refutation {
    std::string term;
    std::set<int> depths;
  };

  /// Returns a refutation where the claim is plainly at odds with the case.
  std::optional<Refutation> add(Case& into, const Known& known);
  std::pair<Known, Known> halves(const Known& known);
  Refutation refute(Case current, const std::vector<Known>& news, int depth);
  Refutation by_core(const Case& current, const Core& core);
  [[nodiscard]] Meaning::Claims claims_of(const Core& core) const;
  [[nodiscard]] std::map<std::string, Sort> names_in(const Core& core) const;

  Phrasing& say_;
  Meaning meaning_;
  std::vector<Phrase> atoms_;
  std::map<std::string, int> atom_numbers_;
  /// Each with its theorem's number.
  std::map<Core, std::size_t> cores_;
  Count cases_ = 0;
};

}  // namespace synth
