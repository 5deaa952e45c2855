// Expressions, from the loosest operator to the tightest.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "kernel/games/language/parser.hpp"

namespace synth::language {
namespace {

template <class... Parts>
Node node_of(Node::Form form, Where at, Parts... parts) {
  Node node{form, at};
  (node.parts.push_back(std::move(parts)), ...);
  return node;
}

const std::map<std::string_view, Node::Form>& built_ins() {
  using enum Node::Form;
  static const std::map<std::string_view, Node::Form> forms = {{"abs", kAbs},     {"min", kMin},     {"max", kMax},
                                                               {"floor", kFloor}, {"other", kOther}, {"any", kAny},
                                                               {"all", kAll},     {"count", kCount}, {"sum", kSum}};
  return forms;
}

}  // namespace

Node Parser::built(Node node) const {
  constexpr int kMostHeight = 5 * kMostNesting;
  const auto rests_on = [&](const std::vector<Node>& parts) {
    for (const Node& part : parts) node.height = std::max(node.height, part.height + 1);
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
  if (tokens_.sees("not") && tokens_.sees("in", 1))
    program_.fail(tokens_.peek().at, "write 'not' first, as in: not x in 1..3");
  if (tokens_.take("in")) return membership(node_of(Node::Form::kAmong, at, std::move(first)));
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

/// After `in`, with the left side's values as its parts.
Node Parser::membership(Node among) {
  among.width = static_cast<int>(among.parts.size());
  tokens_.skip_line_ends();
  if (among.width == 1 && !tokens_.sees("{")) {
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
  return total.parts.size() == 1 ? std::move(total.parts[0]) : built(std::move(total));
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
  const Token& token = tokens_.peek();
  if (token.form == Token::Form::kName) return named();
  if (token.form == Token::Form::kNumber)
    return literal(token.at, Kind::kNumber, Rational::parse(tokens_.next().text).value());
  if (tokens_.take("true") || tokens_.take("false"))
    return literal(token.at, Kind::kTruth, token.text == "true" ? 1 : 0);
  if (tokens_.sees("(")) return bracketed();
  if (tokens_.take("-")) {
    const Deeper deeper(*this);
    return built(node_of(Node::Form::kNegate, token.at, operand()));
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
  tokens_.expect("in", "after a tuple");
  return membership(std::move(tuple));
}

Node Parser::named() {
  const Token& token = tokens_.next();
  const auto found = find(token.text);
  const bool is_def = found && program_.names[*found].role == Name::Role::kDef;
  if (!is_def && tokens_.sees("(") && built_ins().contains(token.text)) return built_in(token);
  if (!found) {
    std::vector<std::string_view> words = reserved_words();
    for (const auto& entry : built_ins()) words.insert(words.begin(), entry.first);
    unknown_name(token, words);
  }
  const Name& name = program_.names[*found];
  if (name.role == Name::Role::kSymbol) onlooker_.note_mention(name);
  Node node{is_def ? Node::Form::kCall : Node::Form::kName, token.at, {}, *found};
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

Node Parser::built_in(const Token& token) {
  Node node{built_ins().at(token.text), token.at};
  tokens_.expect("(");
  if (node.form >= Node::Form::kAny) {
    const Deeper deeper(*this);
    const std::size_t outer = scope_.size();
    node.binders = binders(Use::kQuantifier);
    tokens_.expect("|", "after the binders");
    node.parts.push_back(expression());
    tokens_.expect(")");
    leave_scope(outer);
    return built(std::move(node));
  }
  node.parts = expressions(")");
  const bool several = node.form == Node::Form::kMin || node.form == Node::Form::kMax;
  if (node.parts.empty() || (!several && node.parts.size() > 1))
    program_.fail(token.at, fmt::format("{} takes one argument{}", token.text, several ? " or more" : ""));
  return built(std::move(node));
}

}  // namespace synth::language
