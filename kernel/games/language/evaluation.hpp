// Expressions, evaluated literally on a program's memory.
#pragma once

#include "kernel/games/language/program.hpp"

namespace synth::language {

/// A fault of the game.
struct Fault : std::runtime_error {
  Fault(Where where, const std::string& cause) : std::runtime_error(cause), at(where) {}
  Where at;
};

/// The values of a finite type, in order.
struct Domain {
  const Values* list = nullptr;
  Rational low;
  Rational size;

  [[nodiscard]] Rational operator[](const Rational& index) const {
    return list != nullptr ? (*list)[index.count().value()] : low + index;
  }
};

/// Each function throws `Fault`.
class Evaluation {
 public:
  explicit Evaluation(const Program& program) : cells(program.cells), program_(&program) {}

  Rational value(const Node& node);
  bool holds(const Node& node) { return value(node) != 0; }
  int player(const Node& node);
  Domain domain(const Type& type);
  bool contains(const Type& type, const Rational& value);
  /// Of a name with its indices.
  int cell_of(const Node& node);

  Values cells;
  /// The nodes evaluated so far.
  Count steps = 0;

 private:
  Rational arithmetic(const Node& node);
  bool compare(const Node& node);
  bool is_among(const Node& node);
  Rational quantify(const Node& node, std::size_t binder);
  Values values_of(const std::vector<Node>& nodes);

  const Program* program_;
};

}  // namespace synth::language
