#include "export/lean/placements.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "export/lean/fact_list.hpp"
#include "export/lean/table.hpp"

namespace synth {
namespace {

/// The first player's places, and the second's. Nothing unless play goes straight from pick to pick, with all the
/// variables, and each player's moves are numbered alike at all of his.
std::optional<std::array<std::vector<PlaceId>, 2>> places_in_turn(const Rules& rules, const LeanPlans& plans,
                                                                  Side first) {
  std::array<std::vector<PlaceId>, 2> places;
  for (PlaceId index{1}; index < std::ssize(rules.places); ++index) {
    const Place& place = rules.places[index];
    std::vector<PlaceId>& own = places[place.mover == first ? 0 : 1];
    own.push_back(index);
    if (place.picks.empty() || place.live != plans.variables || plans.digits[index] != plans.digits[own[0]])
      return std::nullopt;
  }
  return places[0].empty() || places[1].empty() ? std::nullopt : std::optional(places);
}

/// Those at the start, and those that a move can write.
std::map<int, std::set<Rational>> values_in_play(const sums::CellGame& cells, const sums::Conflicts& graph) {
  std::map<int, std::set<Rational>> values;
  for (int cell = 0; cell < std::ssize(cells.values); ++cell) values[cell].insert(cells.values[cell][0]);
  for (const sums::CellMove& move : graph.moves) {
    for (const auto& [cell, value] : move.writes) values[cell].insert(cells.values[cell][value]);
  }
  return values;
}

class MoveWriter {
 public:
  MoveWriter(const sums::CellGame& cells, const LeanPlans& plans, const FactList& facts)
      : cells_(cells), plans_(plans), facts_(facts) {}

  /// By the name of each choice of picks at the place.
  std::map<std::string, Count> numbers(Rules& rules, PlaceId place) const {
    const std::vector<Pick>& picks = rules.places[place].picks;
    std::map<std::string, Count> all;
    sums::for_each_choice(rules.exprs, picks, [&](const sums::Bindings& picked) {
      Count& number = all[sums::move_name(rules.exprs, picks, picked)];
      for (std::size_t i = 0; const PickDigit& digit : plans_.digits[place])
        number += (rules.exprs.value(picked.at(picks[i++].variable)) - digit.first).count().value() * digit.weight;
    });
    return all;
  }

  [[nodiscard]] std::string text(const sums::CellMove& move, Count number, int slot) const {
    Bits accepts = Bits::full(facts_.size());
    Bits clears(facts_.size());
    Bits sets(facts_.size());
    for (const int cell : plans_.variables) {
      const Values& values = cells_.values[cell];
      for (const auto& [value, fact] : facts_.about(cell)) {
        const auto index = std::ranges::find(values, value) - values.begin();
        if (move.tests.contains(cell) && (move.tests.at(cell) >> index & 1) == 0) accepts.reset(fact);
        if (!move.writes.contains(cell)) continue;
        clears.set(fact);
        if (move.writes.at(cell) == index) sets.set(fact);
      }
    }
    return fmt::format("⟨{}, {}, {}, {}, {}⟩", number, slot, lean_mask(accepts), lean_mask(clears), lean_mask(sets));
  }

  [[nodiscard]] std::string opening() const {
    sums::CellMove move;
    for (const int cell : plans_.variables) move.writes[cell] = 0;
    return text(move, 0, 0);
  }

