#include "kernel/sums/cells.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <utility>

namespace synth::sums {
namespace {

/// Finds the few updates that one move can change, where an array has an update for each entry.
/// A trigger is a condition "term == constant" whose term reads only picks. An update that is the variable itself once
/// all its triggers are false changes nothing unless one of them holds.
class Triggers {
 public:
  Triggers(Exprs& exprs, const Moves& moves) : exprs_(exprs) {
    for (const Pick& pick : moves.picks) picks_.insert(pick.variable);
    for (const auto& [variable, value] : moves.updates) {
      std::map<Expr, Expr> seen;
      if (untriggered(value, variable, seen) != exprs.read(variable)) always_.insert(variable);
    }
  }

  std::set<int> changeable(Substitution& picked) const {
    std::set<int> variables = always_;
    for (const auto& [term, by_constant] : triggered_) {
      if (const auto found = by_constant.find(picked(term)); found != by_constant.end())
        variables.insert(found->second.begin(), found->second.end());
    }
    return variables;
  }

 private:
  [[nodiscard]] bool is_trigger(Expr expr) const {
    if (exprs_.op(expr) != Op::kEqual || !exprs_.is_constant(exprs_.operands(expr)[1])) return false;
    return std::ranges::all_of(exprs_.variables_in({expr}), [&](int variable) { return picks_.contains(variable); });
  }

  Expr untriggered(Expr expr, int variable, std::map<Expr, Expr>& seen) {
    if (seen.contains(expr)) return seen[expr];
    std::vector<Expr> operands = exprs_.operands(expr);
    if (is_trigger(expr)) {
      triggered_[operands[0]][operands[1]].push_back(variable);
      return seen[expr] = kZero;
    }
    const Op op = exprs_.op(expr);
    if (op != Op::kNot && op != Op::kAnd && op != Op::kOr && (op != Op::kSelect || operands.size() > 3)) return expr;
    for (Expr& operand : operands) operand = untriggered(operand, variable, seen);
    return seen[expr] = exprs_.make(op, std::move(operands));
  }

  Exprs& exprs_;
  std::set<int> picks_;
  std::set<int> always_;
  std::map<Expr, std::map<Expr, std::vector<int>>> triggered_;
};

class CellLister {
 public:
  explicit CellLister(Alternation& game) : game_(game), exprs_(game.exprs) {}

  CellGame list() {
    require_form(game_.start_faulty == kZero, "the start can meet a fault");
    // A variable that has no value at the start is written before it is read.
    cells_.values.assign(exprs_.variables(), {0});
    for (const auto& [variable, value] : game_.start) {
      require_form(exprs_.is_constant(value), "the start is not one position");
      cells_.values[variable] = {exprs_.value(value)};
    }
    for (const int turn : {0, 1}) list_moves(turn);
    for (const int turn : {0, 1}) {
      for (std::size_t i = 0; i < guards_[turn].size(); ++i) add_tests(guards_[turn][i], cells_.moves[turn][i]);
      for (const CellMove& move : cells_.moves[turn])
        require_form(where_legal(move, game_.over[turn]) == kZero, "play can end while there are moves left");
    }
    return std::move(cells_);
  }

 private:
  void list_moves(int turn) {
    const Moves& moves = game_.turns[turn];
    const Triggers triggers(exprs_, moves);
    for_each_choice(exprs_, moves.picks, [&](const Bindings& choice) {
      Substitution picked = substitution_of(exprs_, choice);
      require_form(picked(moves.faulty) == kZero, "a move can meet a fault");
      if (picked(moves.legal) == kZero) return;
      require_form(cells_.moves[turn].size() < kMostCellMoves, "the moves are too many to list");
      CellMove move{move_name(exprs_, moves.picks, choice)};
      for (const int cell : triggers.changeable(picked)) {
        const Expr value = picked(moves.updates.at(cell));
        if (value != exprs_.read(cell)) move.writes[cell] = number_of(cell, value);
      }
      guards_[turn].push_back(picked(moves.legal));
      cells_.moves[turn].push_back(std::move(move));
    });
  }

  int number_of(int cell, Expr value) {
    require_form(exprs_.is_constant(value), "what a move writes depends on the position");
    Values& values = cells_.values[cell];
    const auto number = std::ranges::find(values, exprs_.value(value)) - values.begin();
    if (number == std::ssize(values)) values.push_back(exprs_.value(value));
    require_form(values.size() <= kWordBits, "a cell has too many values");
    return static_cast<int>(number);
  }

  void add_tests(Expr condition, CellMove& move) {
    const std::vector<Expr>& operands = exprs_.operands(condition);
    if (condition == kOne) return;
    if (exprs_.op(condition) == Op::kAnd) {
      for (const Expr part : operands) add_tests(part, move);
    } else if (exprs_.op(condition) == Op::kNot && exprs_.op(operands[0]) == Op::kOr) {
      for (const Expr part : exprs_.operands(operands[0])) add_tests(exprs_.negation(part), move);
    } else {
      const std::vector<int> read = exprs_.variables_in({condition});
      require_form(read.size() == 1, "a guard does not test its cells one by one");
      move.tests.try_emplace(read[0], ~Word{0}).first->second &= accepted(condition, read[0]);
    }
  }

  /// The condition, in the positions where the move is legal: each cell that must have one value is given it.
  Expr where_legal(const CellMove& move, Expr condition) {
    Bindings known;
    for (const auto& [cell, values] : move.tests) {
      if (std::has_single_bit(values)) known[cell] = exprs_.constant(cells_.values[cell][std::countr_zero(values)]);
    }
    return substitution_of(exprs_, known)(condition);
  }

  Word accepted(Expr test, int cell) {
    const auto [entry, fresh] = accepted_.try_emplace(test, 0);
    for (std::size_t i = 0; fresh && i < cells_.values[cell].size(); ++i) {
      const Expr value = exprs_.constant(cells_.values[cell][i]);
      if (substitution_of(exprs_, {{cell, value}})(test) == kOne) entry->second |= Word{1} << i;
    }
    return entry->second;
  }

  Alternation& game_;
  Exprs& exprs_;
  CellGame cells_;
  std::array<std::vector<Expr>, 2> guards_;
  std::map<Expr, Word> accepted_;
};

}  // namespace

CellGame cell_game_of(Alternation& game) { return CellLister(game).list(); }

}  // namespace synth::sums
