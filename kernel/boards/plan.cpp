// Each round is followed along every path, with the state as terms in the state at its start. By induction the facts
// of a post hold whenever play stops there. No place comes twice in a round, so each round ends. The rank has a fixed
// length, so it cannot fall for ever.
#include "kernel/boards/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/lists.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/boards/frame.hpp"
#include "kernel/boards/refute.hpp"
#include "kernel/proofs/require.hpp"

namespace synth::boards {
namespace {

/// One way through a round.
struct Way {
  Frame state;
  /// What holds on it.
  Expr given = kOne;
  /// The variables whose values the winner has seen.
  std::set<int> seen;
  std::set<int> places;
  bool passes_posts = false;
};

class RoundCheck {
 public:
  /// `from` is null for the first round.
  RoundCheck(Rules& rules, const Plan& plan, const Post* from, const OnStep& on_step)
      : rules_(rules), exprs_(rules.exprs), plan_(plan), from_(from), on_step_(on_step) {}

  void check() {
    Way way{Frame(rules_), exprs_.all({rules_.assumption, plan_.where})};
    for (const int variable : joined(rules_.parameters, plan_.memory)) way.seen.insert(variable);
    if (from_ == nullptr) {
      for (const int variable : plan_.memory) way.state.bind(variable, kZero);
      way.passes_posts = !plan_.opening.empty();
      return arrive(kStartPlace, way);
    }
    const Place& place = rules_.places[from_->place];
    way.given = exprs_.all(joined({way.given}, from_->facts));
    for (const Exit& ending : place.endings) suppose(way, exprs_.negation(ending.when));
    move(from_->place, way);
  }

 private:
  void suppose(Way& way, Expr condition) { way.given = exprs_.all({way.given, condition}); }

  void demand(const Way& way, Expr goal, const Place& place, std::string_view flaw, Expr fact = kNoExpr) {
    if (is_refuted(rules_, exprs_.all({way.given, exprs_.negation(goal)}), on_step_)) return;
    const char* round = from_ == nullptr ? "the first round" : "a round";
    throw Flaw(fmt::format("at line {}, in {}, {}", place.line, round, flaw), fact);
  }

  /// The value of one of the plan's terms. It may not look ahead to a pick that is still to come.
  Expr read(Way& way, Expr term) {
    for (const int variable : exprs_.variables_in({term}))
      require(way.seen.contains(variable), "a reply reads a variable that has no value there");
    return way.state(term);
  }

  void arrive(PlaceId index, Way way) {
    const Place& place = rules_.places[index];
    for (const Exit& ending : place.endings) {
      const Expr ends = way.state(ending.when);
      if (ending.end != win_of(plan_.winner)) demand(way, exprs_.negation(ends), place, "play may end badly");
      suppose(way, exprs_.negation(ends));
    }
    const Post* post = plan_.post_at(index);
    if (post == nullptr || way.passes_posts) return move(index, way);
    for (const Expr fact : post->facts) demand(way, way.state(fact), place, "a fact may fail", fact);
    if (from_ != nullptr && rules_.endless != plan_.winner) lower_the_rank(place, way);
  }

  /// Some value drops, and each that grows comes after one that drops. So none grows before the first that drops.
  void lower_the_rank(const Place& place, Way& way) {
    const auto& [box, before] = plan_.rank;
    const Expr after = way.state(before);
    const Expr drops = exprs_.all({exprs_.at_most(kZero, before), exprs_.at_most(exprs_.plus(after, kOne), before)});
    demand(way, somewhere(exprs_, box, drops), place, "the rank may not fall");
    std::vector<Expr> point;
    std::vector<Expr> inside;
    for (std::size_t i = 0; i < box.indices.size(); ++i) {
      point.push_back(exprs_.read(new_index(exprs_, "point")));
      inside.push_back(exprs_.between(box.lows[i], point[i], box.highs[i]));
    }
    Expr is_earlier = kZero;
    for (std::size_t i = point.size(); i-- > 0;) {
      const Expr index = exprs_.read(box.indices[i]);
      is_earlier = exprs_.any({exprs_.less(index, point[i]), exprs_.all({exprs_.equal(index, point[i]), is_earlier})});
    }
    suppose(way, exprs_.all(joined(inside, {with_values(rules_, exprs_.less(before, after), box.indices, point)})));
    demand(way, somewhere(exprs_, box, exprs_.all({is_earlier, drops})), place, "the rank may grow");
  }

  void move(PlaceId index, Way way) {
    constexpr std::size_t kMostPlaces = 64;
    const Place& place = rules_.places[index];
    // Two places may share their picks.
    const bool picks_again = !place.picks.empty() && way.seen.contains(place.picks[0].variable);
    if (picks_again || !way.places.insert(index).second || way.places.size() > kMostPlaces)
      return demand(way, kZero, place, "play may go round without coming to a post");
    way.seen.insert(place.live.begin(), place.live.end());
    if (place.mover == plan_.winner && !place.picks.empty()) return reply(index, way);
    // The loser's picks stay as they are: variables that nothing has read yet.
    demand(way, exprs_.negation(way.state(place.faulty)), place, "a move may be at fault");
    if (place.mover == plan_.winner) demand(way, way.state(place.legal), place, "the winner may be stuck");
    suppose(way, way.state(place.legal));
    leave(place, way);
  }

