// Each fact of the state is a variable, but for the few that say whose turn it is. Each value of those is a place.
#include <set>

#include "base/components.hpp"
#include "base/poll.hpp"
#include "kernel/games/gdl/game.hpp"
#include "kernel/games/listed_moves.hpp"

namespace synth::gdl {
namespace {

/// By ground term: when it holds, as an atom.
using Meaning = std::vector<Expr>;
/// The values of the facts that say whose turn it is.
using Phase = std::vector<bool>;

struct TooManyPhases : std::exception {};

class MatchCompiler {
 public:
  MatchCompiler(const Match& match, int hero, bool with_phases)
      : match_(match),
        possible_(match.grounding.possible),
        terms_(possible_.terms),
        exprs_(rules_.exprs),
        roles_{{hero, 1 - hero}},
        goals_{{match.goals_of(possible_, hero), match.goals_of(possible_, 1 - hero)}},
        uses_(terms_.size()) {
    std::vector<int> heads;
    for (const auto& [head, rules] : match.grounding.rules) {
      heads.push_back(head);
      for (const GroundRule& rule : rules)
        uses_[head] = joined(std::move(uses_[head]), joined(rule.positive, rule.negative));
    }
    std::ranges::sort(heads);
    order_ = components(uses_, heads);
    if (with_phases) choose_turn_facts();
    for (const Ground fact : possible_.atoms(kTrue)) {
      if (std::ranges::count(turn_facts_, fact) == 0)
        variables_[fact] =
            exprs_.add_variable(Variable::over(terms_.text(terms_.arguments(fact)[0]), {0, 1}, truth_labels()));
    }
  }

  Rules compile() {
    Meaning start(terms_.size(), kZero);
    for (const Ground atom : possible_.atoms(kInit)) start[atom] = kOne;
    rules_.places.resize(1);
    const std::vector<Exit> exits = exits_after(start, kInit);
    rules_.places[0] = {.exits = exits, .name = place_named("start")};
    while (!todo_.empty()) {
      const Phase phase = todo_.back();
      todo_.pop_back();
      for (std::size_t i = 0; i < phase.size(); ++i)
        known_[terms_.text(terms_.arguments(turn_facts_[i])[0])] = spell_value(truth_labels(), phase[i] ? 1 : 0);
      add_phase(phase);
    }
    rules_.stuck_counts = true;
    simplify(rules_);
    return std::move(rules_);
  }

 private:
  /// The atom with the same arguments and another keyword, or `kUnbound`.
  Ground as(Keyword keyword, Ground atom) {
    Pattern pattern{.symbol = keyword};
    const Binding arguments(terms_.arguments(atom).begin(), terms_.arguments(atom).end());
    for (int i = 0; i < std::ssize(arguments); ++i) pattern.arguments.push_back({.variable = i});
    return terms_.find(pattern, arguments);
  }

  [[nodiscard]] std::vector<Ground> moves_of(Side side) const {
    return match_.atoms_of(possible_, kLegal, roles_[side]);
  }

  [[nodiscard]] bool is_bare(Ground legal) const { return terms_.arguments(terms_.arguments(legal)[1]).empty(); }

  /// Those that the rules for most of a role's moves name, or those for its only bare one.
  void choose_turn_facts() {
    constexpr std::size_t kMostTurnFacts = 12;
    std::set<Ground> chosen;
    for (const Side side : {Side::kHero, Side::kFoe}) {
      const std::vector<Ground> moves = moves_of(side);
      const bool one_bare = std::ranges::count_if(moves, [&](Ground legal) { return is_bare(legal); }) == 1;
      std::map<Ground, std::size_t> readers;
      for (const Ground legal : moves) {
        for (const Ground atom : std::set(uses_[legal].begin(), uses_[legal].end())) {
          const bool decides = (2 * ++readers[atom]) > moves.size() || (one_bare && is_bare(legal));
          if (decides && terms_.symbol_of(atom) == kTrue && possible_.holds(atom)) chosen.insert(atom);
        }
      }
    }
    if (chosen.size() <= kMostTurnFacts) turn_facts_.assign(chosen.begin(), chosen.end());
  }

  Expr derived(Ground atom, const Meaning& meaning) {
    std::vector<Expr> ways;
    for (const GroundRule& rule : match_.grounding.rules.at(atom)) {
      poll();
      std::vector<Expr> parts;
      for (const Ground part : rule.positive) parts.push_back(meaning[part]);
      for (const Ground part : rule.negative) parts.push_back(exprs_.negation(meaning[part]));
      ways.push_back(exprs_.all(std::move(parts)));
    }
    return exprs_.any(std::move(ways));
  }

