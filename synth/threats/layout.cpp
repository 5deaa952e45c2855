#include "synth/threats/layout.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "kernel/rules/names.hpp"
#include "kernel/sums/alternation.hpp"
#include "kernel/threats/form.hpp"
#include "solvers/automorphisms.hpp"
#include "synth/symmetry_group.hpp"

namespace synth::threats {
namespace {

/// Lets the first player make move after move, whatever that ends. A cell is a move, and how often that was made
/// before.
class CellFinder {
 public:
  explicit CellFinder(const Rules& rules)
      : rules_(rules),
        stepper_(rules, diagrams_),
        nowhere_(diagrams_, no_cells_, {}, 0),
        start_(first_pick(rules, diagrams_, stepper_)),
        choices_(choices_at(rules.exprs, rules.places[start_.place])),
        set_by_picks_(set_by_picks(rules)) {}

  /// Numbered in an order in which they can be claimed.
  ClaimGame cells() {
    ClaimGame game;
    std::vector<Arrival> before = {start_};
    for (std::vector<int> legal = legal_moves(start_); !legal.empty();) {
      sums::require_form(moves_.size() < kWordBits, "it has over 64 cells");
      game.cells |= only_cell(static_cast<int>(moves_.size()));
      game.moves[moves_.size()] = spell_move(rules_.places[start_.place], 0, choices_[legal[0]]);
      before.push_back(after(before.back(), moves_.emplace_back(legal[0])));
      const std::vector<int> others(legal.begin() + 1, legal.end());
      legal = legal_moves(before.back());
      sums::require_form(std::ranges::includes(legal, others), "a move spoils another");
    }
    for_each_cell(game.cells, [&](int cell) {
      for_each_cell(held_up_by(cell, before[cell]), [&](int later) { game.below[later] |= only_cell(cell); });
    });
    for_each_cell(game.cells, [&](int cell) {
      game.needs[cell] = game.below[cell];
      for_each_cell(game.below[cell], [&](int needed) { game.needs[cell] &= ~game.below[needed]; });
    });
    return game;
  }

 private:
  bool is_legal(const Arrival& now, int move) {
    stepper_.stand_at(nowhere_, stepper_.with_picks(now, choices_[move]));
    return stepper_.value(rules_.places[now.place].legal) != kNever;
  }

  std::vector<int> legal_moves(const Arrival& now) {
    std::vector<int> legal;
    for (int move = 0; move < std::ssize(choices_); ++move) {
      if (is_legal(now, move)) legal.push_back(move);
    }
    return legal;
  }

  /// The exit that play takes, or else any, of those after which it can still go on. Null where there is none.
  const Exit* exit_from(const Place& place) {
    const Exit* any = nullptr;
    for (const Exit& exit : place.exits) {
      const Place& next = rules_.places[exit.place];
      const bool only_ends = next.picks.empty() && std::ranges::count(next.exits, End::kNone, &Exit::end) == 0;
      if (exit.end != End::kNone || only_ends) continue;
      if (stepper_.value(exit.when) != kNever) return &exit;
      any = &exit;
    }
    return any;
  }

  /// The clocks stand still.
  Arrival after(Arrival now, int move) {
    State state = stepper_.with_picks(now, choices_[move]);
    const Place* place = &rules_.places[now.place];
    for (int steps = 0; steps == 0 || (place->picks.empty() && steps <= kWordBits); ++steps) {
      stepper_.stand_at(nowhere_, state);
      const Exit* exit = exit_from(*place);
      if (exit == nullptr) break;
      state = stepper_.updated(*exit);
      place = &rules_.places[exit->place];
    }
    for (const int variable : rules_.places[now.place].live) {
      if (set_by_picks_[variable]) now.state[variable] = state[variable];
    }
    return now;
  }

  /// The later cells that cannot be claimed if this one is left out.
  Word held_up_by(int cell, Arrival now) {
    Word held = 0;
    for (int later = cell + 1; later < std::ssize(moves_); ++later) {
      if (moves_[later] != moves_[cell] && is_legal(now, moves_[later])) {
        now = after(now, moves_[later]);
      } else {
        held |= only_cell(later);
      }
    }
    return held;
  }

