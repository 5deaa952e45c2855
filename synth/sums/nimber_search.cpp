#include "synth/sums/nimber_search.hpp"

#include <algorithm>
#include <bit>

#include "base/poll.hpp"
#include "base/stats.hpp"

namespace synth::sums {
namespace {

int moves_in(Part part) {
  int count = 0;
  for (const Word word : part) count += std::popcount(word);
  return count;
}

}  // namespace

bool NimberSearch::sum_has(const Sums& sums, int which, int nimber) {
  Tally tally;
  tally.count(sums, which, nimbers_);
  if (tally.unknown.empty()) return tally.nimber == nimber;
  std::ranges::stable_sort(tally.unknown, {}, moves_in);
  for (const Part part : std::span(tally.unknown).first(tally.unknown.size() - 1)) tally.nimber ^= nimber_of(part);
  return has(tally.unknown.back(), nimber ^ tally.nimber);
}

int NimberSearch::nimber_of_sum(const Sums& sums, int which) {
  int nimber = 0;
  while (!sum_has(sums, which, nimber)) ++nimber;
  return nimber;
}

std::optional<int> NimberSearch::reply(const Sums& sums, int which, int nimber) const {
  Tally tally;
  tally.count(sums, which, nimbers_);
  if (tally.unknown.empty()) return std::nullopt;
  return witness(tally.unknown[0], nimber ^ tally.nimber);
}

int NimberSearch::nimber_of(Part part) {
  int nimber = 0;
  while (!has(part, nimber)) ++nimber;
  return nimber;
}

bool NimberSearch::has(Part part, int nimber) {
  // A smaller nimber is as cheap to refute as this one, and a lemma needs all their witnesses.
  for (int tried = 0;; ++tried) {
    if (const int known = nimbers_.of(part); known != Nimbers::kUnknown) return known == nimber;
    if (witness(part, nimber) != kNone) return false;
    if (tried == nimber) break;
    has(part, tried);
  }
  poll();
  ++stats().positions;
  Sums options;
  game_.options(part, options);
  std::vector<Candidate> candidates = look_ahead(part, options);
  if (witness(part, nimber) != kNone) return false;
  std::ranges::sort(candidates);
  for (const Candidate& candidate : candidates) {
    if (!sum_has(options, candidate.option, nimber)) continue;
    note(part, nimber, candidate.slot);
    return false;
  }
  write_words(lemmas_, part);
  write_number(lemmas_, nimber);
  std::ranges::sort(candidates, {}, &Candidate::option);
  for (const Candidate& candidate : candidates) {
    if (const auto slot = reply(options, candidate.option, nimber)) write_number(lemmas_, *slot);
  }
  nimbers_.set(part, nimber);
  return true;
}

/// Notes the options whose nimbers are known, and returns the others. Those with small unknown parts cost least.
std::vector<NimberSearch::Candidate> NimberSearch::look_ahead(Part part, const Sums& options) {
  std::vector<Candidate> candidates;
  std::vector<bool> noted;
  Tally tally;
  int option = 0;
  for_each_bit(part, [&](int slot) {
    tally.count(options, option++, nimbers_);
    int cost = 0;
    for (const Part unknown : tally.unknown) cost += moves_in(unknown) * moves_in(unknown);
    if (cost > 0) return candidates.push_back({cost, option - 1, slot});
    if (tally.nimber >= std::ssize(noted)) noted.resize(tally.nimber + 1);
    if (!noted[tally.nimber]) note(part, tally.nimber, slot);
    noted[tally.nimber] = true;
  });
  return candidates;
}

void NimberSearch::note(Part part, int nimber, int slot) {
  if (witness(part, nimber) != kNone) return;
  const int number = refuted_.add(part);
  heads_.resize(refuted_.size(), kNone);
  witnesses_.push_back({nimber, slot, heads_[number]});
  heads_[number] = static_cast<int>(witnesses_.size()) - 1;
}

int NimberSearch::witness(Part part, int nimber) const {
  const int number = refuted_.find(part);
  for (int at = number == PartIndex::kAbsent ? kNone : heads_[number]; at != kNone; at = witnesses_[at].next) {
    if (witnesses_[at].nimber == nimber) return witnesses_[at].slot;
  }
  return kNone;
}

}  // namespace synth::sums
