#include "kernel/positional_form/form.hpp"

#include <algorithm>
#include <set>

#include "base/lists.hpp"
#include "kernel/games/positional/path_game.hpp"
#include "kernel/positional_form/moves.hpp"
#include "kernel/rules/loop_tests.hpp"

namespace synth {
namespace {

class FormReader {
 public:
  explicit FormReader(const Rules& rules) : rules_(rules), exprs_(rules.exprs) {
    const Place& start = rules.places[0];
    expect_positional(start.endings.empty() && start.exits.size() == 1 && start.exits[0].end == End::kNone);
    initial_.insert(start.exits[0].updates.begin(), start.exits[0].updates.end());
    // A turn is listed for each cell, or until the rules end the game.
    for (PlaceId place = start.exits[0].place;
         !rules.places[place].picks.empty() && (places_.empty() || places_.size() < free_cells_);) {
      if (!turns_.contains(place)) turns_[place] = turn_at(rules.places[place]);
      if (places_.empty()) find_free_cells(turns_[place]);
      places_.push_back(place);
      place = turns_[place].next;
    }
    expect_positional(!places_.empty());
    // A pick that comes after the last cell is taken must be one more such turn, so that its player is stuck.
    if (const PlaceId after = turns_.at(places_.back()).next;
        !rules.places[after].picks.empty() && !turns_.contains(after))
      turns_[after] = turn_at(rules.places[after]);
    for (const Exit& ending : rules.places[places_[0]].endings) expect_positional(at(initial_, ending.when) == kZero);
    find_stones();
  }

  /// Where the maker loses unless he reaches his goal.
  PositionalForm form_for(Side maker) {
    GoalReader reader(exprs_, rules_, cells_);
    goals_ = {};
    tested_.clear();
    for (std::size_t time = 0; time < places_.size(); ++time) {
      for (Cell cell = 0; cell < std::ssize(cells_); ++cell) {
        if (!cells_[cell].free.empty()) read_tests(reader, time, cell, maker);
      }
    }
    const Side breaker = other(maker);
    const bool has_goal = !goals_[breaker].sets.empty();
    expect_positional((!has_goal || is_prompt(breaker)) &&
                      (is_prompt(maker) || (!has_goal && is_tested_at_end(maker))));
    PositionalForm form{Positional(positional_rules(maker)), maker};
    form.game.bound = form.game.last_bound();
    for (const Colour colour : {Colour::kBlack, Colour::kWhite})
      expect_positional(!form.game.rules->has_won(colour, form.game.rules->initial_stones(colour)));
    if (goals_[breaker].path) expect_crossing(form.game, *goals_[breaker].path);
    return form;
  }

 private:
  struct Goal {
    MinimalSets sets;
    /// With the condition that it was read from.
    std::optional<PathGoal> path;
    Expr path_test = kNoExpr;
  };
  /// Which of a side's sets, and whether his path, would end the game after one move.
  struct Tested {
    std::size_t time = 0;
    Cell cell = 0;
    Both<Side, MinimalSets> sets;
    Both<Side, bool> path;
  };

  Expr at(const Contents& contents, Expr expr) {
    Substitution there(exprs_);
    for (const auto& [variable, value] : contents) there.bind(variable, value);
    return there(expr);
  }
  /// A loop that is written out has the same turn at many places.
  TakingTurn turn_at(const Place& place) {
    for (const auto& [earlier, turn] : turns_) {
      if (turn.next != kStartPlace && differ_only_in_target(exprs_, rules_.places[earlier], place))
        return {turn.moves, place.exits.back().place};
    }
    return taking_turn(exprs_, place);
  }

  [[nodiscard]] Side mover_at(std::size_t time) const { return rules_.places[places_[time]].mover; }

  /// A cell's variables are those that its move reads or writes.
  void find_free_cells(const TakingTurn& first) {
    for (const TakingMove& move : first.moves) {
      Contents& contents = cells_.emplace_back().free;
      for (const int variable : exprs_.variables_in({move.legal})) contents[variable];
      if (at(initial_, move.legal) == kOne) ++free_cells_;
    }
    expect_positional(free_cells_ > 0);
  }

