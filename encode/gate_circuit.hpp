// The gates of compiled rules as a circuit, with each narrow variable a number in binary.
#pragma once

#include <map>

#include "encode/circuit.hpp"
#include "encode/gates.hpp"

namespace synth {

class GateCircuit {
 public:
  /// The gates may go on growing.
  GateCircuit(const Gates& gates, const Layout& layout, Circuit& circuit)
      : gates_(gates), layout_(layout), circuit_(circuit) {}

  Lit operator()(Gate gate);
  /// The inputs that give the number of the variable's value, lowest bit first. A number past the last stands for it.
  const Lits& bits(int variable) { return code_of(variable).bits; }

 private:
  struct Code {
    Lits bits;
    /// By value.
    Lits is;
  };
  const Code& code_of(int variable);

  const Gates& gates_;
  const Layout& layout_;
  Circuit& circuit_;
  std::map<int, Code> codes_;
  std::unordered_map<Gate, Lit> made_;
};

}  // namespace synth
