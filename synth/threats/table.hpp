// Who wins a position, by its hash. It forgets what was cheapest to find, and threads may share it. Two positions with
// one hash can get a proof refused, but never make it wrong.
#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>

#include "base/bits.hpp"
#include "synth/pages.hpp"

namespace synth::threats {

class WinTable {
 public:
  [[nodiscard]] std::size_t size() const { return entries_->size(); }

  void prefetch(Word hash) const { __builtin_prefetch(entries_->data() + bucket_of(hash)); }

  [[nodiscard]] std::optional<bool> find(Word hash) const {
    for (const std::size_t at : {bucket_of(hash), bucket_of(hash) + 1}) {
      const Word entry = entry_at(at).load(std::memory_order_relaxed);
      if ((entry & ~kNotes) == hash << kNoteBits) return (entry & 1) != 0;
    }
    return std::nullopt;
  }

  /// `work` is the positions that it took to find out.
  void store(Word hash, bool wins, Word work) {
    put(hash, (static_cast<Word>(std::bit_width(work)) << 1) | (wins ? 1 : 0));
  }

  /// While no other thread uses it.
  void grow(int more_bits) {
    const int old_bits = std::exchange(bits_, bits_ + more_bits);
    const auto old = std::exchange(entries_, std::make_unique<Pages>(std::size_t{1} << bits_));
    for (Word at = 0; at < old->size(); ++at) {
      const Word top = at >> (old_bits - kNoteBits) << (kWordBits - kNoteBits);
      if (const Word entry = old->data()[at]; entry != 0) put(top | (entry >> kNoteBits), entry & kNotes);
    }
  }

 private:
  /// An entry is the hash without its top bits, which its place tells, and then the logarithm of its work and the
  /// result.
  static constexpr int kNoteBits = 7;
  static constexpr Word kNotes = (Word{1} << kNoteBits) - 1;
  static constexpr int kFirstBits = 12;

  [[nodiscard]] std::atomic_ref<Word> entry_at(std::size_t at) const { return std::atomic_ref(entries_->data()[at]); }
  [[nodiscard]] std::size_t bucket_of(Word hash) const { return (hash >> (kWordBits - bits_)) & ~Word{1}; }

  /// The first entry of a bucket is the dearest, and the second the latest.
  void put(Word hash, Word notes) {
    const std::size_t at = bucket_of(hash);
    Word entry = (hash << kNoteBits) | notes;
    if (const Word dearest = entry_at(at).load(std::memory_order_relaxed); (notes | 1) >= (dearest & kNotes))
      entry_at(at).store(std::exchange(entry, dearest), std::memory_order_relaxed);
    entry_at(at + 1).store(entry, std::memory_order_relaxed);
  }

  int bits_ = kFirstBits;
  std::unique_ptr<Pages> entries_ = std::make_unique<Pages>(std::size_t{1} << kFirstBits);
};

}  // namespace synth::threats
