// A depth-first search of sums of rows. It finds out whether a short row is zero as soon as it meets that row.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "kernel/sums/rows.hpp"

namespace synth::sums {

/// An exchange of two letters that swaps the players, or else the empty text.
std::string swap_for(const RowRules& rules);

class RowSearch {
 public:
  explicit RowSearch(Rows& rows) : rows_(rows) {}

  /// A row's place in its sum, and an option of it.
  struct Choice {
    int place;
    int option;
    friend auto operator<=>(const Choice&, const Choice&) = default;
    void write(std::string& tape) const;
  };
  /// Nothing where the first player loses.
  std::optional<Choice> first_move();
  /// As `check_lost_sums` reads them.
  std::string take_lemmas() { return std::move(lemmas_); }

 private:
  struct Child {
    /// The moves that are left. The fewer, the sooner it is tried.
    int cost;
    Choice choice;
    RowSum sum;
  };

  std::optional<Choice> winning_move(const RowSum& sum, int mover);
  std::optional<Choice> expand(const RowSum& sum, int mover);
  void look_at(int row);
  int moves_in(const RowSum& sum);
  [[nodiscard]] bool is_known_lost(const RowSum& sum, int mover) const;

  Rows& rows_;
  std::vector<bool> looked_at_;
  /// By mover.
  std::array<PartIndex, 2> decided_;
  std::array<std::vector<std::optional<Choice>>, 2> choices_;
  std::string lemmas_;
};

}  // namespace synth::sums
