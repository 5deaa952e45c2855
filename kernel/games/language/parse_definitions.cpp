// The file as a whole, and the declarations that stand at its top level.
#include <fmt/format.h>

#include <algorithm>

#include "kernel/games/language/parser.hpp"

namespace synth::language {
namespace {

/// A pick outside every `while` and `loop` is made only finitely often, so only there may the condition go untested.
void require_often_tested(const Program& program, const Block& block, bool may_recur) {
  for (const Statement& statement : block) {
    if (may_recur && statement.form == Statement::Form::kPick && !program.tests_often(statement))
      program.fail(statement.at, "the condition after 'often' reads a name that is declared after this pick");
    require_often_tested(program, statement.body, may_recur || statement.form == Statement::Form::kWhile);
    require_often_tested(program, statement.otherwise, may_recur);
  }
}

}  // namespace

Program parse_program(SourceFile file, const Settings& settings, const ArraySettings& arrays) {
  Program program{std::move(file), settings, arrays};
  Onlooker nobody;
  Parser(program, nobody).parse_file();
  std::vector<std::string_view> params;
  for (const Name& name : program.names) {
    if (name.role == Name::Role::kParam) params.emplace_back(name.text);
  }
  const auto require_param = [&](const std::string& name) {
    if (std::ranges::count(params, name) == 0)
      throw InputError(fmt::format("{}: there is no param {}{}", printable(program.file.name), quote(name),
                                   did_you_mean(name, params)));
  };
  for (const auto& setting : settings) require_param(setting.first);
  for (const auto& setting : arrays) require_param(setting.first);
  return program;
}

Program closed(const Program& program, const Values& parameters) {
  Settings settings = program.settings;
  for (std::size_t i = 0; const int name : program.parameters) settings[program.names[name].text] = parameters.at(i++);
  Program made = parse_program(program.file, settings, program.array_settings);
  made.threshold = program.threshold;
  return made;
}

Program reopened(const Program& program, const std::vector<std::string>& names) {
  Program made{program.file, program.settings, program.array_settings};
  for (const std::string& name : names) made.settings.erase(name);
  made.reopened.insert(names.begin(), names.end());
  Onlooker nobody;
  Parser(made, nobody).parse_file();
  made.threshold = program.threshold;
  return made;
}

void Parser::parse_file() {
  onlooker_.check_numbers(tokens_);
  tokens_.expect("players", "first, as in: players Alice, Bob");
  players();
  if (!tokens_.sees(";") && !tokens_.peek().text.empty())
    tokens_.unexpected("the end of the line, as a game has two players");
  statements(program_.body, true);
  if (often_) read_often();
  onlooker_.check_strays();
}

void Parser::players() {
  add_symbol(tokens_.expect_name());
  tokens_.expect(",", "and the second player");
  tokens_.skip_line_ends();
  add_symbol(tokens_.expect_name());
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
    if (tokens_.take("if")) pass_often();
  } else {
    return false;
  }
  return true;
}

/// The condition may name variables that come after it, so it is read last. A line that ends in an operator goes on.
void Parser::pass_often() {
  static const std::set<std::string_view> last_marks = {")",    "]",       "}",   "true", "false",
                                                        "bool", "players", "int", "real"};
  if (!tokens_.sees_word("often")) tokens_.unexpected("'often'");
  tokens_.next();
  const std::size_t start = tokens_.position;
  for (bool may_end = true; tokens_.peek().form != Token::Form::kEnd && !tokens_.sees(";");) {
    if (may_end && tokens_.peek().form == Token::Form::kLineEnd) break;
    if (const auto close = tokens_.sees("{") ? tokens_.ahead_to("}", 1) : std::nullopt) tokens_.position += *close;
    const Token& token = tokens_.next();
    may_end = token.form != Token::Form::kMark || last_marks.contains(token.text);
  }
  often_ = {start, tokens_.position};
  program_.endless = 1 - program_.endless.value();
}

void Parser::read_often() {
  tokens_.position = often_.value().first;
  program_.often = test();
  if (tokens_.position != often_.value().second) tokens_.unexpected("the end of the statement");
  require_often_tested(program_, program_.body, false);
}

