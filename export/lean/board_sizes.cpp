#include "export/lean/board_sizes.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "base/errors.hpp"
#include "base/lists.hpp"
#include "export/lean/table.hpp"
#include "kernel/boards/frame.hpp"
#include "kernel/boards/verify.hpp"

namespace synth::lean_boards {
namespace {

using boards::Frame;

class SizeSolver {
 public:
  SizeSolver(Rules& rules, const Values& size, Side winner) : rules_(rules), exprs_(rules.exprs), winner_(winner) {
    Frame start(rules);
    for (std::size_t i = 0; i < size.size(); ++i) start.bind(rules.parameters[i], exprs_.constant(size[i]));
    state_at(kStartPlace, start);
  }

  RankedPlan plan() {
    if (!solve()) throw InputError("Lean cannot follow the strategy for one of the single sizes");
    RankedPlan made;
    made.winner = winner_;
    std::map<int, boards::Post> posts;
    std::set<int> seen = {0};
    for (std::vector<int> todo = {0}; !todo.empty();) {
      const Position& state = states_[todo.back()];
      todo.pop_back();
      for (const Option& option : state.options) {
        if (is_mine(state) && &option != &state.options[state.choice]) continue;
        if (option.next >= 0 && seen.insert(option.next).second) todo.push_back(option.next);
      }
      if (state.place == 0) continue;
      boards::Post& post = posts.try_emplace(state.place, boards::Post{state.place, {kZero}}).first->second;
      post.facts[0] = exprs_.any({post.facts[0], state.condition});
      if (is_mine(state)) post.replies.push_back({state.place, state.condition, state.options[state.choice].picks});
      made.ranks[state.place] = exprs_.choice(state.condition, exprs_.constant(state.rank), made.ranks[state.place]);
    }
    for (const auto& [place, post] : posts) made.posts.push_back(post);
    return made;
  }

 private:
  static constexpr int kWon = -1;
  static constexpr int kLost = -2;

  struct Option {
    std::vector<Expr> picks;
    /// A state's number, or how play ends for the winner.
    int next = kLost;
  };
  struct Position {
    PlaceId place = kStartPlace;
    Frame frame;
    /// Holds of this state alone.
    Expr condition = kOne;
    std::vector<Option> options;
    std::size_t choice = 0;
    int rank = 0;
  };

  [[nodiscard]] bool is_mine(const Position& state) const {
    return rules_.places[state.place].mover == winner_ && !rules_.places[state.place].picks.empty();
  }

  Rational value_in(Frame& frame, Expr term) {
    const Expr value = frame(term);
    if (!exprs_.is_constant(value)) throw InputError("Lean takes a single size only where its picks are finite");
    return exprs_.value(value);
  }

  /// Calls `visit` at each point of the box. An end may read the indices before its own.
  void each_point(const Box& box, Frame frame, const std::vector<Expr>& point,
                  const std::function<void(Frame&, const std::vector<Expr>&)>& visit) {
    constexpr Count kMostSteps = 200'000;
    require_fits_lean(static_cast<double>(++steps_), kMostSteps, "steps to list the states of a single size");
    const std::size_t axis = point.size();
    if (axis == box.indices.size()) return visit(frame, point);
    if (box.lows[axis] == kNoExpr) throw InputError("Lean takes a single size only where its picks are finite");
    const Rational high = value_in(frame, box.highs[axis]);
    for (Rational at = value_in(frame, box.lows[axis]); at <= high; at = at + 1) {
      frame.bind(box.indices[axis], exprs_.constant(at));
      each_point(box, frame, joined(point, {exprs_.constant(at)}), visit);
    }
  }

  int state_at(PlaceId place, Frame frame) {
    std::vector<Expr> facts;
    const auto note = [&](Expr term) { facts.push_back(exprs_.equal(term, exprs_.constant(value_in(frame, term)))); };
    for (const int variable : rules_.places[place].live) {
      if (rules_.arrays.contains(variable)) {
        each_point(rules_.arrays.at(variable), frame, {}, [&](Frame& /*there*/, const std::vector<Expr>& point) {
          note(boards::entry_of(exprs_, variable, point));
        });
      } else if (std::ranges::count(rules_.parameters, variable) == 0) {
        note(exprs_.read(variable));
      }
    }
    const Expr condition = exprs_.all(std::move(facts));
    const auto [entry, fresh] = numbers_.try_emplace({place, condition}, states_.size());
    if (fresh) states_.push_back({place, std::move(frame), condition});
    return entry->second;
  }

  /// Nothing where no exit is taken.
  std::optional<int> first_taken(const std::vector<Exit>& exits, Frame& frame) {
    for (const Exit& exit : exits) {
      if (value_in(frame, exit.when) == 0) continue;
      if (exit.end != End::kNone) return exit.end == win_of(winner_) ? kWon : kLost;
      Frame next = frame.after(exit.updates);
      return first_taken(rules_.places[exit.place].endings, next).value_or(state_at(exit.place, next));
    }
    return std::nullopt;
  }

  void expand(Position& state) {
    const Place& place = rules_.places[state.place];
    if (const auto end = first_taken(place.endings, state.frame)) {
      state.options.push_back({{}, *end});
      return;
    }
    Box moves;
    for (const Pick& pick : place.picks) moves.add(pick.variable, pick.low, pick.high);
    each_point(moves, state.frame, {}, [&](Frame& frame, const std::vector<Expr>& picks) {
      if (value_in(frame, place.faulty) != 0) {
        state.options.push_back({picks, kLost});
      } else if (value_in(frame, place.legal) != 0) {
        state.options.push_back({picks, first_taken(place.exits, frame).value()});
      }
    });
  }

  /// Returns whether the winner succeeds. Where play must end the won states grow, and otherwise they shrink.
  bool solve() {
    for (std::size_t done = 0; done < states_.size();) expand(states_[done++]);
    std::vector<bool> won(states_.size(), rules_.endless == winner_);
    for (int round = 0;; ++round) {
      const std::vector<bool> before = won;
      const auto serves = [&](const Option& option) {
        return option.next < 0 ? option.next == kWon : before[option.next];
      };
      for (std::size_t i = 0; i < states_.size(); ++i) {
        Position& state = states_[i];
        if (before[i] && rules_.endless != winner_) continue;
        state.choice = std::ranges::find_if(state.options, serves) - state.options.begin();
        state.rank = round;
        won[i] = is_mine(state) ? state.choice < state.options.size() : std::ranges::all_of(state.options, serves);
      }
      if (won == before) return won[0];
    }
  }

  Rules& rules_;
  Exprs& exprs_;
  Side winner_;
  std::deque<Position> states_;
  std::map<std::pair<int, Expr>, int> numbers_;
  Count steps_ = 0;
};

}  // namespace

RankedPlan plan_for_size(Rules& rules, const Values& size, Side winner) {
  RankedPlan plan = SizeSolver(rules, size, winner).plan();
  plan.where = boards::is_size(rules, size);
  return plan;
}

}  // namespace synth::lean_boards
