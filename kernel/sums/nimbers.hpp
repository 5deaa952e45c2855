// Nimbers. A part has the nimber k where it plays as a heap of k does in Nim. By the theorem of Sprague and Grundy,
// that is the least number that is not the nimber of an option, and a sum has the exclusive or of its parts' nimbers.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "kernel/sums/parts.hpp"
#include "kernel/sums/placement.hpp"
#include "kernel/sums/tape.hpp"

namespace synth::sums {

class Nimbers {
 public:
  static constexpr int kUnknown = -1;

  [[nodiscard]] int of(Part part) const {
    const int number = parts_.find(part);
    return number == PartIndex::kAbsent ? kUnknown : values_[number];
  }
  void set(Part part, int nimber) {
    const int number = parts_.add(part);
    values_.resize(parts_.size());
    values_[number] = nimber;
  }
  [[nodiscard]] int size() const { return parts_.size(); }

 private:
  PartIndex parts_;
  std::vector<int> values_;
};

/// What is known of a sum in a game where every play ends. Two equal parts cancel, as each move in one can be copied in
/// the other. So adding a part also takes it away.
struct Tally {
  /// Of the parts that have one.
  int nimber = 0;
  /// The others.
  std::vector<Part> unknown;

  void add(Part part, int known);
  void add(Part part, const Nimbers& nimbers) { add(part, nimbers.of(part)); }
  /// Starts again, with one of the sums.
  void count(const Sums& sums, int which, const Nimbers& nimbers);
};

/// Works out the nimber of a part from the definition, and that of every part that play can reach from it. So it also
/// shows that each such play ends. Throws `WrongForm` where one does not, or past so many options.
int tabulate(Parts& game, Part part, Nimbers& nimbers, Count most_options = std::numeric_limits<Count>::max());
/// The same for the first position.
int tabulate_start(Parts& game, Nimbers& nimbers, Count most_options = std::numeric_limits<Count>::max());

/// Checks each lemma, which gives a part its nimber, and notes that. Throws `Refusal`.
Nimbers check_nimbers(Placement& game, TapeReader lemmas);

/// Throws `Refusal` unless the move in that slot of the sum's one unknown part leaves a sum with that nimber.
void require_reply(Placement& game, const Nimbers& nimbers, const Tally& sum, int slot, int nimber, Sums& room);

}  // namespace synth::sums
