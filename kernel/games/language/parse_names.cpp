// Scopes, types and binders.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/poll.hpp"
#include "kernel/games/language/parser.hpp"

namespace synth::language {

Parser::Deeper::Deeper(Parser& parser) : parser_(parser) {
  poll();
  if (++parser.depth_ > kMostNesting)
    parser.program_.fail(parser.tokens_.peek().at,
                         fmt::format("this is nested past the limit of {} levels", kMostNesting));
}

std::optional<int> Parser::find(std::string_view text) const {
  const auto entry = visible_.find(text);
  return entry == visible_.end() || entry->second.empty() ? std::nullopt : std::optional(entry->second.back());
}

void Parser::unknown_name(const Token& token, std::vector<std::string_view> also) const {
  for (const auto& [text, names] : visible_) {
    if (!names.empty()) also.insert(also.begin(), text);
  }
  const std::string hint =
      visible_.contains(token.text) ? " here: its block has ended" : did_you_mean(token.text, also);
  program_.fail(token.at, fmt::format("{} is not declared{}", quote(token.text), hint));
}

int Parser::add_name(Name name) {
  Count size = name.constant || !name.entries.empty() || name.role == Name::Role::kDef ? 0 : 1;
  for (const Axis& one : name.axes) size = std::min<Count>(size * std::ssize(one.values), kMostEntries + 1);
  name.is_open = std::ranges::any_of(name.axes, [](const Axis& one) { return !one.open_ends.empty(); });
  if (name.is_open) {
    const auto is_whole = [](const Axis& one) { return std::ranges::all_of(one.values, &Rational::is_whole); };
    if (!std::ranges::all_of(name.axes, is_whole) || is_multiset(name.kind))
      program_.fail(name.at, "an array of open size can have no fraction as an index, and no multiset as an entry");
    program_.has_open_arrays = true;
    size = 1;
  }
  if (program_.cells + size > kMostEntries)
    program_.fail(name.at, fmt::format("the variables have more than the limit of {} entries in all", kMostEntries));
  name.cell = std::exchange(program_.cells, program_.cells + static_cast<int>(size));
  name.size = static_cast<int>(size);
  program_.names.push_back(std::move(name));
  return static_cast<int>(program_.names.size()) - 1;
}

void Parser::bring_into_scope(int name, bool may_hide) {
  const Name& added = program_.names[name];
  if (const auto old = find(added.text); old && !may_hide)
    program_.fail(added.at,
                  fmt::format("{} is already declared, on line {}", quote(added.text), program_.names[*old].at.line));
  visible_[added.text].push_back(name);
  if (added.role != Name::Role::kSymbol) scope_.push_back(name);
}

void Parser::leave_scope(std::size_t size) {
  for (; scope_.size() > size; scope_.pop_back()) visible_[program_.names[scope_.back()].text].pop_back();
}

int Parser::add_symbol(const Token& token) {
  const auto number = static_cast<int>(program_.symbols.size());
  program_.symbols.emplace_back(token.text);
  onlooker_.note_symbol(token.at);
  bring_into_scope(add_name({std::string(token.text), Name::Role::kSymbol, token.at, Kind::kSymbol, number}), false);
  return number;
}

bool Parser::is_fixed(const std::set<int>& reads) const {
  return std::ranges::all_of(reads, [&](int name) { return program_.names[name].fixed; });
}

Rational Parser::constant(const Node& node, std::string_view what) {
  kinds_.of(node);
  for (const int name : program_.reads(node))
    program_.fail(node.at,
                  fmt::format("{} must be constant, and this depends on {}", what, quote(program_.names[name].text)));
  try {
    constants_.cells.resize(program_.cells);
    return constants_.value(node);
  } catch (const Fault& fault) {
    program_.fail(fault.at, fault.what());
  }
}

bool Parser::sees_list() const {
  if (!tokens_.sees("{")) return false;
  const auto end = tokens_.ahead_to("}", 1);
  return !end || !(tokens_.sees("+", *end + 1) || tokens_.sees("-", *end + 1));
}

Type Parser::list_type() {
  Type list{.kind = Kind::kUnknown};
  std::set<Rational> seen;
  const int known = static_cast<int>(program_.symbols.size());
  for (tokens_.skip_line_ends(); !tokens_.take("}"); tokens_.skip_line_ends()) {
    if (!list.ends.empty()) tokens_.expect(",", "or '}'");
    tokens_.skip_line_ends();
    const Token& token = tokens_.peek();
    const bool alone = tokens_.sees(",", 1) || tokens_.sees("}", 1) || tokens_.peek(1).form == Token::Form::kLineEnd;
    if (token.form == Token::Form::kName && alone && !find(token.text)) add_symbol(token);
    const Node& item = list.ends.emplace_back(checked(list.kind));
    if (list.kind == Kind::kUnknown) list.kind = kinds_.of(item);
    if (is_multiset(list.kind)) program_.fail(item.at, "a list cannot hold multisets");
    if (!program_.reads(item).empty() || item.recurs) list.form = Type::Form::kItems;
  }
  if (list.form == Type::Form::kItems) return list;
  for (const Node& item : std::exchange(list.ends, {})) {
    if (const Rational value = constant(item, "a type's list"); seen.insert(value).second) list.values.push_back(value);
  }
  if (list.kind == Kind::kSymbol) onlooker_.check_list(list, known);
  return list;
}

Type Parser::multiset_type() {
  const Deeper deeper(*this);
  tokens_.position += 2;
  const Where at = tokens_.peek().at;
  const auto members = std::make_shared<const Type>(type(true));
  if (multiset_kind(members->kind) == Kind::kUnknown || members->is_computed())
    program_.fail(at, "a multiset holds numbers or symbols, of a type that does not vary");
  return {.form = Type::Form::kMultisets, .kind = multiset_kind(members->kind), .members = members};
}

Type Parser::type(bool declares) {
  tokens_.skip_line_ends();
  if (tokens_.take("bool")) return {.kind = Kind::kTruth, .values = {0, 1}};
  if (tokens_.take("players")) return {.kind = Kind::kSymbol, .values = {0, 1}};
  if (tokens_.take("int")) return {Type::Form::kInt};
  if (tokens_.take("real")) return {Type::Form::kReal};
  if (tokens_.sees_word("multiset") && tokens_.sees_word("of", 1)) return multiset_type();
  if (declares && sees_list() && tokens_.take("{")) return list_type();
  if (auto whole = array()) {
    whole->entries.form = Node::Form::kMultiset;
    return {Type::Form::kMembers, member_kind(kinds_.of(whole->entries)), {built(std::move(whole->entries))}};
  }
  if (tokens_.peek().form == Token::Form::kName && !find(tokens_.peek().text) && !tokens_.sees("(", 1))
    unknown_name(tokens_.peek(), {"bool", "players", "int", "real"});
  Type range{Type::Form::kRange};
  range.ends.push_back(sum());
  if (const Kind kind = tokens_.sees("..") ? Kind::kNumber : kinds_.of(range.ends[0]);
      is_multiset(kind) || kind == Kind::kUnknown)
    return {Type::Form::kMembers, member_kind(kind), std::move(range.ends)};
  tokens_.expect("..", "in a range such as 1..n");
  range.ends.push_back(sum());
  if (declares) kinds_.check(range);
  return range;
}

Axis Parser::axis(Use use) {
  std::optional<Token> label;
  if (use == Use::kVar && tokens_.sees(":", 1)) {
    label = tokens_.expect_name();
    tokens_.next();
  }
  const Where at = tokens_.peek().at;
  const Type indices = type(true);
  if (!indices.is_finite()) program_.fail(at, "an array's indices must be finite");
  if (indices.is_computed()) program_.fail(at, "an array's indices must be a range or a list, and constant");
  Axis made{indices.kind, indices.values, indices.form == Type::Form::kRange};
  const std::set<int> reads = program_.reads(indices);
  if (!reads.empty() && is_fixed(reads)) {
    if (use != Use::kVar) program_.fail(at, "only a var can be an array of open size");
    made.open_ends = indices.ends;
  } else if (made.consecutive) {
    const Rational low = constant(indices.ends[0], "an array's size");
    const Rational high = constant(indices.ends[1], "an array's size");
    if (!low.is_whole() || !high.is_whole()) program_.fail(at, "the ends of a range must be whole");
    if (high - low >= kMostEntries)
      program_.fail(at, fmt::format("an array may have at most {} entries", kMostEntries));
    for (Rational index = low; index <= high; index = index + 1) made.values.push_back(index);
  }
  if (label) made.name = add_name({std::string(label->text), Name::Role::kBound, label->at, made.kind});
  return made;
}

std::vector<int> Parser::binders(Use use) {
  constexpr std::array kRoles = {Name::Role::kVar, Name::Role::kPicked, Name::Role::kBound, Name::Role::kBound,
                                 Name::Role::kParam};
  std::vector<int> declared;
  std::vector<Name> group;
  do {
    tokens_.skip_line_ends();
    const Token& token = tokens_.expect_name();
    Name& name = group.emplace_back(Name{std::string(token.text), kRoles[static_cast<int>(use)], token.at});
    if (use <= Use::kPick && tokens_.take("[")) {
      do name.axes.push_back(axis(use));
      while (tokens_.take(","));
      tokens_.expect("]");
    }
    if (tokens_.sees(",")) continue;
    tokens_.expect(":", "and a type");
    const Where at = tokens_.peek().at;
    const Type shared = type(true);
    const bool finite = shared.is_finite();
    const bool fixed = !shared.is_computed() && is_fixed(program_.reads(shared));
    if (shared.members && use != Use::kVar) program_.fail(at, "only a var can be a multiset");
    if (shared.is_computed() && use == Use::kVar) program_.fail(at, "a type's list must be constant after var");
    if (!finite && (use == Use::kLoop || use == Use::kQuantifier)) program_.fail(at, "this type must be finite");
    if (finite && use == Use::kParam)
      program_.fail(at, "an open parameter is int or real: put its limits after 'where'");
    if (!fixed && use == Use::kVar) program_.fail(at, "a variable's type may use parameters, but no variable");
    for (Name& member : std::exchange(group, {})) {
      if (std::ranges::count(declared, member.text, [&](int earlier) { return program_.names[earlier].text; }) > 0)
        program_.fail(member.at, quote(member.text) + " is declared twice");
      if (std::ssize(declared) == kMostNesting)
        program_.fail(member.at, fmt::format("a list may declare at most {} names", kMostNesting));
      member.type = shared;
      member.kind = shared.kind;
      member.assignable = use <= Use::kPick && fixed;
      declared.push_back(add_name(std::move(member)));
      if (use != Use::kVar) bring_into_scope(declared.back(), use == Use::kQuantifier);
    }
  } while (tokens_.take(","));
  return declared;
}

}  // namespace synth::language