  /// Fills in the atoms that have rules. Round a cycle, each pass finds at least one more that holds.
  void derive(Meaning& meaning) {
    for (const std::vector<int>& group : order_) {
      if (!match_.grounding.rules.contains(group[0])) continue;
      for (const Ground atom : group) meaning[atom] = kZero;
      bool changed = true;
      for (std::size_t pass = 0; pass < group.size() && std::exchange(changed, false); ++pass) {
        for (const Ground atom : group) {
          const Expr now = derived(atom, meaning);
          changed = std::exchange(meaning[atom], now) != now || changed;
        }
      }
    }
  }

  Expr any_of(const std::vector<Ground>& atoms, const Meaning& meaning) {
    std::vector<Expr> parts;
    parts.reserve(atoms.size());
    for (const Ground atom : atoms) parts.push_back(meaning[atom]);
    return exprs_.any(std::move(parts));
  }

  /// When the side has a goal value of at least that.
  Expr reaches(Side side, Count least, const Meaning& meaning) {
    std::vector<Ground> enough;
    for (const auto& [value, goal] : goals_[side]) {
      if (value >= least) enough.push_back(goal);
    }
    return any_of(enough, meaning);
  }

  /// When the hero has a goal value that the foe does not reach.
  Expr leads(const Meaning& meaning) {
    std::vector<Expr> ways;
    for (const auto& [value, goal] : goals_[Side::kHero])
      ways.push_back(exprs_.all({meaning[goal], exprs_.negation(reaches(Side::kFoe, value, meaning))}));
    return exprs_.any(std::move(ways));
  }

  PlaceId add_place(Place place) {
    rules_.places.push_back(std::move(place));
    return PlaceId{rules_.next_place() - 1};
  }

  void split_phases(const std::vector<Expr>& values, Phase phase, Exit exit, std::vector<Exit>& exits) {
    constexpr std::size_t kMostPhases = 64;
    if (exit.when == kZero) return;
    if (phase.size() == values.size()) {
      if (!places_.contains(phase)) {
        if (places_.size() == kMostPhases) throw TooManyPhases();
        places_[todo_.emplace_back(phase)] = add_place({});
      }
      exit.place = places_[phase];
      exits.push_back(std::move(exit));
      return;
    }
    const Expr value = values[phase.size()];
    phase.push_back(true);
    split_phases(values, phase, {exprs_.all({exit.when, value}), End::kNone, {}, exit.updates}, exits);
    phase.back() = false;
    split_phases(values, phase, {exprs_.all({exit.when, exprs_.negation(value)}), End::kNone, {}, exit.updates}, exits);
  }

  /// To the state that `init` or `next` gives.
  std::vector<Exit> exits_after(const Meaning& meaning, Keyword keyword) {
    const auto value_of = [&](Ground fact) {
      return as(keyword, fact) == kUnbound ? kZero : meaning[as(keyword, fact)];
    };
    Exit exit;
    for (const auto& [fact, variable] : variables_) exit.updates.emplace_back(variable, value_of(fact));
    std::vector<Expr> turn;
    for (const Ground fact : turn_facts_) turn.push_back(value_of(fact));
    std::vector<Exit> exits;
    split_phases(turn, {}, exit, exits);
    exits.back().when = kOne;
    return exits;
  }

  /// The side picks one of the moves. `does` then says so.
  Place choice(const std::string& at, Side side, const std::vector<Ground>& moves, const Meaning& meaning) {
    std::vector<Expr> guards;
    for (const Ground legal : moves) guards.push_back(meaning[legal]);
    Place place{.mover = side, .picks = {labelled_pick(exprs_, "move", texts_of(moves))}};
    place.legal = entry_for(exprs_, exprs_.read(place.picks[0].variable), guards);
    place.name = place_named(at, role_of(side), known_);
    return place;
  }

  [[nodiscard]] std::string role_of(Side side) const { return terms_.text(match_.description.roles[roles_[side]]); }

  [[nodiscard]] std::vector<std::string> texts_of(const std::vector<Ground>& moves) const {
    std::vector<std::string> texts;
    for (const Ground legal : moves) texts.push_back(terms_.text(terms_.arguments(legal)[1]));
    return texts;
  }

  void does_one(const std::vector<Ground>& moves, int variable, Meaning& meaning) {
    for (int number = 0; const Ground legal : moves)
      meaning[as(kDoes, legal)] = exprs_.equal(exprs_.read(variable), exprs_.constant(number++));
  }

  /// The side's choice ends the step. The other's move is already in `meaning`.
  Place last_choice(const std::string& at, Side side, const std::vector<Ground>& moves, Meaning meaning) {
    Place place = choice(at, side, moves, meaning);
    does_one(moves, place.picks[0].variable, meaning);
    derive(meaning);
    place.exits = exits_after(meaning, kNext);
    if (const Expr too_deep = any_of(match_.grounding.cut_off, meaning); too_deep != kZero)
      place.exits.insert(place.exits.begin(), {too_deep, End::kFault});
    return place;
  }

