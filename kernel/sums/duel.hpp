// How much a player is sure to get out of his reserve, while the other spoils what he can of it. This is a small game
// on the number of moves of each kind, which is solved by trying everything.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace synth::sums {

/// Each kind comes in two grades, of which the full one is worth more. A guard has the grade of its ward.
enum Kind : std::uint8_t { kGuard, kShared, kSingle, kKinds };
enum Grade : std::uint8_t { kLight, kFull, kGrades };

class Duel {
 public:
  /// By kind and grade. A ward counts as a single only once its guard is spoilt.
  using Counts = std::array<std::array<int, kGrades>, kKinds>;

  /// What a move of each grade is worth. To play a guard is worth a full move and its ward, which is then safe.
  Duel(int light, int full);

  /// What he gets if it is his turn.
  int moving(Counts counts);
  /// The same if it is the other's, whose move spoils a single alone, or else any two that are not both singles and
  /// not a single and a shared move. To spoil a ward is to spoil its guard, and then a single.
  int waiting(Counts counts);
  /// What he gets by playing one of that kind, of which he must have one.
  int playing(Counts counts, Kind kind, Grade grade);

 private:
  /// He may ignore any more than so many of a kind.
  static constexpr int kMostCounted = 7;
  static constexpr std::int16_t kNotKnown = -1;

  /// Caps the counts.
  static std::size_t index_of(Counts& counts);
  int work_out_waiting(const Counts& counts);

  std::array<int, kGrades> worth_;
  std::vector<std::int16_t> moving_;
  std::vector<std::int16_t> waiting_;
};

}  // namespace synth::sums
