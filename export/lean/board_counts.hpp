// Instances of the laws in board_counts.lean.
#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "export/lean/board_boxes.hpp"
#include "export/lean/board_demand.hpp"

namespace synth::lean_boards {

class Counts {
 public:
  /// The claims are those that the demand starts with.
  Counts(Demand& demand, const std::vector<Law>& claims);

  /// Ties each sum to the signs of its terms.
  void add_signs();
  /// Works out the sums that read no array, and compares those over one box. The first does so only if the goal has a
  /// sum.
  void compare_with(TermId goal);
  void compare_all();
  /// Takes the last term off each sum, which is of use where the ends are close.
  void write_out();

 private:
  /// Sums inside each other, as one over a box whose ends read none of its indices.
  struct BoxSum {
    TermId sum = 0;
    Ends box;
    Cell indices;
    TermId term = 0;
  };

  void note_wishes(TermId term, bool larger);
  const BoxSum& box_sum(TermId sum);
  TermId term_at(const BoxSum& total, const Cell& cell) { return terms_.with_values(total.term, total.indices, cell); }
  std::string function_text(const BoxSum& total, TermId term);
  TermId somewhere(const BoxSum& total, TermId claim);

  void work_out(const BoxSum& total);
  TermId by_classes(const BoxSum& total, int period, const Cell& start, TermId size);
  void compare(const BoxSum& first, const BoxSum& second);
  std::vector<Cell> cells_changed(const BoxSum& total);
  TermId is_new(const Cell& cell, std::span<const Cell> others);

  Demand& demand_;
  Terms& terms_;
  std::map<TermId, BoxSum> sums_;
  /// Each term, with whether the claims can gain by its being larger, or else smaller. A bound helps only against that.
  std::set<std::pair<TermId, bool>> wishes_;
  std::set<TermId> worked_out_;
  std::set<std::pair<TermId, TermId>> compared_;
};

}  // namespace synth::lean_boards