  const Rules& rules_;
  Diagrams diagrams_;
  Stepper stepper_;
  ClaimGame no_cells_;
  Situation nowhere_;
  Arrival start_;
  std::vector<Values> choices_;
  std::vector<bool> set_by_picks_;
  /// By cell, the number of its choice.
  std::vector<int> moves_;
};

/// Where the cells form columns, each cell's number such that the tops are evenly spaced. Lines are then shifts of one
/// another, also once some moves have been made. Otherwise the numbers stay.
std::vector<int> numbers_by_column(const ClaimGame& game) {
  const int cells = std::popcount(game.cells);
  std::vector<std::vector<int>> columns;
  for (int cell = 0; cell < cells; ++cell) {
    if (std::popcount(game.needs[cell]) > 1) return identity(cells);
    const auto holds_need = [&](const std::vector<int>& column) {
      return game.needs[cell] == only_cell(column.back());
    };
    const auto column = std::ranges::find_if(columns, holds_need);
    if (game.needs[cell] != 0 && column == columns.end()) return identity(cells);
    (column == columns.end() ? columns.emplace_back() : *column).push_back(cell);
  }
  std::size_t height = 0;
  for (const std::vector<int>& column : columns) height = std::max(height, column.size());
  if (height * columns.size() > kWordBits) return identity(cells);
  std::vector<int> numbers(cells);
  for (std::size_t end = 0; const std::vector<int>& column : columns) {
    end += height;
    for (std::size_t number = end - column.size(); const int cell : column) numbers[cell] = static_cast<int>(number++);
  }
  return numbers;
}

}  // namespace

ClaimGame guess_cells(const Rules& rules) {
  const ClaimGame found = CellFinder(rules).cells();
  const std::vector<int> numbers = numbers_by_column(found);
  ClaimGame game;
  for_each_cell(found.cells, [&](int cell) {
    const int number = numbers[cell];
    game.cells |= only_cell(number);
    game.moves[number] = found.moves[cell];
    for_each_cell(found.needs[cell], [&](int needed) { game.needs[number] |= only_cell(numbers[needed]); });
  });
  return game;
}

/// From the top down, so that what is left over in a column is its lowest cell.
std::vector<CellPair> pairs_of(const ClaimGame& game) {
  std::vector<CellPair> pairs;
  Word paired = 0;
  for (int upper = kWordBits - 1; upper >= 0; --upper) {
    const Word both = game.needs[upper] | only_cell(upper);
    if (std::popcount(both) != 2 || (both & paired) != 0) continue;
    paired |= both;
    pairs.emplace_back(std::countr_zero(both), upper);
  }
  return pairs;
}

std::vector<CellImages> symmetries_of(const ClaimGame& game, const std::vector<CellPair>& pairs) {
  // Each costs time at every position. A cube has 48.
  constexpr int kMostSymmetries = 48;
  enum Colour : std::uint8_t { kFirstSet, kSecondSet, kPair, kCell, kGap = kCell + kWordBits };
  const auto numbers = static_cast<int>(std::bit_width(game.cells));
  std::vector<std::uint64_t> colours;
  std::vector<Edge> edges;
  for (int cell = 0; cell < numbers; ++cell) {
    colours.push_back((game.cells & only_cell(cell)) != 0 ? kCell + std::popcount(game.below[cell]) : kGap + cell);
    for_each_cell(game.needs[cell], [&](int needed) { edges.emplace_back(needed, cell); });
  }
  const auto add_set = [&](Colour colour, Word set) {
    for_each_cell(set, [&](int cell) { edges.emplace_back(cell, static_cast<int>(colours.size())); });
    colours.push_back(colour);
  };
  for (const Word set : game.sets[0]) add_set(kFirstSet, set);
  for (const Word set : game.sets[1]) add_set(kSecondSet, set);
  for (const auto& [lower, upper] : pairs) add_set(kPair, only_cell(lower) | only_cell(upper));
  const auto any = [](const Symmetry& /*generator*/) { return true; };
  std::vector<Symmetry> taken;
  for (const Symmetry& generator : automorphisms(colours, edges)) {
    taken.push_back(generator);
    if (SymmetryGroup(numbers, taken, any).size() > kMostSymmetries) taken.pop_back();
  }
  const SymmetryGroup group(numbers, taken, any);
  return {group.members().begin() + 1, group.members().end()};
}

}  // namespace synth::threats