void Parser::param() {
  const Token& token = tokens_.expect_name();
  tokens_.next();
  Name name{std::string(token.text), Name::Role::kParam, token.at};
  const auto whole = array();
  if (whole ? program_.settings.contains(name.text) : program_.array_settings.contains(name.text))
    program_.fail(token.at,
                  quote(name.text) + (whole ? " is an array: set it as in [5,1,9]" : " is a number, and no array"));
  if (whole) {
    const Array given = program_.array_settings.contains(name.text) ? array_setting(token) : *whole;
    kinds_.require(given.entries, kinds_.of(whole->entries));
    return bring_into_scope(name_array(std::move(name), given, &program_.body), false);
  }
  const std::size_t start = tokens_.position;
  const bool starts_with_number = tokens_.peek().form == Token::Form::kNumber;
  Node value = checked(Kind::kNumber);
  if (program_.reopened.contains(name.text)) {
    std::tie(name.kind, name.fixed, name.type.form) = std::tuple(Kind::kNumber, true, Type::Form::kInt);
    return bring_into_scope(program_.parameters.emplace_back(add_name(std::move(name))), false);
  }
  name.is_derived = !program_.settings.contains(name.text) && (!starts_with_number || tokens_.position > start + 1);
  const std::set<int> reads = program_.reads(value);
  // This throws for a value that varies, and for a default that is needed and is at fault.
  if (!is_fixed(reads) || (reads.empty() && !program_.settings.contains(std::string(token.text))))
    constant(value, "a param");
  if (program_.settings.contains(name.text)) value = literal(value.at, Kind::kNumber, program_.settings.at(name.text));
  let(std::move(name), std::move(value), program_.body);
}

void Parser::open_params() {
  const Where at = tokens_.peek().at;
  for (const int index : binders(Use::kParam)) {
    Name& name = program_.names[index];
    name.fixed = true;
    if (program_.array_settings.contains(name.text))
      program_.fail(name.at, quote(name.text) + " is a number, and no array");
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
  const int index = add_name({std::string(token.text), Name::Role::kDef, token.at});
  bring_into_scope(index, false);
  Name& made = program_.names[index];
  const std::size_t outer = scope_.size();
  for (const bool listed = tokens_.take("("); listed && !tokens_.take(")");) {
    if (!made.arguments.empty()) tokens_.expect(",", "or ')'");
    const Token& argument = tokens_.expect_name();
    const bool repeated = std::ranges::count(made.arguments, find(argument.text).value_or(-1)) > 0;
    made.arguments.push_back(add_name({std::string(argument.text), Name::Role::kBound, argument.at}));
    bring_into_scope(made.arguments.back(), !repeated);
  }
  tokens_.expect("=");
  // Until its body is known, a call of it is a truth value that reads nothing.
  made.body = literal(token.at, Kind::kTruth, 0);
  defining_ = index;
  Node body = expression();
  defining_ = -1;
  check_recursion(body, true);
  kinds_.require(body, body.recurs ? Kind::kTruth : Kind::kUnknown);
  kinds_.forget(index);
  made.body = std::move(body);
  leave_scope(outer);
  made.reads = program_.reads(made.body);
  for (const int argument : made.arguments) made.reads.erase(argument);
  onlooker_.note_value(index, made.body);
}

/// A `def` may call itself only where the call's being true can only help the whole to be true. There is then a least
/// way to give its calls their truth values.
void Parser::check_recursion(const Node& node, bool allowed) const {
  using enum Node::Form;
  if (!node.recurs) return;
  const auto recurs = [](const Node& part) { return part.recurs; };
  if (node.form == kCall && !allowed && std::ranges::none_of(node.parts, recurs)) {
    program_.fail(node.at,
                  "a def can call itself only under and, or, any and all, or in a branch of an if, and so only for a "
                  "truth value: not under not, in arithmetic, in a condition or in a comparison");
  }
  const bool keeps_order = node.form == kAnd || node.form == kOr || node.form == kAny || node.form == kAll;
  for (const Node& part : node.parts)
    check_recursion(part, allowed && (keeps_order || (node.form == kIf && &part != node.parts.data())));
  for (const Node& end : node.type.ends) check_recursion(end, false);
  for (const int binder : node.binders) {
    for (const Node& end : program_.names[binder].type.ends) check_recursion(end, false);
  }
}

}  // namespace synth::language
