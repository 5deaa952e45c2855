#include "export/lean/fact_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "export/lean/sources.hpp"
#include "kernel/lemmas/binding.hpp"

namespace synth {

FactList::FactList(const LeanPlans& plans, const std::map<int, std::set<Rational>>& values) : plans_(plans) {
  for (const int variable : plans.variables) {
    const bool is_listed = values.contains(variable) && !values.at(variable).empty();
    for (const Rational& value : is_listed ? values.at(variable) : std::set<Rational>{0})
      numbers_[variable][value] = size_++;
  }
}

bool FactList::are_few() const {
  return std::ranges::all_of(numbers_, [](const auto& entry) { return entry.second.size() <= kMostNarrowValues; });
}

std::string FactList::definitions() const {
  std::vector<std::string> facts;
  for (std::size_t i = 0; i < plans_.variables.size(); ++i) {
    for (const auto& entry : about(plans_.variables[i]))
      facts.push_back(fmt::format("({}, {})", i, entry.first.text()));
  }
  return fmt::format(
      "{}noncomputable def board : Board := ⟨{}, [{}], plans⟩\n\n"
      "theorem described : board.Describes rules stateAt := by unfold Board.Describes; {}\n\n",
      plans_.text, plans_.variables.size(), fmt::join(facts, ", "), plans_.rereads ? kReflByKernel : "eq_refl");
}

std::string FactList::some_values() const {
  std::vector<std::string> values;
  for (const int variable : plans_.variables) values.push_back(about(variable).begin()->first.text());
  return fmt::format("[{}]", fmt::join(values, ", "));
}

}  // namespace synth