  Place lone_choice(Side side, const Both<Side, std::vector<Ground>>& moves, Meaning meaning) {
    for (const Ground legal : moves[other(side)]) meaning[as(kDoes, legal)] = is_bare(legal) ? meaning[legal] : kZero;
    return last_choice("alone", side, moves[side], std::move(meaning));
  }

  Place both_choices(const Both<Side, std::vector<Ground>>& moves, Meaning meaning) {
    const Side side = match_.task.commits_first;
    const int committed = labelled_pick(exprs_, "does " + role_of(side), texts_of(moves[side])).variable;
    Place first = choice("commit", side, moves[side], meaning);
    does_one(moves[side], committed, meaning);
    first.counted = false;
    first.exits = {{kOne,
                    End::kNone,
                    add_place(last_choice("reply", other(side), moves[other(side)], std::move(meaning))),
                    {{committed, exprs_.read(first.picks[0].variable)}}}};
    return first;
  }

  Expr idle(const std::vector<Ground>& moves, const Meaning& meaning) {
    std::vector<Expr> bare;
    std::vector<Expr> needs;
    for (const Ground legal : moves)
      (is_bare(legal) ? bare : needs).push_back(is_bare(legal) ? meaning[legal] : exprs_.negation(meaning[legal]));
    return exprs_.all(joined(needs, {exprs_.equal(exprs_.make(Op::kAdd, bare), kOne)}));
  }

  void add_phase(const Phase& phase) {
    Meaning meaning(terms_.size(), kZero);
    for (const Keyword keyword : {kNext, kLegal, kGoal, kTerminal}) {
      for (const Ground atom :
           match_.description.needs[keyword] == Needs::kNothing ? possible_.atoms(keyword) : std::vector<Ground>())
        meaning[atom] = kOne;
    }
    for (const auto& [fact, variable] : variables_) meaning[fact] = exprs_.read(variable);
    for (std::size_t i = 0; i < phase.size(); ++i) meaning[turn_facts_[i]] = phase[i] ? kOne : kZero;
    derive(meaning);
    Both<Side, std::vector<Ground>> moves{{moves_of(Side::kHero), moves_of(Side::kFoe)}};
    for (std::vector<Ground>& some : moves.values)
      std::erase_if(some, [&](Ground legal) { return meaning[legal] == kZero; });
    const Expr foe_idle = idle(moves[Side::kFoe], meaning);
    const Expr hero_idle = foe_idle == kOne ? kZero : idle(moves[Side::kHero], meaning);
    Place place;
    if (foe_idle != kZero)
      place.exits.push_back({foe_idle, End::kNone, add_place(lone_choice(Side::kHero, moves, meaning))});
    if (hero_idle != kZero)
      place.exits.push_back({hero_idle, End::kNone, add_place(lone_choice(Side::kFoe, moves, meaning))});
    if (foe_idle != kOne && hero_idle != kOne)
      place.exits.push_back({kOne, End::kNone, add_place(both_choices(moves, meaning))});
    if (place.exits.size() == 1) place = Place(rules_.places[place.exits[0].place]);
    place.name = place_before(*place_named("step", "", known_), place.name ? *place.name : PlaceName());
    const Expr terminal = any_of(possible_.atoms(kTerminal), meaning);
    const Expr rewarded = match_.task.score ? reaches(Side::kHero, *match_.task.score, meaning) : leads(meaning);
    place.endings = {{exprs_.all({terminal, rewarded}), End::kHero},
                     {terminal, End::kFoe},
                     {exprs_.negation(any_of(moves[Side::kFoe], meaning)), End::kFoe}};
    rules_.places[places_.at(phase)] = std::move(place);
  }

  const Match& match_;
  const Database& possible_;
  Terms terms_;
  Rules rules_;
  Exprs& exprs_;
  Both<Side, int> roles_;
  Both<Side, std::multimap<Count, Ground>> goals_;
  /// By atom, those that its rules name.
  std::vector<std::vector<int>> uses_;
  std::vector<std::vector<int>> order_;
  std::vector<Ground> turn_facts_;
  std::map<Ground, int> variables_;
  std::map<Phase, PlaceId> places_;
  std::vector<Phase> todo_;
  /// The phase that is being compiled, by name.
  std::map<std::string, std::string> known_;
};

}  // namespace

Rules compile(const Match& match, int hero) {
  try {
    return MatchCompiler(match, hero, true).compile();
  } catch (const TooManyPhases&) {
    return MatchCompiler(match, hero, false).compile();
  }
}

}  // namespace synth::gdl
