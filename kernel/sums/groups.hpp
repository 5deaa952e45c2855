// Any impartial game, as a sum of groups of variables. No move reads or writes the variables of two groups, so the
// groups play side by side. There may be only one.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "kernel/sums/alternation.hpp"
#include "kernel/sums/parts.hpp"

namespace synth::sums {

/// A part is the number of its group, and then a number for the value of each of its variables.
class Groups final : public Parts {
 public:
  /// Throws `WrongForm` unless both players have the same moves. The game must outlive it.
  explicit Groups(Alternation& game);

  void start(Sums& out) override;
  void options(Part part, Sums& out) override;
  std::vector<std::string> names(Part part) override;
  std::string describe(Part part) override;

  [[nodiscard]] std::size_t size() const { return groups_.size(); }

 private:
  /// The moves whose first few picks have these values. Its own picks are the rest.
  struct Family {
    Bindings picked;
    Moves moves;
  };
  struct Group {
    std::vector<int> variables;
    std::vector<Family> families;
  };
  /// Sees all the picks, and what they make of the part.
  using Visit = std::function<void(const Bindings&, Part)>;

  std::vector<Family> list_families();
  void gather(std::vector<Family> families);
  void for_each_move(Part part, const Visit& visit);
  Word number_of(Expr constant);

  Alternation& game_;
  Exprs& exprs_;
  Expr over_;
  std::vector<Group> groups_;
  Values values_;
  std::map<Rational, Word> numbers_;
};

}  // namespace synth::sums
