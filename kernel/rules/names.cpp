#include "kernel/rules/names.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "kernel/rules/multiset.hpp"

namespace synth {

std::optional<Rational> read_value(const Labels& labels, const std::string& text) {
  if (!labels) return Rational::parse(text);
  if (labels->of_multiset) {
    const Labels of_members = labels->empty() ? nullptr : labels_from(*labels);
    Values members;
    for (const std::string_view word : split_words(text, "{,}")) {
      const auto member = read_value(of_members, std::string(word));
      if (!member) return std::nullopt;
      members.push_back(*member);
    }
    return multiset_of(std::move(members));
  }
  const auto found = std::ranges::find(*labels, text);
  return found == labels->end() ? std::nullopt : std::optional(Rational::of(found - labels->begin()));
}

std::map<std::string, NamedVariable> variables_at(const Rules& rules, const Place& place, int picked) {
  std::map<std::string, NamedVariable> named;
  const auto add = [&](const std::string& name, int variable, const Labels& labels) {
    invariant(named.try_emplace(name, NamedVariable{name, variable, labels}).second, "no two variables share a name");
  };
  for (const int variable : place.live)
    add(rules.exprs.variable(variable).name, variable, rules.exprs.variable(variable).labels);
  for (const Pick& pick : std::span(place.picks).first(picked))
    add("picked " + rules.exprs.variable(pick.variable).name, pick.variable, pick.labels);
  return named;
}

std::string spell_move(const Place& place, int first, const std::vector<Rational>& picked) {
  std::string text;
  for (std::size_t i = 0; i < picked.size(); ++i) text += (i == 0 ? "" : ",") + place.picks[first + i].spell(picked[i]);
  return text;
}

std::vector<Rational> read_move(const Place& place, const std::string& text) {
  std::vector<Rational> picked;
  std::string rest = text;
  for (const Pick& pick : place.picks) {
    // Only the label of a lone pick can hold a comma.
    const std::size_t end = &pick == &place.picks.back() ? rest.size() : std::min(rest.find(','), rest.size());
    const auto value = read_value(pick.labels, rest.substr(0, end));
    if (!value) throw InputError(quote(text) + " is not a move there");
    picked.push_back(*value);
    rest.erase(0, end + 1);
  }
  return picked;
}

PlaceIndex::PlaceIndex(const Rules& rules) {
  for (const Place& place : rules.places)
    invariant(numbers_.emplace(*place.name, static_cast<PlaceId>(numbers_.size())).second,
              "no two places share a name");
}

PlaceId PlaceIndex::operator[](const PlaceName& name) const {
  const auto found = numbers_.find(name);
  if (found == numbers_.end()) throw Refusal("the rules have no such place at " + quote(name.at));
  return found->second;
}

}  // namespace synth
