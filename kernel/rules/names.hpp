// The places, variables and values of compiled rules, as their source calls them. Certificates use these names alone.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// A number, unless there are labels. Nothing for a text that spells no value.
std::optional<Rational> read_value(const Labels& labels, const std::string& text);

struct NamedVariable {
  std::string name;
  int variable = 0;
  Labels labels;
};

/// By name, the variables that matter at a place once so many values have been picked there.
std::map<std::string, NamedVariable> variables_at(const Rules& rules, const Place& place, int picked);

/// The values of the place's picks from `first` on, joined by commas.
std::string spell_move(const Place& place, int first, const std::vector<Rational>& picked);
/// A value for each of the place's picks. Throws `InputError`.
std::vector<Rational> read_move(const Place& place, const std::string& text);

class PlaceIndex {
 public:
  explicit PlaceIndex(const Rules& rules);
  /// Throws `Refusal` where the rules have no such place.
  PlaceId operator[](const PlaceName& name) const;

 private:
  std::map<std::reference_wrapper<const PlaceName>, PlaceId, std::less<PlaceName>> numbers_;
};

}  // namespace synth
