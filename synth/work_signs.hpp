// How threads that run the same depth-first search, over one table, keep out of each other's way.
#pragma once

#include <atomic>
#include <vector>

#include "base/bits.hpp"

namespace synth {

/// The hashes of some positions that a thread is working on.
class WorkSigns {
 public:
  /// The first child that `succeeds` on, or null. All threads go into the first child together. After that, one that
  /// another thread is working on is left until last. Each child has a `hash`.
  template <class Child, class Try>
  const Child* first_success(const std::vector<Child>& children, const Try& succeeds) {
    std::vector<const Child*> put_off;
    for (const Child& child : children) {
      std::atomic<Word>& sign = signs_[child.hash % signs_.size()];
      if (&child != children.data() && sign.load(std::memory_order_relaxed) == child.hash) {
        put_off.push_back(&child);
        continue;
      }
      sign.store(child.hash, std::memory_order_relaxed);
      const bool is_success = succeeds(child);
      sign.store(0, std::memory_order_relaxed);
      if (is_success) return &child;
    }
    for (const Child* child : put_off) {
      if (succeeds(*child)) return child;
    }
    return nullptr;
  }

 private:
  static constexpr std::size_t kSigns = 4096;
  std::vector<std::atomic<Word>> signs_ = std::vector<std::atomic<Word>>(kSigns);
};

}  // namespace synth
