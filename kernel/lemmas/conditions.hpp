// Conditions on states, and whether some state of a set meets them.
//
// A fact is "this variable may have this value", and has one bit. A set of states is a set of facts: it holds each
// state in which every variable has a value whose fact is there. Conditions have no negation, so one that fails
// when each atom is given the benefit of the doubt fails in every state of the set.
#pragma once

#include <map>

#include "base/bits.hpp"
#include "base/text.hpp"

namespace synth {

/// Equal conditions have one number.
// NOLINTNEXTLINE(performance-enum-size): only the first two have names
enum class Condition : std::int32_t { kNever, kAlways };

/// Where a variable's facts are: side by side in one word.
struct FactField {
  int word = 0;
  Word bits = 0;
  friend auto operator<=>(const FactField&, const FactField&) = default;
};

class Conditions {
 public:
  /// A condition, and what it adds to a total where it holds.
  using Vote = std::pair<Condition, Count>;
  /// An atom has a field: that variable has one of the `facts`. Otherwise, the votes add up to at least `needed`.
  struct Node {
    FactField field;
    Word facts = 0;
    std::vector<Vote> votes;
    Count needed = 0;
    Count total = 0;
    friend auto operator<=>(const Node&, const Node&) = default;
  };

  Condition atom(const FactField& field, Word facts);
  Condition at_least(std::vector<Vote> votes, Count needed);
  Condition all(const std::vector<Condition>& parts) { return joined(parts, true); }
  Condition any(const std::vector<Condition>& parts) { return joined(parts, false); }
  [[nodiscard]] const Node& operator[](Condition condition) const { return nodes_[static_cast<int>(condition)]; }

  /// Chooses the set for the calls below.
  void look_at(std::span<const Word> facts);
  /// False only where no state of the set meets the condition.
  bool may_hold(Condition condition) {
    const Node& node = (*this)[condition];
    return node.field.bits != 0 ? (facts_[node.field.word] & node.facts) != 0 : may_get_votes(condition);
  }
  /// Exactly whether some state of the set meets all of them. They are tried from the last.
  bool hold_somewhere(std::span<const Condition> conditions);

 private:
  struct Memo {
    /// The set that it is about, and that set's place in `looks_`.
    std::uint64_t look = 0;
    std::uint32_t depth = 0;
    bool may_hold = false;
    bool surely_holds = false;
  };
  Condition number(Node node);
  Condition joined(const std::vector<Condition>& parts, bool needs_all);
  bool may_get_votes(Condition condition);
  bool may_all_hold(std::span<const Condition> conditions);
  const Node* undecided_atom(Condition condition);

  std::vector<Node> nodes_ = {{.needed = 1}, {}};
  std::map<Node, Condition> numbers_;
  std::vector<Word> facts_;
  /// Numbers that are never used again: for the chosen set, and for each piece on the way down to `facts_`.
  std::vector<std::uint64_t> looks_;
  std::uint64_t last_look_ = 0;
  std::vector<Memo> memos_{2};
};

}  // namespace synth
