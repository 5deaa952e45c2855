#include "kernel/games/gdl/slips.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>

#include "base/components.hpp"
#include "base/poll.hpp"
#include "base/random.hpp"
#include "kernel/games/gdl/ground_play.hpp"

namespace synth::gdl {
namespace {

/// Its symbol, and the number of its arguments.
using Signature = std::pair<int, std::size_t>;

Signature signature_of(const Pattern& atom) { return {atom.symbol, atom.arguments.size()}; }

/// What may have been meant by an atom that no rule concludes.
std::string likely_meaning(const Description& description, const Pattern& atom) {
  std::vector<std::string_view> defined = {"true", "does", "not", "or", "distinct"};
  for (const Clause& clause : description.clauses) {
    if (clause.head.symbol == atom.symbol)
      return fmt::format(" with {}: line {} has it with {}", plural(std::ssize(atom.arguments), "argument"),
                         clause.line, clause.head.arguments.size());
    defined.push_back(description.terms.name(clause.head.symbol));
  }
  return did_you_mean(description.terms.name(atom.symbol), defined);
}

class StateSurvey {
 public:
  explicit StateSurvey(const Match& match) : match_(match), possible_(match.grounding.possible), known_(match) {
    for (const int role : {0, 1}) {
      moves_[role] = match.atoms_of(possible_, kLegal, role);
      goals_[role] = match.goals_of(possible_, role);
    }
  }

  /// Returns whether that was all of them. The nearest go first, so a play that it reports is a shortest one.
  bool visit_nearest_states(Count work) {
    const Count limit = known_.work + work;
    std::set<State> seen = {start()};
    for (std::deque<std::pair<State, int>> todo = {{start(), kNoStep}}; !todo.empty(); todo.pop_front()) {
      const auto& [state, last] = todo.front();
      const Choices choices = visit(state, last);
      for (const Ground first : choices[0]) {
        for (const Ground second : choices[1]) {
          if (known_.work > limit) return false;
          State next = known_.next_after({first, second});
          if (seen.insert(next).second) todo.emplace_back(std::move(next), add_step(last, {first, second}));
        }
      }
      if (known_.work > limit) return false;
    }
    return true;
  }

  void play_at_random(Count work) {
    constexpr int kLongestPlay = 1000;
    Random random(0);
    for (const Count limit = known_.work + work; known_.work < limit;) {
      int last = kNoStep;
      Choices choices = visit(start(), last);
      for (int length = 0; length < kLongestPlay && !choices[0].empty() && known_.work < limit; ++length) {
        const Moves moves = {random.pick(choices[0]), random.pick(choices[1])};
        last = add_step(last, moves);
        choices = visit(known_.next_after(moves), last);
      }
    }
  }

 private:
  /// Atoms of `init` or of `next`, in order.
  using State = std::vector<Ground>;
  /// By role, as atoms of `legal`.
  using Moves = std::array<Ground, 2>;
  using Choices = std::array<std::vector<Ground>, 2>;
  struct Step {
    int before;
    Moves moves;
  };
  static constexpr int kNoStep = -1;

  [[nodiscard]] State start() const { return possible_.atoms(kInit); }

  int add_step(int before, Moves moves) {
    steps_.push_back({before, moves});
    return static_cast<int>(steps_.size()) - 1;
  }

  /// Enters the state that the step led to. Returns no choices where play ends there.
  Choices visit(const State& state, int last) {
    poll();
    ++known_.work;
    const auto fits = [&](Ground atom) { return match_.grounding.fits(possible_.terms, atom); };
    if (last != kNoStep && !std::ranges::all_of(state, fits)) return {};
    known_.enter(state);
    const auto holds = [&](Ground atom) { return known_.holds(atom); };
    Choices choices;
    for (const int role : {0, 1}) {
      if (std::ranges::none_of(possible_.atoms(kTerminal), holds)) {
        std::ranges::copy_if(moves_[role], std::back_inserter(choices[role]), holds);
        if (choices[role].empty()) fail(role, "no legal move, though the game is not over", last);
        continue;
      }
      std::set<Count> values;
      for (const auto& [value, goal] : goals_[role]) {
        if (holds(goal)) values.insert(value);
      }
      if (values.empty()) fail(role, "no goal value when the game ends", last);
      if (values.size() > 1)
        fail(role, fmt::format("the goal values {} at once when the game ends", fmt::join(values, " and ")), last);
    }
    return choices;
  }

