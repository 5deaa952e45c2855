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
  /// Returns the kind of its values.
  Kind check(const Type& type);
  /// Of a `def` whose body has just become known.
  void forget(int def) {
    std::erase_if(calls_, [&](const auto& call) { return call.first.first == def; });
  }

 private:
  Kind of_call(const Node& node);
  /// Checks every `step`-th part from `first` on against the others.
  Kind shared_by(const Node& node, std::size_t first, std::size_t step);
  Kind of_comparison(const Node& node);
  Kind of_multiset(const Node& node);
  /// Of a node that must be a multiset.
  Kind of_members(const Node& node);

  Program& program_;
  std::map<std::pair<int, std::vector<Kind>>, Kind> calls_;
};

}  // namespace synth::language
