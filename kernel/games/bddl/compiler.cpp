// A variable for each cell, a place for each player, and one pick among the actions that fit on the board.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/poll.hpp"
#include "kernel/games/bddl/reader.hpp"
#include "kernel/games/listed_moves.hpp"

namespace synth::bddl {
namespace {

/// Literals at a point, each with its cell.
using Placed = std::vector<std::pair<int, const Literal*>>;

struct Instance {
  std::string text;
  Placed tests;
  std::map<int, Colour> writes;

  /// Whether it can turn the goal from false to true.
  [[nodiscard]] bool helps(const Placed& goal) const {
    return std::ranges::any_of(goal, [&](const auto& part) {
      return writes.contains(part.first) && part.second->accepts(writes.at(part.first));
    });
  }
};

class BoardCompiler {
 public:
  BoardCompiler(const Problem& problem, int hero) : problem_(problem), hero_(hero), exprs_(rules_.exprs) {}

  Rules compile() {
    number_colours();
    Exit start{.place = problem_.black_second ? kDummyPlace : place_of(0)};
    for (const Point at : problem_.points()) {
      const int cell = exprs_.add_variable(
          Variable::over(fmt::format("cell[{},{}]", at[0], at[1]), {0, std::ranges::max(numbers_)}, colours_));
      start.updates.emplace_back(cell, value_of(problem_.start[cell]));
    }
    const std::array instances = {instances_of(0), instances_of(1)};
    rules_.places = {{.exits = {start}, .name = place_named("start")},
                     turn(0, instances[0], instances[1]),
                     turn(1, instances[1], instances[0])};
    rules_.places.push_back({.mover = winner_if(hero_ == 0),
                             .picks = {labelled_pick(exprs_, "move", {std::string(kDummy)})},
                             .exits = {{.place = place_of(1)}},
                             .name = place_named("pass", "black")});
    rules_.stuck_counts = true;
    simplify(rules_);
    return std::move(rules_);
  }

 private:
  static constexpr PlaceId kDummyPlace{3};
  static PlaceId place_of(int player) { return PlaceId{1 + player}; }
  /// The players are the first two.
  static constexpr std::array kColours = {"black", "white", "open"};

  /// The colours that no condition names share a number.
  void number_colours() {
    std::set<Colour> named;
    for (const int player : {0, 1}) {
      std::vector<Literals> conditions = problem_.goals[player];
      for (const Operator& action : problem_.actions[player]) conditions.push_back(action.precondition);
      for (const Literals& literals : conditions) {
        for (const Literal& literal : literals) named.insert(literal.colour);
      }
    }
    for (int colour = 0; colour < std::ssize(numbers_); ++colour) {
      const auto found = named.find(static_cast<Colour>(colour));
      numbers_[colour] = static_cast<int>(std::distance(named.begin(), found));
    }
    std::vector<std::string> texts;
    for (const Colour colour : named) texts.emplace_back(kColours[static_cast<int>(colour)]);
    colours_ = labels_from(joined(texts, {"other"}));
  }

  Expr value_of(Colour colour) { return exprs_.constant(numbers_[static_cast<int>(colour)]); }

  [[nodiscard]] Placed placed(const Literals& literals, Point at) const {
    Placed all;
    for (const Literal& literal : literals) all.emplace_back(problem_.cell(literal, at).value(), &literal);
    return all;
  }

  /// Once the cells have been written.
  Expr holds(const Placed& literals, const std::map<int, Colour>& writes) {
    std::vector<Expr> parts;
    for (const auto& [cell, literal] : literals) {
      const Expr same = exprs_.equal(writes.contains(cell) ? value_of(writes.at(cell)) : exprs_.read(cell),
                                     value_of(literal->colour));
      parts.push_back(literal->negated ? exprs_.negation(same) : same);
    }
    return exprs_.all(std::move(parts));
  }

  [[nodiscard]] std::vector<Instance> instances_of(int player) const {
    std::vector<Instance> all;
    for (const Operator& action : problem_.actions[player]) {
      for (const Point at : problem_.points()) {
        poll();
        if (action.plain(at) != at || !problem_.fits(action.precondition, at) || !problem_.fits(action.effect, at))
          continue;
        Instance& instance = all.emplace_back(Instance{action.spell(at), placed(action.precondition, at)});
        for (const auto& [cell, atom] : placed(action.effect, at)) instance.writes[cell] = atom->colour;
      }
    }
    return all;
  }

  /// A goal that fails at the start, and that no move of the rival helps, fails before each of its owner's moves.
  /// So it is tested only after those that help it.
  std::vector<Expr> finishes(int player, const std::vector<Instance>& own, const std::vector<Instance>& rival) {
    std::vector<std::vector<Expr>> goals(own.size());
    for (const Literals& line : problem_.goals[player]) {
      for (const Point at : problem_.points()) {
        poll();
        if (!problem_.fits(line, at)) continue;
        const Placed goal = placed(line, at);
        const bool may_hold =
            std::ranges::all_of(goal,
                                [&](const auto& part) { return part.second->accepts(problem_.start[part.first]); }) ||
            std::ranges::any_of(rival, [&](const Instance& move) { return move.helps(goal); });
        for (std::size_t i = 0; i < own.size(); ++i) {
          if (may_hold || own[i].helps(goal)) goals[i].push_back(holds(goal, own[i].writes));
        }
      }
    }
    std::vector<Expr> by_move;
    for (std::vector<Expr>& some : goals) by_move.push_back(exprs_.any(std::move(some)));
    return by_move;
  }

  Place turn(int player, const std::vector<Instance>& own, const std::vector<Instance>& rival) {
    std::vector<std::string> texts;
    std::vector<Expr> guards;
    for (const Instance& move : own) {
      texts.push_back(move.text);
      guards.push_back(holds(move.tests, {}));
    }
    Place place{.mover = winner_if(player == hero_), .picks = {labelled_pick(exprs_, "move", texts)}};
    place.name = place_named("move", kColours[player]);
    const Expr picked = exprs_.read(place.picks[0].variable);
    place.legal = entry_for(exprs_, picked, guards);
    std::map<std::pair<int, Colour>, std::vector<Expr>> writers;
    for (int number = 0; const Instance& move : own) {
      for (const auto& write : move.writes) writers[write].push_back(exprs_.equal(picked, exprs_.constant(number)));
      ++number;
    }
    std::map<int, Expr> updates;
    for (const auto& [write, moves] : writers) {
      Expr& value = updates.try_emplace(write.first, exprs_.read(write.first)).first->second;
      value = exprs_.choice(exprs_.any(moves), value_of(write.second), value);
    }
    place.exits = {{entry_for(exprs_, picked, finishes(player, own, rival)), win_of(place.mover)},
                   {.place = place_of(1 - player), .updates = {updates.begin(), updates.end()}}};
    return place;
  }

  const Problem& problem_;
  int hero_;
  Rules rules_;
  Exprs& exprs_;
  std::array<int, 3> numbers_{};
  Labels colours_;
};

}  // namespace

Rules compile(const Problem& problem, int hero) { return BoardCompiler(problem, hero).compile(); }

}  // namespace synth::bddl
