// A program as a flat list of instructions, so that the compiler can take it up again at any of them.
#pragma once

#include "kernel/games/language/program.hpp"

namespace synth::language {

/// The cells that one binder of a loop needs beside its own, counted from `Instruction::cell`. A loop that is
/// written out has a constant `kStop` and uses `kFixedIndex`. Any other uses `kFreeIndex`.
enum LoopCell : std::uint8_t { kFirst, kLast, kStop, kFixedIndex, kFreeIndex, kLoopCells };

struct Instruction {
  enum class Do : std::uint8_t {
    /// A statement that has no block.
    kStatement,
    /// Goes to `target` unless the statement's condition holds.
    kTest,
    kJump,
    /// The head of a loop. Play that comes back to it without a pick stops there.
    kHead,
    /// Before a test that reads a board and may end the game. Play stops there, so that all moves share the test.
    kCut,
    /// Fixes what the ranges of a loop's later binders read. Goes to `target` where the loop is run as one step.
    kEnter,
    kStart,
    /// Gives the binder its value. Goes to `target` after the last, and to `skip` for one outside the range.
    kStep,
    kNext,
    kForget
  };
  Do action = Do::kStatement;
  const Statement* statement = nullptr;
  int target = 0;
  int skip = 0;
  /// Of a loop: the binder's name, and its first `LoopCell`, or -1 for a `while`.
  int binder = -1;
  int cell = -1;
  bool has_picks = false;
  /// The cells to forget, or else pairs of a cell and its copy.
  std::vector<int> cells;
};

/// As "8:5": its line, and its byte in the line, both from 1.
std::string spell(Where at);

struct Code {
  explicit Code(const Program& program);

  std::vector<Instruction> instructions;
  /// By cell, those past the program's included: whether a constant in it becomes part of a place, in place of a
  /// variable.
  std::vector<bool> specialises;
  /// The name that each cell belongs to, or -1.
  std::vector<int> owners;
  /// What a certificate calls each cell that the source does not name, such as "index(i)".
  std::map<int, std::string> titles;
  /// The cell that each copy is of.
  std::map<int, int> originals;
};

}  // namespace synth::language
