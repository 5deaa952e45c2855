// Witnesses and instances of quantifiers. As in synth's checker, they are taken at the indices that a step reads. Each
// is true, so a poor choice can only get a proof refused.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "export/lean/board_demand.hpp"

namespace synth::lean_boards {

/// Finds values of some variables at which a term in them reads an entry, or at which its comparisons turn.
class Pattern {
 public:
  Pattern(Terms& terms, TermId term, Cell variables);

  /// One for each way to read the entry. It has -1 for each variable that is left open.
  [[nodiscard]] std::vector<Cell> reading(TermId entry) const;
  /// The same for each comparison.
  [[nodiscard]] std::vector<Cell> turning() const;
  /// The cells that one condition demands, as a store does.
  [[nodiscard]] std::vector<Cell> stored() const;
  /// The indices at which it reads arrays.
  [[nodiscard]] std::vector<Cell> cells_read() const;
  /// Whether it says that something in the variables equals something else, as the test of a store does.
  [[nodiscard]] bool is_store(TermId part) const;
  /// The least number that its divisors of the variables divide, if it is small, and otherwise 1.
  [[nodiscard]] int period() const;

 private:
  /// Where the gap is a multiple of one variable, and otherwise known.
  void solve(LinearSum gap, Cell& cell) const;
  [[nodiscard]] LinearSum gap_of(TermId left, TermId right) const;
  [[nodiscard]] bool is_open(TermId term) const { return open_.contains(term); }

  Terms* terms_;
  Cell variables_;
  /// The parts of the term that read a variable, its own or an inner lambda's.
  std::set<TermId> open_;
};

class Instances {
 public:
  explicit Instances(Demand& demand) : demand_(demand), terms_(demand.terms) {}

  /// For each "some" that holds at the demand's values, and each "all" that fails.
  void add_witnesses();
  /// For the others. It adds those that are most likely to help, if any come from terms of at most that age.
  /// With `guesses`, it may take cells that no entry reads and that the values leave open.
  void add_instances(int age, bool guesses);

 private:
  /// Quantifiers of one kind inside each other, as one.
  struct Block {
    TermId quantifier = 0;
    Cell variables;
    TermId body = 0;
    std::set<Cell> done;
  };
  struct Candidate {
    Block* block = nullptr;
    Cell cell;
    int age = 0;
  };
  /// The lowest is taken.
  using Rating = std::tuple<bool, int, int>;

  Block& block_of(TermId quantifier);
  TermId opened(TermId term, Form form, Cell& variables);
  void rate(Block& block);
  void rate(Block& block, const Cell& cell, int age, bool is_mixed);
  void instantiate(const Candidate& candidate);

  Demand& demand_;
  Terms& terms_;
  std::map<TermId, Block> blocks_;
  std::set<TermId> witnessed_;
  /// The inner quantifiers of instances, which need none of their own.
  std::set<TermId> inner_;
  std::map<Rating, std::vector<Candidate>> rated_;
};

}  // namespace synth::lean_boards