  /// What a side stores must be the same each time, as far as it matters from there on, and must make the move illegal.
  void find_stones() {
    const std::vector<TakingMove>& first = turns_.at(places_[0]).moves;
    for (const auto& [place, turn] : turns_) {
      expect_positional(std::ranges::equal(turn.moves, first, {}, &TakingMove::text, &TakingMove::text) &&
                        std::ranges::equal(turn.moves, first, {}, &TakingMove::legal, &TakingMove::legal));
      for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
        for (const auto& write : turn.moves[cell].writes) cells_[cell].free[write.first];
        Contents writes = turn.moves[cell].writes;
        cells_[cell].taken[rules_.places[place].mover].merge(writes);
      }
    }
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) settle_cell(static_cast<Cell>(cell), first[cell].legal);
  }

  void settle_cell(Cell cell, Expr legal) {
    CellContents& contents = cells_[cell];
    for (auto& [variable, value] : contents.free) {
      expect_positional(initial_.contains(variable));
      value = initial_.at(variable);
      for (Contents& taken : contents.taken.values) taken.emplace(variable, value);
    }
    const bool is_free = at(contents.free, legal) == kOne;
    for (const Side side : {Side::kHero, Side::kFoe}) {
      expect_positional(at(contents.taken[side], legal) == kZero);
      if (contents.taken[side] == contents.free) stones_[side].push_back(cell);
    }
    expect_positional(contents.taken[Side::kHero] != contents.taken[Side::kFoe]);
    if (!is_free) {
      expect_positional(std::ranges::count(contents.taken.values, std::exchange(contents.free, {})) == 1);
      return;
    }
    for (const auto& [place, turn] : turns_) {
      const Contents& writes = turn.moves[cell].writes;
      for (const auto& [variable, value] : contents.taken[rules_.places[place].mover]) {
        const bool matters =
            turn.next != kStartPlace && std::ranges::binary_search(rules_.places[turn.next].live, variable);
        expect_positional(!matters || value == (writes.contains(variable) ? writes : contents.free).at(variable));
      }
    }
  }

  /// Whether the condition holds after that move exactly where the board is then full.
  bool is_full_test(GoalReader& reader, Expr condition, Cell moved) {
    if (other_tests_.contains(condition)) return false;
    try {
      const MinimalSets& sets = reader.sets_of(condition, true, std::nullopt);
      for (Cell cell = 0; sets.size() == 1 && cell < std::ssize(cells_); ++cell) {
        if (cell != moved && !cells_[cell].free.empty() && !sets[0].test(cell)) return false;
      }
      return sets.size() == 1;
    } catch (const NotPositional&) {
      other_tests_.insert(condition);
      return false;
    }
  }

  /// The ends after a move that may or may not happen. After the last, what is left must be the maker's loss.
  std::vector<Exit> open_ends(GoalReader& reader, std::size_t time, Cell cell, Side maker) {
    const TakingTurn& turn = turns_.at(places_[time]);
    std::vector<Exit> ends = turn.moves[cell].ends;
    // The move's own conditions read its cell as it was before.
    for (Exit& end : ends) end.when = at(cells_[cell].free, end.when);
    const Place& next = rules_.places[turn.next];
    if (turn.next != kStartPlace) ends = joined(std::move(ends), next.endings);
    const bool is_last = time + 1 == places_.size();
    // A last test stands at a place of its own. Otherwise, whoever is to move on a full board is stuck.
    if (is_last && turn.next != kStartPlace)
      ends = joined(std::move(ends),
                    next.picks.empty() ? next.exits : std::vector<Exit>{{kOne, win_of(other(next.mover))}});
    std::vector<Exit> open;
    for (const Exit& end : ends) {
      const bool if_full = end.when == kOne || (!reader.is_recursive(end.when) && is_full_test(reader, end.when, cell));
      if (end.when == kZero || (end.when != kOne && if_full && time + 1 < free_cells_)) continue;
      expect_positional(end.end == End::kHero || end.end == End::kFoe);
      open.push_back(end);
      if (!if_full) continue;
      expect_positional(is_last);
      open.pop_back();
      if (end.end != win_of(maker)) return open;
      expect_positional(!open.empty() && open.back().end != end.end);
      open.back() = {exprs_.negation(open.back().when), end.end};
      return open;
    }
    expect_positional(!is_last);
    return open;
  }

