// Expressions, from the loosest operator to the tightest.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "kernel/games/language/parser.hpp"

namespace synth::language {
namespace {

/// What a function's name stands for, and how many arguments it takes: that many, or with `several` at least that many.
struct BuiltIn {
  Node::Form form;
  std::size_t arguments = 1;
  bool several = false;
};

const std::map<std::string_view, BuiltIn>& built_ins() {
  using enum Node::Form;
  static const std::map<std::string_view, BuiltIn> all = {
      {"abs", {kAbs}},          {"min", {kMin, 1, true}},      {"max", {kMax, 1, true}}, {"floor", {kFloor}},
      {"other", {kOther}},      {"gcd", {kGcd, 2, true}},      {"xor", {kXor, 1, true}}, {"prime", {kIsPrime}},
      {"power", {kIsPower, 2}}, {"fibonacci", {kIsFibonacci}}, {"len", {kLength}},       {"any", {kAny}},
      {"all", {kAll}},          {"count", {kCount}},           {"sum", {kSum}}};
  return all;
}

}  // namespace

Node Parser::built(Node node) const {
  constexpr int kMostHeight = 5 * kMostNesting;
  const auto rests_on = [&](const std::vector<Node>& parts) {
    for (const Node& part : parts) {
      node.height = std::max(node.height, part.height + 1);
      node.recurs = node.recurs || part.recurs;
    }
  };
  if (node.form == Node::Form::kCall) node.height = program_.names[node.name].body.height + 1;
  rests_on(node.parts);
  rests_on(node.type.ends);
  for (const int binder : node.binders) rests_on(program_.names[binder].type.ends);
  node.height += static_cast<int>(node.binders.size());
  if (node.height > kMostHeight)
    program_.fail(node.at, fmt::format("with its calls, this is nested past the limit of {} operations", kMostHeight));
  return node;
}

Node Parser::expression() {
  const Deeper deeper(*this);
  return logic(Node::Form::kOr);
}

Node Parser::checked(Kind kind) {
  Node node = expression();
  kinds_.require(node, kind);
  return node;
}

std::vector<Node> Parser::expressions(std::string_view closing) {
  std::vector<Node> list;
  while (!tokens_.take(closing)) {
    if (!list.empty()) tokens_.expect(",", fmt::format("or '{}'", closing));
    list.push_back(expression());
  }
  return list;
}

Node Parser::logic(Node::Form form) {
  tokens_.skip_line_ends();
  Node node{form, tokens_.peek().at};
  if (form == Node::Form::kNot) {
    if (!tokens_.take("not")) return comparison();
    const Deeper deeper(*this);
    return built(node_of(form, node.at, logic(form)));
  }
  do node.parts.push_back(logic(form == Node::Form::kOr ? Node::Form::kAnd : Node::Form::kNot));
  while (tokens_.take(form == Node::Form::kOr ? "or" : "and"));
  return node.parts.size() == 1 ? std::move(node.parts[0]) : built(std::move(node));
}

Node Parser::comparison() {
  constexpr std::array<std::string_view, 6> kSigns = {"==", "!=", "<", "<=", ">", ">="};
  Node first = sum();
  const Where at = first.at;
  if (tokens_.sees("in", tokens_.sees("not") ? 1 : 0))
    return membership(node_of(Node::Form::kAmong, at, std::move(first)));
  Node chain = node_of(Node::Form::kChain, at, std::move(first));
  while (std::ranges::count(kSigns, tokens_.peek().text) > 0) {
    chain.comparisons.push_back(
        static_cast<Comparison>(std::ranges::find(kSigns, tokens_.next().text) - kSigns.begin()));
    chain.parts.push_back(sum());
  }
  if (chain.comparisons.empty()) return std::move(chain.parts[0]);
  onlooker_.check_comparison(chain);
  return built(std::move(chain));
}

/// At `in` or `not in`, with the left side's values as its parts.
Node Parser::membership(Node among) {
  if (const Where at = among.at; tokens_.take("not"))
    return built(node_of(Node::Form::kNot, at, membership(std::move(among))));
  tokens_.expect("in", "after a tuple");
  among.width = static_cast<int>(among.parts.size());
  tokens_.skip_line_ends();
  if (among.width == 1 && !sees_list()) {
    among.form = Node::Form::kIn;
    among.type = type(false);
    return built(std::move(among));
  }
  tokens_.expect("{", "and a list of tuples");
  for (tokens_.skip_line_ends(); !tokens_.take("}"); tokens_.skip_line_ends()) {
    if (std::ssize(among.parts) > among.width) tokens_.expect(",", "or '}'");
    tokens_.skip_line_ends();
    if (among.width == 1) {
      among.parts.push_back(expression());
      continue;
    }
    const Where at = tokens_.peek().at;
    tokens_.expect("(", "to start a tuple");
    std::vector<Node> tuple = expressions(")");
    if (std::ssize(tuple) != among.width) program_.fail(at, fmt::format("this tuple must have {} values", among.width));
    std::ranges::move(tuple, std::back_inserter(among.parts));
  }
  onlooker_.check_comparison(among);
  return built(std::move(among));
}

Node Parser::sum() {
  Node first = product();
  const Where at = first.at;
  Node total = node_of(Node::Form::kAdd, at, std::move(first));
  while (tokens_.sees("+") || tokens_.sees("-")) {
    const Token& sign = tokens_.next();
    total.parts.push_back(sign.text == "+" ? product() : built(node_of(Node::Form::kNegate, sign.at, product())));
  }
  if (total.parts.size() == 1) return std::move(total.parts[0]);
  if (std::ranges::none_of(total.parts, [&](const Node& part) { return looks_like_multiset(part); }))
    return built(std::move(total));
  Node left = std::move(total.parts[0]);
  for (Node& part : std::span(total.parts).subspan(1)) {
    const bool removes = part.form == Node::Form::kNegate;
    left = built(node_of(removes ? Node::Form::kRemove : Node::Form::kMerge, part.at, std::move(left),
                         std::move(removes ? part.parts[0] : part)));
  }
  return left;
}

/// An argument of a `def` has no kind yet, so it is a multiset in a sum only beside one that has.
bool Parser::looks_like_multiset(const Node& node) const {
  using enum Node::Form;
  switch (node.form) {
    case kLiteral: return is_multiset(node.kind);
    case kName: return is_multiset(program_.names[node.name].kind);
    case kCall: return looks_like_multiset(program_.names[node.name].body);
    case kIf: return looks_like_multiset(node.parts[1]) || looks_like_multiset(node.parts[2]);
    case kNegate: return looks_like_multiset(node.parts[0]);
    default: return node.form >= kMultiset && node.form <= kRemove;
  }
}

Node Parser::product() {
  using enum Node::Form;
  static const std::map<std::string_view, Node::Form> forms = {
      {"*", kTimes}, {"/", kDivide}, {"div", kDiv}, {"mod", kMod}};
  Node left = operand();
  while (forms.contains(tokens_.peek().text)) {
    const Token& sign = tokens_.next();
    left = built(node_of(forms.at(sign.text), sign.at, std::move(left), operand()));
  }
  return left;
}

Node Parser::operand() {
  tokens_.skip_line_ends();
  if (const Where at = tokens_.peek().at; tokens_.take("-")) {
    const Deeper deeper(*this);
    return built(node_of(Node::Form::kNegate, at, operand()));
  }
  Node base = primary();
  if (!tokens_.sees("^")) return base;
  const Deeper deeper(*this);
  const Where at = tokens_.next().at;
  return built(node_of(Node::Form::kPower, at, std::move(base), operand()));
}

Node Parser::braced() {
  Node multiset{Node::Form::kMultiset, tokens_.next().at};
  for (tokens_.skip_line_ends(); !tokens_.take("}"); tokens_.skip_line_ends()) {
    if (!multiset.parts.empty()) tokens_.expect(",", "or '}'");
    multiset.parts.push_back(expression());
  }
  return built(std::move(multiset));
}

Node Parser::primary() {
  const Token& token = tokens_.peek();
  if (token.form == Token::Form::kName) return named();
  if (token.form == Token::Form::kNumber)
    return literal(token.at, Kind::kNumber, Rational::parse(tokens_.next().text).value());
  if (tokens_.take("true") || tokens_.take("false"))
    return literal(token.at, Kind::kTruth, token.text == "true" ? 1 : 0);
  if (tokens_.sees("(")) return bracketed();
  if (tokens_.sees("{")) return braced();
  if (tokens_.sees("[")) {
    const int table = name_array({"this array", Name::Role::kLet, token.at}, array_literal(), nullptr);
    if (!tokens_.sees("[")) tokens_.unexpected("an index, as only a param, a let or a var can hold a whole array");
    return indexed(token, table);
  }
  if (!tokens_.take("if")) tokens_.unexpected("a value");
  Node node = node_of(Node::Form::kIf, token.at, expression());
  for (const std::string_view word : {"then", "else"}) {
    tokens_.skip_line_ends();
    tokens_.expect(word);
    node.parts.push_back(expression());
  }
  return built(std::move(node));
}

Node Parser::bracketed() {
  Node tuple{Node::Form::kAmong, tokens_.next().at};
  if (tokens_.sees(")")) tokens_.unexpected("a value");
  tuple.parts = expressions(")");
  if (tuple.parts.size() == 1) return std::move(tuple.parts[0]);
  return membership(std::move(tuple));
}

Node Parser::named() {
  const Token& token = tokens_.next();
  const auto found = find(token.text);
  const bool is_def = found && program_.names[*found].role == Name::Role::kDef;
  if (!is_def && tokens_.sees("(") && built_ins().contains(token.text)) return built_in(token);
  if (found == defining_ && tokens_.sees("(") && tokens_.ahead_to("|", 1) && built_ins().contains(token.text))
    program_.fail(token.at, "this def hides the built-in " + quote(token.text) + ": give it another name");
  if (!found) {
    std::vector<std::string_view> words = reserved_words();
    for (const auto& entry : built_ins()) words.insert(words.begin(), entry.first);
    unknown_name(token, words);
  }
  return indexed(token, *found);
}

/// After a name: its indices or its arguments.
Node Parser::indexed(const Token& token, int found) {
  const Name& name = program_.names[found];
  const bool is_def = name.role == Name::Role::kDef;
  if (name.role == Name::Role::kSymbol) onlooker_.note_mention(name);
  Node node{.form = is_def ? Node::Form::kCall : Node::Form::kName,
            .at = token.at,
            .name = found,
            .recurs = found == defining_};
  if (!is_def && tokens_.sees("("))
    program_.fail(token.at, quote(name.text) + " is not a def" + (name.axes.empty() ? "" : ": an array takes [ ]"));
  if (tokens_.take(is_def ? "(" : "[")) node.parts = expressions(is_def ? ")" : "]");
  if (const std::size_t wanted = is_def ? name.arguments.size() : name.axes.size(); node.parts.size() != wanted) {
    const std::string_view noun =
        is_def ? (wanted == 1 ? "argument" : "arguments") : (wanted == 1 ? "index" : "indices");
    program_.fail(token.at, fmt::format("{} takes {} {}, not {}", quote(name.text), wanted, noun, node.parts.size()));
  }
  return name.constant ? literal(token.at, name.kind, *name.constant) : built(std::move(node));
}

Node Parser::quantifier(Node node) {
  const Deeper deeper(*this);
  const std::size_t outer = scope_.size();
  node.binders = binders(Use::kQuantifier);
  tokens_.expect("|", "after the binders");
  node.parts.push_back(expression());
  tokens_.expect(")");
  leave_scope(outer);
  return built(std::move(node));
}

Node Parser::built_in(const Token& token) {
  using enum Node::Form;
  const auto [form, arguments, several] = built_ins().at(token.text);
  tokens_.expect("(");
  if (form >= kAny) return quantifier({form, token.at});
  if ((form == kMin || form == kMax) && tokens_.ahead_to("|", 0))
    return quantifier({form == kMin ? kLeast : kGreatest, token.at});
  if (const auto length = form == kLength ? open_length() : std::nullopt) {
    tokens_.expect(")");
    return *length;
  }
  if (const auto whole = form == kLength ? array() : std::nullopt) {
    tokens_.expect(")");
    return literal(token.at, Kind::kNumber, whole->shape[0]);
  }
  Node node{form, token.at, expressions(")")};
  if (node.parts.size() < arguments || (!several && node.parts.size() > arguments)) {
    program_.fail(token.at, fmt::format("{} takes {}{}", token.text, arguments == 1 ? "one argument" : "two arguments",
                                        several ? " or more" : ""));
  }
  return built(std::move(node));
}

}  // namespace synth::language
