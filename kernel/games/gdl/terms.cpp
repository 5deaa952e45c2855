#include "kernel/games/gdl/terms.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "base/random.hpp"

namespace synth::gdl {
namespace {

std::uint64_t hash_of(std::span<const int> parts) {
  std::uint64_t hash = 0;
  for (const int part : parts) hash = scramble(hash + part + 1);
  return hash;
}

}  // namespace

void Pattern::add_variables(std::vector<int>& variables) const {
  if (variable >= 0 && std::ranges::count(variables, variable) == 0) variables.push_back(variable);
  for (const Pattern& argument : arguments) argument.add_variables(variables);
}

int Pattern::depth() const {
  int deepest = 0;
  for (const Pattern& argument : arguments) deepest = std::max(deepest, 1 + argument.depth());
  return deepest;
}

int Terms::symbol(const std::string& word) {
  const int number = symbols_.add(lower_case(word));
  if (number == std::ssize(spellings_)) spellings_.push_back(word);
  return number;
}

Ground Terms::look_up(std::span<const int> parts) const {
  for (auto [entry, end] = by_hash_.equal_range(hash_of(parts)); entry != end; ++entry) {
    if (std::ranges::equal(nodes_[entry->second].parts, parts)) return entry->second;
  }
  return kUnbound;
}

Ground Terms::make(std::span<const int> parts) {
  constexpr int kMostTerms = 2'000'000;
  constexpr int kLongest = 1000;
  if (const Ground known = look_up(parts); known != kUnbound) return known;
  Node node{{parts.begin(), parts.end()}};
  for (const Ground argument : parts.subspan(1)) {
    node.length += nodes_[argument].length;
    node.depth = std::max(node.depth, 1 + nodes_[argument].depth);
  }
  if (size() == kMostTerms || node.length > kLongest)
    throw InputError(
        fmt::format("grounding the rules passes the limit of {} terms, or of {} symbols in one", kMostTerms, kLongest));
  by_hash_.emplace(hash_of(parts), size());
  nodes_.push_back(std::move(node));
  return size() - 1;
}

Ground Terms::build(const Pattern& pattern, const Binding& binding, bool may_add) {
  if (pattern.variable >= 0) return binding[pattern.variable];
  const std::size_t first = stack_.size();
  stack_.push_back(pattern.symbol);
  for (const Pattern& argument : pattern.arguments) {
    const Ground built = build(argument, binding, may_add);
    stack_.push_back(built);
  }
  const Ground term = may_add ? make(std::span(stack_).subspan(first)) : look_up(std::span(stack_).subspan(first));
  stack_.resize(first);
  return term;
}

bool Terms::match(const Pattern& pattern, Ground term, Binding& binding) const {
  if (pattern.variable >= 0) {
    Ground& value = binding[pattern.variable];
    if (value == kUnbound) value = term;
    return value == term;
  }
  const std::span<const Ground> given = arguments(term);
  if (symbol_of(term) != pattern.symbol || given.size() != pattern.arguments.size()) return false;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (!match(pattern.arguments[i], given[i], binding)) return false;
  }
  return true;
}

std::string Terms::text(Ground term) const {
  std::string inner = spellings_[symbol_of(term)];
  for (const Ground argument : arguments(term)) inner += " " + text(argument);
  return arguments(term).empty() ? inner : "(" + inner + ")";
}

}  // namespace synth::gdl
