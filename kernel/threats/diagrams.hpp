// Numbers that depend on who owns which cell, as ordered decision diagrams.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

#include "kernel/rules/expr.hpp"
#include "kernel/sums/parts.hpp"
#include "kernel/threats/game.hpp"

namespace synth::threats {

/// Equal functions are the same diagram. Truth values are the numbers 0 and 1.
using Diagram = std::int32_t;
inline constexpr Diagram kNever = 0;
inline constexpr Diagram kAlways = 1;

/// What holds where the first player owns a cell, where the second does, and where it is free.
using Branches = std::array<Diagram, 3>;
inline constexpr int kIfFree = 2;

class Diagrams {
 public:
  Diagrams();

  Diagram constant(const Rational& value);
  /// The branches must test only higher cells.
  Diagram test(int cell, const Branches& branches);
  /// For an operation of two numbers, or of two truth values.
  Diagram apply(Op op, Diagram a, Diagram b);
  Diagram negation(Diagram a) { return apply(Op::kEqual, a, kNever); }
  Diagram differ(Diagram a, Diagram b) { return negation(apply(Op::kEqual, a, b)); }

  [[nodiscard]] bool is_constant(Diagram a) const { return cell(a) == kWordBits; }
  [[nodiscard]] const Rational& value(Diagram constant) const { return values_[branches(constant)[0]]; }
  [[nodiscard]] int cell(Diagram a) const { return nodes_[a].cell; }
  [[nodiscard]] Branches branches(Diagram a) const { return nodes_[a].branches; }

  /// Counts one step. Throws `WrongForm` after so many that the rules are unlikely to be a game of claims.
  void spend();

 private:
  struct Node {
    int cell;
    Branches branches;
  };
  Diagram node(const Node& wanted);
  Diagram worked_out(Op op, Diagram a, Diagram b);

  sums::PartIndex numbers_;
  std::vector<Node> nodes_;
  std::map<Rational, Diagram> constants_;
  Values values_;
  sums::PartIndex operations_;
  std::vector<Diagram> results_;
  int spent_ = 0;
};

/// Some of what holds of a board.
struct Facts {
  Word taken = 0;
  Word free = 0;
  std::array<Word, 2> owned{};
};

/// The boards on which play may stand while some facts hold: each cell that is taken has all that it needs, and nobody
/// owns a set. To allow more boards than that is always sound.
class Situation {
 public:
  /// If `not_all` has any cells, one of them is free. The first two arguments must outlive it.
  Situation(Diagrams& diagrams, const ClaimGame& game, const Facts& facts, Word not_all)
      : diagrams_(diagrams), game_(game), facts_(facts), not_all_(not_all) {}

  /// The same function on these boards. It is a constant if it is seen to have only one value there. That keeps a test
  /// of the whole board small, since only the sets that the last move completes are left of it.
  Diagram simplified(Diagram a);
  bool allows(Diagram condition) { return simplified(condition) != kNever; }

  /// Offers each path that one of the boards may take, as its constant and its facts, until one is accepted.
  using Accept = std::function<bool(Diagram, const Facts&)>;
  bool any_path(Diagram a, const Accept& accept) { return any_path(a, facts_, accept); }

 private:
  bool any_path(Diagram a, const Facts& facts, const Accept& accept);
  [[nodiscard]] bool is_possible(const Facts& facts) const;

  Diagrams& diagrams_;
  const ClaimGame& game_;
  Facts facts_;
  Word not_all_;
  std::unordered_map<Diagram, Diagram> simplified_;
};

}  // namespace synth::threats