 private:
  const sums::CellGame& cells_;
  const LeanPlans& plans_;
  const FactList& facts_;
};

/// Lean's kernel is quickest on a numeral, and its interpreter on an array.
std::string graph_text(const sums::Conflicts& graph, const std::vector<int>& slots, bool native) {
  const int size = slots.empty() ? 0 : std::ranges::max(slots) + 1;
  std::vector<Bits> rows(size, Bits(size));
  for (int slot = 0; slot < size; ++slot) rows[slot].set(slot);
  for (int move = 0; move < graph.size(); ++move)
    graph.spoilt[move].for_each([&](int one) { rows[slots[move]].set(slots[one]); });
  if (native) {
    return fmt::format("def rows : Array Nat := #[{}]\ndef graph : Graph := ⟨{}, (rows.getD · 0)⟩\n",
                       fmt::join(rows | std::views::transform(lean_mask), ", "), size);
  }
  mpz_class square;
  for (const Bits& row : std::views::reverse(rows)) square = shifted(square, size) + as_number(row);
  return fmt::format("def graph : Graph := ⟨{0}, fun i => bitsAt 0x{1} (Nat.mul i {0}) {0}⟩\n", size,
                     square.get_str(16));
}

}  // namespace

Count FrameList::slots() const {
  Count total = 0;
  for (const auto& entry : images_) total += std::ssize(entry.second);
  return total;
}

std::string FrameList::text(bool native) const {
  constexpr Count kSlotBits = 16;
  constexpr Count kFramesInTheorem = 64;
  LeanTable table{"frameTable", "(Nat × Nat)"};
  for (const auto& [frame, images] : images_) {
    mpz_class domain;
    mpz_class both_ways;
    for (const auto& [slot, image] : images) {
      domain += shifted(1, slot);
      both_ways += shifted(image, 2 * kSlotBits * slot) + shifted(slot, (2 * kSlotBits * image) + kSlotBits);
    }
    table.rows[frame] = fmt::format("0x{}, 0x{}", domain.get_str(16), both_ways.get_str(16));
  }
  return fmt::format("{}noncomputable def frames : Frames := ⟨{}, frameTable⟩\n{}\n", table.definitions(), size(),
                     lean_batches("keep", "frames.check graph", size(), kFramesInTheorem, native));
}

std::optional<FiniteProof> lean_by_placement(sums::Proved& proved, Rules& rules, GameText& text, bool native) {
  if (!proved.race && dynamic_cast<sums::Placement*>(proved.parts.get()) == nullptr) return std::nullopt;
  const std::optional<LeanPlans> plans = lean_plans(rules, text);
  const auto places = plans ? places_in_turn(rules, *plans, proved.game->first) : std::nullopt;
  if (!places || !plans) return std::nullopt;
  const sums::CellGame cells = sums::cell_game_of(*proved.game);
  const sums::Conflicts graph = sums::conflicts_of(cells);
  const FactList facts(*plans, values_in_play(cells, graph));
  const SlotProof proof = (proved.race ? lean_by_race : lean_by_nimbers)(proved, graph, native);

  const MoveWriter writer(cells, *plans, facts);
  std::array<std::vector<std::string>, 2> moves;
  for (const int player : {0, 1}) {
    const std::map<std::string, Count> numbers = writer.numbers(rules, (*places)[player][0]);
    for (int move = player * graph.firsts; move < (player == 0 ? graph.firsts : graph.size()); ++move)
      moves[player].push_back(writer.text(graph.moves[move], numbers.at(graph.moves[move].name), proof.slots[move]));
  }
  const int winner = proved.first_wins ? 0 : 1;
  const std::string theorems = fmt::format(
      "namespace parts\n\n{0}{1}def game : Placement := ⟨graph, [{2}], [{3}],\n  [{4}],\n  [{5}],\n  {6}⟩\n\n"
      "theorem opens : (game.opens board {7} {8} && board.holds board.all {9}) = true := by {10}\n"
      "theorem fit : game.pairsFit = true := by {10}\n"
      "theorem canMove : game.canMove board {7} = true := by {10}\n"
      "theorem canWait : game.canWait board {7} = true := by {10}\n\n{11}\nend parts\n\n",
      facts.definitions(), graph_text(graph, proof.slots, native), fmt::join((*places)[winner], ", "),
      fmt::join((*places)[1 - winner], ", "), fmt::join(moves[winner], ",\n   "),
      fmt::join(moves[1 - winner], ",\n   "), writer.opening(), lean_side(proved.winner()), proved.first_wins,
      facts.some_values(), lean_tactic(native), proof.theorems.text);

  constexpr double kForCheckers = 15;
  constexpr double kFactsInSecond = 500;
  constexpr double kPairsInSecond = 3000;
  const double size = graph.size();
  const double for_moves = native ? 0 : (size * facts.size() / kFactsInSecond) + (size * size / kPairsInSecond);
  return FiniteProof{{theorems, kForCheckers + for_moves + proof.theorems.seconds},
                     "Placement.wins _ parts.described parts.opens parts.fit parts.canMove parts.canWait parts.ahead",
                     {"conditions", "outlines", "lemma_table", "placements", proof.checker}};
}

}  // namespace synth
