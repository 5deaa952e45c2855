// Games of heaps. The state is one multiset, and a move takes out one member and puts in others, whatever the rest are.
// So the members play side by side. A state that is one number is one heap.
#pragma once

#include <string>
#include <vector>

#include "kernel/sums/alternation.hpp"
#include "kernel/sums/parts.hpp"

namespace synth::sums {

struct HeapRules {
  /// The variable that stands for the heap that is played in.
  int heap = 0;
  /// With the other picks. They have no updates.
  Moves moves;
  /// What a move puts in, where the condition holds.
  struct Member {
    Expr when;
    Expr size;
  };
  std::vector<Member> members;
  std::vector<Expr> start;
};

/// Throws `WrongForm` unless the game is of this form, and both players have the same moves.
HeapRules heap_rules_of(Alternation& game);

/// A part is one word: the size of a heap.
class Heaps final : public Parts {
 public:
  /// The game must outlive it.
  Heaps(Alternation& game, HeapRules rules) : game_(game), exprs_(game.exprs), rules_(std::move(rules)) {}

  void start(Sums& out) override;
  void options(Part part, Sums& out) override;
  std::vector<std::string> names(Part part) override;
  std::string describe(Part part) override;

  static std::array<Word, 1> part_of(Count size) { return {static_cast<Word>(size)}; }

 private:
  /// `visit` sees all the picks, and the substitution that they make.
  void for_each_move(Part part, const std::function<void(const Bindings&, Substitution&)>& visit);
  void add_heap(Expr size, Sums& out) const;

  Alternation& game_;
  Exprs& exprs_;
  HeapRules rules_;
};

}  // namespace synth::sums
