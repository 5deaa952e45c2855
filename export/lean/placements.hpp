// A placement game for placements.lean, which ties the rules to moves in slots that spoil each other.
#pragma once

#include <map>
#include <optional>

#include "export/lean/finite.hpp"
#include "export/lean/lemma_table.hpp"
#include "kernel/sums/sums.hpp"

namespace synth {

/// Lean's `Frames`: the shifts and symmetries that links go through, each on the slots where it is used.
class FrameList {
 public:
  void add(int frame, int slot, int image) { images_[frame][slot] = image; }
  [[nodiscard]] Count size() const { return images_.empty() ? 0 : images_.rbegin()->first + 1; }
  [[nodiscard]] Count slots() const;
  /// Defines `frames`, and proves `keep`.
  [[nodiscard]] std::string text(bool native) const;

 private:
  std::map<int, std::map<int, int>> images_;
};

/// A proof that the winner is `Ahead` in `game`, whose `graph` has been defined.
struct SlotProof {
  /// By move of the conflicts.
  std::vector<int> slots;
  /// Its last theorem is `ahead`.
  LeanText theorems;
  /// The checker's source.
  std::string_view checker;
};

// Each throws `InputError` where the proof is too large.
SlotProof lean_by_nimbers(sums::Proved& proved, const sums::Conflicts& graph, bool native);
SlotProof lean_by_race(sums::Proved& proved, const sums::Conflicts& graph, bool native);

/// Its term proves `Wins`. Nothing unless it is a placement game, in which play goes straight from pick to pick.
std::optional<FiniteProof> lean_by_placement(sums::Proved& proved, Rules& rules, GameText& text, bool native);

}  // namespace synth
