// Expressions, evaluated literally on a program's memory.
#pragma once

#include <functional>

#include "kernel/games/language/program.hpp"

namespace synth::language {

/// A fault of the game.
struct Fault : std::runtime_error {
  Fault(Where where, const std::string& cause) : std::runtime_error(cause), at(where) {}
  Where at;
};

/// The values of a finite type, in order.
struct Domain {
  /// Null for a range.
  std::shared_ptr<const Values> list;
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
  int cell_of(const Node& node) { return program_->names[node.name].cell + offset_of(node); }
  /// Gives the binders from `first` on each of their values in turn, until `visit` returns false. Returns whether it
  /// never did.
  bool for_each(const std::vector<int>& binders, const std::function<bool()>& visit, std::size_t first = 0);

  Values cells;
  /// The nodes evaluated so far.
  Count steps = 0;

 private:
  int offset_of(const Node& node);
  Rational call(const Node& node);
  Rational body_at(const Name& def, const Values& arguments);
  bool follows(int def, const Values& arguments);
  bool some_holds(const Node& node);
  Rational arithmetic(const Node& node);
  Rational number_theory(const Node& node);
  Rational multiset(const Node& node);
  bool compare(const Node& node);
  bool is_among(const Node& node);
  Rational quantify(const Node& node);
  Values values_of(const std::vector<Node>& nodes);

  const Program* program_;
  /// For each recursive `def` that is being worked out: the calls that have been met, and which are true so far.
  std::map<int, std::map<Values, bool>> calls_;
};

}  // namespace synth::language
