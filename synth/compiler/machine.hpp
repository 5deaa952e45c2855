// Finite rules, ready to run. A state is a list of words: its stage's number, and then its facts. Stages are built when
// they are first met, and threads may share them.
#pragma once

#include <map>
#include <mutex>

#include "synth/compiler/stage.hpp"

namespace synth {

class Machine {
 public:
  /// Without `narrow`, no variable has facts: every state is a stage of its own, and any arithmetic is only folded.
  /// A `shuffle` other than 0 seeds another layout of the variables and other numbers for the moves, to test that no
  /// certificate depends on them. Throws `InputError` unless the rules are finite.
  Machine(std::shared_ptr<const Rules> rules, bool narrow, std::uint64_t shuffle = 0);

  [[nodiscard]] const Rules& rules() const { return *rules_; }
  /// The rules that its proofs are checked against, where it runs narrower ones.
  std::shared_ptr<const Rules> checked_rules;
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] int words() const { return layout_.words(); }
  /// Whether every live variable has facts, so that the stages are few.
  [[nodiscard]] bool all_narrow() const;

  /// Limits the moves that new stages may list, for the life of the object. No thread may be running.
  class Allowance {
   public:
    Allowance(const Machine& machine, Count moves) : left_(machine.allowance_) { left_ = moves; }
    ~Allowance() { left_ = kUnlimited; }
    Allowance(const Allowance&) = delete;
    Allowance& operator=(const Allowance&) = delete;

   private:
    Count& left_;
  };

  /// The state at place 0.
  [[nodiscard]] Bits origin() const;
  /// Throws `InputError` for a key that is not of these rules, and otherwise as `build_stage` does.
  [[nodiscard]] const Stage& stage(const StageKey& key) const;
  [[nodiscard]] const Stage& stage_of(const Word* state) const {
    return *(*pages_[state[0] / kPage])[state[0] % kPage];
  }

  /// Writes the successor of the state, at which `truth` must be looking, and returns its stage.
  const Stage& follow(const Branch& branch, const Word* state, Evaluator& truth, Word* next) const {
    std::copy_n(state, words(), next);
    for (const Effects* part = &branch.effects; part != nullptr; part = part->common.get()) {
      for (const auto& [word, kept, set] : part->changes) next[word] = (next[word] & kept) | set;
      for (const auto& [when, fact] : part->conditional) {
        if (truth(when)) next[fact / kWordBits] |= Word{1} << (fact % kWordBits);
      }
    }
    const Stage* target = std::atomic_ref(branch.found).load(std::memory_order_acquire);
    if (target == nullptr) target = target_of(branch, truth);
    next[0] = target->number;
    return *target;
  }

  /// Makes an enabled move in a single state. Returns how the game ends, if the move ends it.
  End play(Bits& state, int action, Evaluator& truth) const;
  /// How the game ends on arrival in a single state, if it does.
  End ending(const Word* state, Evaluator& truth) const;
  /// The enabled actions of a single state.
  [[nodiscard]] std::vector<int> moves(const Word* state, Evaluator& truth) const;
  /// The action's share of a move's text.
  [[nodiscard]] std::string spell(const Stage& stage, int action) const;

 private:
  static constexpr std::size_t kPage = 4096;
  static constexpr Count kUnlimited = std::numeric_limits<Count>::max();
  using Page = std::array<std::unique_ptr<const Stage>, kPage>;

  const Stage* target_of(const Branch& branch, Evaluator& truth) const;

  std::shared_ptr<const Rules> rules_;
  std::uint64_t shuffle_;
  Layout layout_;
  mutable std::mutex mutex_;
  mutable Exprs exprs_;
  mutable Count allowance_ = kUnlimited;
  mutable std::unordered_multimap<std::uint32_t, const Stage*> by_key_;
  /// Never resized, so that it can be read without the lock.
  mutable std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace synth
