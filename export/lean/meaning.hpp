// What Lean terms of linear arithmetic say. Each floor and each quotient is a whole number of its own, known by its
// text.
#pragma once

#include <map>

#include "export/lean/phrase.hpp"
#include "kernel/arithmetic/point.hpp"

namespace synth {

class Meaning {
 public:
  /// Comparisons, each with whether it holds.
  using Claims = std::vector<std::pair<Phrase, bool>>;

  /// Where all hold, if they can.
  std::optional<Assignment> point_of(const Claims& claims);
  /// Adds to the point the floors that it lacks.
  bool holds_at(const Phrase& claim, Assignment& point) { return value_at(of(claim), point) != 0; }

 private:
  struct Column {
    Phrase phrase;
    /// The term that it is the floor of, and what says so.
    Expr rounded = kNoExpr;
    Expr definition = kOne;
  };

  Expr of(const Phrase& phrase);
  Rational value_at(Expr expr, Assignment& point);
  Expr build(const Phrase& phrase);
  Expr column(const Phrase& phrase, Expr rounded);
  Expr with_definitions(const Claims& claims);

  Exprs exprs_;
  std::vector<Column> columns_;
  std::map<std::pair<std::string, Sort>, Expr> known_;
};

}  // namespace synth
