#include "synth/numbers/hints.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "kernel/arithmetic/point.hpp"
#include "kernel/rules/names.hpp"

namespace synth {
namespace {

/// Follows the plays in which one side does as one line's hint says.
class HintTrial {
 public:
  using Entry = CaseTable::Entry;

  HintTrial(const CompiledGame& game, const Rules& rules, Stepper& stepper, const CaseTable& table, const Hint& hint,
            Side side)
      : game_(game), rules_(rules), stepper_(stepper), table_(table), line_(hint.line), kind_(hint.kind), side_(side) {}

  /// What goes wrong from this start, and after which picks. States that earlier starts led to are passed over.
  std::optional<std::string> failure_from(const Coordinates& parameters, Entry start) {
    parameters_ = parameters;
    if (start < 0 || !parents_.try_emplace(start, kNoParent).second) return std::nullopt;
    std::vector<Entry> reached = {start};
    for (std::size_t done = 0; done < reached.size(); ++done) {
      const Entry state = reached[done];
      if (const auto failure = failure_at(state)) return fmt::format("{}, {}", line_of_play(state), *failure);
      for (const Entry target : moves_followed(state)) {
        if (target >= 0 && parents_.try_emplace(target, state).second) reached.push_back(target);
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr Entry kNoParent = -1;

  /// The values of the hint's terms, if it stands at the state.
  std::optional<std::vector<double>> terms_at(Entry state) {
    const Place& place = rules_.places[table_.place(state)];
    const auto hint = std::ranges::find_if(place.hints, [&](const Hint& one) {
      return one.line == line_ && one.kind == kind_ && (kind_ == Hint::Kind::kFalls || one.side == side_);
    });
    if (hint == place.hints.end()) return std::nullopt;
    stepper_.set(rules_.parameters, parameters_);
    stepper_.set(place.live, table_.values(state));
    std::vector<double> values;
    for (const Expr term : hint->terms) values.push_back(stepper_.value(term));
    return values;
  }

  /// Visits the picks of each move, with where it leads.
  void each_pick(Entry state, const std::function<void(const Coordinates&, Entry)>& visit) {
    const std::span<const Entry> moves = table_.moves(state);
    std::size_t index = 0;
    stepper_.each_move(table_.place(state), table_.values(state), [&](const Coordinates& picks, const Landing&) {
      if (index < moves.size()) visit(picks, moves[index++]);
    });
  }

  /// The move that the hint names, where it is legal.
  std::optional<Entry> hinted_move(Entry state, const std::vector<double>& terms) {
    std::optional<Entry> found;
    each_pick(state, [&](const Coordinates& picks, Entry target) {
      if (std::ranges::equal(picks, terms, {}, [](Count pick) { return static_cast<double>(pick); })) found = target;
    });
    return found;
  }

  [[nodiscard]] bool picks_at(Entry state) const {
    return table_.mover(state) == side_ && !rules_.places[table_.place(state)].picks.empty();
  }

  /// Whether the hint applies on the way that play came: he keeps nothing before his first pick, and a rank may
  /// stand where the start does not pass.
  [[nodiscard]] bool applies_at(Entry state) const {
    if (kind_ == Hint::Kind::kPlays) return true;
    for (Entry from = parents_.at(state); from != kNoParent; from = parents_.at(from)) {
      if (kind_ == Hint::Kind::kKeeps ? picks_at(from) : !rules_.places[table_.place(from)].picks.empty()) return true;
    }
    return false;
  }

  std::vector<Entry> moves_followed(Entry state) {
    const auto terms = applies_at(state) ? terms_at(state) : std::nullopt;
    if (terms && kind_ == Hint::Kind::kKeeps && terms->at(0) == 0) return {};
    if (terms && kind_ == Hint::Kind::kPlays)
      return {table_.winner(state) == side_ ? hinted_move(state, *terms).value_or(-1) : -1};
    return {table_.moves(state).begin(), table_.moves(state).end()};
  }

  /// Whether the side can see to it that the terms pass the test when play next comes to the hint, unless he has won by
  /// then. What is not known counts for him.
  bool can_ensure(Entry state, const std::function<bool(const std::vector<double>&)>& passes, bool applies,
                  std::set<int> places = {}) {
    if (!places.insert(table_.place(state)).second) return true;
    applies = applies || picks_at(state);
    const auto goes_well = [&](Entry target) {
      WorkMeter::add(4);
      if (target < 0) return table_.winner(target) != other(side_);
      const auto terms = applies ? terms_at(target) : std::nullopt;
      if (kind_ == Hint::Kind::kFalls && table_.winner(target) == other(side_)) return false;
      return terms ? passes(*terms) : can_ensure(target, passes, applies, places);
    };
    const std::span<const Entry> moves = table_.moves(state);
    return table_.mover(state) == side_ ? std::ranges::any_of(moves, goes_well) : std::ranges::all_of(moves, goes_well);
  }

  std::optional<std::string> failure_at(Entry state) {
    const std::string name = printable(game_.player(side_));
    const bool wins = table_.winner(state) == side_;
    const auto terms = applies_at(state) ? terms_at(state) : std::nullopt;
    if (kind_ == Hint::Kind::kKeeps) {
      const bool holds = terms && terms->at(0) != 0;
      if (holds && table_.winner(state) == other(side_)) return fmt::format("it holds, but {} cannot win", name);
      const auto is_true = [](const std::vector<double>& next) { return next[0] != 0; };
      if (wins && (holds || parents_.at(state) == kNoParent) && !can_ensure(state, is_true, holds))
        return fmt::format("{} wins, but cannot make it hold{}", name, holds ? " again" : "");
    }
    if (!terms || !wins) return std::nullopt;
    if (kind_ == Hint::Kind::kFalls &&
        !can_ensure(state, [&](const std::vector<double>& next) { return next < *terms; }, true))
      return fmt::format("{} wins, but cannot make it fall", name);
    if (kind_ != Hint::Kind::kPlays) return std::nullopt;
    const std::optional<Entry> move = hinted_move(state, *terms);
    if (move && table_.winner(*move) != other(side_)) return std::nullopt;
    return wrong_move_words(game_.player(side_), move.has_value());
  }

  std::string line_of_play(Entry state) {
    std::vector<std::string> moves;
    for (Entry from = parents_.at(state); from != kNoParent; state = std::exchange(from, parents_.at(from))) {
      const Place& place = rules_.places[table_.place(from)];
      Values picked;
      each_pick(from, [&](const Coordinates& picks, Entry target) {
        if (target == state && picked.empty()) std::ranges::transform(picks, std::back_inserter(picked), &Rational::of);
      });
      if (!picked.empty())
        moves.insert(moves.begin(), printable(game_.player(place.mover) + " " + spell_move(place, 0, picked)));
    }
    return moves.empty() ? "before any pick" : fmt::format("after the picks {}", fmt::join(moves, "; "));
  }

  const CompiledGame& game_;
  const Rules& rules_;
  Stepper& stepper_;
  const CaseTable& table_;
  int line_;
  Hint::Kind kind_;
  Side side_;
  Coordinates parameters_;
  std::map<Entry, Entry> parents_;
};

/// By place, where the hero wins if the hints of one kind say exactly where their players do.
std::map<PlaceId, Expr> regions_by(Rules& rules, Hint::Kind kind, const std::map<int, std::string>& refuted) {
  Exprs& exprs = rules.exprs;
  std::map<PlaceId, Expr> hero_wins;
  for (PlaceId index = kStartPlace; const Place& place : rules.places) {
    Both<Side, std::vector<Expr>> won;
    const auto is_live = [&](int variable) { return std::ranges::binary_search(place.live, variable); };
    for (const Hint& hint : place.hints) {
      if (hint.kind != kind || refuted.contains(hint.line)) continue;
      const Expr test = kind == Hint::Kind::kKeeps ? hint.terms[0] : with_move(exprs, place, hint.terms, place.legal);
      if (std::ranges::all_of(exprs.variables_in({test}), is_live)) won[hint.side].push_back(test);
    }
    if (!won[Side::kFoe].empty()) hero_wins[index] = exprs.negation(exprs.all(won[Side::kFoe]));
    if (!won[Side::kHero].empty()) hero_wins[index] = exprs.all(won[Side::kHero]);
    ++index;
  }
  return hero_wins;
}

}  // namespace

void set_aside(Rules& rules, const std::map<int, std::string>& refuted) {
  for (Place& place : rules.places)
    std::erase_if(place.hints, [&](const Hint& hint) { return refuted.contains(hint.line); });
}

std::map<PlaceId, Expr> hinted_regions(Rules& rules, const std::map<int, std::string>& refuted) {
  const std::map<PlaceId, Expr> kept = regions_by(rules, Hint::Kind::kKeeps, refuted);
  return kept.empty() ? regions_by(rules, Hint::Kind::kPlays, refuted) : kept;
}

Expr with_move(Exprs& exprs, const Place& place, const std::vector<Expr>& terms, Expr condition) {
  Substitution picked(exprs);
  std::vector<Expr> needs;
  for (std::size_t i = 0; i < place.picks.size(); ++i) {
    picked.bind(place.picks[i].variable, terms[i]);
    needs.push_back(in_range(exprs, place.picks[i].variable, terms[i]));
  }
  needs.push_back(picked(condition));
  return exprs.all(std::move(needs));
}

std::string wrong_hint_words(const Exprs& exprs, int line, const std::vector<int>& variables, const Values& values,
                             const std::string& failure) {
  std::string text = fmt::format("line {}: this hint is wrong, and was set aside: ", line);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Variable& variable = exprs.variable(variables[i]);
    text += printable(
        fmt::format("{}{} = {}, ", i == 0 ? "with " : "", variable.name, spell_value(variable.labels, values[i])));
  }
  return text + failure;
}

std::string wrong_move_words(const std::string& player, bool is_legal) {
  return fmt::format("{} wins, but the move that it names {}", printable(player), is_legal ? "loses" : "is illegal");
}

std::map<int, std::string> refuted_hints(const CompiledGame& game, const Rules& rules, Stepper& stepper,
                                         const SmallCases& cases) {
  std::map<std::tuple<int, Hint::Kind, Side>, HintTrial> trials;
  for (const Place& place : rules.places) {
    for (const Hint& hint : place.hints) {
      // Only the side that must make play end needs anything to fall.
      const Side side = hint.kind == Hint::Kind::kFalls ? other(rules.endless) : hint.side;
      trials.try_emplace({hint.line, hint.kind, side}, game, rules, stepper, cases.table, hint, side);
    }
  }
  std::map<int, std::string> warnings;
  for (const auto& [parameters, start] : cases.starts) {
    for (auto& [key, trial] : trials) {
      const int line = std::get<int>(key);
      if (const auto failure = warnings.contains(line) ? std::nullopt : trial.failure_from(parameters, start)) {
        Values values;
        std::ranges::transform(parameters, std::back_inserter(values), &Rational::of);
        warnings[line] = wrong_hint_words(rules.exprs, line, rules.parameters, values, *failure);
      }
    }
  }
  return warnings;
}

}  // namespace synth
