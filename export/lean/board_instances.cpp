#include "export/lean/board_instances.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <ranges>

#include "base/lists.hpp"

namespace synth::lean_boards {
namespace {

constexpr TermId kLeftOpen = -1;

/// The quantifier that a block goes on with, if the body has one.
std::optional<TermId> inner_quantifier(const Terms& terms, TermId body, Form form) {
  const TermNode& node = terms[body];
  if (node.form == form) return body;
  if (node.form != (form == Form::kSome ? Form::kAnd : Form::kImplies)) return std::nullopt;
  const auto later = inner_quantifier(terms, node.parts[1], form);
  return later || form == Form::kAll ? later : inner_quantifier(terms, node.parts[0], form);
}

bool is_complete(const Cell& cell) { return std::ranges::count(cell, kLeftOpen) == 0; }

}  // namespace

Pattern::Pattern(Terms& terms, TermId term, Cell variables) : terms_(&terms), variables_(std::move(variables)) {
  std::set<TermId> parts;
  terms.gather(term, parts);
  open_.insert(variables_.begin(), variables_.end());
  for (const TermId part : parts) {
    if (terms[part].loose > 0 ||
        std::ranges::any_of(terms[part].parts, [&](TermId inner) { return is_open(inner) && terms[inner].loose == 0; }))
      open_.insert(part);
  }
}

LinearSum Pattern::gap_of(TermId left, TermId right) const {
  LinearSum gap = terms_->linear(left);
  gap.add(terms_->linear(right), -1);
  return gap;
}

void Pattern::solve(LinearSum gap, Cell& cell) const {
  const auto variable = std::ranges::find_if(variables_, [&](TermId one) { return gap.factors.contains(one); });
  if (variable == variables_.end()) return;
  const Rational factor = -1 / gap.factors.extract(*variable).mapped();
  if (std::ranges::any_of(gap.factors, [&](const auto& one) { return is_open(one.first); })) return;
  // The constant is rounded apart, so that all the cells of a block give one term.
  const Rational offset = -(-factor * std::exchange(gap.constant, 0)).floor();
  LinearSum value;
  value.add(gap, factor);
  value = terms_->linear(terms_->rounded(value));
  value.constant = value.constant + offset;
  cell[variable - variables_.begin()] = terms_->rounded(value);
}

std::vector<Cell> Pattern::reading(TermId entry) const {
  const std::vector<TermId>& wanted = (*terms_)[entry].parts;
  std::vector<Cell> cells;
  for (const TermId part : open_) {
    const TermNode& node = (*terms_)[part];
    if (node.form != Form::kApply || node.parts[0] != wanted[0]) continue;
    Cell& cell = cells.emplace_back(variables_.size(), kLeftOpen);
    for (std::size_t i = 1; i < wanted.size(); ++i) solve(gap_of(node.parts[i], wanted[i]), cell);
  }
  return cells;
}

std::vector<Cell> Pattern::turning() const {
  std::vector<Cell> cells;
  for (const TermId part : open_) {
    const TermNode& node = (*terms_)[part];
    if (node.form < Form::kEqual || node.form > Form::kLess) continue;
    LinearSum gap = gap_of(node.parts[0], node.parts[1]);
    solve(gap, cells.emplace_back(variables_.size(), kLeftOpen));
    gap.constant = gap.constant + 1;
    if (node.form == Form::kLess) solve(gap, cells.emplace_back(variables_.size(), kLeftOpen));
  }
  return cells;
}

std::vector<Cell> Pattern::stored() const {
  std::map<TermId, Cell> demanded;
  std::vector<Cell> cells;
  for (const TermId part : open_) {
    const TermNode& node = (*terms_)[part];
    Cell cell(variables_.size(), kLeftOpen);
    if (node.form == Form::kEqual) solve(gap_of(node.parts[0], node.parts[1]), cell);
    for (const TermId inner : node.form == Form::kAnd ? node.parts : Cell()) {
      for (std::size_t i = 0; demanded.contains(inner) && i < cell.size(); ++i)
        cell[i] = std::max(cell[i], demanded.at(inner)[i]);
    }
    if (is_complete(cell) && std::ranges::count(cells, cell) == 0) cells.push_back(cell);
    demanded[part] = std::move(cell);
  }
  return cells;
}

std::vector<Cell> Pattern::cells_read() const {
  std::vector<Cell> cells;
  for (const TermId part : open_) {
    const TermNode& node = (*terms_)[part];
    if (node.form == Form::kApply && node.loose == 0) cells.emplace_back(node.parts.begin() + 1, node.parts.end());
  }
  return cells;
}

bool Pattern::is_store(TermId part) const {
  const TermNode& node = (*terms_)[part];
  if (node.form != Form::kEqual || !is_open(part)) return false;
  const LinearSum gap = gap_of(node.parts[0], node.parts[1]);
  return std::ranges::any_of(gap.factors, [&](const auto& one) {
    return !is_open(one.first) || std::ranges::count(variables_, one.first) > 0;
  });
}

int Pattern::period() const {
  constexpr Count kMostPeriod = 12;
  Count period = 1;
  for (const TermId part : open_) {
    const TermNode& node = (*terms_)[part];
    if (node.form != Form::kQuotient && node.form != Form::kModulo) continue;
    if (const Rational& divisor = (*terms_)[node.parts[1]].value; divisor <= kMostPeriod)
      period = std::lcm(period, divisor.count().value());
  }
  return period > kMostPeriod ? 1 : static_cast<int>(period);
}

void Instances::add_witnesses() {
  for (const TermId quantifier : joined(demand_.met(Form::kSome), demand_.met(Form::kAll))) {
    const bool is_some = terms_[quantifier].form == Form::kSome;
    if (demand_.value(quantifier) != Rational(is_some ? 1 : 0) || !witnessed_.insert(quantifier).second) continue;
    const TermId body = terms_[quantifier].parts[0];
    const TermId witness = terms_.variable();
    const TermId there = terms_.applied(body, {witness});
    demand_.assume({is_some ? terms_.implies(quantifier, there) : terms_.implies(there, quantifier),
                    (is_some ? "some_witness " : "all_witness ") + quoted(body), witness},
                   demand_.age_of(quantifier));
  }
}

TermId Instances::opened(TermId term, Form form, Cell& variables) {
  const auto inner = inner_quantifier(terms_, term, form);
  if (!inner) return term;
  std::vector<TermId> parts = terms_[term].parts;
  if (term == *inner)
    return opened(terms_.applied(parts[0], {variables.emplace_back(terms_.variable())}), form, variables);
  TermId& part = parts[inner_quantifier(terms_, parts[1], form) ? 1 : 0];
  part = opened(part, form, variables);
  return terms_.make(terms_[term].form, std::move(parts));
}

Instances::Block& Instances::block_of(TermId quantifier) {
  const auto [entry, fresh] = blocks_.try_emplace(quantifier, Block{quantifier});
  if (fresh) entry->second.body = opened(quantifier, terms_[quantifier].form, entry->second.variables);
  return entry->second;
}

/// An instance that the values break comes before one that they leave open.
void Instances::rate(Block& block, const Cell& cell, int age, bool is_mixed) {
  if (block.done.contains(cell)) return;
  Trial trial;
  for (std::size_t i = 0; i < cell.size(); ++i) trial[block.variables[i]] = demand_.value(cell[i]).value_or(0);
  const auto truth = demand_.value(block.body, trial);
  if (truth == demand_.value(block.quantifier)) return;
  rated_[{is_mixed && !truth, age, truth ? (is_mixed ? 1 : 0) : 2}].push_back({&block, cell, age});
}

void Instances::rate(Block& block) {
  constexpr int kMostAge = 2;
  constexpr std::size_t kMostMixed = 1000;
  const Pattern pattern(terms_, block.body, block.variables);
  const int own_age = demand_.age_of(block.quantifier);
  if (own_age > kMostAge) return;
  // The values of each variable, with their ages.
  std::vector<std::map<TermId, int>> values(block.variables.size());
  const auto note = [&](const Cell& cell, int age) {
    for (std::size_t i = 0; i < cell.size(); ++i) {
      if (cell[i] != kLeftOpen) values[i].try_emplace(cell[i], age);
    }
  };
  for (const Cell& cell : pattern.turning()) note(cell, own_age);
  for (const TermId entry : demand_.met(Form::kApply)) {
    const int age = std::max(own_age, demand_.age_of(entry));
    if (age > kMostAge || !demand_.value(entry)) continue;
    for (const Cell& cell : pattern.reading(entry)) {
      if (is_complete(cell)) rate(block, cell, age, false);
      note(cell, age);
    }
  }
  std::vector<std::pair<Cell, int>> mixed = {{{}, own_age}};
  for (std::map<TermId, int>& of_one : values) {
    if (of_one.empty()) of_one[terms_.number(0)] = own_age;
    for (const auto& [cell, age] : std::exchange(mixed, {})) {
      for (const auto& [value, own] : of_one) mixed.emplace_back(joined(cell, {value}), std::max(age, own));
    }
    std::ranges::stable_sort(mixed, {}, &std::pair<Cell, int>::second);
    mixed.resize(std::min(mixed.size(), kMostMixed));
  }
  for (const auto& [cell, age] : mixed) rate(block, cell, age, true);
}

void Instances::instantiate(const Candidate& candidate) {
  candidate.block->done.insert(candidate.cell);
  TermId quantifier = candidate.block->quantifier;
  const Form form = terms_[quantifier].form;
  for (const TermId value : candidate.cell) {
    const TermId body = terms_[quantifier].parts[0];
    const TermId there = terms_.applied(body, {value});
    const auto inner = inner_quantifier(terms_, there, form);
    if (inner && !demand_.has_met(*inner)) inner_.insert(*inner);
    demand_.assume({form == Form::kSome ? terms_.implies(there, quantifier) : terms_.implies(quantifier, there),
                    fmt::format("{} {} {}", form == Form::kSome ? "some_at" : "all_at", quoted(body), quoted(value))},
                   candidate.age + 1);
    quantifier = inner.value_or(quantifier);
  }
}

void Instances::add_instances(int age, bool guesses) {
  constexpr std::size_t kMostMixedAtOnce = 8;
  for (const std::size_t before = demand_.size(); demand_.size() == before;) {
    rated_.clear();
    for (const TermId quantifier : joined(demand_.met(Form::kSome), demand_.met(Form::kAll))) {
      const Rational says_all = terms_[quantifier].form == Form::kAll ? 1 : 0;
      if (demand_.value(quantifier) == says_all && !inner_.contains(quantifier)) rate(block_of(quantifier));
    }
    if (rated_.empty()) return;
    auto& [rating, best] = *rated_.begin();
    if (std::get<0>(rating) ? !guesses : std::get<1>(rating) > age) return;
    if (std::get<0>(rating) || std::get<2>(rating) == 1) best.resize(std::min(best.size(), kMostMixedAtOnce));
    for (const Candidate& candidate : best) instantiate(candidate);
  }
}

}  // namespace synth::lean_boards
