// The nimbers of a placement game for the checker in nimbers.lean. Each option lists its parts, and where they lie.
#include <fmt/format.h>

#include <algorithm>

#include "base/poll.hpp"
#include "export/lean/placements.hpp"
#include "export/lean/table.hpp"

namespace synth {
namespace {

class NimberWriter {
 public:
  NimberWriter(sums::Placement& game, const sums::Nimbers& nimbers, const sums::Conflicts& graph, bool native)
      : game_(game), nimbers_(nimbers), native_(native), slots_(graph.size()) {
    const std::vector<int>& moves = game.slots().moves;
    for (int slot = 0; slot < std::ssize(moves); ++slot) {
      if (moves[slot] != sums::Slots::kEmpty) slots_[moves[slot]] = slots_[graph.firsts + moves[slot]] = slot;
    }
    spoilt_.assign(moves.size(), no_slots());
    for (int move = 0; move < graph.size(); ++move)
      graph.spoilt[move].for_each([&](int one) { spoilt_[slots_[move]].set(slots_[one]); });
  }

  SlotProof write(bool first_wins) {
    constexpr Count kLemmasInTheorem = 64;
    constexpr double kStepsInSecond = 4000;
    constexpr double kNativeStepsInSecond = 300'000;
    Bits all = no_slots();
    for (const int slot : slots_) all.set(slot);
    sums::Sums start;
    game_.start(start);
    LemmaRow first;
    add_choice(first, 0, all, start, 0);
    rows_.push_back(std::move(first));
    const std::string text = fmt::format(
        "{}{}noncomputable def nimbers : Nimbers := .unpack graph frames lemmas {}\n{}"
        "theorem ahead : graph.Ahead game.mine game.theirs {} game.start :=\n"
        "  Nimbers.ahead (proof := nimbers) (Frames.keep keep) checked (by {})\n",
        frames_.text(native_), lean_lemma_table(rows_), kOperandBits,
        lean_batches("checked", "nimbers.check", std::ssize(rows_), kLemmasInTheorem, native_), first_wins,
        lean_tactic(native_));
    constexpr Count kStepsForSlot = 10;
    const auto steps = static_cast<double>(steps_ + (kStepsForSlot * frames_.slots()));
    return {slots_, {text, steps / (native_ ? kNativeStepsInSecond : kStepsInSecond)}, "nimbers"};
  }

 private:
  static constexpr int kOperandBits = 16;

  [[nodiscard]] Bits no_slots() const { return Bits(game_.width() * kWordBits); }

  /// As `Nimbers.unpack` reads a link's move.
  static Count operands(bool is_part, Count first, std::optional<Count> second) {
    return ((((second ? *second + 1 : 0) << kOperandBits) + first) * 2) + (is_part ? 1 : 0);
  }

  Count frame_for(sums::Part part, sums::Frame frame) {
    constexpr Count kMostSteps = 3'000'000;
    constexpr Count kMostNativeSteps = 100'000'000;
    const int number = frame_numbers_.try_emplace({frame.symmetry, frame.shift}, frame_numbers_.size()).first->second;
    for_each_bit(part, [&](int slot) {
      frames_.add(number, slot, game_.slot_before(slot, frame));
      ++steps_;
    });
    require_fits_lean(static_cast<double>(steps_), native_ ? kMostNativeSteps : kMostSteps, "moves in its parts");
    return number;
  }

  /// The sum's nimber, if each part has one or stands twice.
  [[nodiscard]] std::optional<int> nimber_of(const sums::Sums& sum) const {
    sums::Tally tally;
    tally.count(sum, 0, nimbers_);
    return tally.unknown.empty() ? std::optional(tally.nimber) : std::nullopt;
  }

  void add_parts(LemmaRow& row, const sums::Sums& sum) {
    std::vector<sums::Sums::Term> left(sum[0].begin(), sum[0].end());
    // Lean takes the last for granted as apart from the rest, so the largest is left for that.
    std::ranges::sort(left, std::greater(), [&](const auto& term) { return Bits(sum.part(term)).count(); });
    while (!left.empty()) {
      const sums::Part part = sum.part(left.back());
      const Count frame = frame_for(part, left.back().frame);
      left.pop_back();
      std::optional<Count> twin;
      if (nimbers_.of(part) == sums::Nimbers::kUnknown) {
        const auto other =
            std::ranges::find_if(left, [&](const auto& term) { return sums::same_part(sum.part(term), part); });
        twin = frame_for(part, other->frame);
        left.erase(other);
      }
      row.links.push_back({operands(true, frame, twin), lemma_for(part)});
    }
  }

  /// Shows the nimber of the position that the slot's move leaves, or else a reply to the nimber `wanted`.
  void add_choice(LemmaRow& row, int slot, const Bits& position, const sums::Sums& sum, int wanted) {
    poll();
    if (const auto nimber = nimber_of(sum)) {
      row.links.push_back({operands(false, slot, std::nullopt), *nimber});
      return add_parts(row, sum);
    }
    for (const int reply : position.members()) {
      sums::Sums next;
      game_.play(position.words(), reply, next);
      if (nimber_of(next) != wanted) continue;
      row.links.push_back({operands(false, slot, reply), wanted});
      return add_parts(row, next);
    }
    throw InputError("Lean cannot follow this proof: a reply leaves parts that are cut in another way than its lemmas");
  }

  Count lemma_for(sums::Part part) {
    const Bits own(part);
    const mpz_class mask = as_number(own);
    if (const auto found = lemmas_.find(mask); found != lemmas_.end()) return found->second;
    const int nimber = nimbers_.of(part);
    LemmaRow row{nimber == sums::Nimbers::kUnknown ? 0 : nimber + 1, mask};
    Bits position = no_slots();
    own.for_each([&](int slot) { position.set(slot); });
    for (const int slot : row.place == 0 ? std::vector<int>() : own.members()) {
      sums::Sums option;
      game_.play(part, slot, option);
      add_choice(row, slot, position - spoilt_[slot], option, nimber);
    }
    rows_.push_back(std::move(row));
    return lemmas_[mask] = std::ssize(rows_) - 1;
  }

  sums::Placement& game_;
  const sums::Nimbers& nimbers_;
  bool native_;
  std::vector<int> slots_;
  std::vector<Bits> spoilt_;
  FrameList frames_;
  std::map<std::pair<int, int>, int> frame_numbers_;
  std::vector<LemmaRow> rows_;
  std::map<mpz_class, Count> lemmas_;
  Count steps_ = 0;
};

}  // namespace

SlotProof lean_by_nimbers(sums::Proved& proved, const sums::Conflicts& graph, bool native) {
  return NimberWriter(dynamic_cast<sums::Placement&>(*proved.parts), proved.nimbers, graph, native)
      .write(proved.first_wins);
}

}  // namespace synth
