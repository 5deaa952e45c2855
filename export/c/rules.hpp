// A controller that follows the game's rules, and asks a proof what to do at each place.
#pragma once

#include <string>
#include <vector>

#include "export/c/body.hpp"
#include "export/c/text.hpp"

namespace synth::c {

/// The code that depends on the kind of proof. In each function, `s` is the new state.
class ProofWriter {
 public:
  virtual ~ProofWriter() = default;

  /// Whether play can go on from the place.
  [[nodiscard]] virtual bool covers(PlaceId place) const = 0;
  /// Where the proof covers the state, these statements put any move of the winner's in `s->move`, and end in `done`.
  virtual void on_entering(Body& body, PlaceId place, const std::string& done) = 0;
  virtual void on_leaving(Body& /*body*/, PlaceId /*place*/) {}

  /// The functions and tables that the statements so far need.
  std::string definitions;
  /// What it keeps in the state.
  std::string members;
};

/// Throws `InputError` where it would be too long.
Controller controller_with_rules(Rules& rules, Side winner, ProofWriter& proof);

}  // namespace synth::c
