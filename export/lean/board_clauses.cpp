#include "export/lean/board_clauses.hpp"

#include <algorithm>
#include <ranges>

#include "base/lists.hpp"
#include "base/omega.hpp"
#include "base/poll.hpp"
#include "export/lean/table.hpp"

namespace synth::lean_boards {
namespace {

/// As `Node.gates` in Lean.
std::vector<std::vector<Literal>> gates_of(const TermNode& term, Literal yes, const std::vector<Literal>& parts) {
  const Form form = term.form;
  if (parts.empty() && form == Form::kTruth) return {{term.value == 0 ? yes : yes + 1}};
  if (parts.empty()) return {};
  const Literal no = yes + 1;
  const Literal a = parts[0];
  const Literal b = parts.back();
  if (parts.size() == 1) return {{yes, a ^ 1}, {no, a}};
  if (form == Form::kAnd) return {{yes, a ^ 1}, {yes, b ^ 1}, {no, a, b}};
  if (form == Form::kOr) return {{no, a}, {no, b}, {yes, a ^ 1, b ^ 1}};
  if (form == Form::kImplies) return {{no, a ^ 1}, {no, b}, {yes, a, b ^ 1}};
  return {{yes, a, b ^ 1}, {yes, a ^ 1, b}, {no, a, b}, {no, a ^ 1, b ^ 1}};
}

bool is_met(const LinearShape& shape, const Values& point) {
  if (shape.kind == LinearShape::Kind::kRow) return shape.row.allows(shape.row.term.at(point).sign());
  const auto met = [&](const LinearShape& part) { return is_met(part, point); };
  return shape.kind == LinearShape::Kind::kBoth ? std::ranges::all_of(shape.parts, met)
                                                : std::ranges::any_of(shape.parts, met);
}

/// Rows and inequations over whole numbers, each with the literal that says it.
struct WholeSystem {
  Polyhedron rows;
  std::vector<Literal> sources;
  std::vector<std::pair<Literal, const LinearShape*>> inequations;

  void add(Literal literal, const LinearShape& shape) {
    if (shape.kind == LinearShape::Kind::kEither) {
      inequations.emplace_back(literal, &shape);
      return;
    }
    rows.push_back(shape.kind == LinearShape::Kind::kRow ? shape.row : equal(shape.parts[0].row.term, 0));
    sources.push_back(literal);
  }

