#include "synth/boards/trial.hpp"

#include <algorithm>
#include <functional>

#include "base/lists.hpp"
#include "kernel/boards/polynomial.hpp"
#include "kernel/regions/regions.hpp"
#include "strategy/boards/pilot.hpp"

namespace synth::boards {
namespace {

constexpr int kMostRounds = 24;
/// The picks that one player may make in a row.
constexpr int kMostInARow = 4;

bool rank_drops(Calculator& calculator, const Rank& rank, Position& before, Position& after) {
  bool drops = false;
  calculator.any_point(before, rank.box, [&] {
    for (const int index : rank.box.indices) after.set(index, before.values[index]);
    const double old = calculator.value(before, rank.term);
    const double change = calculator.value(after, rank.term) - old;
    drops = old >= 0 && change <= -1;
    return drops || change > 0;
  });
  return drops;
}

/// A legal move at random. Nothing where there is none.
std::optional<Numbers> any_move(Workshop& shop, Position& at) {
  constexpr int kDraws = 12;
  for (int draw = 0; draw < kDraws; ++draw) {
    Numbers move;
    for (const Pick& pick : shop.calculator.place(at).picks) {
      const auto low = static_cast<int>(shop.calculator.value(at, pick.low));
      const auto high = static_cast<int>(shop.calculator.value(at, pick.high));
      at.set(pick.variable, move.emplace_back(shop.random.between(low, std::max(low, high))));
    }
    if (shop.calculator.is_legal(at, move)) return move;
  }
  const std::vector<Numbers> moves = shop.calculator.moves(at);
  return moves.empty() ? std::nullopt : std::optional(shop.random.pick(moves));
}

class Trial {
 public:
  Trial(Workshop& shop, const Idea& idea, Side winner, const std::vector<Size>& sizes)
      : shop_(shop),
        calculator_(shop.calculator),
        idea_(idea),
        sizes_(sizes),
        core_(shop.exprs.all(idea.facts)),
        plan_{winner} {
    for (const auto& [variable, term] : idea.memory) plan_.memory.push_back(variable);
  }

  std::optional<Plan> run(const std::vector<Rank>& ranks) {
    // Most ideas fail here, whatever the rank.
    if (!try_openings(ranks.size() > 1 ? sizes_.size() : 1)) return std::nullopt;
    for (const Rank& rank : ranks) {
      plan_.rank = rank;
      has_rank_ = shop_.rules.endless != plan_.winner;
      if (try_openings(sizes_.size())) return fit_opening() && fit_replies() ? std::optional(plan_) : std::nullopt;
    }
    return std::nullopt;
  }

 private:
  /// By place.
  using Examples = std::map<int, std::vector<Example>>;
  using Judge = std::function<bool(Position&)>;

  [[nodiscard]] bool is_winners(const Position& at) const {
    return !at.is_over() && calculator_.place(at).mover == plan_.winner;
  }
  [[nodiscard]] bool is_won(const Position& at) const { return at.end == win_of(plan_.winner); }

  /// Whether the winner's turn, which may have more picks, can end in his win or where the judge is content.
  bool ends_well(Position at, const Judge& judge, int picks = 1) {
    if (!is_winners(at)) return at.is_over() ? is_won(at) : judge(at);
    if (picks == kMostInARow) return false;
    const auto does = [&](const Numbers& move) { return ends_well(calculator_.after(at, move), judge, picks + 1); };
    return std::ranges::any_of(calculator_.moves(at), does);
  }

  Example example_of(const Position& at, const std::vector<int>& picked, const Judge& judge,
                     const std::vector<std::pair<Numbers, Position>>& moves) {
    Example example{at, picked};
    for (const auto& [move, next] : moves) {
      if (ends_well(next, judge)) example.good.push_back(move);
      example.can_win_at_once = example.can_win_at_once || is_won(next);
    }
    example.any_move_will_do = example.good.size() == moves.size();
    return example;
  }

  std::vector<std::pair<Numbers, Position>> successors(Position at) {
    std::vector<std::pair<Numbers, Position>> moves;
    for (const Numbers& move : calculator_.moves(at)) moves.emplace_back(move, calculator_.after(at, move));
    return moves;
  }

