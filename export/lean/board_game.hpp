// Rules with arrays of open size as Lean definitions. An array is a function.
#pragma once

#include <string>
#include <vector>

#include "export/lean/board_reading.hpp"
#include "export/lean/game_text.hpp"

namespace synth::lean_boards {

class BoardGame {
 public:
  /// The rules must outlive it.
  explicit BoardGame(Rules& of_rules);

  /// Declares `State` and `rules`.
  std::string definitions();

  /// Each parameter and each variable of a state has its author's name.
  [[nodiscard]] const Reading& reading() const { return reading_; }
  [[nodiscard]] std::vector<int> fields(PlaceId place) const { return names_.fields(place); }
  /// As " x y", and as " (x y : Int)".
  std::string arguments(const std::vector<int>& variables, const Reading& values);
  std::string binders(const std::vector<int>& variables, const Reading& values);
  /// As ".line8 x y".
  std::string state(PlaceId place, const Reading& values);
  std::string text(TermId term) { return TermPrinter(terms)(term); }
  std::string argument(TermId term) { return TermPrinter(terms).argument(term); }
  /// What Lean's rules say of the place.
  [[nodiscard]] const PlaceSteps& steps(PlaceId place) const { return steps_[place]; }

  Rules& rules;
  Terms terms;

 private:
  std::string exit_text(const Exit& exit, Reading& values);
  std::string place_body(PlaceId index);

  GameText names_;
  Reading reading_;
  std::vector<PlaceSteps> steps_;
  std::map<Count, std::string> symbols_;
};

}  // namespace synth::lean_boards
