#include "synth/attractor_engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <numeric>

#include "base/budget.hpp"
#include "base/polyhedra.hpp"
#include "solvers/linear.hpp"

namespace synth {
namespace {

/// The solution of an equality, or else the middle of the bounds that are tightest at the model.
Term term_for(const Polyhedron& polyhedron, const Values& model, int index) {
  std::optional<Term> low;
  std::optional<Term> high;
  for (const Constraint& constraint : polyhedron) {
    const int sign = constraint.term.factor(index).sign();
    if (sign == 0) continue;
    Term limit = constraint.term.solved_for(index);
    if (constraint.relation == Relation::kEqual) return limit;
    std::optional<Term>& bound = sign > 0 ? high : low;
    if (!bound || (limit.at(model) - bound->at(model)).sign() == -sign) bound = std::move(limit);
  }
  if (low && high) return (Rational(1) / 2) * (*low + *high);
  return low ? *low + 1 : high.value_or(1) - 1;
}

/// Adds multiples of the equalities where that leaves fewer variables, or earlier ones.
Term sparsest(Term term, const Polyhedron& known) {
  const auto size = [](const Term& t) {
    return std::pair(t.width() - std::ranges::count(t.factors(), Rational(0)), t.width());
  };
  for (const Constraint& equality : known) {
    for (int index = 0; equality.relation == Relation::kEqual && index < equality.term.width(); ++index) {
      if (equality.term.factor(index) == 0) continue;
      if (Term other = term.substituted(index, equality.term.solved_for(index)); size(other) < size(term))
        term = std::move(other);
    }
  }
  return term;
}

class LevelBuilder {
 public:
  LevelBuilder(const Attractor& attractor, std::uint64_t seed)
      : attractor_(attractor), game_(attractor.game()), won_(attractor.within(attractor.depth())) {
    for (const int index : attractor.symmetries().distinct_moves()) {
      const ArithmeticMove& move = game_.moves[index];
      Question& question = questions_.emplace_back(index, game_.variables + game_.parameters, seed);
      question.solver.require({joined(game_.domain, move.legal)});
      for (const LinearMap& outcome : move.outcomes)
        question.solver.require(question.ways.emplace_back(preimage(won_, outcome)));
      question.solver.forbid(won_);
    }
  }

  /// Adds rules for the target's points, until it is covered or one of them has no move.
  bool cover(const Polyhedron& target) {
    const auto first = std::ssize(level_.region);
    while (const auto point = point_outside(joined(game_.domain, target), won_, game_.variables)) {
      const auto wins_there = [&](const LinearMap& symmetry) {
        Polyhedron there;
        for (const Rational& value : values_at(symmetry, *point))
          there.push_back(equal(Term::variable(static_cast<int>(there.size())), value));
        return find_rule(there);
      };
      if (!std::ranges::any_of(attractor_.symmetries().all(), wins_there)) return false;
    }
    // One piece in place of many keeps the next level's questions small.
    level_.region.erase(level_.region.begin() + first, level_.region.end());
    level_.region.push_back(tidy(target, game_.domain));
    add_to_won(level_.region.back());
    return true;
  }

  /// Adds rules until no move wins from anywhere new.
  void complete() {
    for (std::pair<const Question*, Region> like; !is_complete() && find_rule({}, &like);) {
      Polyhedron flat = level_.region.back();
      const auto is_equality = [](const Constraint& c) { return c.relation == Relation::kEqual; };
      if (std::ranges::all_of(flat, is_equality)) add_rules_like(*like.first, like.second);
      if (std::erase_if(flat, std::not_fn(is_equality)) == 0 || flat.empty()) continue;
      const auto first = std::ssize(level_.region) - 1;
      if (cover(flat)) level_.region.erase(level_.region.begin() + first);
    }
  }

  Level take() { return std::move(level_); }

 private:
  struct Question {
    Question(int index, int variables, std::uint64_t seed) : move(index), solver(variables, seed) {}
    int move;
    LinearSolver solver;
    /// For each outcome, where it lies in the level below.
    std::vector<Region> ways;
  };

  /// On a large level, the checker sees that nothing is missing far sooner than Z3 does.
  [[nodiscard]] bool is_complete() const {
    constexpr std::size_t kLargeLevel = 16;
    if (level_.rules.size() < kLargeLevel) return false;
    Attractor trial = attractor_;
    trial.add(level_);
    try {
      trial.check_complete(trial.depth(), 1);
      return true;
    } catch (const Refusal&) {
      return false;
    }
  }

