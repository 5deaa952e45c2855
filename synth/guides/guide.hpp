// What the engines know about one game beyond its rules: good moves, templates, and how little of a
// position a win needs. A bad guide can make them slow or their proofs refused, but never wrong.
#pragma once

#include "encode/formula.hpp"
#include "kernel/games/angel/arena.hpp"
#include "kernel/games/positional/arena.hpp"
#include "kernel/games/stones/arena.hpp"

namespace synth {

/// A template that wins, with the facts that it needs.
struct Leaf {
  Side winner;
  Bits facts;
  Template strategy;
};

/// A move of the loser, and the facts with which the winner wins after it.
struct Reply {
  Cell move;
  Bits facts;
};

class Guide {
 public:
  virtual ~Guide() = default;
  /// The guide's own copy, whose caches it shares.
  virtual Arena& arena() = 0;

  /// Lists the moves, the most promising first.
  virtual void order(const Position& position, const Bits& moves, std::vector<Cell>& list) = 0;
  /// A template for that side, found by greed or matching.
  virtual std::optional<Leaf> leaf(const Position& /*position*/, Side /*winner*/) { return std::nullopt; }
  /// A template for the foe that only a solver would find.
  virtual std::optional<TemplateBlueprint> solver_leaf(const Position& /*position*/) { return std::nullopt; }

  /// Whether this side's lemmas name less than the whole position. Only then are the next three called.
  [[nodiscard]] virtual bool generalises(Side /*winner*/) const { return true; }
  /// Facts with which a settled position stays settled, right after the arena's survey of it. Where the
  /// loser has just moved, they best avoid his `unanswered` moves.
  virtual Bits reason(const Position& position, Side winner, const Bits* unanswered) = 0;
  /// Facts from which the winner's move leads to `after`.
  virtual Bits pull_back(const Position& position, Cell move, Bits after) = 0;
  /// Facts with which these replies still meet every move of the loser.
  virtual Bits combine(const Position& position, std::span<const Reply> replies) = 0;

  /// How many of a ply's latest lemmas and their images are worth trying on each new position.
  [[nodiscard]] virtual int lemmas_to_recall(Side /*winner*/) const { return 0; }
  /// How many positions the search gets for each conflict that the templates get.
  [[nodiscard]] virtual double positions_in_conflict() const = 0;
};

std::unique_ptr<Guide> make_guide(const StonesArena& arena);
std::unique_ptr<Guide> make_guide(const AngelArena& arena);
std::unique_ptr<Guide> make_guide(const PositionalArena& arena);

inline Bits union_of(const Arena& arena, std::span<const Reply> replies) {
  Bits all(arena.fact_bits());
  for (const Reply& reply : replies) all |= reply.facts;
  return all;
}

/// Lists the moves by falling score, and in the order of the cells where scores tie.
template <class Score>
void order_by(const Bits& moves, std::vector<Cell>& list, std::vector<std::pair<float, Cell>>& scratch,
              const Score& score) {
  scratch.clear();
  moves.for_each([&](Cell cell) { scratch.emplace_back(-score(cell), cell); });
  std::ranges::sort(scratch);
  list.clear();
  for (const auto& entry : scratch) list.push_back(entry.second);
}

}  // namespace synth
