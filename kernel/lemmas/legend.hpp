// The names that the lemmas about a compiled game count into. They are the source's own, so no engine's numbering is
// in a proof. See docs/compiled-certificates.md.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

struct Legend {
  /// It has a fact for each of these values.
  struct Variable {
    std::string name;
    std::vector<std::string> values;
  };
  /// A place, and how its lemmas describe the variables that matter there.
  struct Site {
    PlaceName place;
    /// Whether a move here gives just one value of the pick, and how many have been given.
    bool stepwise = false;
    int picked = 0;
    /// Those with facts, as numbers in `variables`, and the names of those whose values a stage gives.
    std::vector<std::int32_t> variables;
    std::vector<std::string> exact;
  };
  struct Stage {
    int site = 0;
    std::vector<std::string> values;
  };

  std::vector<Variable> variables;
  std::vector<Site> sites;
  std::vector<Stage> stages;
  /// Each is its values, joined by commas.
  std::vector<std::string> moves;
  /// Symmetries 1, 2 and so on. Each gives the image of every variable.
  std::vector<std::vector<std::int32_t>> symmetries;
};

}  // namespace synth
