// Whole arrays as values, and targets that name many entries.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "kernel/games/language/parser.hpp"

namespace synth::language {

Parser::Array Parser::array_literal() {
  const Deeper deeper(*this);
  Array made{{Node::Form::kArray, tokens_.peek().at}, {0}};
  tokens_.expect("[");
  for (; !tokens_.take("]"); ++made.shape[0]) {
    if (made.shape[0] > 0) tokens_.expect(",", "or ']'");
    const Where at = tokens_.peek().at;
    Array row = tokens_.sees("[") ? array_literal() : Array{node_of(Node::Form::kArray, at, expression()), {}};
    row.shape.insert(row.shape.begin(), made.shape[0]);
    if (made.shape[0] > 0 && row.shape != made.shape) program_.fail(at, "this row has another shape than the first");
    made.shape = row.shape;
    std::ranges::move(row.entries.parts, std::back_inserter(made.entries.parts));
    if (made.entries.parts.size() > kMostEntries)
      program_.fail(at, fmt::format("an array may have at most {} entries", kMostEntries));
  }
  if (made.shape[0] == 0) program_.fail(made.entries.at, "an array needs at least one entry");
  return made;
}

std::optional<Parser::Array> Parser::array() {
  tokens_.skip_line_ends();
  const Token& token = tokens_.peek();
  if (tokens_.sees("[") && !tokens_.sees("[", tokens_.ahead_to("]", 1).value_or(0) + 1)) return array_literal();
  const auto found = token.form == Token::Form::kName ? find(token.text) : std::nullopt;
  if (!found || program_.names[*found].axes.empty() || tokens_.sees("[", 1) || tokens_.sees("(", 1))
    return std::nullopt;
  if (program_.names[*found].is_open)
    program_.fail(token.at, quote(token.text) + " has an open size, so it needs its indices here");
  tokens_.next();
  Array made{node_of(Node::Form::kArray, token.at, Node{Node::Form::kName, token.at, {}, *found}), {}};
  for (const Axis& along : program_.names[*found].axes) {
    made.shape.push_back(static_cast<int>(along.values.size()));
    for (const Node& row : std::exchange(made.entries.parts, {})) {
      for (const Rational& index : along.values)
        made.entries.parts.emplace_back(row).parts.push_back(literal(token.at, along.kind, index));
    }
  }
  return made;
}

/// The value that --set gives, read by the same grammar.
Parser::Array Parser::array_setting(const Token& name) {
  Program given{{"--set " + std::string(name.text), program_.array_settings.at(std::string(name.text))}};
  Onlooker nobody;
  Parser parser(given, nobody);
  parser.visible_ = visible_;
  given.names = program_.names;
  given.cells = program_.cells;
  Array made = parser.array_literal();
  parser.tokens_.skip_line_ends();
  if (parser.tokens_.peek().form != Token::Form::kEnd) parser.tokens_.unexpected("the end of the array");
  for (Node& entry : made.entries.parts)
    entry = literal(name.at, parser.kinds_.of(entry), parser.constant(entry, "a value that is set"));
  return made;
}

/// One that is not constant needs a statement, which goes `into` a block.
int Parser::name_array(Name name, const Array& whole, Block* into) {
  for (const int length : whole.shape) {
    Axis& along = name.axes.emplace_back(Axis{.consecutive = true});
    for (int index = 1; index <= length; ++index) along.values.emplace_back(index);
  }
  name.kind = kinds_.of(whole.entries);
  const std::set<int> reads = program_.reads(whole.entries);
  name.fixed = is_fixed(reads);
  if (reads.empty() || into == nullptr || (name.role == Name::Role::kParam && !name.fixed)) {
    for (const Node& entry : whole.entries.parts) name.entries.push_back(constant(entry, "this array"));
    return add_name(std::move(name));
  }
  const int index = add_name(std::move(name));
  into->push_back({Statement::Form::kLet, whole.entries.at, {built(whole.entries)}, {index}});
  return index;
}

Node Parser::first_value(const Name& name) {
  tokens_.skip_line_ends();
  const Where at = tokens_.peek().at;
  Node value;
  if (is_multiset(name.kind) && !tokens_.sees("{") && !tokens_.sees("if") &&
      (name.axes.empty() || !tokens_.sees("["))) {
    value = {.form = Node::Form::kMultisetOfType, .at = at, .type = type(false)};
    if (!value.type.is_finite()) program_.fail(at, "a multiset's first value is a list or a finite type");
  } else if (auto whole = array()) {
    const auto length = [](const Axis& along) { return static_cast<int>(along.values.size()); };
    if (!std::ranges::equal(name.axes, whole->shape, {}, length)) {
      program_.fail(
          at, fmt::format("this array is {} long, and {} has {}", fmt::join(whole->shape, " by "), quote(name.text),
                          name.axes.empty() ? "no indices: write them after its name" : "another shape"));
    }
    value = std::move(whole->entries);
  } else {
    value = expression();
  }
  kinds_.require(value, name.kind);
  return built(std::move(value));
}

/// Where the name of an array of open size comes next.
std::optional<Node> Parser::open_length() {
  using enum Node::Form;
  const Token& token = tokens_.peek();
  const auto found = token.form == Token::Form::kName ? find(token.text) : std::nullopt;
  if (!found || !program_.names[*found].is_open || !tokens_.sees(")", 1)) return std::nullopt;
  tokens_.next();
  const Axis& first = program_.names[*found].axes[0];
  const auto number = [&](Count value) { return literal(token.at, Kind::kNumber, Rational::of(value)); };
  if (first.open_ends.empty()) return number(std::ssize(first.values));
  Node less = built(node_of(kNegate, token.at, first.open_ends[0]));
  return built(node_of(kMax, token.at, number(0), built(node_of(kAdd, token.at, first.open_ends[1], less, number(1)))));
}

bool Parser::sees_slice() const {
  return tokens_.peek().form == Token::Form::kName && tokens_.sees("[", 1) && tokens_.ahead_to(":", 2);
}

/// Its binders stay in scope.
Node Parser::slice() {
  const Token& token = tokens_.next();
  const auto found = find(token.text);
  if (!found) unknown_name(token, {});
  Node target{Node::Form::kName, token.at, {}, *found};
  for (tokens_.next(); target.parts.empty() || tokens_.take(",");) {
    if (!tokens_.sees(":", 1)) {
      target.parts.push_back(expression());
      continue;
    }
    const Token& binder = tokens_.expect_name();
    tokens_.next();
    const Type values = type(true);
    if (!values.is_finite()) program_.fail(binder.at, "this type must be finite");
    const int name = add_name({.text = std::string(binder.text), .at = binder.at, .kind = values.kind, .type = values});
    bring_into_scope(target.binders.emplace_back(name), true);
    target.parts.push_back({Node::Form::kName, binder.at, {}, name});
  }
  tokens_.expect("]");
  if (const std::size_t wanted = program_.names[*found].axes.size(); target.parts.size() != wanted)
    program_.fail(token.at,
                  fmt::format("{} takes {} {}", quote(token.text), wanted, wanted == 1 ? "index" : "indices"));
  return built(std::move(target));
}

}  // namespace synth::language
