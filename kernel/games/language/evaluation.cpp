#include "kernel/games/language/evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/poll.hpp"
#include "kernel/rules/functions.hpp"
#include "kernel/rules/multiset.hpp"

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
    case kName: {
      const Name& name = program_->names[node.name];
      return name.entries.empty() ? cells[cell_of(node)] : name.entries[offset_of(node)];
    }
    case kCall: return call(node);
    case kIf: return value(node.parts[holds(node.parts[0]) ? 1 : 2]);
    case kOr: return some_holds(node) ? 1 : 0;
    case kAnd: return std::ranges::all_of(node.parts, part_holds) ? 1 : 0;
    case kNot: return holds(node.parts[0]) ? 0 : 1;
    case kChain: return compare(node) ? 1 : 0;
    case kIn: return contains(node.type, value(node.parts[0])) ? 1 : 0;
    case kAmong: return is_among(node) ? 1 : 0;
    case kOther: return 1 - player(node.parts[0]);
    default: break;
  }
  if (node.form >= kAny) return quantify(node);
  if (node.form >= kMultiset) return multiset(node);
  return node.form >= kPower ? number_theory(node) : arithmetic(node);
}

/// A part with a recursive call does not stop the evaluation, so what is evaluated only grows as more calls are true.
bool Evaluation::some_holds(const Node& node) {
  bool some = false;
  for (const Node& part : node.parts) {
    if (!holds(part)) continue;
    if (!part.recurs) return true;
    some = true;
  }
  return some;
}

Rational Evaluation::body_at(const Name& def, const Values& arguments) {
  poll();
  for (std::size_t i = 0; i < arguments.size(); ++i) cells[program_->names[def.arguments[i]].cell] = arguments[i];
  return value(def.body);
}

Rational Evaluation::call(const Node& node) {
  const Name& def = program_->names[node.name];
  const Values arguments = values_of(node.parts);
  if (!def.body.recurs) return body_at(def, arguments);
  if (const auto open = calls_.find(node.name); open != calls_.end()) return open->second[arguments] ? 1 : 0;
  try {
    return follows(node.name, arguments) ? 1 : 0;
  } catch (const Fault&) {
    calls_.erase(node.name);
    throw;
  }
}

/// Every call starts as false. All are evaluated again and again, until none is new and none becomes true.
bool Evaluation::follows(int def, const Values& arguments) {
  std::map<Values, bool>& calls = calls_[def] = {{arguments, false}};
  for (std::map<Values, bool> before; calls != before;) {
    before = calls;
    for (const auto& entry : before) {
      const bool is_true = body_at(program_->names[def], entry.first) != 0;
      calls[entry.first] = is_true;
    }
    if (calls.size() > kMostCalls)
      program_->fail(program_->names[def].at, fmt::format("this def calls itself in over {} ways", kMostCalls));
  }
  return calls_.extract(def).mapped().at(arguments);
}

Rational Evaluation::number_theory(const Node& node) {
  using enum Node::Form;
  const Values numbers = values_of(node.parts);
  if (node.form == kIsPrime) return is_prime(numbers[0]) ? 1 : 0;
  if (node.form == kIsFibonacci) return is_fibonacci(numbers[0]) ? 1 : 0;
  if (node.form == kIsPower) return is_power(numbers[0], numbers[1]) ? 1 : 0;
  for (std::size_t i = node.form == kPower ? 1 : 0; i < numbers.size(); ++i) {
    if (!numbers[i].is_whole()) throw Fault(node.parts[i].at, numbers[i].text() + " is not whole, as it must be here");
    if (numbers[i] < 0 && node.form != kGcd)
      throw Fault(node.parts[i].at, numbers[i].text() + " is negative, as it must not be here");
  }
  if (node.form == kPower) return raised(numbers[0], numbers[1]);
  Rational total;
  for (const Rational& number : numbers) total = node.form == kGcd ? gcd(total, number) : total ^ number;
  return total;
}

