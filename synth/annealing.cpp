#include "synth/annealing.hpp"

#include <cmath>

#include "base/budget.hpp"
#include "encode/templates.hpp"
#include "kernel/templates/templates.hpp"

namespace synth {

bool PartitionAnnealer::suits(const Stones& game) {
  constexpr int kFewCells = 64;
  constexpr int kManyCells = 20'000;
  constexpr double kMostWalks = 1e7;
  if (game.graph->size() > kManyCells) return false;
  double walks = 0;
  game.open_cells().for_each([&](Cell cell) { walks += std::pow(game.graph->neighbours(cell).size(), 3); });
  return game.open_cells().count() > kFewCells && walks < kMostWalks;
}

PartitionAnnealer::PartitionAnnealer(const Stones& game, std::uint64_t seed)
    : red_(std::ssize(game.red)),
      open_(game.open_cells().members()),
      parts_(cycles_and_paths(*game.graph, game.open_cells(), true)),
      cycles_at_(game.graph->size()),
      parts_at_(game.graph->size()),
      owner_(game.graph->size(), kLoose),
      waste_(std::ssize(open_)),
      random_(seed),
      best_{bound(), Side::kFoe, partition()} {
  for (int part = 0; part < std::ssize(parts_); ++part) {
    for (const Cell cell : parts_[part]) {
      parts_at_[cell].push_back(part);
      if (parts_[part].size() == 4) cycles_at_[cell].push_back(part);
    }
  }
  // On a large board, cycles that are packed in order leave less waste than many steps from nothing do.
  for (int part = 0; part < std::ssize(parts_); ++part) {
    if (parts_[part].size() == 4 && fits(part)) put(part);
  }
}

bool PartitionAnnealer::fits(int part) const {
  return std::ranges::all_of(parts_[part], [&](Cell cell) { return owner_[cell] == kLoose; });
}

void PartitionAnnealer::put(int part) {
  for (const Cell cell : parts_[part]) owner_[cell] = part;
  waste_ -= 2 * (std::ssize(parts_[part]) - 2);
}

void PartitionAnnealer::take_out(int part) {
  for (const Cell cell : parts_[part]) owner_[cell] = kLoose;
  waste_ += 2 * (std::ssize(parts_[part]) - 2);
}

void PartitionAnnealer::try_to_fill(const std::vector<int>& parts) {
  const std::size_t first = parts.empty() ? 0 : random_.next() % parts.size();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const int part = parts[first + i < parts.size() ? first + i : first + i - parts.size()];
    if (fits(part)) return put(added_.emplace_back(part));
  }
}

/// Forces in a part near some waste, and fills the gaps that this makes.
void PartitionAnnealer::step() {
  constexpr double kTemperature = 0.21;
  constexpr int kRarely = 32;
  constexpr int kScale = 1 << 30;
  Cell cell = random_.pick(open_);
  while (owner_[cell] != kLoose && parts_[owner_[cell]].size() == 4 && !random_.one_in(kRarely))
    cell = random_.pick(open_);
  if (parts_at_[cell].empty()) return;
  const Count before = waste_;
  added_ = {random_.pick(!random_.one_in(4) && !cycles_at_[cell].empty() ? cycles_at_[cell] : parts_at_[cell])};
  removed_.clear();
  for (const Cell member : parts_[added_[0]]) {
    if (owner_[member] != kLoose) take_out(removed_.emplace_back(owner_[member]));
  }
  put(added_[0]);
  for (const auto* choices : {&cycles_at_, &parts_at_}) {
    for (const int part : removed_) {
      for (const Cell freed : parts_[part]) {
        if (owner_[freed] == kLoose) try_to_fill((*choices)[freed]);
      }
    }
  }
  if (waste_ <= before ||
      random_.between(1, kScale) < kScale * std::exp(static_cast<double>(before - waste_) / kTemperature))
    return;
  for (const int part : added_) take_out(part);
  for (const int part : removed_) put(part);
}

Count PartitionAnnealer::bound() const { return red_ + 1 + ((std::ssize(open_) + waste_ + 3) / 4); }

Template PartitionAnnealer::partition() const {
  Template strategy{std::string(kPartition), {}};
  std::vector<Cell> loose;
  for (const Cell cell : open_) {
    if (owner_[cell] == kLoose) loose.push_back(cell);
    if (owner_[cell] != kLoose && parts_[owner_[cell]][0] == cell) strategy.groups.push_back(parts_[owner_[cell]]);
  }
  add_loose_cells(strategy.groups, loose);
  return strategy;
}

Proof PartitionAnnealer::run(Count steps, Count goal) {
  for (const Count end = steps_ + steps; steps_ < end && best_.bound > goal; ++steps_) {
    poll();
    step();
    // At first it improves with nearly every step, and a large board is slow to copy.
    if (bound() < best_.bound &&
        (bound() <= goal || steps_ % std::ssize(open_) == 0 || steps_ > 100 * std::ssize(open_)))
      best_ = {bound(), Side::kFoe, partition()};
  }
  return best_;
}

}  // namespace synth