  /// The loser moves at random. False where he then wins, or goes on and on.
  bool let_loser_move(Position& at, std::vector<int>& picked) {
    for (int picks = 0; !at.is_over() && !is_winners(at); ++picks) {
      if (picks == kMostInARow) return false;
      const auto move = any_move(shop_, at);
      picked = joined(picked, picked_variables(calculator_.place(at)));
      if (move) at = calculator_.after(at, *move);
      if (!move) at.end = win_of(plan_.winner);
    }
    return !at.is_over() || is_won(at);
  }

  std::optional<Numbers> any_good_move(Position& at, const Judge& judge) {
    for (std::vector<Numbers> moves = calculator_.moves(at); !moves.empty(); moves.pop_back()) {
      std::swap(moves[shop_.random.between(0, static_cast<int>(moves.size()) - 1)], moves.back());
      if (ends_well(calculator_.after(at, moves.back()), judge)) return moves.back();
    }
    return std::nullopt;
  }

  std::optional<Numbers> noted_good_move(Position& at, const std::vector<int>& picked, const Judge& judge,
                                         Examples& examples) {
    Example example = example_of(at, picked, judge, successors(at));
    if (example.good.empty()) return std::nullopt;
    return shop_.random.pick(examples[at.place].emplace_back(std::move(example)).good);
  }

  /// Makes the winner's turn: by the replies where they are good, and otherwise by any good move, which makes an
  /// example. False where there is no good move.
  bool take_turn(Position& at, std::vector<int> picked, const Judge& judge, const std::vector<Reply>& replies,
                 Examples* examples) {
    while (is_winners(at)) {
      const auto reply = reply_at(calculator_, at, replies);
      std::optional<Numbers> move;
      if (reply && calculator_.is_legal(at, reply->second) && ends_well(calculator_.after(at, reply->second), judge)) {
        move = reply->second;
      } else {
        move = examples == nullptr ? any_good_move(at, judge) : noted_good_move(at, picked, judge, *examples);
        ++surprises_;
      }
      if (!move) return false;
      picked = joined(picked, picked_variables(calculator_.place(at)));
      at = calculator_.after(at, *move);
    }
    return true;
  }

  /// One play from a post.
  bool survives(Position at, bool learns) {
    const std::vector<Reply> none;
    for (int round = 0; round < kMostRounds && !at.is_over(); ++round) {
      Position before = at;
      if (learns && plan_.post_at(at.place) == nullptr) plan_.posts.push_back({at.place, idea_.facts});
      const Judge restores = [&](Position& after) {
        return calculator_.holds(after, core_) && (!has_rank_ || rank_drops(calculator_, plan_.rank, before, after));
      };
      std::vector<int> picked;
      if (!let_loser_move(at, picked)) return false;
      const std::vector<Reply>& replies = learns ? plan_.post_at(before.place)->replies : none;
      if (!take_turn(at, picked, restores, replies, learns ? &examples_[before.place] : nullptr)) return false;
    }
    return true;
  }

  bool is_good_start(Position& at, int plays) {
    if (!calculator_.holds(at, core_)) return false;
    for (int play = 0; play < plays; ++play) {
      if (!survives(at, false)) return false;
    }
    return true;
  }

  /// The winner's first turn, after a first turn of the loser's at random.
  bool reach_first_turn(Position& at, std::vector<int>& picked) {
    if (!let_loser_move(at, picked)) return false;
    for (const auto& [variable, term] : idea_.memory) at.set(variable, calculator_.value(at, term));
    return true;
  }

  /// Whether the first so many sizes have good openings. It notes them.
  bool try_openings(std::size_t count) {
    constexpr int kPlays = 3;
    constexpr int kFirstMoves = 5;
    openings_.clear();
    Position first = shop_.start(sizes_[0]);
    const bool moves_first = is_winners(first);
    const bool needs_opening = moves_first || !idea_.memory.empty() || !calculator_.holds(first, core_);
    const Judge is_good = [&](Position& at) { return is_good_start(at, kPlays); };
    for (std::size_t i = 0; i < count; ++i) {
      for (int tried = 0; tried < (moves_first || !needs_opening ? 1 : kFirstMoves); ++tried) {
        Position at = shop_.start(sizes_[i]);
        std::vector<int> picked;
        if (needs_opening ? !reach_first_turn(at, picked) : !ends_well(at, is_good)) return false;
        if (!needs_opening || at.is_over()) continue;
        Example example =
            example_of(at, picked, is_good, picked.empty() ? shop_.first_moves(sizes_[i]) : successors(at));
        if (example.good.empty()) return false;
        const Numbers move = shop_.random.pick(example.good);
        picked = joined(picked, picked_variables(calculator_.place(at)));
        openings_[at.place].push_back(std::move(example));
        at = calculator_.after(at, move);
        if (!take_turn(at, picked, is_good, {}, &openings_)) return false;
      }
    }
    return true;
  }