  std::optional<std::set<Literal>> core(Values& point) {
    MixedSolution solution = solve_mixed(rows, std::vector<bool>(point.size(), true));
    std::set<Literal> found;
    if (!solution.point) {
      solution.core.for_each([&](int row) { found.insert(sources[row]); });
      return found;
    }
    const auto broken =
        std::ranges::find_if(inequations, [&](const auto& one) { return !is_met(*one.second, *solution.point); });
    if (broken == inequations.end()) {
      point = *std::move(solution.point);
      return std::nullopt;
    }
    for (const LinearShape& side : broken->second->parts) {
      add(broken->first, side);
      auto more = core(point);
      rows.pop_back();
      sources.pop_back();
      if (!more || !more->contains(broken->first)) return more;
      found.merge(*more);
    }
    return found;
  }
};

}  // namespace

LinearShape shape_of(const Terms& terms, TermId comparison, bool holds, std::map<TermId, int>& atoms) {
  const TermNode& node = terms[comparison];
  const auto row = [](Constraint bound) { return LinearShape{.row = std::move(bound)}; };
  LinearSum sum = terms.linear(node.parts[0]);
  sum.add(terms.linear(node.parts[1]), -1);
  Term gap = sum.constant;
  for (const auto& [atom, factor] : sum.factors)
    gap.add(Term::variable(atoms.try_emplace(atom, atoms.size()).first->second), factor);
  if (node.form == Form::kAtMost) return row(holds ? at_most(gap, 0) : at_most(1, gap));
  if (node.form == Form::kLess) return row(holds ? at_most(gap, -1) : at_most(0, gap));
  if (holds) return {LinearShape::Kind::kBoth, {}, {row(at_most(gap, 0)), row(at_most(0, gap))}};
  return {LinearShape::Kind::kEither, {}, {row(at_most(gap, -1)), row(at_most(1, gap))}};
}

void ClauseSearch::assume(TermId claim) {
  Literal literal = literal_of(claim);
  // So that a gate shows the clash.
  if (record_.given.contains(literal ^ 1)) literal = 2 * add_node(claim, {literal});
  record_.given.try_emplace(literal, claim);
}

Literal ClauseSearch::literal_of(TermId claim) {
  const bool is_denied = terms_[claim].form == Form::kNot;
  const TermId core = is_denied ? terms_[claim].parts[0] : claim;
  if (!node_numbers_.contains(core)) {
    const TermNode& node = terms_[core];
    std::vector<Literal> parts;
    if (node.form == Form::kNot) parts = {literal_of(core)};
    if (node.form > Form::kNot && node.form <= Form::kIff)
      parts = {literal_of(node.parts[0]), literal_of(node.parts[1])};
    node_numbers_[core] = add_node(core, std::move(parts));
  }
  return (2 * node_numbers_.at(core)) + (is_denied ? 1 : 0);
}

int ClauseSearch::add_node(TermId claim, std::vector<Literal> parts) {
  const auto number = static_cast<int>(record_.nodes.size());
  const Form form = terms_[claim].form;
  ClauseNode node{.term = claim, .parts = std::move(parts), .first_gate = static_cast<int>(record_.conflicts.size())};
  if (node.parts.empty() && form >= Form::kEqual && form <= Form::kLess) {
    node.holds = shape_of(terms_, claim, true, atoms_);
    node.fails = shape_of(terms_, claim, false, atoms_);
    point_.resize(atoms_.size());
    const Term& gap = (node.holds->parts.empty() ? *node.holds : node.holds->parts[0]).row.term;
    for (int atom = 0; atom < gap.width(); ++atom) {
      if (gap.factor(atom) != 0) node.atoms.push_back(atom);
    }
  }
  settings_.emplace_back();
  uses_.resize(2 * settings_.size());
  for (std::vector<Literal>& gate : gates_of(terms_[claim], 2 * number, node.parts)) {
    gate.erase(std::unique(gate.begin(), gate.end()), gate.end());
    add_conflict({.literals = std::move(gate), .node = number});
    ++node.gates;
  }
  record_.nodes.push_back(std::move(node));
  return number;
}

int ClauseSearch::add_conflict(Conflict conflict) {
  constexpr Count kMostConflicts = 60'000;
  const auto number = static_cast<int>(record_.conflicts.size());
  poll();
  require_fits_lean(number, kMostConflicts, "clauses for one step of a plan");
  for (const Literal literal : conflict.literals) uses_[literal].push_back(number);
  record_.conflicts.push_back(std::move(conflict));
  return number;
}

const std::optional<LinearShape>& ClauseSearch::shape(Literal literal) const {
  return literal % 2 == 0 ? record_.nodes[literal / 2].holds : record_.nodes[literal / 2].fails;
}

std::optional<bool> ClauseSearch::truth_of(TermId claim) const {
  const auto found = node_numbers_.find(claim);
  if (found == node_numbers_.end() || is_open(2 * found->second)) return std::nullopt;
  return is_true(2 * found->second);
}

std::optional<Rational> ClauseSearch::value_of(TermId atom) const {
  const auto found = atoms_.find(atom);
  return found == atoms_.end() ? std::nullopt : std::optional(point_[found->second]);
}

void ClauseSearch::set(Literal literal, int reason) {
  Setting& setting = settings_[literal / 2];
  setting = {literal, level_, reason, setting.activity, literal % 2 == 0};
  trail_.push_back(literal);
}

void ClauseSearch::undo_above(int level) {
  for (; !trail_.empty() && settings_[trail_.back() / 2].level > level; trail_.pop_back())
    settings_[trail_.back() / 2].literal = kNone;
  propagated_ = std::min(propagated_, trail_.size());
  checked_ = std::min(checked_, trail_.size());
  level_ = std::max(level, 0);
}

bool ClauseSearch::visit(int conflict) {
  Literal open = kNone;
  for (const Literal literal : record_.conflicts[conflict].literals) {
    if (is_true(literal)) continue;
    if (!is_open(literal) || open != kNone) return false;
    open = literal;
  }
  if (open != kNone) set(open ^ 1, conflict);
  return open == kNone;
}

int ClauseSearch::restart() {
  undo_above(-1);
  for (const auto& [literal, claim] : record_.given) set(literal, kNone);
  for (int conflict = 0; conflict < std::ssize(record_.conflicts); ++conflict) {
    if (record_.conflicts[conflict].literals.size() == 1 && visit(conflict)) return conflict;
  }
  return kNone;
}

int ClauseSearch::propagate() {
  for (; propagated_ < trail_.size(); ++propagated_) {
    for (const int conflict : uses_[trail_[propagated_]]) {
      if (visit(conflict)) return conflict;
    }
  }
  return kNone;
}

std::optional<std::set<Literal>> ClauseSearch::core_of(const std::vector<Literal>& literals, Values& point) const {
  WholeSystem system;
  for (const Literal literal : literals) system.add(literal, shape(literal).value());
  return system.core(point);
}

std::vector<Literal> ClauseSearch::linked_to(Literal literal, std::vector<bool>& atoms) const {
  std::vector<Literal> linked = {literal};
  std::vector<bool> taken(settings_.size());
  taken[literal / 2] = true;
  for (std::size_t done = 0; done < linked.size();) {
    for (; done < linked.size(); ++done) {
      for (const int atom : record_.nodes[linked[done] / 2].atoms) atoms[atom] = true;
    }
    for (const Literal other : trail_) {
      if (taken[other / 2] ||
          std::ranges::none_of(record_.nodes[other / 2].atoms, [&](int atom) { return atoms[atom]; }))
        continue;
      taken[other / 2] = true;
      linked.push_back(other);
    }
  }
  std::vector<Literal> in_order;
  std::ranges::copy_if(trail_, std::back_inserter(in_order), [&](Literal one) { return taken[one / 2]; });
  return in_order;
}

int ClauseSearch::check_arithmetic() {
  for (; checked_ < trail_.size(); ++checked_) {
    const Literal literal = trail_[checked_];
    if (!shape(literal) || is_met(shape(literal).value(), point_)) continue;
    std::vector<bool> atoms(point_.size());
    const std::vector<Literal> bounds = linked_to(literal, atoms);
    Values point = point_;
    if (const auto core = core_of(bounds, point)) return add_linear(bounds, *core);
    for (std::size_t i = 0; i < point.size(); ++i) point_[i] = atoms[i] ? point[i] : point_[i];
  }
  return kNone;
}

int ClauseSearch::add_linear(std::vector<Literal> bounds, const std::set<Literal>& core) {
  std::erase_if(bounds, [&](Literal literal) { return !core.contains(literal); });
  Values unused = point_;
  for (std::size_t i = bounds.size(); i-- > 0;) {
    std::vector<Literal> fewer = bounds;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (core_of(fewer, unused)) bounds = std::move(fewer);
  }
  return add_conflict({Conflict::Kind::kLinear, std::move(bounds)});
}

bool ClauseSearch::learn(int conflict) {
  constexpr double kGrowth = 1.01;
  std::set<Literal> learnt;
  int top = 0;
  for (const Literal literal : record_.conflicts[conflict].literals) top = std::max(top, settings_[literal / 2].level);
  int on_top = 0;
  std::vector<std::pair<int, Literal>> hints;
  const auto resolve = [&](int with, Literal ruled_out) {
    hints.emplace_back(with, ruled_out);
    for (const Literal literal : record_.conflicts[with].literals) {
      if (literal == ruled_out || !learnt.insert(literal).second) continue;
      settings_[literal / 2].activity += bump_;
      on_top += settings_[literal / 2].level == top ? 1 : 0;
    }
  };
  resolve(conflict, kNone);
  for (const Literal literal : std::views::reverse(trail_)) {
    if (top > 0 && on_top == 1) break;
    if (settings_[literal / 2].reason == kNone || learnt.erase(literal) == 0) continue;
    --on_top;
    resolve(settings_[literal / 2].reason, literal ^ 1);
  }
  bump_ *= kGrowth;
  std::ranges::reverse(hints);
  if (top == 0 || hints.size() > 1)
    conflict = add_conflict({Conflict::Kind::kChain, {learnt.begin(), learnt.end()}, std::move(hints)});
  if (top == 0) return false;
  int back = 0;
  for (const Literal literal : learnt)
    back = settings_[literal / 2].level < top ? std::max(back, settings_[literal / 2].level) : back;
  undo_above(back);
  visit(conflict);
  return true;
}

/// Of the nodes whose parts do not yet explain their value, it serves the one that has been most in conflicts.
Literal ClauseSearch::next_decision() const {
  const auto is_likely = [&](Literal literal) {
    return shape(literal) ? is_met(*shape(literal), point_) : settings_[literal / 2].was_true == (literal % 2 == 0);
  };
  Literal best = kNone;
  double most = -1;
  for (const Literal settled : trail_) {
    const ClauseNode& node = record_.nodes[settled / 2];
    for (int gate = node.first_gate; gate < node.first_gate + node.gates; ++gate) {
      const std::vector<Literal>& literals = record_.conflicts[gate].literals;
      if (std::ranges::any_of(literals, [&](Literal literal) { return is_true(literal ^ 1); })) continue;
      const double activity = settings_[literals[1] / 2].activity + settings_[literals.back() / 2].activity;
      if (activity <= most) continue;
      most = activity;
      best = (is_likely(literals[1] ^ 1) ? literals[1] : literals.back()) ^ 1;
    }
  }
  return best;
}

bool ClauseSearch::solve() {
  for (int conflict = restart();; conflict = kNone) {
    if (conflict == kNone) conflict = propagate();
    if (conflict == kNone) conflict = check_arithmetic();
    if (conflict != kNone) {
      if (!learn(conflict)) return false;
      continue;
    }
    const Literal decision = next_decision();
    if (decision == kNone) return true;
    ++level_;
    set(decision, kNone);
  }
}

}  // namespace synth::lean_boards
