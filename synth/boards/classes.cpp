#include "synth/boards/classes.hpp"

#include "base/lists.hpp"

namespace synth::boards {
namespace {

using Classes = std::vector<Expr>;

Classes crossed(Exprs& exprs, const Classes& first, const Classes& second) {
  Classes both;
  for (const Expr a : first) {
    for (const Expr b : second) both.push_back(exprs.all({a, b}));
  }
  return both;
}

/// None where they would be too many.
Classes by_residues(Workshop& shop, int modulus) {
  constexpr std::size_t kMostClasses = 32;
  Exprs& exprs = shop.exprs;
  Classes classes = {kOne};
  for (const int parameter : shop.rules.parameters) {
    const Expr residue = exprs.make(Op::kModulo, {exprs.read(parameter), exprs.constant(modulus)});
    Classes own;
    for (int value = 0; value < modulus; ++value) own.push_back(exprs.equal(residue, exprs.constant(value)));
    classes = crossed(exprs, classes, own);
  }
  return classes.size() <= kMostClasses ? classes : Classes();
}

/// All sizes, and then those in which one parameter is even, or is odd.
Classes by_one_parity(Workshop& shop) {
  Exprs& exprs = shop.exprs;
  Classes classes = {kOne};
  for (const int parameter : shop.rules.parameters.size() > 1 ? shop.rules.parameters : std::vector<int>()) {
    const Expr parity = exprs.make(Op::kModulo, {exprs.read(parameter), exprs.constant(2)});
    classes = joined(classes, {exprs.negation(parity), parity});
  }
  return classes;
}

Classes by_order(Workshop& shop) {
  Exprs& exprs = shop.exprs;
  Classes classes;
  for (const int first : shop.rules.parameters) {
    for (const int second : shop.rules.parameters) {
      if (first < second) classes.push_back(exprs.equal(exprs.read(first), exprs.read(second)));
      if (first != second) classes.push_back(exprs.less(exprs.read(first), exprs.read(second)));
    }
  }
  return classes;
}

/// One of several parameters has one of its least values.
Classes by_edges(Workshop& shop) {
  constexpr int kEdge = 3;
  Classes classes;
  for (std::size_t i = 0; i < shop.least.size() && shop.least.size() > 1; ++i) {
    for (int value = shop.least[i]; value < shop.least[i] + kEdge; ++value)
      classes.push_back(shop.exprs.equal(shop.exprs.read(shop.rules.parameters[i]), shop.exprs.constant(value)));
  }
  return classes;
}

}  // namespace

std::vector<Expr> usual_classes(Workshop& shop) { return joined(by_one_parity(shop), by_residues(shop, 2)); }

std::vector<Expr> unusual_classes(Workshop& shop) {
  const Classes shapes = joined(by_order(shop), by_edges(shop));
  Classes classes = joined(shapes, crossed(shop.exprs, shapes, by_residues(shop, 2)));
  for (const int modulus : {3, 4, 6}) classes = joined(classes, by_residues(shop, modulus));
  return classes;
}

std::vector<Expr> classes_around(Workshop& shop, const Numbers& size) {
  Position at = shop.calculator.before_start(size);
  const Classes parities = by_residues(shop, 2);
  Classes shapes = joined(by_order(shop), by_edges(shop));
  std::erase_if(shapes, [&](Expr shape) { return shop.exprs.op(shape) != Op::kEqual; });
  Classes classes = joined(parities, crossed(shop.exprs, shapes, parities));
  std::erase_if(classes, [&](Expr one) { return !shop.calculator.holds(at, one); });
  return classes;
}

}  // namespace synth::boards
