// What the statements that pick and store do to the memory.
#include <algorithm>
#include <ranges>

#include "kernel/games/language/symbolic.hpp"
#include "kernel/rules/implied_ends.hpp"

namespace synth::language {
namespace {

/// The indices of an array's entry.
Values indices_at(const Name& array, int offset) {
  Values indices;
  for (const Axis& axis : std::views::reverse(array.axes)) {
    indices.insert(indices.begin(), axis.values[offset % axis.values.size()]);
    offset /= static_cast<int>(axis.values.size());
  }
  return indices;
}

}  // namespace

/// With no variable yet. From a constant list it picks a position, and otherwise the value itself. After a type that is
/// at fault, one value stands for the faulty move.
Pick Symbolic::pick_from(const Name& name, Range& range, Expr& broken) {
  Pick pick;
  if (name.type.is_computed()) {
    const bool lists = name.type.form == Type::Form::kItems;
    const Expr among = lists ? multiset({Node::Form::kMultiset, name.at, name.type.ends}) : value(name.type.ends[0]);
    broken = exprs_.any({broken, take_fault()});
    pick.among = exprs_.choice(broken, exprs_.make(Op::kWith, {kZero, kZero}), among);
    range = member_range(pick.among);
    if (name.kind != Kind::kNumber) {
      pick.labels = name.kind == Kind::kTruth ? truth_labels() : labels_from(program_.symbols);
      range = {0, Rational::of(std::ssize(*pick.labels) - 1)};
    }
    if (lists) {
      Quantified least{kZero};
      Quantified greatest{kZero};
      for (const Expr item : listed_members(among).value_or(std::vector<Expr>())) {
        least = better_of(least, {kOne, item}, false);
        greatest = better_of(greatest, {kOne, item}, true);
      }
      std::tie(pick.low, pick.high) = std::pair(least.value, greatest.value);
    } else {
      pick.low = member_at(among, kZero);
      pick.high = member_at(among, exprs_.minus(exprs_.make(Op::kLength, {among}), kOne));
    }
  } else {
    std::tie(pick.low, pick.high) = ends(name.type);
    broken = exprs_.any({broken, take_fault()});
    std::vector<std::string> labels;
    for (const Rational& listed : name.type.values) labels.push_back(program_.spell(name.kind, listed));
    if (!labels.empty()) pick.labels = labels_from(std::move(labels));
  }
  pick.low = exprs_.choice(broken, kZero, pick.low);
  pick.high = exprs_.choice(broken, kZero, pick.high);
  if (pick.among == kNoExpr) range = exprs_.wholes_between(pick.low, pick.high);
  if (range.high && range.low > range.high) range.high = range.low;
  return pick;
}

void Symbolic::add_picks(const Statement& statement, Place& place) {
  std::vector<Expr> inside;
  Expr broken = kZero;
  for (const int index : statement.names) {
    const Name& name = program_.names[index];
    Range range{{}, {}, name.type.form != Type::Form::kReal};
    Pick pick = name.size > 0 && name.type.is_finite() ? pick_from(name, range, broken) : Pick();
    for (int offset = 0; offset < name.size; ++offset) {
      pick.variable = exprs_.add_variable(Variable::over(program_.entry_name(name, offset), range));
      const Expr picked = exprs_.read(place.picks.emplace_back(pick).variable);
      if (pick.among != kNoExpr) {
        const Expr is_listed = apart([&] { return contains(name.type, picked); }).first;
        inside.push_back(exprs_.choice(broken, exprs_.equal(picked, kZero), is_listed));
      } else if (pick.low != kNoExpr) {
        inside.push_back(exprs_.between(pick.low, picked, pick.high));
      }
      cells[name.cell + offset] = pick.among != kNoExpr ? picked : member(name.type, picked);
    }
  }
  // A pick of nothing is still a pick.
  if (place.picks.empty())
    place.picks = {{exprs_.add_variable(Variable::among("nothing", {0})), kZero, kZero, labels_from({""})}};
  const Expr allowed = value(statement.parts[1]);
  broken = exprs_.any({broken, take_fault()});
  place.faulty = exprs_.all({exprs_.all(inside), broken});
  place.legal = exprs_.all({exprs_.all(inside), exprs_.negation(broken), allowed});
  add_implied_ends(exprs_, place);
}

Expr Symbolic::stored(const Name& name, const Node& value) {
  const Expr result = this->value(value);
  fault_if(exprs_.negation(contains(name.type, result)));
  return result;
}

void Symbolic::declare(const Name& name, const Node& value) {
  if (name.is_open) return declare_open(name, value);
  for (int offset = 0; offset < name.size; ++offset) {
    const Values indices = indices_at(name, offset);
    for (std::size_t i = name.axes.size(); i-- > 0;) {
      if (name.axes[i].name >= 0) cells[program_.names[name.axes[i].name].cell] = exprs_.constant(indices[i]);
    }
    cells[name.cell + offset] = stored(name, value.entry(offset));
  }
  for (const Axis& axis : name.axes) {
    if (axis.name >= 0) cells[program_.names[axis.name].cell] = kNoExpr;
  }
}

/// When a target with binders names the entry, and what it stores there.
std::pair<Expr, Expr> Symbolic::store_in_slice(const Node& target, const Node& value,
                                               const std::vector<Expr>& indices) {
  const Name& array = program_.names[target.name];
  Expr named = kOne;
  for (std::size_t i = 0, bound = 0; i < indices.size() && named != kZero; ++i) {
    const Node& part = target.parts[i];
    const Expr index = indices[i];
    const bool binds =
        bound < target.binders.size() && part.form == Node::Form::kName && part.name == target.binders[bound];
    const auto fits = [&] {
      return binds ? contains(program_.names[part.name].type, index) : exprs_.equal(this->value(part), index);
    };
    named = exprs_.all({named, apart(fits).first});
    if (binds) cells[program_.names[target.binders[bound++]].cell] = index;
  }
  if (named == kZero) return {kZero, kZero};
  const auto [result, fault] = apart([&] { return stored(array, value); });
  array.is_open ? fault_at_any_entry(array, exprs_.all({named, fault})) : fault_if(exprs_.all({named, fault}));
  return {named, result};
}

std::map<int, std::pair<Expr, Expr>> Symbolic::stores_of(const Node& target, const Node& value) {
  const Name& name = program_.names[target.name];
  std::map<int, std::pair<Expr, Expr>> stores;
  if (!target.binders.empty()) {
    // Reading each entry that it names meets the same faults of ranges and indices.
    this->value({.form = Node::Form::kSum,
                 .at = target.at,
                 .parts = {{target.form, target.at, target.parts, target.name}},
                 .binders = target.binders});
    if (name.is_open) stores[0] = store_in_slice(target, value, open_indices(name));
    for (int offset = 0; !name.is_open && offset < name.size; ++offset) {
      std::vector<Expr> indices;
      for (const Rational& index : indices_at(name, offset)) indices.push_back(exprs_.constant(index));
      stores[offset] = store_in_slice(target, value, indices);
    }
    for (const int binder : target.binders) cells[program_.names[binder].cell] = kNoExpr;
    return stores;
  }
  if (name.is_open) return {{0, open_store(target, value)}};
  const Expr at = offset(target);
  const Expr result = stored(name, value);
  const bool known = exprs_.is_constant(at);
  const int first = known ? static_cast<int>(exprs_.value(at).count().value()) : 0;
  spend(known ? 1 : name.size, target.at);
  for (int index = first; index < std::min(name.size, known ? first + 1 : name.size); ++index)
    stores[index] = {exprs_.equal(at, exprs_.constant(index)), result};
  return stores;
}

void Symbolic::assign(const std::vector<Node>& parts) {
  const std::size_t targets = parts.size() / 2;
  std::vector<std::map<int, std::pair<Expr, Expr>>> stores;
  for (std::size_t i = 0; i < targets; ++i) stores.push_back(stores_of(parts[i], parts[targets + i]));
  for (std::size_t i = 0; i < targets; ++i) {
    for (const auto& [index, store] : stores[i]) {
      Expr& cell = cells[program_.names[parts[i].name].cell + index];
      cell = exprs_.choice(store.first, store.second, cell);
    }
  }
}

}  // namespace synth::language
