#include "kernel/threats/form.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "base/poll.hpp"
#include "kernel/rules/names.hpp"
#include "kernel/sums/alternation.hpp"

namespace synth::threats {
namespace {

using sums::require_form;

class ClaimReader {
 public:
  ClaimReader(ClaimGame& game, const Rules& rules)
      : game_(game),
        rules_(rules),
        stepper_(rules, diagrams_),
        start_(first_pick(rules, diagrams_, stepper_)),
        set_by_picks_(set_by_picks(rules)),
        formulas_(start_.state),
        unfilled_(diagrams_, game, {}, game.cells) {
    game_.first = rules.places[start_.place].mover;
  }

  /// Nothing here has to be right. It goes up through the cells, with all higher ones free, and so meets each set when
  /// it comes to the highest cell of that.
  void guess() {
    std::vector<Arrival> turns = {start_};
    for_each_cell(game_.cells, [&](int cell) {
      const Facts facts{game_.below[cell], game_.cells & ~(only_cell(cell) - 1)};
      Situation situation(diagrams_, game_, facts, game_.cells & ~only_cell(cell));
      std::map<int, Branches> amounts;
      for (const int player : {0, 1}) {
        require_form(player < std::ssize(turns), "the first move ends the game");
        const Arrival turn = with_formulas(turns[player]);
        const Outcome outcome = stepper_.after_move(situation, turn, picks_at(turn.place)[cell]);
        guess_sets(situation, outcome.wins[game_.side_of(player)], cell, player);
        if (outcome.arrivals.empty()) continue;
        if (turns.size() == 1) turns.push_back(outcome.arrivals[0]);
        for (const int variable : rules_.places[outcome.arrivals[0].place].live)
          amounts[variable][player] = guess_amount(situation, outcome.arrivals[0], variable);
      }
      for (const auto& [variable, amount] : amounts) {
        if (!has_formula(variable)) continue;
        formulas_[variable] = diagrams_.apply(Op::kAdd, formulas_[variable], diagrams_.test(cell, amount));
      }
      amounts_[cell] = std::move(amounts);
    });
    // So far the board was never full, and some sets cannot be completed sooner.
    const int last = static_cast<int>(std::bit_width(game_.cells)) - 1;
    Situation full = before_last_claim(last);
    for (int player = 0; const Arrival& turn : turns) {
      const Outcome outcome = stepper_.after_move(full, with_formulas(turn), picks_at(turn.place)[last]);
      const Diagram wins = full.simplified(outcome.wins[game_.side_of(player)]);
      if (wins != kAlways) guess_sets(full, wins, last, player);
      ++player;
    }
  }

  /// Each turn's state holds on every board that play can reach by then.
  void check() {
    const int turns = std::popcount(game_.cells);
    std::optional<Arrival> turn = with_formulas(start_);
    for (int time = 0; turn && time < turns; ++time) {
      const int player = time % 2;
      require_form(rules_.places[turn->place].mover == game_.side_of(player), "the players do not simply take turns");
      check_legal_moves(*turn);
      if (time + 1 == turns) return check_last_turn(*turn, player);
      std::optional<Arrival> next;
      for_each_cell(game_.cells, [&](int cell) {
        const bool may_be_next =
            std::popcount(game_.below[cell]) <= time && time + std::popcount(game_.above(cell)) < turns;
        if (may_be_next) check_claim(*turn, cell, player, next);
      });
      turn = std::move(next);
    }
  }

 private:
  [[nodiscard]] bool has_formula(int variable) const {
    return set_by_picks_[variable] && formulas_[variable] != kUnknownValue;
  }

  Situation before_last_claim(int cell) {
    return {diagrams_, game_, {game_.cells & ~only_cell(cell), only_cell(cell)}, 0};
  }

  [[nodiscard]] Arrival with_formulas(Arrival turn) const {
    for (int variable = 0; variable < std::ssize(formulas_); ++variable) {
      if (set_by_picks_[variable]) turn.state[variable] = formulas_[variable];
    }
    return turn;
  }

  /// By cell, the picks that claim it.
  const std::array<Values, kWordBits>& picks_at(PlaceId place) {
    if (picks_.contains(place)) return picks_.at(place);
    std::multimap<std::string, Values> by_name;
    for (const Values& picked : choices_at(rules_.exprs, rules_.places[place]))
      by_name.emplace(spell_move(rules_.places[place], 0, picked), picked);
    for_each_cell(game_.cells, [&](int cell) {
      require_form(by_name.count(game_.moves[cell]) == 1, "the moves change from turn to turn");
      picks_[place][cell] = by_name.find(game_.moves[cell])->second;
    });
    return picks_.at(place);
  }

