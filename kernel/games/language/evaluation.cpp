#include "kernel/games/language/evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/poll.hpp"

namespace synth::language {

Values Evaluation::values_of(const std::vector<Node>& nodes) {
  Values values;
  values.reserve(nodes.size());
  for (const Node& node : nodes) values.push_back(value(node));
  return values;
}

Rational Evaluation::value(const Node& node) {
  using enum Node::Form;
  const auto part_holds = [&](const Node& part) { return holds(part); };
  ++steps;
  switch (node.form) {
    case kLiteral: return node.value;
    case kName: return cells[cell_of(node)];
    case kCall: {
      poll();
      const Name& def = program_->names[node.name];
      for (std::size_t i = 0; const Rational& argument : values_of(node.parts))
        cells[program_->names[def.arguments[i++]].cell] = argument;
      return value(def.body);
    }
    case kIf: return value(node.parts[holds(node.parts[0]) ? 1 : 2]);
    case kOr: return std::ranges::any_of(node.parts, part_holds) ? 1 : 0;
    case kAnd: return std::ranges::all_of(node.parts, part_holds) ? 1 : 0;
    case kNot: return holds(node.parts[0]) ? 0 : 1;
    case kChain: return compare(node) ? 1 : 0;
    case kIn: return contains(node.type, value(node.parts[0])) ? 1 : 0;
    case kAmong: return is_among(node) ? 1 : 0;
    case kOther: return 1 - player(node.parts[0]);
    case kAny:
    case kAll:
    case kCount:
    case kSum: return quantify(node, 0);
    default: return arithmetic(node);
  }
}

Rational Evaluation::arithmetic(const Node& node) {
  using enum Node::Form;
  Rational a = value(node.parts[0]);
  if (node.form == kNegate) return -a;
  if (node.form == kAbs) return a.magnitude();
  if (node.form == kFloor) return a.floor();
  for (const Node& part : std::span(node.parts).subspan(1)) {
    const Rational b = value(part);
    if (b == 0 && (node.form == kDivide || node.form == kDiv || node.form == kMod))
      throw Fault(node.at, "a division by zero");
    switch (node.form) {
      case kAdd: a = a + b; break;
      case kTimes: a = a * b; break;
      case kDivide: a = a / b; break;
      case kDiv: a = (a / b).floor(); break;
      case kMod: a = a - (b * (a / b).floor()); break;
      case kMin: a = std::min(a, b); break;
      default: a = std::max(a, b);
    }
  }
  return a;
}

/// Every part is evaluated, since any may fault.
bool Evaluation::compare(const Node& node) {
  bool all = true;
  Rational left = value(node.parts[0]);
  for (std::size_t i = 0; i < node.comparisons.size(); ++i) {
    Rational right = value(node.parts[i + 1]);
    const std::strong_ordering order = left <=> right;
    const std::array outcomes = {std::is_eq(order),   std::is_neq(order), std::is_lt(order),
                                 std::is_lteq(order), std::is_gt(order),  std::is_gteq(order)};
    all = all && outcomes[static_cast<int>(node.comparisons[i])];
    left = std::move(right);
  }
  return all;
}

bool Evaluation::is_among(const Node& node) {
  const Values values = values_of(node.parts);
  for (auto tuple = values.begin() + node.width; tuple != values.end(); tuple += node.width) {
    if (std::equal(tuple, tuple + node.width, values.begin())) return true;
  }
  return false;
}

Rational Evaluation::quantify(const Node& node, std::size_t binder) {
  if (binder == node.binders.size()) return value(node.parts[0]);
  const Name& name = program_->names[node.binders[binder]];
  const Domain values = domain(name.type);
  Rational total;
  for (Rational index; index < values.size; index = index + 1) {
    poll();
    cells[name.cell] = values[index];
    const Rational term = quantify(node, binder + 1);
    if ((node.form == Node::Form::kAny && term != 0) || (node.form == Node::Form::kAll && term == 0)) return term;
    total = total + term;
  }
  return node.form == Node::Form::kAll ? 1 : total;
}

int Evaluation::player(const Node& node) {
  const Rational symbol = value(node);
  if (symbol > 1) throw Fault(node.at, program_->spell(Kind::kSymbol, symbol) + " is not a player");
  return symbol.sign();
}

Domain Evaluation::domain(const Type& type) {
  if (type.form == Type::Form::kList) return {&type.values, 0, Rational::of(std::ssize(type.values))};
  const std::array ends = {value(type.ends[0]), value(type.ends[1])};
  for (const int i : {0, 1}) {
    if (!ends[i].is_whole())
      throw Fault(type.ends[i].at, ends[i].text() + " is not whole, as a range's end or a count must be");
  }
  return {nullptr, ends[0], std::max<Rational>(0, ends[1] - ends[0] + 1)};
}

bool Evaluation::contains(const Type& type, const Rational& value) {
  if (type.form == Type::Form::kList) return std::ranges::count(type.values, value) > 0;
  if (type.form != Type::Form::kRange) return type.form == Type::Form::kReal || value.is_whole();
  const Domain values = domain(type);
  return value.is_whole() && value >= values.low && value < values.low + values.size;
}

int Evaluation::cell_of(const Node& node) {
  const Name& name = program_->names[node.name];
  int offset = 0;
  for (std::size_t i = 0; const Axis& axis : name.axes) {
    const Node& part = node.parts[i++];
    const Rational index = value(part);
    const auto at = axis.find(index);
    if (!at)
      throw Fault(part.at, fmt::format("the index {} is outside {}", program_->spell(axis.kind, index), name.text));
    offset = (offset * static_cast<int>(axis.values.size())) + *at;
  }
  return name.cell + offset;
}

}  // namespace synth::language
