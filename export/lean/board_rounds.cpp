#include "export/lean/board_rounds.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <span>

#include "base/lists.hpp"
#include "export/lean/board_boxes.hpp"
#include "export/lean/table.hpp"

namespace synth::lean_boards {
namespace {

using boards::Post;
using boards::Reply;

/// One way through a round.
struct RoundPath {
  Reading values;
  std::vector<Law> known;
  std::set<int> places;
  bool passes_posts = false;

  /// Returns the name for its proof.
  std::string suppose(TermId claim) { return known.emplace_back(Law{claim, fmt::format("_h{}", known.size())}).proof; }
};

using PathProof = std::function<std::string(RoundPath)>;

class RoundWriter {
 public:
  RoundWriter(BoardGame& game, Prover& prover, const RankedPlan& plan)
      : game_(game),
        terms_(game.terms),
        rules_(game.rules),
        prover_(prover),
        plan_(plan),
        must_end_(rules_.endless != plan.winner) {}

  std::string write(const std::string& name) {
    RoundPath start{game_.reading()};
    const std::string parameters = game_.arguments(rules_.parameters, start.values);
    const std::string binders = game_.binders(rules_.parameters, start.values);
    std::string assumed;
    for (const Expr condition : {rules_.assumption, plan_.where}) {
      const TermId claim = start.values.claim(condition);
      assumed += fmt::format(" ({} : {})", start.suppose(claim), game_.text(claim));
    }
    for (std::size_t i = 0; must_end_ && i < plan_.rank.box.indices.size(); ++i)
      box_.emplace_back(start.values.number(plan_.rank.box.lows[i]), start.values.number(plan_.rank.box.highs[i]));
    std::string kept = fmt::format("inductive {}Kept{} : State → (List Int → Int) → Prop\n", name, binders);
    std::string rounds;
    for (const Post& post : plan_.posts) {
      if (plan_.post_at(post.place) != &post) continue;
      RoundPath path = start;
      for (const int variable : plan_.memory) path.values.declare(variable);
      const std::vector<int> variables = joined(plan_.memory, game_.fields(post.place));
      kept += fmt::format("  | post{}{}", post.place, game_.binders(variables, path.values));
      rounds += fmt::format("\n  | _, _, .post{}{}", post.place, game_.arguments(variables, path.values));
      for (const TermId fact : facts_at(post, path.values)) {
        const std::string proof = path.suppose(fact);
        kept += fmt::format("\n    ({} : {})", proof, game_.text(fact));
        rounds += ' ' + proof;
      }
      from_ = &post;
      rank_ = rank_at(post, path.values);
      kept += fmt::format(" :\n    {}Kept{} ({}) {}\n", name, parameters, game_.state(post.place, path.values),
                          at_points(game_.argument(rank_), box_.size()));
      rounds += " =>" + turn(post.place, std::move(path));
    }
    from_ = nullptr;
    for (const int variable : plan_.memory) start.values.bind(variable, terms_.number(0));
    start.passes_posts = !plan_.opening.empty();
    const std::string rule = must_end_
                                 ? "wins_by_rounds " + box_text(box_, [&](TermId end) { return game_.argument(end); })
                                 : "holdsOut_by_rounds";
    return fmt::format("\n{0}\ntheorem {1}{2}{3} :\n    {4} (rules{5}) {6} .start :=\n  {7} ({1}Kept{5}) ({8}) {9}\n",
                       kept, name, binders, assumed, must_end_ ? "Wins" : "HoldsOut", parameters,
                       lean_side(plan_.winner), rule, arrive(kStartPlace, std::move(start)),
                       rounds.empty() ? "nofun" : "fun" + rounds);
  }

 private:
  std::string absurd(const RoundPath& path) { return "False.elim " + prover_.prove(path.known, terms_.truth(false)); }

  /// Supposes the claim. Where that is plainly absurd, it goes no further.
  std::string given(RoundPath path, TermId claim, const PathProof& then) {
    const std::string name = path.suppose(claim);
    const auto refuted = prover_.refute_at_once(path.known);
    return fmt::format("(fun {} => {})", name, refuted ? "False.elim " + *refuted : then(std::move(path)));
  }

  std::string by_cases(std::string_view rule, const RoundPath& path, TermId claim, const PathProof& yes,
                       const PathProof& no) {
    const std::string first = given(path, claim, yes);
    return fmt::format("\n  {} {} {}", rule, first, given(path, terms_.negation(claim), no));
  }

  std::string by_choice(const RoundPath& path, TermId claim, const PathProof& yes, const PathProof& no) {
    return by_cases(fmt::format("(Classical.em {}).elim", game_.argument(claim)), path, claim, yes, no);
  }

  TermId ends_at(PlaceId place, Reading& values) {
    std::vector<TermId> endings;
    for (const Exit& ending : game_.steps(place).before_picks) endings.push_back(values.claim(ending.when));
    return terms_.list(Form::kOr, endings);
  }

