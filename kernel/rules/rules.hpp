// The one form of rules that every front end compiles to: variables, and the places where play waits for a pick.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "base/ids.hpp"
#include "base/side.hpp"
#include "kernel/rules/expr.hpp"

namespace synth {

/// As bounds on the picks: the hero's win must come, however late; or there is no bound at all.
inline constexpr Count kEver = kMostCount + 1;
inline constexpr Count kNoBound = kMostCount + 2;

/// A draw is the foe's. A fault counts against whichever side is being proved.
enum class End : std::uint8_t { kHero, kFoe, kFault, kNone };

constexpr End win_of(Side side) { return side == Side::kHero ? End::kHero : End::kFoe; }

/// Of a list of exits, the first whose condition holds is taken.
struct Exit {
  Expr when = kOne;
  End end = End::kNone;
  /// Where play goes on, and the new values of the variables that change.
  PlaceId place = kStartPlace;
  std::vector<std::pair<int, Expr>> updates;
  /// Of an end with a score, which counts from the hero's side. That is two exits: hers, where the score is great
  /// enough, and then the foe's, whose condition leaves the score aside. A draw has the score 0.
  Expr score = kNoExpr;
};

struct Pick {
  /// Newer than every other variable that its place reads, but for the later picks.
  int variable = 0;
  /// The guard implies these ends. They are `kNoExpr` for a pick from infinitely many.
  Expr low = kNoExpr;
  Expr high = kNoExpr;
  Labels labels;
  /// If set, a multiset that holds each value that the guard allows.
  Expr among = kNoExpr;

  [[nodiscard]] std::string spell(const Rational& value) const { return spell_value(labels, value); }
};

/// How the source knows a place.
struct PlaceName {
  /// The statement at which play stands.
  std::string at;
  /// The pick that it comes to from there, and whose that is. Both are empty where its one move is forced.
  std::string pick;
  std::string player;
  /// What is the same in all its states: some variables' values, and the ranges of those that have no type.
  std::map<std::string, std::string> known;
  friend auto operator<=>(const PlaceName&, const PlaceName&) = default;
};

/// Of a place that stands at its own pick, unless there is no player.
std::shared_ptr<const PlaceName> place_named(const std::string& at, const std::string& player = "",
                                             std::map<std::string, std::string> known = {});
/// Of a place that stands at a test, and picks as `next` does.
std::shared_ptr<const PlaceName> place_before(const PlaceName& test, const PlaceName& next);

/// What the source suggests for the states of a place. No proof relies on it.
struct Hint {
  enum class Kind : std::uint8_t { kKeeps, kFalls, kPlays };
  Kind kind = Kind::kKeeps;
  /// Whose strategy it is about: that of the last to pick for `kKeeps`, and otherwise the mover's.
  Side side = Side::kHero;
  /// The condition, the entries of the rank, or the picks. They read only live variables and parameters.
  std::vector<Expr> terms;
  int line = 0;
};

/// A place with no picks has one forced move, which is not counted.
struct Place {
  /// Tested on arrival. Each is an end.
  std::vector<Exit> endings;
  Side mover = Side::kHero;
  std::vector<Pick> picks;
  /// With no move that is legal or faulty, the mover loses. A faulty move ends in a fault.
  Expr legal = kOne;
  Expr faulty = kZero;
  /// One always holds.
  std::vector<Exit> exits;
  /// False for a choice that is only the first half of a step.
  bool counted = true;
  /// The line of the source, for messages.
  int line = 0;
  /// The variables whose values can matter from here on, in increasing order.
  std::vector<int> live;
  std::shared_ptr<const PlaceName> name;
  std::vector<Hint> hints;
  /// If set, what a visit here counts for in a play that never ends.
  Expr colour = kNoExpr;

  [[nodiscard]] int cost() const { return counted && !picks.empty() ? 1 : 0; }
};

/// A variable, and a condition that it stands for.
struct Equation {
  int variable = 0;
  Expr condition = kZero;
};

/// A condition as one unknown of some equations. It is that of their least solution.
struct Recursion {
  std::shared_ptr<const std::vector<Equation>> equations;
  int variable = 0;
};

/// Whole variables, each with its least and its greatest value.
struct Box {
  std::vector<int> indices;
  std::vector<Expr> lows;
  std::vector<Expr> highs;

  void add(int index, Expr low, Expr high) {
    indices.push_back(index);
    lows.push_back(low);
    highs.push_back(high);
  }
};

struct Rules {
  Exprs exprs;
  /// Place 0 has no picks, reads only the open parameters, and is never returned to.
  std::vector<Place> places;
  /// Who is served by a play that never ends.
  Side endless = Side::kFoe;
  /// Whether a stuck player's turn counts as a pick.
  bool stuck_counts = false;
  /// The open parameters, and what is assumed of them.
  std::vector<int> parameters;
  Expr assumption = kOne;
  /// The variables that are arrays of open size, each with a box whose ends read only the parameters. Such a variable
  /// is read by `kEntry`, and its update is its new entry, as a term in the box's indices.
  std::map<int, Box> arrays;
  /// For messages: the file, and the line of each product, quotient, remainder and open sum.
  std::string source;
  std::unordered_map<Expr, int> lines;
  /// The lines of the hints that stand on the way to some place, whether or not it can read them.
  std::set<int> hint_lines;
  /// The conditions that calls of a recursive `def` have been written out as.
  std::unordered_map<Expr, Recursion> recursions;

  /// The number that the next place to be added will have.
  [[nodiscard]] PlaceId next_place() const { return static_cast<PlaceId>(places.size()); }
  /// Whether there are no open parameters, and every pick has finitely many choices.
  [[nodiscard]] bool finite() const;
  [[nodiscard]] bool has_colours() const;
  /// Who is served by endless play under a bound.
  [[nodiscard]] Side endless_at(Count bound) const { return bound == kNoBound ? endless : Side::kFoe; }
};

/// Throws `InputError` unless they are.
void require_finite(const Rules& rules);

/// Fills in what is live, drops the updates that cannot matter, and turns a forced test into the
/// next place's endings. Then it demands that the rules are well formed.
void simplify(Rules& rules);

}  // namespace synth
