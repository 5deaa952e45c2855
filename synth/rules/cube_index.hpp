// Many conditions tested on a state at once. Only their atoms are indexed: a table for each byte of the state
// gives the conditions that it rules out.
#pragma once

#include "rules/gates.hpp"

namespace synth {

class CubeIndex {
 public:
  CubeIndex(const Gates& gates, const std::vector<Gate>& conditions);

  /// The words in a set of conditions.
  [[nodiscard]] int words() const { return words_; }
  /// Whether the condition is no more than its atoms.
  [[nodiscard]] bool is_cube(int condition) const { return cubes_.test(condition); }

  /// Writes the set of the conditions whose atoms all hold.
  void candidates(const Word* state, Word* found) const {
    for (int i = 0; i < words_; ++i) {
      Word left = all_[i];
      const Word* table = tables_.data() + (i * bytes_.size() * kByteValues);
      for (const auto& [word, shift] : bytes_) {
        left &= table[(state[word] >> shift) % kByteValues];
        table += kByteValues;
      }
      found[i] = left;
    }
  }

  /// Bars enough facts, of those that the state lacks, for an atom to fail in each condition that is no candidate.
  /// `candidates` is used up.
  void bar_the_rest(const Word* state, Word* candidates, Word* barred) const;

 private:
  static constexpr std::size_t kByteValues = 256;
  struct Atom {
    int word;
    Word holds;
    /// The conditions that fail where it does.
    Bits blocks;
  };

  int words_;
  Bits cubes_;
  std::vector<Word> all_;
  std::vector<Atom> atoms_;
  std::vector<std::vector<int>> atoms_of_;
  std::vector<std::pair<int, int>> bytes_;
  std::vector<Word> tables_;
};

}  // namespace synth
