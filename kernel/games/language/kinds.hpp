// The check of types. A `def` is checked once by itself, and again for each way in which it is called.
#pragma once

#include "kernel/games/language/program.hpp"

namespace synth::language {

/// Each function throws `InputError`.
class Kinds {
 public:
  explicit Kinds(Program& program) : program_(program) {}

  Kind of(const Node& node);
  void require(const Node& node, Kind wanted);
  void require_player(const Node& node);
  void check(const Type& type);

 private:
  Kind of_call(const Node& node);
  /// Checks every `step`-th part from `first` on against the others.
  Kind shared_by(const Node& node, std::size_t first, std::size_t step);
  Kind of_comparison(const Node& node);

  Program& program_;
  std::map<std::pair<int, std::vector<Kind>>, Kind> calls_;
};

}  // namespace synth::language