Rational Evaluation::multiset(const Node& node) {
  using enum Node::Form;
  Values members;
  if (node.form == kMultisetOfType) {
    const Domain values = domain(node.type);
    if (values.size > kMostEntries)
      program_->fail(node.at, fmt::format("a multiset may start with at most {} members", kMostEntries));
    for (Rational index; index < values.size; index = index + 1) members.push_back(values[index]);
    return multiset_of(std::move(members));
  }
  if (node.form == kMultiset) return multiset_of(values_of(node.parts));
  members = members_of(value(node.parts[0]));
  if (node.form == kLength) return Rational::of(std::ssize(members));
  const Values others = members_of(value(node.parts[1]));
  if (node.form == kMerge) return multiset_of(joined(std::move(members), others));
  for (const Rational& member : others) {
    const auto found = std::ranges::find(members, member);
    if (found == members.end()) throw Fault(node.at, "this removes a member that is not there");
    members.erase(found);
  }
  return multiset_of(std::move(members));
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

bool Evaluation::for_each(const std::vector<int>& binders, const std::function<bool()>& visit, std::size_t first) {
  if (first == binders.size()) return visit();
  const Name& name = program_->names[binders[first]];
  const Domain values = domain(name.type);
  for (Rational index; index < values.size; index = index + 1) {
    poll();
    cells[name.cell] = values[index];
    if (!for_each(binders, visit, first + 1)) return false;
  }
  return true;
}

Rational Evaluation::quantify(const Node& node) {
  using enum Node::Form;
  std::optional<Rational> result;
  if (node.form <= kSum) result = node.form == kAll ? 1 : 0;
  const auto take_term = [&] {
    const Rational term = value(node.parts[0]);
    if (node.form == kCount || node.form == kSum) {
      result = *result + term;
    } else if (!result || (node.form == kLeast || node.form == kAll ? term < *result : term > *result)) {
      result = term;
    }
    return node.form == kAll ? result != 0 : node.form != kAny || result == 0 || node.recurs;
  };
  for_each(node.binders, std::ref(take_term));
  if (!result) throw Fault(node.at, "this has no values to choose from");
  return *result;
}

int Evaluation::player(const Node& node) {
  const Rational symbol = value(node);
  if (symbol > 1) throw Fault(node.at, program_->spell(Kind::kSymbol, symbol) + " is not a player");
  return symbol.sign();
}

Domain Evaluation::domain(const Type& type) {
  if (type.form != Type::Form::kRange) {
    Values values = type.form == Type::Form::kMembers ? members_of(value(type.ends[0])) : type.values;
    for (const Rational& item : type.form == Type::Form::kItems ? values_of(type.ends) : Values()) {
      if (std::ranges::count(values, item) == 0) values.push_back(item);
    }
    const Rational size = Rational::of(std::ssize(values));
    return {std::make_shared<const Values>(std::move(values)), 0, size};
  }
  const std::array ends = {value(type.ends[0]), value(type.ends[1])};
  for (const int i : {0, 1}) {
    if (!ends[i].is_whole())
      throw Fault(type.ends[i].at, ends[i].text() + " is not whole, as a range's end or a count must be");
  }
  return {nullptr, ends[0], std::max<Rational>(0, ends[1] - ends[0] + 1)};
}

bool Evaluation::contains(const Type& type, const Rational& value) {
  if (type.form == Type::Form::kList) return std::ranges::count(type.values, value) > 0;
  if (type.is_computed()) return std::ranges::count(*domain(type).list, value) > 0;
  if (type.members)
    return std::ranges::all_of(members_of(value),
                               [&](const Rational& member) { return contains(*type.members, member); });
  if (type.form != Type::Form::kRange) return type.form == Type::Form::kReal || value.is_whole();
  const Domain values = domain(type);
  return value.is_whole() && value >= values.low && value < values.low + values.size;
}

int Evaluation::offset_of(const Node& node) {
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
  return offset;
}

}  // namespace synth::language
