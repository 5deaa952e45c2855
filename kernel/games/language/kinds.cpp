#include "kernel/games/language/kinds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/poll.hpp"

namespace synth::language {
namespace {

std::string_view words_for_kind(Kind kind) {
  constexpr std::array<std::string_view, 7> kWords = {"a value",   "a truth value",         "a number",
                                                      "a symbol",  "a multiset of numbers", "a multiset of symbols",
                                                      "a multiset"};
  return kWords[static_cast<int>(kind)];
}

}  // namespace

void Kinds::require(const Node& node, Kind wanted) {
  const Kind found = of(node);
  if (is_multiset(found) && is_multiset(wanted) && (found == Kind::kEmpty || wanted == Kind::kEmpty)) return;
  if (found != wanted && found != Kind::kUnknown && wanted != Kind::kUnknown)
    program_.fail(node.at, fmt::format("expected {}, and this is {}", words_for_kind(wanted), words_for_kind(found)));
}

void Kinds::require_player(const Node& node) {
  const Kind found = of(node);
  if (found != Kind::kSymbol && found != Kind::kUnknown)
    program_.fail(node.at, fmt::format("expected a player, and this is {}", words_for_kind(found)));
  const Values possible = node.form == Node::Form::kLiteral ? Values{node.value}
                          : node.form == Node::Form::kName  ? program_.names[node.name].type.values
                                                            : Values();
  if (!possible.empty() && std::ranges::min(possible) > 1) {
    program_.fail(node.at, fmt::format("expected a player, and this is neither {} nor {}", program_.symbols[0],
                                       program_.symbols[1]));
  }
}

Kind Kinds::check(const Type& type) {
  if (type.form == Type::Form::kMembers) return of_members(type.ends[0]);
  if (type.form == Type::Form::kItems) return shared_by({.parts = type.ends}, 0, 1);
  for (const Node& end : type.ends) require(end, Kind::kNumber);
  return type.kind;
}

Kind Kinds::of_members(const Node& node) {
  const Kind kind = of(node);
  if (!is_multiset(kind) && kind != Kind::kUnknown)
    program_.fail(node.at, fmt::format("expected a multiset, and this is {}", words_for_kind(kind)));
  return member_kind(kind);
}

Kind Kinds::of_multiset(const Node& node) {
  if (node.form == Node::Form::kMerge || node.form == Node::Form::kRemove) {
    for (const Node& part : node.parts) of_members(part);
    return shared_by(node, 0, 1);
  }
  const Kind members = node.form == Node::Form::kMultiset ? shared_by(node, 0, 1) : check(node.type);
  if (members == Kind::kTruth || is_multiset(members)) program_.fail(node.at, "a multiset holds numbers or symbols");
  return node.form == Node::Form::kMultiset && node.parts.empty() ? Kind::kEmpty : multiset_kind(members);
}

Kind Kinds::shared_by(const Node& node, std::size_t first, std::size_t step) {
  Kind kind = Kind::kUnknown;
  for (std::size_t i = first; i < node.parts.size(); i += step) {
    if (kind == Kind::kUnknown) {
      kind = of(node.parts[i]);
    } else {
      require(node.parts[i], kind);
      if (kind == Kind::kEmpty) kind = of(node.parts[i]);
    }
  }
  return kind;
}

Kind Kinds::of_call(const Node& node) {
  poll();
  const Name& def = program_.names[node.name];
  std::vector<Kind> kinds;
  for (const Node& argument : node.parts) kinds.push_back(of(argument));
  if (const auto known = calls_.find({node.name, kinds}); known != calls_.end()) return known->second;
  for (std::size_t i = 0; i < kinds.size(); ++i) program_.names[def.arguments[i]].kind = kinds[i];
  if (def.body.recurs) calls_[{node.name, kinds}] = Kind::kTruth;
  try {
    const Kind kind = of(def.body);
    return calls_[{node.name, kinds}] = kind;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}\n{}", error.what(), program_.message(node.at, "in this call of " + def.text)));
  }
}

Kind Kinds::of_comparison(const Node& node) {
  const auto ordering = [](Comparison comparison) { return comparison > Comparison::kUnequal; };
  if (node.form == Node::Form::kIn) {
    require(node.parts[0], check(node.type));
  } else if (std::ranges::any_of(node.comparisons, ordering)) {
    for (const Node& part : node.parts) require(part, Kind::kNumber);
  } else {
    for (int first = 0; first < node.width; ++first) shared_by(node, first, node.width);
  }
  return Kind::kTruth;
}

Kind Kinds::of(const Node& node) {
  using enum Node::Form;
  for (const int binder : node.binders) program_.names[binder].kind = check(program_.names[binder].type);
  const auto operands_are = [&](Kind kind) {
    for (const Node& part : node.parts) require(part, kind);
    return kind;
  };
  switch (node.form) {
    case kLiteral: return node.kind;
    case kName:
      for (std::size_t i = 0; const Axis& axis : program_.names[node.name].axes) require(node.parts[i++], axis.kind);
      return program_.names[node.name].kind;
    case kCall: return of_call(node);
    case kIf: require(node.parts[0], Kind::kTruth); return shared_by(node, 1, 1);
    case kChain:
    case kIn:
    case kAmong: return of_comparison(node);
    case kOther: require_player(node.parts[0]); return Kind::kSymbol;
    case kOr:
    case kAnd:
    case kNot:
    case kAny:
    case kAll: return operands_are(Kind::kTruth);
    case kCount: operands_are(Kind::kTruth); return Kind::kNumber;
    case kIsPower:
    case kIsPrime:
    case kIsFibonacci: operands_are(Kind::kNumber); return Kind::kTruth;
    case kArray: return shared_by(node, 0, 1);
    case kMultiset:
    case kMultisetOfType:
    case kMerge:
    case kRemove: return of_multiset(node);
    case kLength: of_members(node.parts[0]); return Kind::kNumber;
    default: return operands_are(Kind::kNumber);
  }
}

}  // namespace synth::language
