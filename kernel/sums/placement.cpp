#include "kernel/sums/placement.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "base/poll.hpp"
#include "kernel/proofs/require.hpp"

namespace synth::sums {
namespace {

/// A conflict over more slots than this is far.
constexpr int kNearSlots = 32;
/// A run over more slots than this, in which no move is missing, is not looked into.
constexpr int kLongRun = 64;

bool has_slot(Part set, int slot) { return (set[slot / kWordBits] >> (slot % kWordBits) & 1) != 0; }
void add_slot(std::span<Word> set, int slot) { set[slot / kWordBits] |= Word{1} << (slot % kWordBits); }

/// The first slot from `from` on whose bit is set in `word_at(index)`, or the end of the words.
template <class WordAt>
int next_slot(int from, int words, const WordAt& word_at) {
  for (int i = from / kWordBits; i < words; ++i) {
    const Word word = word_at(i) & (i == from / kWordBits ? ~Word{0} << (from % kWordBits) : ~Word{0});
    if (word != 0) return (i * kWordBits) + std::countr_zero(word);
  }
  return words * kWordBits;
}

int next_member(Part set, int from) {
  return next_slot(from, static_cast<int>(set.size()), [&](int i) { return set[i]; });
}

/// The last member below `end`. There must be one.
int member_below(Part set, int end) {
  int i = (end - 1) / kWordBits;
  Word word = set[i] & (~Word{0} >> (kWordBits - 1 - ((end - 1) % kWordBits)));
  while (word == 0) word = set[--i];
  return (i * kWordBits) + kWordBits - 1 - std::countl_zero(word);
}

Part without_last_zeros(Part set) {
  while (!set.empty() && set.back() == 0) set = set.first(set.size() - 1);
  return set;
}

/// As numbers.
bool is_less(Part one, Part another) {
  if (one.size() != another.size()) return one.size() < another.size();
  return std::lexicographical_compare(one.rbegin(), one.rend(), another.rbegin(), another.rend());
}

}  // namespace

Placement::Placement(const Conflicts& graph, Slots slots) : slots_(std::move(slots)), width_(words_for(size())) {
  require(graph.impartial(), "the players' moves differ");
  require(size() <= Slots::kMost && slots_.step >= 0, "the slots are out of range");
  for (auto* set : {&filled_, &far_reaching_, &rest_, &run_, &piece_, &waiting_, &image_, &least_, &other_})
    set->resize(width_);
  names_.resize(size());
  spoilt_.resize(std::size_t(size()) * width_);
  std::vector<int> slot_of(graph.firsts, Slots::kEmpty);
  for (int slot = 0; slot < size(); ++slot) {
    const int move = slots_.moves[slot];
    if (move == Slots::kEmpty) continue;
    require(std::exchange(slot_of.at(move), slot) == Slots::kEmpty, "a move has two slots");
    add_slot(filled_, slot);
    names_[slot] = graph.moves[move].name;
  }
  require(std::ranges::count(slot_of, Slots::kEmpty) == 0, "a move has no slot");
  for (int move = 0; move < graph.firsts; ++move) {
    const auto row = std::span(spoilt_).subspan(std::size_t(slot_of[move]) * width_, width_);
    graph.spoilt[move].for_each([&](int one) { add_slot(row, slot_of[one % graph.firsts]); });
  }
  if (slots_.step > 0) require_periodic();
  for (const Symmetry& symmetry : slots_.symmetries) {
    require_symmetric(symmetry);
    Symmetry& inverse = inverses_.emplace_back(size());
    for_each_bit(filled_, [&](int slot) { inverse[symmetry[slot]] = slot; });
  }
  find_long_conflicts();
}

/// Whether two moves conflict must depend only on their distance, and on the first one's slot modulo the step.
void Placement::require_periodic() const {
  std::map<int, std::set<int>> distances;
  for_each_bit(filled_, [&](int slot) {
    poll();
    for_each_bit(spoilt_by(slot), [&](int one) { distances[slot % slots_.step].insert(one - slot); });
  });
  for_each_bit(filled_, [&](int slot) {
    for (const int distance : distances[slot % slots_.step]) {
      const int one = slot + distance;
      require(one < 0 || one >= size() || !has_slot(filled_, one) || has_slot(spoilt_by(slot), one),
              "a shift does not keep the conflicts");
    }
  });
}

/// A permutation that takes each conflict to a conflict also takes no others there, as they are finitely many.
void Placement::require_symmetric(const Symmetry& symmetry) const {
  require(std::ssize(symmetry) == size(), "a symmetry has the wrong length");
  std::vector<Word> images(width_);
  for_each_bit(filled_, [&](int slot) {
    require(symmetry[slot] >= 0 && symmetry[slot] < size(), "a symmetry leaves the slots");
    add_slot(images, symmetry[slot]);
  });
  require(images == filled_, "a symmetry is no permutation of the moves");
  for_each_bit(filled_, [&](int slot) {
    poll();
    for_each_bit(spoilt_by(slot), [&](int one) {
      require(has_slot(spoilt_by(symmetry[slot]), symmetry[one]), "a symmetry does not keep the conflicts");
    });
  });
}

void Placement::find_long_conflicts() {
  for_each_bit(filled_, [&](int slot) {
    const int distance = member_below(spoilt_by(slot), size()) - slot;
    if (distance > kNearSlots) add_slot(far_reaching_, slot);
    if (distance <= kNearSlots) reach_ = std::max(reach_, distance);
  });
}

void Placement::start(Sums& out) {
  rest_ = filled_;
  split(rest_, out);
}

void Placement::options(Part part, Sums& out) {
  for_each_bit(part, [&](int slot) { play(part, slot, out); });
}

void Placement::play(Part part, int slot, Sums& out) {
  const Part spoilt = spoilt_by(slot);
  for (std::size_t i = 0; i < part.size(); ++i) rest_[i] = part[i] & ~spoilt[i];
  split(std::span(rest_).first(part.size()), out);
}

void Placement::split(std::span<Word> set, Sums& out) {
  Word far = 0;
  for (std::size_t i = 0; i < set.size(); ++i) far |= set[i] & far_reaching_[i];
  set.size() > 2 && far == 0 ? split_at_gaps(set, out) : split_by_conflicts(set, out);
  out.close();
}

/// No conflict within the set crosses a gap that is wider than `reach_`. It is sound to leave a run in one piece.
void Placement::split_at_gaps(Part set, Sums& out) {
  const int words = static_cast<int>(set.size());
  const int end = words * kWordBits;
  for (int first = next_member(set, 0), next = first; first < end; first = next) {
    int last = first;
    int runs = 0;
    for (; next < end && next - last <= reach_; ++runs) {
      const int missing = next_slot(next, words, [&](int i) { return filled_[i] & ~set[i]; });
      last = member_below(set, missing);
      next = next_member(set, missing);
    }
    const auto run = std::span(run_).first((last / kWordBits) + 1);
    std::copy_n(set.begin(), run.size(), run.begin());
    std::fill_n(run.begin(), first / kWordBits, 0);
    run[first / kWordBits] &= ~Word{0} << (first % kWordBits);
    run.back() &= ~Word{0} >> (kWordBits - 1 - (last % kWordBits));
    if (runs == 1 && last - first > kLongRun) {
      const auto [shift, part] = lowered(run, least_);
      out.add(part, {0, shift});
    } else {
      split_by_conflicts(run, out);
    }
  }
}

void Placement::split_by_conflicts(std::span<Word> set, Sums& out) {
  const int words = static_cast<int>(set.size());
  const auto piece = std::span(piece_).first(words);
  const auto waiting = std::span(waiting_).first(words);
  for (int seed = next_member(set, 0); seed < words * kWordBits; seed = next_member(set, seed)) {
    const int low = seed / kWordBits;
    std::ranges::fill(piece, 0);
    add_slot(waiting, seed);
    for (int at = low; at < words;) {
      if (waiting[at] == 0) {
        ++at;
        continue;
      }
      const Part spoilt = spoilt_by((at * kWordBits) + std::countr_zero(waiting[at]));
      waiting[at] &= waiting[at] - 1;
      for (int i = low; i < words; ++i) {
        const Word reached = spoilt[i] & set[i];
        set[i] ^= reached;
        piece[i] |= reached;
        waiting[i] |= reached;
      }
      at = low;
    }
    add_least_image(without_last_zeros(piece), out);
  }
}

void Placement::add_least_image(Part part, Sums& out) {
  auto [shift, least] = lowered(part, least_);
  Frame frame{0, shift};
  for (int number = 1; const Symmetry& symmetry : slots_.symmetries) {
    std::ranges::fill(image_, 0);
    for_each_bit(part, [&](int slot) { add_slot(image_, symmetry[slot]); });
    if (const auto [distance, image] = lowered(without_last_zeros(image_), other_); is_less(image, least)) {
      least = image;
      frame = {number, distance};
      least_.swap(other_);
    }
    ++number;
  }
  out.add(least, frame);
}

std::pair<int, Part> Placement::lowered(Part part, std::vector<Word>& room) const {
  const int first = next_member(part, 0);
  for (int shift = slots_.step == 0 ? 0 : first - (first % slots_.step);; shift -= slots_.step) {
    const Part kept = part.subspan(shift / kWordBits);
    const int bits = shift % kWordBits;
    Word astray = 0;
    for (std::size_t i = 0; i < kept.size(); ++i) {
      const Word above = i + 1 < kept.size() && bits > 0 ? kept[i + 1] << (kWordBits - bits) : 0;
      room[i] = (kept[i] >> bits) | above;
      astray |= room[i] & ~filled_[i];
    }
    if (astray == 0) return {shift, without_last_zeros(Part(room).first(kept.size()))};
  }
}

bool Placement::is_part(Part part) const {
  return !part.empty() && std::ssize(part) <= width_ && part.back() != 0 && is_subset(part, filled_);
}

int Placement::slot_before(int slot, Frame frame) const {
  return frame.symmetry == 0 ? slot + frame.shift : inverses_[frame.symmetry - 1][slot + frame.shift];
}

std::vector<std::string> Placement::names(Part part) {
  std::vector<std::string> all;
  for_each_bit(part, [&](int slot) { all.push_back(names_[slot]); });
  return all;
}

std::string Placement::describe(Part part) { return "a part with " + plural(Bits(part).count(), "move"); }

}  // namespace synth::sums
