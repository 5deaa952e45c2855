// Declarations and statements.
#include <fmt/format.h>

#include <algorithm>

#include "kernel/games/language/parser.hpp"

namespace synth::language {

Program parse_program(SourceFile file, const Settings& settings) {
  Program program{std::move(file), settings};
  Onlooker nobody;
  Parser(program, nobody).parse_file();
  std::vector<std::string_view> params;
  for (const Name& name : program.names) {
    if (name.role == Name::Role::kParam) params.emplace_back(name.text);
  }
  for (const auto& [name, value] : settings) {
    if (std::ranges::count(params, name) == 0)
      throw InputError(fmt::format("{}: there is no param {}{}", printable(program.file.name), quote(name),
                                   did_you_mean(name, params)));
  }
  return program;
}

void Parser::parse_file() {
  onlooker_.check_numbers(tokens_);
  tokens_.expect("players", "first, as in: players Alice, Bob");
  players();
  if (!tokens_.sees(";") && !tokens_.peek().text.empty())
    tokens_.unexpected("the end of the line, as a game has two players");
  statements(program_.body, true);
  onlooker_.check_strays();
}

void Parser::players() {
  add_symbol(tokens_.expect_name());
  tokens_.expect(",", "and the second player");
  tokens_.skip_line_ends();
  add_symbol(tokens_.expect_name());
}

void Parser::statements(Block& into, bool top) {
  const auto at_end = [&] { return top ? tokens_.peek().form == Token::Form::kEnd : tokens_.sees("}"); };
  for (tokens_.skip_line_ends(); !at_end(); tokens_.skip_line_ends()) {
    if (tokens_.take(";")) continue;
    if (tokens_.peek().form == Token::Form::kEnd) tokens_.unexpected("'}'");
    if (!top || !declaration()) statement(into);
    if (!at_end() && !tokens_.sees(";") && !tokens_.peek().text.empty()) tokens_.unexpected("the end of the statement");
  }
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

bool Parser::declaration() {
  const Where at = tokens_.peek().at;
  if (tokens_.take("param")) {
    tokens_.sees("=", 1) ? param() : open_params();
  } else if (tokens_.take("def")) {
    def();
  } else if (tokens_.take("endless")) {
    if (program_.endless) program_.fail(at, "endless play is declared twice");
    tokens_.expect("play");
    tokens_.expect(":");
    const Node player = expression();
    kinds_.require_player(player);
    const Rational symbol = constant(player, "the winner of endless play");
    if (symbol > 1) program_.fail(player.at, "expected a player");
    program_.endless = symbol.sign();
    tokens_.expect("wins");
  } else {
    return false;
  }
  return true;
}

void Parser::param() {
  const Token& token = tokens_.expect_name();
  tokens_.next();
  Node value = checked(Kind::kNumber);
  const std::set<int> reads = program_.reads(value);
  // This throws for a value that varies, and for a default that is needed and is at fault.
  if (!is_fixed(reads) || (reads.empty() && !program_.settings.contains(std::string(token.text))))
    constant(value, "a param");
  Name name{std::string(token.text), Name::Role::kParam, token.at};
  if (program_.settings.contains(name.text)) value = literal(value.at, Kind::kNumber, program_.settings.at(name.text));
  let(std::move(name), std::move(value), program_.body);
}

void Parser::open_params() {
  const Where at = tokens_.peek().at;
  for (const int index : binders(Use::kParam)) {
    Name& name = program_.names[index];
    name.fixed = true;
    if (!program_.settings.contains(name.text)) {
      program_.parameters.push_back(index);
      continue;
    }
    name.constant = program_.settings.at(name.text);
    if (name.type.form == Type::Form::kInt && !name.constant->is_whole())
      program_.fail(name.at,
                    fmt::format("{} is an int, and cannot be set to {}", quote(name.text), name.constant->text()));
  }
  Node assumed = condition();
  const std::set<int> reads = program_.reads(assumed);
  for (const int name : reads) {
    if (std::ranges::count(program_.parameters, name) == 0)
      program_.fail(assumed.at, "this condition may use only constants and open parameters, not " +
                                    quote(program_.names[name].text));
  }
  if (reads.empty() && constant(assumed, "") == 0)
    program_.fail(at, "the values that are set are outside this 'where'");
  if (!reads.empty()) program_.assumptions.push_back(std::move(assumed));
}

void Parser::def() {
  const Token& token = tokens_.expect_name();
  Name made{std::string(token.text), Name::Role::kDef, token.at};
  const std::size_t outer = scope_.size();
  for (const bool listed = tokens_.take("("); listed && !tokens_.take(")");) {
    if (!made.arguments.empty()) tokens_.expect(",", "or ')'");
    const Token& argument = tokens_.expect_name();
    const bool repeated = std::ranges::count(made.arguments, find(argument.text).value_or(-1)) > 0;
    made.arguments.push_back(add_name({std::string(argument.text), Name::Role::kBound, argument.at}));
    bring_into_scope(made.arguments.back(), !repeated);
  }
  tokens_.expect("=");
  for (std::size_t i = 0; tokens_.peek(i).form < Token::Form::kLineEnd && !tokens_.sees(";", i); ++i) {
    if (tokens_.peek(i).text == made.text && tokens_.sees("(", i + 1) && !find(made.text))
      program_.fail(tokens_.peek(i).at, "a def cannot call itself");
  }
  made.body = checked(Kind::kUnknown);
  leave_scope(outer);
  made.reads = program_.reads(made.body);
  for (const int argument : made.arguments) made.reads.erase(argument);
  const int index = add_name(std::move(made));
  bring_into_scope(index, false);
  onlooker_.note_value(index, program_.names[index].body);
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
    made.parts.push_back(checked(program_.names[name].kind));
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
  made.parts.push_back(std::move(first));
  while (tokens_.take(",")) made.parts.push_back(operand());
  if (!tokens_.take("=")) tokens_.unexpected("'=', 'picks' or 'wins'");
  const std::size_t targets = made.parts.size();
  for (std::size_t i = 0; i < targets; ++i) {
    const Node& target = made.parts[i];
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
    made.parts.push_back(checked(kind));
  }
  return made;
}

void Parser::statement(Block& into) {
  const Token& token = tokens_.peek();
  if (tokens_.sees("param") || tokens_.sees("def") || tokens_.sees("endless") || tokens_.sees("players"))
    program_.fail(token.at, quote(token.text) +
                                (token.text == "players" ? " stands once, at the start" : " belongs at the top level"));
  if (tokens_.sees("else")) program_.fail(token.at, "'else' must stand on the line of the brace before it");
  bool gives_player = false;
  for (std::size_t i = 1, depth = 0; tokens_.sees("if") && tokens_.peek(i).form != Token::Form::kEnd; ++i) {
    if (tokens_.sees("if", i)) ++depth;
    if (tokens_.sees("then", i) && depth-- == 0) gives_player = true;
    if (gives_player || (tokens_.sees("{", i) && !tokens_.sees("in", i - 1) && !tokens_.sees(":", i - 1))) break;
  }
  if (tokens_.take("draw")) {
    into.push_back({Statement::Form::kDraw, token.at});
  } else if (tokens_.take("let")) {
    const Token& name = tokens_.expect_name();
    tokens_.expect("=");
    let({std::string(name.text), Name::Role::kLet, name.at}, expression(), into);
  } else if (tokens_.sees("var")) {
    into.push_back(variables());
  } else if (tokens_.sees("if") && !gives_player) {
    into.push_back(conditional());
  } else if (tokens_.sees("for") || tokens_.sees("repeat") || tokens_.sees("while") || tokens_.sees("loop")) {
    into.push_back(loop());
  } else if (Node first = expression(); tokens_.sees("wins") || tokens_.sees("picks")) {
    kinds_.require_player(first);
    Statement made{tokens_.next().text == "wins" ? Statement::Form::kWins : Statement::Form::kPick, token.at, {first}};
    if (made.form == Statement::Form::kPick) {
      made.names = binders(Use::kPick);
      made.parts.push_back(condition());
    }
    into.push_back(std::move(made));
  } else {
    into.push_back(assignment(std::move(first)));
  }
}

}  // namespace synth::language