  /// Lean's types do not hold the ranges of the variables, so the facts do.
  std::vector<TermId> facts_at(const Post& post, Reading& values) {
    std::vector<TermId> facts;
    for (const int variable : game_.fields(post.place)) facts.push_back(values.in_range(variable));
    std::erase(facts, terms_.truth(true));
    if (!game_.steps(post.place).before_picks.empty()) facts.push_back(terms_.negation(ends_at(post.place, values)));
    for (const Expr fact : post.facts) facts.push_back(values.claim(fact));
    return facts;
  }

  /// A function of the box's indices.
  TermId rank_at(const Post& post, const Reading& values) {
    const Expr term = plan_.ranks.contains(post.place) ? plan_.ranks.at(post.place) : plan_.rank.term;
    return curried(terms_, box_.size(), [&](const Cell& cell) {
      Reading there = values;
      for (std::size_t i = 0; i < cell.size(); ++i) there.bind(plan_.rank.box.indices[i], cell[i]);
      return there.multiple(must_end_ ? term : kZero);
    });
  }

  /// Proves `Lowers`.
  std::string lowers(const RoundPath& path, TermId lower) {
    const auto before = [&](const Cell& cell) { return terms_.applied(rank_, cell); };
    const auto after = [&](const Cell& cell) { return terms_.applied(lower, cell); };
    const auto drops = [&](const Cell& cell) {
      return terms_.make(Form::kAnd, {terms_.make(Form::kAtMost, {terms_.number(0), before(cell)}),
                                      terms_.make(Form::kLess, {after(cell), before(cell)})});
    };
    const auto is_paid_for = [&](const Cell& cell) {
      const auto drops_first = [&](const Cell& other) {
        return terms_.make(Form::kAnd, {earlier(terms_, other, cell), drops(other)});
      };
      return terms_.implies(terms_.make(Form::kLess, {before(cell), after(cell)}),
                            over_box(terms_, Form::kSome, box_, drops_first));
    };
    const std::string falls = prover_.prove(path.known, over_box(terms_, Form::kSome, box_, drops));
    return fmt::format("⟨{}, {}⟩", falls, prover_.prove(path.known, over_box(terms_, Form::kAll, box_, is_paid_for)));
  }

  std::string stop_at(const Post& post, RoundPath path) {
    std::string kept = fmt::format(".post{}{}", post.place,
                                   game_.arguments(joined(plan_.memory, game_.fields(post.place)), path.values));
    for (const TermId fact : facts_at(post, path.values)) kept += "\n  " + prover_.prove(path.known, fact);
    const TermId rank = rank_at(post, path.values);
    return fmt::format("Reaches.here ⟨{}, {}{}⟩", at_points(game_.argument(rank), box_.size()), kept,
                       must_end_ && from_ != nullptr ? ",\n  " + lowers(path, rank) : "");
  }

  /// Proves `Reaches`.
  std::string arrive(PlaceId place, RoundPath path) {
    const Post* post = plan_.post_at(place);
    if (post == nullptr || path.passes_posts) return "Reaches.step (" + turn(place, std::move(path)) + ')';
    const PathProof stop = [&](RoundPath on) { return stop_at(*post, std::move(on)); };
    const PlaceSteps& steps = game_.steps(place);
    if (steps.before_picks.empty()) return stop(std::move(path));
    const PathProof end = [&](RoundPath on) {
      return "Reaches.step (" +
             tests(steps.before_picks, std::move(on), [&](const RoundPath& rest) { return absurd(rest); }) + ')';
    };
    return by_choice(path, ends_at(place, path.values), end, stop);
  }

  /// These prove `Forces`.
  std::string turn(PlaceId place, RoundPath path) {
    if (!path.places.insert(place).second) return absurd(path);
    return tests(game_.steps(place).before_picks, std::move(path), [&](RoundPath on) {
      const Place& here = rules_.places[place];
      if (here.mover != plan_.winner || here.picks.empty()) return their_picks(place, std::move(on));
      on.passes_posts = false;
      return replies(place, from_ == nullptr ? plan_.opening : from_->replies, std::move(on));
    });
  }

  std::string tests(std::span<const Exit> exits, RoundPath path, const PathProof& otherwise) {
    if (exits.empty()) return otherwise(std::move(path));
    const PathProof taken = [&](RoundPath on) { return leave(exits[0], std::move(on)); };
    const PathProof rest = [&](RoundPath on) { return tests(exits.subspan(1), std::move(on), otherwise); };
    const TermId claim = path.values.claim(exits[0].when);
    if (exits[0].end != win_of(plan_.winner)) return by_cases("by_test", path, claim, taken, rest);
    return "\n  by_test (fun _ => Eq.refl _) " + given(std::move(path), terms_.negation(claim), rest);
  }

