#include "kernel/lemmas/binding.hpp"

#include <set>

#include "base/poll.hpp"
#include "kernel/proofs/require.hpp"

namespace synth {
namespace {

Rational value_named(const NamedVariable& variable, const std::string& text) {
  const auto value = read_value(variable.labels, text);
  if (!value) throw Refusal(quote(text) + " is no value of " + quote(variable.name));
  return *value;
}

Binding::Site bind_site(const Binding& binding, const Legend& legend, const Legend::Site& named, PlaceId place) {
  const Place& at = binding.rules.places[place];
  require(named.picked == 0 || (named.stepwise && named.picked < std::ssize(at.picks)), "a site has picked too much");
  Binding::Site site{place, named.stepwise, named.picked, {}, {}, Bits(binding.words * kWordBits)};
  std::map<std::string, NamedVariable> unbound = variables_at(binding.rules, at, named.picked);
  const auto take = [&](const std::string& name) {
    auto found = unbound.extract(name);
    if (!found) throw Refusal(quote(name) + " is listed twice, or does not matter at " + quote(named.place.at));
    return std::move(found.mapped());
  };
  for (const std::int32_t number : named.variables) {
    require(number >= 0 && number < std::ssize(legend.variables), "a site's variable is not listed");
    const NamedVariable variable = take(legend.variables[number].name);
    ListedVariable& listed = site.listed[variable.variable] = {binding.fields[number], {}};
    for (const std::string& text : legend.variables[number].values)
      listed.values.push_back(value_named(variable, text));
    // Expressions are simplified on the strength of a variable's type, and a symmetry may lead to any listed value.
    const Values& possible = binding.rules.exprs.variable(variable.variable).values;
    const Range& range = binding.rules.exprs.variable(variable.variable).range;
    for (const Rational& value : listed.values) {
      require(range.contains(value) && (possible.empty() || std::ranges::count(possible, value) > 0),
              "a variable lists a value that is outside its type");
    }
    require(std::set(listed.values.begin(), listed.values.end()).size() == listed.values.size(),
            "a variable lists a value twice");
    site.facts.words()[listed.field.word] |= listed.field.bits;
  }
  for (const std::string& name : named.exact) site.exact.push_back(take(name));
  if (!unbound.empty()) throw Refusal(quote(unbound.begin()->first) + " has no value at " + quote(named.place.at));
  return site;
}

}  // namespace

std::vector<FactField> fields_for(const std::vector<Legend::Variable>& variables) {
  std::vector<FactField> fields;
  int word = 0;
  int used = kWordBits;
  for (const Legend::Variable& variable : variables) {
    require(!variable.values.empty() && variable.values.size() <= kWordBits, "a variable has not 1 to 64 values");
    const auto size = static_cast<int>(variable.values.size());
    if (used + size > kWordBits) {
      ++word;
      used = 0;
    }
    fields.push_back({word, (~Word{0} >> (kWordBits - size)) << used});
    used += size;
  }
  return fields;
}

Binding::Binding(const Rules& game, const Legend& legend) : rules(game), fields(fields_for(legend.variables)) {
  require(rules.finite(), "lemmas need a finite game");
  if (!fields.empty()) words = fields.back().word + 1;
  const PlaceIndex places(rules);
  for (const Legend::Site& site : legend.sites) {
    poll();
    sites.push_back(bind_site(*this, legend, site, places[site.place]));
  }
  for (const auto& [site, values] : legend.stages) {
    poll();
    require(site >= 0 && site < std::ssize(sites) && values.size() == sites[site].exact.size(),
            "a stage has no site, or other values than its site");
    Stage& stage = stages.emplace_back(Stage{site, {}});
    for (std::size_t i = 0; i < values.size(); ++i)
      stage.values.push_back(value_named(sites[site].exact[i], values[i]));
  }
  for (const std::string& move : legend.moves)
    require(moves.emplace(move, moves.size()).second, "a move is listed twice");
}

}  // namespace synth