  void add_to_won(const Polyhedron& piece) {
    const Region images = attractor_.symmetries().spread({piece});
    for (Question& question : questions_) question.solver.forbid(images);
    won_.insert(won_.end(), images.begin(), images.end());
  }

  /// `needs` holds at the model, and makes the move win.
  void add_rule(int move, Polyhedron needs, const Values& model) {
    std::vector<int> parameters(game_.parameters);
    std::iota(parameters.begin(), parameters.end(), game_.variables);
    std::vector<Term> terms = choose_terms(needs, model, parameters);
    const Polyhedron guard = tidy(needs, game_.domain);
    for (Term& term : terms) term = sparsest(term, joined(game_.domain, guard));
    level_.rules.push_back({guard, move, terms});
    level_.region.push_back(guard);
    add_to_won(guard);
  }

  /// With `like`, the pieces that the rule uses are kept there, by outcome.
  bool find_rule(const Polyhedron& where, std::pair<const Question*, Region>* like = nullptr) {
    for (Question& question : questions_) {
      const auto model = question.solver.model(where);
      if (!model) continue;
      Polyhedron needs = game_.moves[question.move].legal;
      if (like != nullptr) *like = {&question, {}};
      for (const Region& ways : question.ways) {
        const Polyhedron* way = piece_at(ways, *model);
        if (way == nullptr) throw Stopped(Reason::kSolverGaveUp, "Z3's model does not satisfy its formula");
        needs = joined(std::move(needs), *way);
        if (like != nullptr) like->second.push_back(*way);
      }
      add_rule(question.move, std::move(needs), *model);
      return true;
    }
    return false;
  }

  /// Slides each piece of a rule to those that are parallel to it, which finds a whole row of rules with no solver.
  void add_rules_like(const Question& question, Region pieces) {
    const auto direction = [](const Constraint& constraint) { return constraint.term.factors(); };
    for (std::size_t outcome = 0; outcome < pieces.size(); ++outcome) {
      for (const Polyhedron& way : question.ways[outcome]) {
        if (!std::ranges::equal(way, pieces[outcome], {}, direction, direction)) continue;
        Polyhedron needs = joined(game_.moves[question.move].legal, way);
        for (std::size_t other = 0; other < pieces.size(); ++other) {
          if (other != outcome) needs = joined(std::move(needs), pieces[other]);
        }
        const auto model = point_outside(joined(game_.domain, needs), won_, game_.variables + game_.parameters);
        if (!model) continue;
        add_rule(question.move, std::move(needs), *model);
        pieces[outcome] = way;
      }
    }
  }

  const Attractor& attractor_;
  const ArithmeticGame& game_;
  Region won_;
  std::deque<Question> questions_;
  Level level_;
};

}  // namespace

std::vector<Term> choose_terms(Polyhedron& polyhedron, Values model, const std::vector<int>& chosen) {
  std::vector<Term> terms;
  for (const int index : chosen) {
    const Term term = term_for(polyhedron, model, index);
    model[index] = term.at(model);
    for (Constraint& constraint : polyhedron) constraint.term = constraint.term.substituted(index, term);
    for (Term& earlier : terms) earlier = earlier.substituted(index, term);
    terms.push_back(term);
  }
  return terms;
}

Polyhedron tidy(const Polyhedron& polyhedron, const Polyhedron& domain) {
  int width = 0;
  for (const Constraint& constraint : polyhedron) width = std::max(width, constraint.term.width());
  // Projecting no variable away drops parallel bounds, cheaply.
  Polyhedron left = in_order(project(polyhedron, width).value_or(polyhedron));
  Polyhedron kept;
  for (std::ranges::reverse(left); !left.empty();) {
    Constraint constraint = left.back();
    left.pop_back();
    constraint.term = sparsest(constraint.term, joined(domain, kept));
    if (point_outside(joined(joined(domain, kept), left), Region{{constraint}}, width)) kept.push_back(constraint);
  }
  return in_order(kept);
}

bool grow_attractor(Attractor& attractor, const Polyhedron& starts, std::optional<Count> most_moves,
                    std::uint64_t seed) {
  while (point_outside(starts, attractor.within(attractor.depth()), attractor.game().variables)) {
    if (attractor.depth() == most_moves || (attractor.depth() > 0 && attractor.levels().back().region.empty()))
      return false;
    announce(fmt::format("computing level {} of the attractor", attractor.depth() + 1));
    LevelBuilder builder(attractor, seed);
    if (!builder.cover(starts)) builder.complete();
    attractor.add(builder.take());
  }
  return true;
}

}  // namespace synth