  [[noreturn]] void fail(int role, const std::string& lack, int last) const {
    const auto text = [&](Ground legal) {
      const auto role_and_move = possible_.terms.arguments(legal);
      return printable(possible_.terms.text(role_and_move[0]) + " " + possible_.terms.text(role_and_move[1]));
    };
    std::deque<std::string> play;
    for (int step = last; step != kNoStep; step = steps_[step].before)
      play.push_front(text(steps_[step].moves[0]) + ", " + text(steps_[step].moves[1]));
    const std::string when = play.empty() ? "at the start" : fmt::format("after the steps: {}", fmt::join(play, "; "));
    throw InputError(
        match_.description.message(0, fmt::format("{} has {}, {}", printable(match_.role_name(role)), lack, when)));
  }

  const Match& match_;
  const Database& possible_;
  GroundPlay known_;
  /// By role: all that it could have.
  Choices moves_;
  std::array<std::multimap<Count, Ground>, 2> goals_;
  std::vector<Step> steps_;
};

}  // namespace

void refuse_rules_without_arrows(const Description& description) {
  std::set<Signature> read;
  std::set<Signature> predicates;
  for (const Clause& clause : description.clauses) {
    predicates.insert(signature_of(clause.head));
    for (const Condition& condition : clause.body) {
      read.insert(signature_of(condition.atom));
      predicates.insert(signature_of(condition.atom));
    }
  }
  const auto is_sentence = [&](const Pattern& term) {
    const std::string& name = description.terms.name(term.symbol);
    return term.symbol == kTerminal || predicates.contains(signature_of(term)) || name == "not" || name == "or";
  };
  const auto has_keyword = [](const Pattern& term) { return term.symbol < kKeywords && !term.arguments.empty(); };
  for (const Clause& clause : description.clauses) {
    const std::vector<Pattern>& parts = clause.head.arguments;
    const std::string& name = description.terms.name(clause.head.symbol);
    const bool is_unread_fact = clause.body.empty() && clause.predicate >= kKeywords && name != "base" &&
                                name != "input" && !read.contains(signature_of(clause.head));
    if (is_unread_fact &&
        (std::ranges::any_of(parts, has_keyword) || (parts.size() > 1 && std::ranges::all_of(parts, is_sentence))))
      throw InputError(description.message(clause.line, "a rule starts with '<=', not with " + quote(name)));
  }
}

std::vector<std::string> undefined_predicates(const Description& description, const std::vector<int>& keywords) {
  std::vector<std::vector<int>> uses(description.needs.size());
  std::set<int> known = {kTrue, kDoes};
  for (const Clause& clause : description.clauses) {
    known.insert(clause.predicate);
    for (const Condition& condition : clause.body) {
      if (!condition.distinct) uses[clause.predicate].push_back(condition.predicate);
    }
  }
  std::set<int> needed;
  for (const std::vector<int>& group : components(uses, keywords)) needed.insert(group.begin(), group.end());
  std::vector<std::string> messages;
  for (const Clause& clause : description.clauses) {
    for (const Condition& condition : clause.body) {
      if (condition.distinct || !needed.contains(clause.predicate) || !known.insert(condition.predicate).second)
        continue;
      messages.push_back(description.message(clause.line, "no rule defines " +
                                                              quote(description.terms.name(condition.atom.symbol)) +
                                                              likely_meaning(description, condition.atom)));
    }
  }
  return messages;
}

void refuse_broken_states(const Match& match) {
  // A few thousand states of a small game, and a few hundred of a large one.
  const Count work = 1'000'000 + (200 * match.grounding.instances);
  StateSurvey survey(match);
  if (!survey.visit_nearest_states(work)) survey.play_at_random(work);
}

}  // namespace synth::gdl
