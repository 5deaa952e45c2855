// The rules of one place, written out move by move as conditions on a site's facts. Each part is worked out when it is
// first needed, so each thread needs its own.
#pragma once

#include <deque>

#include "kernel/lemmas/binding.hpp"

namespace synth {

class Turns {
 public:
  struct Turn;
  /// What a move makes of a state, in the terms of the stage that it leads to.
  struct Transfer {
    /// When the new state is not one of that stage at all.
    Condition escapes = Condition::kNever;
    /// The facts that it has exactly where the old state had them, and when it has each of the others.
    Bits kept;
    std::vector<std::pair<int, Condition>> gives;
  };
  /// What follows an exit. Moves share it where their values make no difference.
  struct Sequel {
    std::map<int, Transfer> transfers;
    std::unique_ptr<Turn> arrival;
  };
  /// One way for a move to go on.
  struct Way {
    const Exit* exit = nullptr;
    /// Its own condition holds, and those of the ways before it fail.
    Condition when = Condition::kNever;
    Condition unless = Condition::kAlways;
    std::shared_ptr<Sequel> sequel;
  };
  /// A move, or where the turn is partial, one more of its values.
  struct Step {
    std::vector<Rational> picked;
    std::string text;
    /// In the legend's moves, or -1.
    int number = -1;
    /// It is legal or faulty. Of a part of a move: that is not ruled out yet.
    Condition enabled = Condition::kNever;
    Condition disabled = Condition::kAlways;
    Condition legal = Condition::kNever;
    Condition faulty = Condition::kNever;
    std::vector<Way> ways;
  };
  struct Turn {
    const Place* place = nullptr;
    /// Its steps give the values of the picks from `first` up to `last`.
    int first = 0;
    int last = 0;
    /// The site whose facts its conditions are about, and the place's variables in those terms.
    int site = 0;
    std::vector<std::pair<int, Expr>> values;
    /// When no ending holds, and when the first that holds is not a win for a side.
    Condition goes_on = Condition::kAlways;
    Both<Side, Condition> ends_against;
    std::optional<std::vector<Step>> steps;
    /// By exit, or null where the moves cannot share one.
    std::map<const Exit*, std::shared_ptr<Sequel>> sequels;
    /// Of a partial turn, the way on to the next value.
    Exit onward;

    [[nodiscard]] bool partial() const { return last < std::ssize(place->picks); }
    /// How many values have been picked where a step arrives.
    [[nodiscard]] int picked_after() const { return partial() ? last : 0; }
  };

  /// The binding must outlive it.
  explicit Turns(const Binding& binding);

  /// It may forget the turns of earlier calls, unless `keeps`.
  Turn& at(int stage, bool keeps = false);
  std::vector<Step>& steps(Turn& turn);
  /// Of an enabled step that is not faulty, exactly one is taken.
  std::vector<Way>& ways(Turn& turn, Step& step);
  /// The way must lead to the stage's place.
  const Transfer& transfer(const Turn& turn, const Step& step, Way& way, int stage);
  /// The turn that the way leads to, with its conditions still about the state before the move.
  Turn& arrival(const Turn& turn, const Step& step, Way& way);

  Conditions conditions;

 private:
  std::unique_ptr<Turn> make_turn(PlaceId place, int picked, bool stepwise, int site,
                                  std::vector<std::pair<int, Expr>> values);
  Substitution values_in(const Turn& turn, const std::vector<Rational>& picked);
  std::map<int, Expr> values_after(const Turn& turn, const Step& step, const Exit& exit);
  std::shared_ptr<Sequel> sequel_of(Turn& turn, const Exit& exit) const;
  Pick within_facts(Pick pick, int site, Substitution& now);
  void list_steps(Turn& turn, Expr enabled, std::vector<Rational>& picked);

  const Binding& binding_;
  Exprs exprs_;
  /// By site.
  std::deque<Cases> cases_;
  std::unordered_map<int, std::unique_ptr<Turn>> turns_;
};

}  // namespace synth
