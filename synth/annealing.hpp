// Ben's partition, improved a few parts at a time by simulated annealing. It gets much closer to the best than SAT
// does on a whole board, but it can never show that there is no better.
#pragma once

#include "base/random.hpp"
#include "kernel/games/stones/stones.hpp"
#include "kernel/proofs/proof.hpp"

namespace synth {

class PartitionAnnealer {
 public:
  /// Whether the game has enough cells to need it, and few enough parts to list.
  static bool suits(const Stones& game);
  PartitionAnnealer(const Stones& game, std::uint64_t seed);

  /// Takes so many steps, or fewer if it proves `goal`. Returns the best proof so far.
  Proof run(Count steps, Count goal);

 private:
  static constexpr int kLoose = -1;

  void step();
  [[nodiscard]] bool fits(int part) const;
  void put(int part);
  void take_out(int part);
  /// Puts in one of these parts that fits, if any does.
  void try_to_fill(const std::vector<int>& parts);
  [[nodiscard]] Count bound() const;
  [[nodiscard]] Template partition() const;

  Count red_;
  std::vector<Cell> open_;
  std::vector<std::vector<Cell>> parts_;
  /// By cell: the cycles through it, all parts through it, and its own part.
  std::vector<std::vector<int>> cycles_at_;
  std::vector<std::vector<int>> parts_at_;
  std::vector<int> owner_;
  /// The places of four that stay empty: one for each path, and one for each loose cell.
  Count waste_;
  Count steps_ = 0;
  Random random_;
  std::vector<int> removed_;
  std::vector<int> added_;
  Proof best_;
};

}  // namespace synth
