// Compiled rules as Lean definitions: a type of states with a case for each place, and a `Turn` for each.
#pragma once

#include "export/lean/translation.hpp"
#include "kernel/rules/rules.hpp"

namespace synth {

/// An author's name as Lean reads it. Each copy past the first has its number.
std::string lean_name(const std::string& name, int copy);

/// A place, in the order of its text. Each exit is taken if its condition holds, and the last always is.
struct PlaceSteps {
  explicit PlaceSteps(Exprs& exprs, const Place& place);

  std::vector<Exit> before_picks;
  std::vector<Exit> after_picks;
};

class GameText {
 public:
  /// The rules must outlive it.
  GameText(Rules& rules, bool finite);

  /// Declares `State` and `rules`, after `field` if they use `R`. Whatever else may need real numbers must have been
  /// phrased before.
  std::string definitions();

  /// Declares `colour`, which must come after `definitions`.
  std::string colours();
  Phrase colour_of(PlaceId place, Translation& of);

  [[nodiscard]] Sort sort_of(int variable) const { return names_.at(variable)->sort; }
  [[nodiscard]] const Bindings& names() const { return names_; }
  [[nodiscard]] const std::string& place_name(PlaceId place) const { return places_[place]; }
  /// The variables that a state at the place holds.
  [[nodiscard]] std::vector<int> fields(PlaceId place) const;
  /// As " x y", and as " (x : Int) (y : Int)".
  [[nodiscard]] std::string arguments(const std::vector<int>& variables) const;
  std::string binders(const std::vector<int>& variables);
  /// The comparisons that keep the variable in its range, which Lean's types do not.
  std::vector<Phrase> range_of(int variable, Translation& of);
  /// Empty unless the pick's ends are constants, with at most so many values from one to the other.
  std::vector<Phrase> values_of(const Pick& pick, Count most);
  /// With a translation of the place that the exit leaves: what stands for each variable after it.
  Bindings bindings_after(const Exit& exit, Translation& before);
  /// Has the translation name the long terms that these exits use more than once.
  static void share_terms(const std::vector<Exit>& exits, Translation& of);
  /// `State`, or `(State R)`.
  [[nodiscard]] std::string state_type() const { return !say.finite() && say.uses_reals() ? "(State R)" : "State"; }

  Phrasing say;

 private:
  void name_variable(int variable, bool is_pick, std::map<std::string, int>& taken);
  std::string exit_text(const Exit& exit, Translation& of);
  std::string exits_text(const std::vector<Exit>& exits, bool ends, Translation& of);
  std::string place_body(const Place& place);

  Rules& rules_;
  Bindings names_;
  std::vector<std::string> places_;
};

}  // namespace synth