  void guess_sets(Situation& situation, Diagram wins, int cell, int player) {
    constexpr std::size_t kMostSets = 2000;
    std::vector<Word> found;
    situation.any_path(wins, [&](Diagram value, const Facts& facts) {
      if (value != kNever) found.push_back(facts.owned[player] | only_cell(cell));
      return false;
    });
    // A subset is the smaller number, so it comes first.
    std::ranges::sort(found);
    std::vector<Word>& sets = game_.sets[player];
    for (const Word set : found) {
      if (std::ranges::none_of(sets, [&](Word old) { return (old & ~set) == 0; })) sets.push_back(set);
      require_form(sets.size() <= kMostSets, "a player has too many sets");
    }
  }

  Diagram guess_amount(Situation& situation, const Arrival& after, int variable) {
    if (!has_formula(variable) || after.state[variable] == kUnknownValue) return kNever;
    const Diagram before = situation.simplified(formulas_[variable]);
    const Diagram gain =
        diagrams_.apply(Op::kAdd, after.state[variable], diagrams_.apply(Op::kTimes, diagrams_.constant(-1), before));
    return diagrams_.is_constant(situation.simplified(gain)) ? situation.simplified(gain) : kNever;
  }

  /// Where each of the cells takes a branch that is `kAlways`.
  Diagram all_are(Situation& situation, Word cells, const Branches& branches) {
    Diagram all = kAlways;
    for_each_cell(cells, [&](int cell) {
      all = diagrams_.apply(Op::kAnd, all, situation.simplified(diagrams_.test(cell, branches)));
    });
    return situation.simplified(all);
  }

  /// Where to claim the cell completes a set.
  Diagram completes(Situation& situation, int cell, int player) {
    Branches is_his{};
    is_his[player] = kAlways;
    Diagram any = kNever;
    for (const Word set : game_.sets[player]) {
      if ((set & only_cell(cell)) != 0)
        any = diagrams_.apply(Op::kOr, any, all_are(situation, set & ~only_cell(cell), is_his));
    }
    return any;
  }

  /// A move is legal where one of its cells can be claimed. No two of those ever can at once, as each needs the last.
  void check_legal_moves(const Arrival& turn) {
    const Place& place = rules_.places[turn.place];
    const std::array<Values, kWordBits>& picks = picks_at(turn.place);
    for (const Values& picked : choices_at(rules_.exprs, place)) {
      Diagram claims = kNever;
      Word earlier = 0;
      for_each_cell(game_.cells, [&](int cell) {
        if (picks[cell] != picked) return;
        require_form((earlier & ~game_.below[cell]) == 0, "a move has a choice of cells");
        earlier |= only_cell(cell);
        const Diagram is_ready = all_are(unfilled_, game_.needs[cell], {kAlways, kAlways, kNever});
        const Diagram is_free = diagrams_.test(cell, {kNever, kNever, kAlways});
        claims = diagrams_.apply(Op::kOr, claims, diagrams_.apply(Op::kAnd, is_ready, is_free));
      });
      stepper_.stand_at(unfilled_, stepper_.with_picks(turn, picked));
      require_form(!unfilled_.allows(stepper_.value(place.faulty)), "a move may meet a fault");
      require_form(!unfilled_.allows(diagrams_.differ(stepper_.value(place.legal), claims)),
                   "the legal moves are not the claims");
    }
  }

  /// Any claim but the last ends the game just where it completes a set.
  void check_claim(const Arrival& turn, int cell, int player, std::optional<Arrival>& next) {
    const Facts facts{game_.below[cell], only_cell(cell) | game_.above(cell)};
    Situation& situation =
        before_claim_.try_emplace(cell, diagrams_, game_, facts, game_.cells & ~only_cell(cell)).first->second;
    const Outcome outcome = stepper_.after_move(situation, turn, picks_at(turn.place)[cell]);
    const Side side = game_.side_of(player);
    require_form(!situation.allows(outcome.fault), "a move may meet a fault");
    require_form(!situation.allows(outcome.wins[other(side)]) &&
                     !situation.allows(diagrams_.differ(outcome.wins[side], completes(situation, cell, player))),
                 "play does not end just where the mover completes a set");
    for (const Arrival& arrival : outcome.arrivals) {
      Arrival kept{kAlways, arrival.place, State(formulas_.size(), kUnknownValue)};
      for (const int variable : rules_.places[arrival.place].live)
        kept.state[variable] = kept_value(situation, arrival, variable, amounts_[cell][variable][player]);
      if (!next) next = kept;
      require_form(next->place == kept.place, "the next turn depends on the move");
      for (const int variable : rules_.places[arrival.place].live) {
        if (next->state[variable] != kept.state[variable]) next->state[variable] = kUnknownValue;
      }
    }
  }

