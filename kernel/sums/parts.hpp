// A position as a sum of parts. A move is made in one part, replaces it by any number of parts, and leaves the others.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/bits.hpp"

namespace synth::sums {

/// Its words mean what its game says. Parts with equal words play alike.
using Part = std::span<const Word>;

/// How a part was moved to its standard place: by a symmetry, and then down by so many slots.
struct Frame {
  int symmetry = 0;
  int shift = 0;
};

/// A list of sums, in one buffer.
class Sums {
 public:
  struct Term {
    std::size_t first;
    std::size_t size;
    Frame frame;
  };

  void clear() {
    words_.clear();
    terms_.clear();
    ends_.resize(1);
  }
  /// Adds to the sum that is being written, until that is closed.
  void add(Part part, Frame frame = {}) {
    terms_.push_back({words_.size(), part.size(), frame});
    words_.insert(words_.end(), part.begin(), part.end());
  }
  void close() { ends_.push_back(terms_.size()); }

  [[nodiscard]] int size() const { return static_cast<int>(ends_.size()) - 1; }
  [[nodiscard]] std::span<const Term> operator[](int sum) const {
    return {terms_.data() + ends_[sum], ends_[sum + 1] - ends_[sum]};
  }
  [[nodiscard]] Part part(const Term& term) const { return {words_.data() + term.first, term.size}; }

 private:
  std::vector<Word> words_;
  std::vector<Term> terms_;
  std::vector<std::size_t> ends_ = {0};
};

/// An impartial game, in which whoever cannot move loses. Each call throws `WrongForm` where it meets more than that.
class Parts {
 public:
  virtual ~Parts() = default;
  /// Appends the first position.
  virtual void start(Sums& out) = 0;
  /// Appends what each move makes of the part.
  virtual void options(Part part, Sums& out) = 0;
  /// Of those moves, in that order.
  virtual std::vector<std::string> names(Part part) = 0;
  /// For people.
  virtual std::string describe(Part part) = 0;
};

/// Gives each part a number, from 0 on.
class PartIndex {
 public:
  static constexpr int kAbsent = -1;

  [[nodiscard]] int find(Part part) const { return slots_[slot_for(part, hash_of(part))].number; }
  /// The number that it has, or else the next.
  int add(Part part);
  [[nodiscard]] int size() const { return static_cast<int>(ends_.size()) - 1; }
  /// Until the next is added.
  [[nodiscard]] Part operator[](int number) const {
    return {words_.data() + ends_[number], ends_[number + 1] - ends_[number]};
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    int number = kAbsent;
  };
  static std::uint32_t hash_of(Part part);
  [[nodiscard]] std::size_t slot_for(Part part, std::uint32_t hash) const;

  std::vector<Word> words_;
  std::vector<std::size_t> ends_ = {0};
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

inline bool same_part(Part one, Part another) {
  if (one.size() != another.size()) return false;
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (one[i] != another[i]) return false;
  }
  return true;
}

}  // namespace synth::sums
