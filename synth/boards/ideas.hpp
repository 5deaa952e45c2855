// The vocabulary of invariants and ranks. Nothing in it knows any game.
#pragma once

#include <vector>

#include "kernel/boards/frame.hpp"
#include "kernel/boards/plan.hpp"
#include "synth/boards/workshop.hpp"

namespace synth::boards {

/// A map of one array's board to itself.
struct BoardMap {
  int array = 0;
  /// By axis, a term in the array's indices.
  std::vector<Expr> image;
  /// Whether it goes round the end of the board, and whether it takes some cells off the board.
  bool is_cyclic = false;
  bool is_partial = false;
};

/// What the winner is to restore with each reply.
struct Idea {
  std::vector<Expr> facts;
  /// What the replies may use.
  std::vector<BoardMap> maps;
  /// Terms in the first map's indices, whose values at a cell and its image may tell the replies apart.
  std::vector<Expr> measures;
  /// The first picks of the game, as variables of the plan, with their terms.
  Replacements memory;
  /// Whether it leaves the winner so free that it is slow to try.
  bool is_loose = false;
};

/// What the hints say that the winner keeps at a place.
std::vector<Expr> hinted_facts(const Exprs& exprs, const Place& place, Side winner);

/// The likeliest come first. `first` is the place of the game's first pick.
std::vector<Idea> ideas_for(Workshop& shop, Side winner, int first);
std::vector<Rank> ranks_for(Workshop& shop, Side winner);

/// Facts that may hold beside the idea. The frames give the state at the first pick and at the first post.
std::vector<Expr> opening_facts(Workshop& shop, Frame& first, Frame& opened, Expr sizes);
std::vector<Expr> shape_facts(Workshop& shop, const Idea& idea, Frame& opened);
/// Those that tie a number to a count of cells.
std::vector<Expr> tally_facts(Workshop& shop, Frame& first);

/// The index on the axis that agrees with this one modulo the axis's length.
Expr wrapped(Exprs& exprs, const Box& box, std::size_t axis, Expr index);

}  // namespace synth::boards