  bool fit(Examples& examples, std::vector<Reply>& replies) {
    replies.clear();
    for (auto& [place, list] : examples) {
      const auto found = fitted(shop_, idea_, plan_.winner, list);
      if (!found) return false;
      replies = joined(replies, *found);
    }
    return true;
  }

  bool fit_opening() {
    if (!fit(openings_, plan_.opening)) return false;
    // The memory is filled only by the opening's own move.
    Substitution unremembered = substitution_of(shop_.exprs, idea_.memory);
    for (Reply& reply : plan_.opening) {
      reply.remember = idea_.memory;
      for (Expr& pick : reply.picks) pick = normal(shop_.exprs, unremembered(pick));
      reply.when = unremembered(reply.when);
    }
    return true;
  }

  /// One play at each size, in which a reply that is missing or bad gives an example.
  bool learn_from_plays() {
    const Judge holds = [&](Position& at) { return calculator_.holds(at, core_); };
    for (const Size& size : sizes_) {
      Position at = shop_.start(size);
      std::vector<int> picked;
      if (!plan_.opening.empty() &&
          !(reach_first_turn(at, picked) && take_turn(at, picked, holds, plan_.opening, &openings_)))
        return false;
      if (!survives(at, true)) return false;
    }
    return true;
  }

  /// A wrong reply may show only after a rare move, so play goes on for as long as it is cheap.
  bool fit_replies() {
    constexpr int kMostFits = 8;
    constexpr int kFewestPlays = 6;
    constexpr int kMostPlays = 300;
    constexpr Count kCheap = 3'000'000;
    constexpr int kEnoughSurprises = 12;
    for (int fits = 0; fits < kMostFits; ++fits) {
      surprises_ = 0;
      const Count before = calculator_.steps;
      for (int play = 0; play < kMostPlays && surprises_ < kEnoughSurprises; ++play) {
        if (play >= kFewestPlays && calculator_.steps - before > kCheap) break;
        if (!learn_from_plays()) return false;
      }
      if (surprises_ == 0 && fits > 0) return true;
      if (!fit_opening()) return false;
      for (Post& post : plan_.posts) {
        if (!fit(examples_[post.place], post.replies)) return false;
      }
    }
    return false;
  }

  Workshop& shop_;
  Calculator& calculator_;
  const Idea& idea_;
  const std::vector<Size>& sizes_;
  Expr core_;
  Plan plan_;
  bool has_rank_ = false;
  Examples openings_;
  /// By the place of the post.
  std::map<int, Examples> examples_;
  int surprises_ = 0;
};

}  // namespace

std::optional<Plan> draft_plan(Workshop& shop, const Idea& idea, Side winner, const std::vector<Rank>& ranks,
                               const std::vector<Size>& sizes) {
  return Trial(shop, idea, winner, sizes).run(ranks);
}

std::optional<std::vector<Position>> rehearse(Workshop& shop, const Plan& plan, const Size& size) {
  constexpr int kPlays = 6;
  Calculator& calculator = shop.calculator;
  std::vector<Position> stops;
  for (int play = 0; play < kPlays; ++play) {
    Pilot pilot(calculator, plan, size.values);
    const std::size_t earlier = stops.size();
    for (int picks = 0; picks < 2 * kMostRounds && !pilot.at.is_over(); ++picks) {
      if (pilot.is_at_post()) {
        if (!calculator.holds(pilot.at, shop.exprs.all(plan.post_at(pilot.at.place)->facts))) return std::nullopt;
        const bool needs_rank = stops.size() > earlier && shop.rules.endless != plan.winner;
        if (needs_rank && !rank_drops(calculator, plan.rank, stops.back(), pilot.at)) return std::nullopt;
        stops.push_back(pilot.at);
      }
      if (pilot.is_to_move()) {
        const auto reply = pilot.reply();
        if (!reply || !calculator.is_legal(pilot.at, reply->second)) return std::nullopt;
        pilot.play(reply->second, reply->first);
      } else if (const auto move = any_move(shop, pilot.at)) {
        pilot.play(*move);
      } else {
        break;
      }
    }
    if (pilot.at.is_over() && pilot.at.end != win_of(plan.winner)) return std::nullopt;
  }
  return stops;
}

}  // namespace synth::boards
