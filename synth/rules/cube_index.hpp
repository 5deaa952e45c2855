// Many conjunctions tested on a state at once, by their atoms, and a short reason why they fail.
#pragma once

#include "encode/gates.hpp"
#include "synth/rules/sieve.hpp"

namespace synth {

/// A condition passes the sieve where its atoms all hold.
class CubeIndex : public Sieve {
 public:
  CubeIndex(const Gates& gates, const std::vector<std::vector<Gate>>& conditions);

  /// The parts of the condition that are not atoms.
  [[nodiscard]] const std::vector<Gate>& others(int condition) const { return others_[condition]; }
  /// Whether no condition has any.
  [[nodiscard]] bool exact() const { return exact_; }

  /// Whether each condition that has such parts has several atoms too, so that passing the sieve is a fair guess at its
  /// truth.
  [[nodiscard]] bool is_near_exact() const { return near_exact_; }

  /// Adds the conditions in which those facts make an atom fail.
  void add_barred(const Word* barred, Word* conditions) const;
  /// Bars enough facts, of those that the state lacks, for an atom to fail in each condition that is not `done`,
  /// which must hold all that pass. `done` is used up.
  void bar_the_rest(const Word* state, Word* done, Word* barred) const;

 private:
  struct Atom {
    int word;
    Word holds;
  };
  /// The conditions that fail where the atom does.
  [[nodiscard]] const Word* blocks(int atom) const { return &blocks_[static_cast<std::size_t>(atom) * words()]; }

  std::vector<std::vector<Gate>> others_;
  bool exact_ = true;
  bool near_exact_ = true;
  std::vector<Atom> atoms_;
  std::vector<Word> blocks_;
  std::vector<std::vector<int>> atoms_of_;
};

}  // namespace synth
