// Statements.
#include <fmt/format.h>

#include <algorithm>

#include "kernel/games/language/parser.hpp"

namespace synth::language {

void Parser::statements(Block& into, bool top) {
  const auto at_end = [&] { return top ? tokens_.peek().form == Token::Form::kEnd : tokens_.sees("}"); };
  for (tokens_.skip_line_ends(); !at_end(); tokens_.skip_line_ends()) {
    if (tokens_.take(";")) continue;
    if (tokens_.peek().form == Token::Form::kEnd) tokens_.unexpected("'}'");
    if (!top || !declaration()) statement(into);
    if (!at_end() && !tokens_.sees(";") && !tokens_.peek().text.empty()) tokens_.unexpected("the end of the statement");
  }
  check_plays(into);
}

Block Parser::block() {
  const Deeper deeper(*this);
  const std::size_t outer = scope_.size();
  tokens_.skip_line_ends();
  tokens_.expect("{");
  Block body;
  statements(body, false);
  tokens_.next();
  leave_scope(outer);
  return body;
}

Node Parser::test() {
  Node node = expression();
  if (tokens_.sees("=")) tokens_.unexpected("a condition");
  kinds_.require(node, Kind::kTruth);
  return node;
}

Node Parser::condition() { return tokens_.take("where") ? test() : literal(tokens_.peek().at, Kind::kTruth, 1); }

/// A name for a constant needs no statement, unless computing it is a fault.
void Parser::let(Name name, Node value, Block& into) {
  const std::set<int> reads = program_.reads(value);
  name.kind = kinds_.of(value);
  name.fixed = is_fixed(reads);
  try {
    constants_.cells.resize(program_.cells);
    if (reads.empty()) name.constant = constants_.value(value);
  } catch (const Fault&) {
    name.fixed = false;
  }
  const int index = add_name(std::move(name));
  bring_into_scope(index, false);
  onlooker_.note_value(index, value);
  if (!program_.names[index].constant) into.push_back({Statement::Form::kLet, value.at, {value}, {index}});
}

Statement Parser::variables() {
  Statement made{Statement::Form::kVar, tokens_.next().at};
  made.names = binders(Use::kVar);
  tokens_.expect("=", "and a first value");
  // The value is read once for each name, with that name's indices in scope.
  for (const std::size_t start = tokens_.position; const int name : made.names) {
    const std::size_t outer = scope_.size();
    for (const Axis& one : program_.names[name].axes) {
      if (one.name >= 0) bring_into_scope(one.name, false);
    }
    tokens_.position = start;
    made.parts.push_back(first_value(program_.names[name]));
    leave_scope(outer);
  }
  for (const int name : made.names) bring_into_scope(name, false);
  return made;
}

Statement Parser::conditional() {
  const Deeper deeper(*this);
  Statement made{Statement::Form::kIf, tokens_.next().at};
  made.parts.push_back(test());
  made.body = block();
  if (!tokens_.take("else")) return made;
  if (tokens_.sees("if")) {
    made.otherwise.push_back(conditional());
  } else {
    made.otherwise = block();
  }
  return made;
}

Statement Parser::loop() {
  const Token& word = tokens_.next();
  Statement made{word.text == "for" || word.text == "repeat" ? Statement::Form::kFor : Statement::Form::kWhile,
                 word.at};
  const std::size_t outer = scope_.size();
  Node goes_on = literal(word.at, Kind::kTruth, 1);
  if (word.text == "for") {
    made.names = binders(Use::kLoop);
    goes_on = condition();
  } else if (word.text == "repeat") {
    const Type passes{Type::Form::kRange, Kind::kNumber, {literal(word.at, Kind::kNumber, 1), checked(Kind::kNumber)}};
    made.names = {add_name({.text = "pass", .at = word.at, .kind = Kind::kNumber, .type = passes})};
  } else if (word.text == "while") {
    goes_on = test();
  }
  made.parts.push_back(std::move(goes_on));
  made.body = block();
  leave_scope(outer);
  return made;
}

Statement Parser::assignment(Node first) {
  Statement made{Statement::Form::kAssign, first.at};
  const std::size_t outer = scope_.size() - (first.form == Node::Form::kName ? first.binders.size() : 0);
  made.parts.push_back(std::move(first));
  for (leave_scope(outer); tokens_.take(","); leave_scope(outer)) {
    tokens_.skip_line_ends();
    made.parts.push_back(sees_slice() ? slice() : operand());
  }
  const Token& sign = tokens_.peek();
  if (!tokens_.take("=") && !tokens_.take("+=") && !tokens_.take("-=")) tokens_.unexpected("'=', 'picks' or 'wins'");
  const std::size_t targets = made.parts.size();
  for (std::size_t i = 0; i < targets; ++i, leave_scope(outer)) {
    Node target = made.parts[i];
    if (target.form != Node::Form::kName)
      program_.fail(target.at, "this cannot be assigned: only 'var' and picked names can");
    Name& name = program_.names[target.name];
    if (!name.assignable) {
      program_.fail(target.at, quote(name.text) + " cannot be assigned: " +
                                   (name.role == Name::Role::kPicked ? "it was picked from a range that varies"
                                                                     : "only 'var' and picked names can"));
    }
    name.assigned = true;
    if (i > 0) tokens_.expect(",", "and a value for each name");
    const Kind kind = kinds_.of(target);
    for (const int binder : std::exchange(target.binders, {})) bring_into_scope(binder, true);
    Node value = expression();
    if (sign.text != "=") value = increased(std::move(target), sign, std::move(value));
    kinds_.require(value, kind);
    made.parts.push_back(std::move(value));
  }
  return made;
}

/// What `+=` or `-=` stores.
Node Parser::increased(Node old, const Token& sign, Node change) const {
  using enum Node::Form;
  const bool adds = sign.text == "+=";
  if (looks_like_multiset(old))
    return built(node_of(adds ? kMerge : kRemove, sign.at, std::move(old), std::move(change)));
  if (!adds) change = built(node_of(kNegate, sign.at, std::move(change)));
  return built(node_of(kAdd, sign.at, std::move(old), std::move(change)));
}

Statement Parser::pick_or_win(Node player, Where at) {
  kinds_.require_player(player);
  const std::string_view verb = tokens_.next().text;
  if (verb == "loses") player = built(node_of(Node::Form::kOther, at, std::move(player)));
  Statement made{verb == "picks" ? Statement::Form::kPick : Statement::Form::kWins, at, {std::move(player)}};
  if (made.form == Statement::Form::kPick) {
    made.names = binders(Use::kPick);
    made.parts.push_back(condition());
  }
  return made;
}

Statement Parser::hint() {
  Statement made{Statement::Form::kHint, tokens_.next().at};
  const Token& verb = tokens_.next();
  if (verb.text == "keeps") {
    made.parts.push_back(test());
    return made;
  }
  if (verb.text != "falls" && verb.text != "plays") program_.fail(verb.at, "a hint says keeps, falls or plays");
  made.hint = verb.text == "falls" ? Hint::Kind::kFalls : Hint::Kind::kPlays;
  const bool is_tuple = tokens_.sees("(") && tokens_.ahead_to(",", 1) && tokens_.take("(");
  do made.parts.push_back(checked(made.hint == Hint::Kind::kFalls ? Kind::kNumber : Kind::kUnknown));
  while (tokens_.take(","));
  if (is_tuple) tokens_.expect(")");
  return made;
}

/// The values of a hint that plays are those of the pick after it.
void Parser::check_plays(const Block& body) {
  const auto is_hint = [](const Statement& one) { return one.form == Statement::Form::kHint; };
  for (auto given = body.begin(); given != body.end(); ++given) {
    if (!is_hint(*given) || given->hint != Hint::Kind::kPlays) continue;
    const auto pick = std::find_if_not(given, body.end(), is_hint);
    if (pick == body.end() || pick->form != Statement::Form::kPick)
      program_.fail(given->at, "this hint must stand just before a pick");
    std::vector<Kind> kinds;
    for (const int name : pick->names) kinds.insert(kinds.end(), program_.names[name].size, program_.names[name].kind);
    if (kinds.size() != given->parts.size())
      program_.fail(given->at, "the pick after this hint takes " + plural(std::ssize(kinds), "value"));
    for (std::size_t i = 0; i < kinds.size(); ++i) kinds_.require(given->parts[i], kinds[i]);
  }
}

/// Whether the `if` that comes next is an expression, as in `if C then A else B picks`.
bool Parser::if_gives_player() const {
  static const std::set<std::string_view> last_marks = {")",    "]",       "}",   "true", "false",
                                                        "bool", "players", "int", "real"};
  for (std::size_t i = 1, depth = 0; tokens_.peek(i).form != Token::Form::kEnd; ++i) {
    if (tokens_.sees("if", i)) ++depth;
    if (tokens_.sees("then", i) && depth-- == 0) return true;
    const Token& before = tokens_.peek(i - 1);
    if (tokens_.sees("{", i) && (before.form != Token::Form::kMark || last_marks.contains(before.text))) break;
  }
  return false;
}

void Parser::statement(Block& into) {
  const Token& token = tokens_.peek();
  if (tokens_.sees("param") || tokens_.sees("def") || tokens_.sees("endless") || tokens_.sees("players"))
    program_.fail(token.at, quote(token.text) +
                                (token.text == "players" ? " stands once, at the start" : " belongs at the top level"));
  if (tokens_.sees("else")) program_.fail(token.at, "'else' must stand on the line of the brace before it");
  if (tokens_.take("draw")) {
    into.push_back({Statement::Form::kDraw, token.at});
  } else if (tokens_.take("let")) {
    const Token& word = tokens_.expect_name();
    const Name name{std::string(word.text), Name::Role::kLet, word.at};
    tokens_.expect("=");
    const auto whole = array();
    whole ? bring_into_scope(name_array(name, *whole, &into), false) : let(name, expression(), into);
  } else if (tokens_.sees_word("end") && tokens_.sees_word("with", 1)) {
    tokens_.position += 2;
    if (!tokens_.sees_word("score")) tokens_.unexpected("'score'");
    tokens_.next();
    program_.has_scores = true;
    into.push_back({Statement::Form::kScore, token.at, {checked(Kind::kNumber)}});
  } else if (tokens_.sees_word("hint") && tokens_.peek(1).form == Token::Form::kName &&
             !tokens_.sees_word("loses", 1)) {
    into.push_back(hint());
  } else if (tokens_.sees("var")) {
    into.push_back(variables());
  } else if (tokens_.sees("if") && !if_gives_player()) {
    into.push_back(conditional());
  } else if (tokens_.sees("for") || tokens_.sees("repeat") || tokens_.sees("while") || tokens_.sees("loop")) {
    into.push_back(loop());
  } else if (sees_slice()) {
    into.push_back(assignment(slice()));
  } else if (Node first = expression(); tokens_.sees("wins") || tokens_.sees("picks") || tokens_.sees_word("loses")) {
    into.push_back(pick_or_win(std::move(first), token.at));
  } else {
    into.push_back(assignment(std::move(first)));
  }
}

}  // namespace synth::language