  void reply(PlaceId index, Way rest) {
    const Place& place = rules_.places[index];
    rest.passes_posts = false;
    for (const Reply& one : from_ == nullptr ? plan_.opening : from_->replies) {
      if (one.place != index) continue;
      Way way = rest;
      Expr applies = read(way, one.when);
      if (one.picks.empty()) applies = exprs_.all({applies, pick_freely(place, one, way)});
      suppose(way, applies);
      suppose(rest, exprs_.negation(applies));
      if (!one.picks.empty()) pick_as_told(place, one, way);
      demand(way, exprs_.negation(way.state(place.faulty)), place, "a reply may be at fault");
      for (const auto& [variable, value] : one.remember)
        demand(way, exprs_.is_whole(read(way, value)), place, "the memory may not be whole");
      way.state = way.state.after(one.remember);
      leave(place, way);
    }
    demand(rest, kZero, place, "there may be no reply");
  }

  void pick_as_told(const Place& place, const Reply& one, Way& way) {
    require(one.picks.size() == place.picks.size(), "a reply has the wrong number of picks");
    Replacements picked;
    for (std::size_t i = 0; i < one.picks.size(); ++i) {
      const int variable = picked.emplace_back(place.picks[i].variable, one.picks[i]).first;
      demand(way, in_range(exprs_, variable, read(way, one.picks[i])), place, "a reply may be out of range");
    }
    way.state = way.state.after(picked);
    demand(way, way.state(place.legal), place, "a reply may be illegal");
    suppose(way, way.state(place.legal));
  }

  /// Supposes that the picks are any that are allowed, and returns whether there are some.
  Expr pick_freely(const Place& place, const Reply& one, Way& way) {
    Box moves;
    std::vector<int> picked;
    for (const Pick& pick : place.picks) {
      require(pick.low != kNoExpr && exprs_.variable(pick.variable).range.whole, "a free reply needs finite picks");
      const auto renamed = [&](Expr end) { return with_values(rules_, end, picked, reads_of(exprs_, moves.indices)); };
      moves.add(new_index(exprs_, "pick"), renamed(pick.low), renamed(pick.high));
      picked.push_back(pick.variable);
      way.seen.insert(pick.variable);
    }
    const Expr allowed = exprs_.all({place.legal, one.such_that});
    suppose(way, read(way, allowed));
    return way.state(somewhere(exprs_, moves, with_values(rules_, allowed, picked, reads_of(exprs_, moves.indices))));
  }

  void leave(const Place& place, Way rest) {
    for (const Pick& pick : place.picks) rest.seen.insert(pick.variable);
    for (const Exit& exit : place.exits) {
      Way way = rest;
      const Expr taken = rest.state(exit.when);
      suppose(way, taken);
      suppose(rest, exprs_.negation(taken));
      if (way.given == kZero || exit.end == win_of(plan_.winner)) continue;
      if (exit.end != End::kNone) {
        demand(way, kZero, place, "a move may end play badly");
        continue;
      }
      // An array's indices are free here, so this is about all its entries.
      for (const auto& [variable, value] : exit.updates)
        demand(way, in_range(exprs_, variable, way.state(value)), place, "a value may be out of range");
      way.state = way.state.after(exit.updates);
      arrive(exit.place, way);
    }
  }

  Rules& rules_;
  Exprs& exprs_;
  const Plan& plan_;
  const Post* from_;
  const OnStep& on_step_;
};

void require_reads(const Exprs& exprs, const std::vector<Expr>& terms, const std::vector<int>& allowed) {
  for (const int variable : exprs.variables_in(terms))
    require(std::ranges::count(allowed, variable) > 0, "a term reads a variable that has no value there");
}

}  // namespace

const Post* Plan::post_at(PlaceId place) const {
  const auto found = std::ranges::find(posts, place, &Post::place);
  return found == posts.end() ? nullptr : &*found;
}

void check_plan(Rules& rules, const Plan& plan, const OnStep& on_step) {
  require(!rules.has_colours(), "a plan cannot judge what happens infinitely often");
  require_reads(rules.exprs, joined(joined({plan.where}, plan.rank.box.lows), plan.rank.box.highs), rules.parameters);
  for (const Post& post : plan.posts) {
    const Place& place = rules.places.at(post.place);
    require(place.mover != plan.winner && !place.picks.empty(), "a post is not at a pick of the loser's");
    const std::vector<int> known = joined(joined(rules.parameters, plan.memory), place.live);
    require_reads(rules.exprs, post.facts, known);
    require_reads(rules.exprs, {plan.rank.term}, joined(known, plan.rank.box.indices));
  }
  RoundCheck(rules, plan, nullptr, on_step).check();
  for (const Post& post : plan.posts) RoundCheck(rules, plan, &post, on_step).check();
}

}  // namespace synth::boards