  /// What a variable is after a claim that adds this amount to its formula, in terms of the board as it then is.
  Diagram kept_value(Situation& situation, const Arrival& arrival, int variable, Diagram amount) {
    const Diagram value = arrival.state[variable];
    if (value == kUnknownValue) return kUnknownValue;
    if (!has_formula(variable)) return diagrams_.is_constant(value) ? value : kUnknownValue;
    const Diagram expected = diagrams_.apply(Op::kAdd, situation.simplified(formulas_[variable]), amount);
    const Diagram strays = diagrams_.apply(Op::kAnd, arrival.when, diagrams_.differ(value, expected));
    return situation.allows(strays) ? kUnknownValue : formulas_[variable];
  }

  /// The last claim wins either always, or just where it completes a set. Whoever is asked to move after it is stuck.
  void check_last_turn(const Arrival& turn, int player) {
    bool always = true;
    bool by_sets = true;
    for_each_cell(game_.cells, [&](int cell) {
      if (game_.above(cell) != 0) return;
      Situation situation = before_last_claim(cell);
      const Outcome outcome = stepper_.after_move(situation, turn, picks_at(turn.place)[cell]);
      require_form(!situation.allows(outcome.fault), "a move may meet a fault");
      Diagram wins = outcome.wins[game_.side_of(player)];
      for (const Arrival& arrival : outcome.arrivals) {
        require_stuck(situation, arrival);
        if (rules_.places[arrival.place].mover != game_.side_of(player))
          wins = diagrams_.apply(Op::kOr, wins, arrival.when);
      }
      always = always && !situation.allows(diagrams_.negation(wins));
      by_sets = by_sets && !situation.allows(diagrams_.differ(wins, completes(situation, cell, player)));
    });
    require_form(always || by_sets, "the result of a full board depends on more than the sets");
    game_.holder = always ? player : 1 - player;
  }

  void require_stuck(Situation& situation, const Arrival& arrival) {
    const Place& place = rules_.places[arrival.place];
    for (const Values& picked : choices_at(rules_.exprs, place)) {
      stepper_.stand_at(situation, stepper_.with_picks(arrival, picked));
      const Diagram moves = diagrams_.apply(Op::kOr, stepper_.value(place.legal), stepper_.value(place.faulty));
      require_form(!situation.allows(diagrams_.apply(Op::kAnd, arrival.when, moves)), "play goes on on a full board");
    }
  }

  ClaimGame& game_;
  const Rules& rules_;
  Diagrams diagrams_;
  Stepper stepper_;
  Arrival start_;
  std::vector<bool> set_by_picks_;
  /// By variable: its first value, plus the amounts of the cells. A free cell's amount is 0.
  State formulas_;
  std::array<std::map<int, Branches>, kWordBits> amounts_;
  std::map<int, std::array<Values, kWordBits>> picks_;
  Situation unfilled_;
  std::map<int, Situation> before_claim_;
};

}  // namespace

Arrival first_pick(const Rules& rules, Diagrams& diagrams, Stepper& stepper) {
  const ClaimGame no_cells;
  Situation empty(diagrams, no_cells, {}, 0);
  Outcome outcome =
      stepper.after_move(empty, {kAlways, kStartPlace, State(rules.exprs.variables(), kUnknownValue)}, {});
  require_form(outcome.arrivals.size() == 1, "play ends before the first pick");
  return std::move(outcome.arrivals[0]);
}

std::vector<bool> set_by_picks(const Rules& rules) {
  const Exprs& exprs = rules.exprs;
  std::vector<std::vector<Expr>> users(exprs.size());
  for (Expr expr = 0; expr < exprs.size(); ++expr) {
    for (const Expr operand : exprs.operands(expr)) users[operand].push_back(expr);
  }
  std::vector<Expr> todo;
  for (const Place& place : rules.places) {
    for (const Pick& pick : place.picks) todo.push_back(exprs.read(pick.variable));
    for (const Exit& exit : place.exits) {
      for (const auto& [variable, term] : exit.updates) users[term].push_back(exprs.read(variable));
    }
  }
  std::vector<bool> reached(exprs.size());
  while (!todo.empty()) {
    poll();
    const Expr expr = todo.back();
    todo.pop_back();
    if (!reached[expr]) todo.insert(todo.end(), users[expr].begin(), users[expr].end());
    reached[expr] = true;
  }
  std::vector<bool> by_variable(exprs.variables());
  for (int variable = 0; variable < exprs.variables(); ++variable)
    by_variable[variable] = reached[exprs.read(variable)];
  return by_variable;
}

ClaimGame completed(ClaimGame game, const Rules& rules) {
  require_form(game.cells != 0 && rules.finite(), "it is no finite game of cells");
  for_each_cell(game.cells, [&](int cell) {
    require_form((game.needs[cell] & ~(game.cells & (only_cell(cell) - 1))) == 0, "a cell needs what is no lower cell");
    game.below[cell] = game.needs[cell];
    for_each_cell(game.needs[cell], [&](int needed) { game.below[cell] |= game.below[needed]; });
  });
  ClaimReader reader(game, rules);
  reader.guess();
  reader.check();
  return game;
}

}  // namespace synth::threats