  void read_tests(GoalReader& reader, std::size_t time, Cell cell, Side maker) {
    Tested tested{time, cell};
    for (const Exit& end : open_ends(reader, time, cell, maker)) {
      const Side side = winner_if(end.end == End::kHero);
      Goal& goal = goals_[side];
      if (reader.is_recursive(end.when)) {
        if (!goal.path) std::tie(goal.path, goal.path_test) = std::pair(reader.path_of(end.when, side), end.when);
        expect_positional(goal.path_test == end.when && turns_.at(places_[time]).moves[cell].ends.empty());
        tested.path[side] = true;
        continue;
      }
      const MinimalSets& sets = reader.sets_of(end.when, true, side);
      tested.sets[side] = joined(std::move(tested.sets[side]), sets);
      for (Bits set : sets) {
        if (side == mover_at(time)) set.set(cell);
        // A set with the other's new stone in it does not end the game now.
        if (side != mover_at(time) && set.test(cell)) continue;
        add_minimal(goal.sets, set);
      }
    }
    tested_.push_back(std::move(tested));
  }

  /// Whether the game ends after that move wherever the side has a set: any, or only one that the move is in.
  [[nodiscard]] bool finds_all(const Tested& tested, Side side, bool through_cell) const {
    const bool is_own = side == mover_at(tested.time);
    const auto is_found = [&](Bits set) {
      if (set.test(tested.cell) ? !is_own : through_cell) return true;
      if (is_own) set.set(tested.cell);
      return std::ranges::any_of(tested.sets[side], [&](const Bits& one) { return one.subset_of(set); });
    };
    return tested.path[side] == goals_[side].path.has_value() && std::ranges::all_of(goals_[side].sets, is_found);
  }

  [[nodiscard]] bool is_prompt(Side side) const {
    return std::ranges::all_of(
        tested_, [&](const Tested& one) { return mover_at(one.time) != side || finds_all(one, side, true); });
  }
  [[nodiscard]] bool is_tested_at_end(Side side) const {
    return std::ranges::all_of(
        tested_, [&](const Tested& one) { return one.time + 1 < places_.size() || finds_all(one, side, false); });
  }

  [[nodiscard]] PositionalRules positional_rules(Side maker) const {
    const auto colour_of = [&](Side side) { return side == maker ? Colour::kBlack : Colour::kWhite; };
    PositionalRules made;
    for (const TakingMove& move : turns_.at(places_[0]).moves) made.cells.add(move.text);
    for (std::size_t time = 0; time < places_.size(); ++time) made.turns.push_back(colour_of(mover_at(time)));
    for (const Side side : {Side::kHero, Side::kFoe}) {
      made.initial[colour_of(side)] = stones_[side];
      for (const Bits& set : goals_[side].sets) made.sets[colour_of(side)].add(set.members());
    }
    made.path = goals_[maker].path.value_or(PathGoal());
    return made;
  }

  /// White may have a path of her own only where that bars all of Black's, as in Hex. It then changes no result.
  static void expect_crossing(const Positional& game, const PathGoal& path) {
    const auto hex = PathGame::of(game);
    expect_positional(hex && hex->is_hex());
    const std::vector<std::vector<Cell>>& around = hex->neighbours[Colour::kWhite];
    const auto is_beside = [&](Cell a, Cell b) { return std::ranges::count(around[a], b) > 0; };
    const auto lies_along = [&](const std::vector<Cell>& side, Cell border) {
      return std::ranges::all_of(side, [&](Cell cell) { return is_beside(border, cell); });
    };
    const Cell border = hex->cells;
    expect_positional(
        std::ranges::all_of(path.edges, [&](const Edge& edge) { return is_beside(edge.first, edge.second); }) &&
        ((lies_along(path.start, border) && lies_along(path.end, border + 1)) ||
         (lies_along(path.start, border + 1) && lies_along(path.end, border))));
  }

  const Rules& rules_;
  Exprs exprs_;
  Contents initial_;
  /// By time: the place at which a stone is put.
  std::vector<PlaceId> places_;
  std::map<int, TakingTurn> turns_;
  std::vector<CellContents> cells_;
  std::size_t free_cells_ = 0;
  Both<Side, std::vector<Cell>> stones_;
  Both<Side, Goal> goals_;
  std::vector<Tested> tested_;
  /// Conditions that have been seen to be about more than which cells are taken.
  std::set<Expr> other_tests_;
};

}  // namespace

std::optional<PositionalForm> positional_form(const CompiledGame& game) {
  if (game.bound != kNoBound || !game.rules().finite() || game.rules().has_colours()) return std::nullopt;
  const Rules rules = with_tests_as_endings(game.rules());
  std::optional<FormReader> reader;
  for (const Side maker : {Side::kHero, Side::kFoe}) {
    try {
      if (!reader) reader.emplace(rules);
      return reader->form_for(maker);
    } catch (const NotPositional&) {
      if (!reader) break;
    }
  }
  return std::nullopt;
}

}  // namespace synth
