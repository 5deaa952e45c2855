#include "kernel/certificate/legend_writer.hpp"

#include "base/errors.hpp"
#include "kernel/rules/names.hpp"

namespace synth {
namespace {

Legend::Variable listing(const Exprs& exprs, const NamedVariable& named) {
  Legend::Variable variable{named.name, {}};
  for (const Rational& value : exprs.variable(named.variable).values)
    variable.values.push_back(spell_value(named.labels, value));
  return variable;
}

}  // namespace

LegendWriter::LegendWriter(const Rules& rules, const std::vector<int>& listed, std::vector<bool> stepwise)
    : rules_(rules), stepwise_(std::move(stepwise)) {
  for (const int number : listed) {
    const Variable& variable = rules.exprs.variable(number);
    listed_[number] = static_cast<int>(legend.variables.size());
    legend.variables.push_back(listing(rules.exprs, {variable.name, number, variable.labels}));
  }
}

const LegendWriter::Site& LegendWriter::site(PlaceId place, int picked) {
  if (const auto known = sites_.find({place, picked}); known != sites_.end()) return known->second;
  if (place < 0 || place >= std::ssize(rules_.places) || picked < 0 ||
      picked >= (stepwise_[place] ? std::ssize(rules_.places[place].picks) : 1))
    throw InputError("the rules have no such place");
  const Place& at = rules_.places[place];
  std::map<int, NamedVariable> by_number;
  for (auto& [name, variable] : variables_at(rules_, at, picked)) by_number[variable.variable] = std::move(variable);
  std::vector<int> order = at.live;
  for (const Pick& pick : std::span(at.picks).first(picked)) order.push_back(pick.variable);
  Site made{static_cast<int>(legend.sites.size()), {}};
  Legend::Site& named = legend.sites.emplace_back(Legend::Site{*at.name, stepwise_[place], picked, {}, {}});
  for (const int number : order) {
    const NamedVariable& variable = by_number.at(number);
    if (listed_.contains(number)) {
      const int listed = named.variables.emplace_back(listed_.at(number));
      if (legend.variables[listed].name != variable.name) legend.variables[listed] = listing(rules_.exprs, variable);
    } else {
      named.exact.push_back(variable.name);
      made.exact.push_back(variable.labels);
    }
  }
  return sites_[{place, picked}] = std::move(made);
}

int LegendWriter::stage(const StageKey& key) {
  const std::vector<Rational>& values = key.values;
  const Site& at = site(key.place, key.phase);
  if (values.size() != at.exact.size()) throw InputError("the rules have no such stage");
  const auto [entry, fresh] = stages_.try_emplace(key, legend.stages.size());
  if (fresh) {
    Legend::Stage& made = legend.stages.emplace_back(Legend::Stage{at.number, {}});
    for (std::size_t i = 0; i < values.size(); ++i) made.values.push_back(spell_value(at.exact[i], values[i]));
  }
  return entry->second;
}

void LegendWriter::add_every_stage() {
  for (PlaceId place = kStartPlace; place < std::ssize(rules_.places); ++place) {
    for (int picked = 0; picked < (stepwise_[place] ? std::ssize(rules_.places[place].picks) : 1); ++picked)
      stage({place, picked, {}});
  }
}

int LegendWriter::move(const std::string& text) {
  const auto [entry, fresh] = moves_.try_emplace(text, legend.moves.size());
  if (fresh) legend.moves.push_back(text);
  return entry->second;
}

}  // namespace synth
