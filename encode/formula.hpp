// A closed Boolean formula in prenex form, with notes for the people who get its file.
#pragma once

#include <functional>
#include <string>

#include "encode/circuit.hpp"
#include "kernel/games/arena.hpp"

namespace synth {

struct Formula {
  Circuit circuit;
  Lit output = Lit::kTrue;

  struct Block {
    bool universal = false;
    Lits inputs;
  };
  /// Outermost first. Inputs in no block are existential and outermost.
  std::vector<Block> blocks;

  /// A file spells the inputs after the text, each by its own name for it.
  struct Note {
    std::string text;
    Lits inputs;
  };
  std::vector<Note> notes;
};

/// A formula that is not built yet, so that a large one can be refused first.
struct Blueprint {
  /// A rough count.
  double gates = 0;
  std::function<Formula()> build;
};

/// A strategy with holes, as a formula that is satisfiable where they can be filled.
struct TemplateFormula {
  Formula formula;
  /// Reads the strategy from the values of the inputs.
  std::function<Template(const std::function<bool(Lit)>&)> decode;
};

struct TemplateBlueprint {
  double gates = 0;
  std::function<TemplateFormula()> build;
};

}  // namespace synth
