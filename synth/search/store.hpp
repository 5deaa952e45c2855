// The lemmas of a search, packed end to end, and a table that finds them by the hash of a position.
// Threads add and look up at once. The table grows, and lemmas are forgotten, only while they pause.
#pragma once

#include <atomic>
#include <cstring>
#include <functional>

#include "kernel/proofs/proof.hpp"
#include "synth/pages.hpp"

namespace synth {

/// A lemma's place in the store.
using Ref = std::uint32_t;
inline constexpr Ref kNoRef = 0;

struct StoredLink {
  Ref lemma = kNoRef;
  Cell move : 22 = kPass;
  std::uint32_t symmetry : 10 = 0;
};

/// Where a lemma is saved: the number of a chunk, from 1, and the lemma's place in it.
struct SavedAs {
  std::uint32_t chunk = 0;
  LemmaId index = kFirstLemma;
};

class LemmaStore {
 public:
  struct Header {
    /// The hash of the position that it was found for, in its canonical form,
    std::uint32_t key = 0;
    /// and the symmetry that takes it there.
    std::uint16_t symmetry = 0;
    Side winner = Side::kHero;
    /// A template's kind, counted from 1. Its links then hold a cell and its group's number.
    std::uint8_t kind = 0;
    std::int32_t ply = 0;
    std::uint32_t links = 0;
  };
  /// The part of the store that one thread writes to.
  struct Cursor {
    std::size_t next = 0;
    std::size_t end = 0;
    /// Those that `lemmas` does not count yet.
    Count added = 0;
  };

  LemmaStore(int fact_words, double bytes);

  /// Throws `Stopped` where there is no room, which pausing in time avoids.
  Ref add(Cursor& cursor, Header header, std::span<const Word> facts, std::span<const StoredLink> links);
  Ref add(Cursor& cursor, Header header, std::span<const Word> facts, const Template& leaf);
  /// Enters a lemma in the table.
  void publish(Ref lemma);

  void prefetch(std::uint32_t key) const { __builtin_prefetch(&table_->data()[home(key)]); }
  /// Calls `accept` on each lemma with this key, until it returns true.
  template <class Accept>
  bool find(std::uint32_t key, const Accept& accept) const {
    for (std::size_t slot = home(key);; slot = (slot + 1) & (table_->size() - 1)) {
      const Word entry = std::atomic_ref(table_->data()[slot]).load(std::memory_order_acquire);
      if (entry == 0) return false;
      if (entry >> 32 == key && accept(static_cast<Ref>(entry))) return true;
    }
  }
  [[nodiscard]] Header header(Ref lemma) const { return read<Header>(lemma); }
  [[nodiscard]] std::span<const Word> facts(Ref lemma) const {
    return {&words_.data()[lemma + kHeaderWords], fact_words_};
  }

  /// The threads should pause soon, for `make_room`.
  [[nodiscard]] bool crowded() const { return used_.load(std::memory_order_relaxed) > pause_at_; }
  /// Grows the table, or else forgets all lemmas that the roots do not need. Cursors and refs then go stale.
  void make_room(const std::vector<Ref>& roots);

  /// About how many have been added.
  [[nodiscard]] Count lemmas() const { return added_; }
  [[nodiscard]] int times_forgotten() const { return times_forgotten_; }

  /// The lemmas that the roots need, each after those that it links to. A saved one needs no others.
  [[nodiscard]] std::vector<Ref> needed_by(const std::vector<Ref>& roots) const;
  /// Copies those out, the saved ones without their reasons. `number` gives the proof's number for a member of the
  /// group. After the `last` call, or one that throws, the store is used up.
  Lemmas extract(const std::vector<Ref>& needed, const std::function<std::int32_t(int)>& number, bool last);

  [[nodiscard]] SavedAs saved_as(Ref lemma) const {
    return std::bit_cast<SavedAs>(names_ ? names_->data()[slot_of(lemma)] : 0);
  }
  /// From then on the store cannot forget, but only be cleared.
  void mark_saved(Ref lemma, SavedAs name);
  [[nodiscard]] bool full() const { return used_ > words_.size() / 10 * 9; }
  /// Cursors and refs then go stale.
  void clear();

 private:
  static constexpr std::size_t kHeaderWords = sizeof(Header) / sizeof(Word);

  template <class T>
  [[nodiscard]] T read(std::size_t at) const {
    T value;
    std::memcpy(static_cast<void*>(&value), &words_.data()[at], sizeof value);
    return value;
  }
  template <class T>
  void write(std::size_t at, const T& value) {
    std::memcpy(&words_.data()[at], &value, sizeof value);
  }
  [[nodiscard]] std::size_t home(std::uint32_t key) const { return (std::size_t{key} * table_->size()) >> 32; }
  [[nodiscard]] std::size_t link_at(Ref lemma, std::size_t index) const {
    return lemma + kHeaderWords + fact_words_ + index;
  }
  /// A smaller number that still tells lemmas apart.
  [[nodiscard]] std::size_t slot_of(std::size_t lemma) const { return lemma / link_at(0, 0); }
  [[nodiscard]] Template leaf(Ref lemma) const;
  void forget_all_but(std::vector<Ref> kept);
  void enter(Word entry);
  void set_pause();

  std::size_t fact_words_;
  Pages words_;
  std::atomic<std::size_t> used_ = 1;
  std::atomic<Count> added_ = 0;
  std::size_t pause_at_ = 0;
  int times_forgotten_ = 0;
  /// Open addressing. An entry is a key and a ref.
  std::unique_ptr<Pages> table_;
  /// A word for each lemma, once any is saved.
  std::unique_ptr<Pages> names_;
};

}  // namespace synth