  std::string leave(const Exit& exit, RoundPath path) {
    if (exit.end == win_of(plan_.winner)) return "Eq.refl _";
    if (exit.end != End::kNone) return absurd(path);
    path.values = path.values.after(exit.updates);
    return "by_goto (" + arrive(exit.place, std::move(path)) + ')';
  }

  std::string after_picks(PlaceId place, RoundPath path, const Replacements& remember) {
    const std::vector<Exit>& exits = game_.steps(place).after_picks;
    path.values = path.values.after(remember);
    return ' ' + tests(std::span(exits).first(exits.size() - 1), std::move(path),
                       [&](RoundPath on) { return leave(exits.back(), std::move(on)); });
  }

  TermId is_inside(const Pick& pick, Reading& values) {
    return terms_.between(values.number(pick.low), values[pick.variable], values.number(pick.high));
  }

  std::string their_picks(PlaceId place, RoundPath path) {
    std::string text;
    for (const Pick& pick : rules_.places[place].picks) {
      const std::string move = game_.text(path.values.declare(pick.variable));
      const std::string other = fmt::format("(Side.other_ne {})", lean_side(plan_.winner));
      text += pick.low == kNoExpr ? fmt::format("\n  any_choice {} fun {} =>", other, move)
                                  : fmt::format("\n  any_pick {} fun {} {} =>", other, move,
                                                path.suppose(is_inside(pick, path.values)));
    }
    return text + after_picks(place, std::move(path), {});
  }

  /// The path has the values of the picks.
  std::string my_picks(const Reply& reply, RoundPath path) {
    std::string text;
    for (const Pick& pick : rules_.places[reply.place].picks) {
      const std::string move = game_.argument(path.values[pick.variable]);
      text += pick.low == kNoExpr
                  ? fmt::format("\n  my_choice {} <|", move)
                  : fmt::format("\n  my_pick {} {} <|", move, prover_.prove(path.known, is_inside(pick, path.values)));
    }
    return text + after_picks(reply.place, std::move(path), reply.remember);
  }

  std::string replies(PlaceId place, std::span<const Reply> list, RoundPath path) {
    while (!list.empty() && list[0].place != place) list = list.subspan(1);
    if (list.empty()) return absurd(path);
    const Reply& reply = list[0];
    const std::vector<Pick>& picks = rules_.places[place].picks;
    const PathProof rest = [&](RoundPath on) { return replies(place, list.subspan(1), std::move(on)); };
    const TermId applies = path.values.claim(reply.when);
    if (reply.picks.empty()) {
      const TermId has_move = some_move(reply, picks, path.values);
      return by_choice(
          path, terms_.make(Form::kAnd, {applies, has_move}),
          [&](RoundPath on) { return free_reply(reply, has_move, std::move(on)); }, rest);
    }
    const PathProof told = [&](RoundPath on) {
      Replacements picked;
      for (std::size_t i = 0; i < picks.size(); ++i) picked.emplace_back(picks[i].variable, reply.picks[i]);
      on.values = on.values.after(picked);
      return my_picks(reply, std::move(on));
    };
    return reply.when == kOne ? told(std::move(path)) : by_choice(path, applies, told, rest);
  }

  TermId some_move(const Reply& reply, std::span<const Pick> picks, Reading values) {
    if (picks.empty()) return values.claim(rules_.exprs.all({rules_.places[reply.place].legal, reply.such_that}));
    return terms_.make(Form::kSome, {terms_.lambda("pick", [&](TermId move) {
                         values.bind(picks[0].variable, move);
                         return terms_.make(Form::kAnd,
                                            {is_inside(picks[0], values), some_move(reply, picks.subspan(1), values)});
                       })});
  }

  /// What was supposed last says that there is a move.
  std::string free_reply(const Reply& reply, TermId has_move, RoundPath path) {
    std::string text;
    for (const Pick& pick : rules_.places[reply.place].picks) {
      const std::string proof = path.known.back().proof;
      const TermId move = path.values.declare(pick.variable);
      const TermId there = terms_.applied(terms_[has_move].parts[0], {move});
      text += fmt::format("Exists.elim {}.2 fun {} {} => ", proof, game_.text(move), path.suppose(there));
      has_move = terms_[there].parts[1];
    }
    return text + my_picks(reply, std::move(path));
  }

  BoardGame& game_;
  Terms& terms_;
  Rules& rules_;
  Prover& prover_;
  const RankedPlan& plan_;
  bool must_end_;
  Ends box_;
  /// The post at which the round starts, which is null for the first, and the rank there.
  const Post* from_ = nullptr;
  TermId rank_ = 0;
};

}  // namespace

std::string lean_plan(BoardGame& game, Prover& prover, const RankedPlan& plan, const std::string& name) {
  return RoundWriter(game, prover, plan).write(name);
}

}  // namespace synth::lean_boards
