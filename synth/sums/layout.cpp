#include "synth/sums/layout.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "solvers/automorphisms.hpp"

namespace synth::sums {
namespace {

/// Each cell's place on one line, with so many empty places between the rows of an array.
std::vector<int> cells_in_line(const Exprs& exprs, int margin) {
  std::vector<int> places;
  std::string row;
  for (int cell = 0, next = 0; cell < exprs.variables(); ++cell) {
    const std::string& name = exprs.variable(cell).name;
    const std::string own = name.substr(0, name.find_last_of("[,"));
    if (std::exchange(row, own) != own) next += margin;
    places.push_back(next++);
  }
  return places;
}

/// A move's slot is given by the first cell that it writes, and by its shape: where the others lie from there.
std::optional<Slots> slots_by_shape(const Conflicts& graph, const std::vector<int>& places) {
  constexpr int kMostSlotsForMove = 8;
  std::map<std::vector<int>, int> shapes;
  std::map<std::vector<int>, int> copies;
  std::vector<std::pair<int, int>> spots;
  for (const CellMove& move : std::span(graph.moves).first(graph.firsts)) {
    std::vector<int> shape;
    for (const auto& [cell, value] : move.writes) shape.push_back(places[cell]);
    const int anchor = shape[0];
    const int copy = copies[shape]++;
    for (int& place : shape) place -= anchor;
    shape.push_back(copy);
    spots.emplace_back(anchor, shapes.try_emplace(shape, shapes.size()).first->second);
  }
  if (spots.empty()) return std::nullopt;
  const auto [least, most] = std::ranges::minmax(spots);
  Slots slots{.step = static_cast<int>(shapes.size())};
  const Count size = Count{most.first - least.first + 1} * slots.step;
  if (size > std::min(Slots::kMost, kWordBits + (kMostSlotsForMove * graph.firsts))) return std::nullopt;
  slots.moves.assign(size, Slots::kEmpty);
  for (int move = 0; const auto& [anchor, shape] : spots)
    slots.moves[((anchor - least.first) * slots.step) + shape] = move++;
  while (slots.moves.back() == Slots::kEmpty) slots.moves.pop_back();
  return slots;
}

Slots slots_with_shifts(const Conflicts& graph, const Exprs& exprs) {
  for (const int margin : {0, 1, 2, 4}) {
    const std::optional<Slots> slots = slots_by_shape(graph, cells_in_line(exprs, margin));
    try {
      if (slots) return Placement(graph, *slots).slots();
    } catch (const Refusal&) {
      continue;  // The end of one row is too near the start of the next, or the game has no shifts.
    }
  }
  Slots plain;
  for (int move = 0; move < graph.firsts; ++move) plain.moves.push_back(move);
  return plain;
}

}  // namespace

Slots slots_for(const Conflicts& graph, const Exprs& exprs) {
  Slots slots = slots_with_shifts(graph, exprs);
  std::vector<int> slot_of(graph.firsts);
  for (int slot = 0; slot < std::ssize(slots.moves); ++slot) {
    if (slots.moves[slot] != Slots::kEmpty) slot_of[slots.moves[slot]] = slot;
  }
  for (const Symmetry& symmetry : symmetries_among(graph, graph.firsts)) {
    Symmetry& images = slots.symmetries.emplace_back(slots.moves.size(), Slots::kEmpty);
    for (int move = 0; move < graph.firsts; ++move) images[slot_of[move]] = slot_of[symmetry[move]];
  }
  return slots;
}

std::vector<Symmetry> symmetries_among(const Conflicts& graph, int moves) {
  // Each costs time at every position. A square has eight.
  constexpr std::size_t kMostSymmetries = 16;
  std::vector<std::uint64_t> players;
  std::vector<Edge> edges;
  std::vector<Symmetry> group(1);
  for (int move = 0; move < moves; ++move) {
    players.push_back(move < graph.firsts ? 0 : 1);
    group[0].push_back(move);
    graph.spoilt[move].for_each([&](int one) {
      if (one < move) edges.emplace_back(one, move);
    });
  }
  const std::vector<Symmetry> generators = automorphisms(players, edges);
  for (std::size_t done = 0; done < group.size(); ++done) {
    for (const Symmetry& generator : generators) {
      Symmetry product = group[done];
      for (auto& image : product) image = generator[image];
      if (group.size() < kMostSymmetries && std::ranges::count(group, product) == 0) group.push_back(product);
    }
  }
  group.erase(group.begin());
  return group;
}

}  // namespace synth::sums
