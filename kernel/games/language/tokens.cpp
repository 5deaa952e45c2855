#include "kernel/games/language/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace synth::language {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::string_view first_character(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
  return text.substr(0, length);
}

/// Past ASCII, all but the blocks of punctuation and signs. UTF-8 sorts as its code points do.
bool is_letter(std::string_view character) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 12> kSigns = {{{"\xc2\x80", "\u00b4"},
                                                                                     {"\u00b6", "\u00bf"},
                                                                                     {"\u00d7", "\u00d7"},
                                                                                     {"\u00f7", "\u00f7"},
                                                                                     {"\u2000", "\u207f"},
                                                                                     {"\u20a0", "\u20cf"},
                                                                                     {"\u2190", "\u2bff"},
                                                                                     {"\u3000", "\u3004"},
                                                                                     {"\u3008", "\u3020"},
                                                                                     {"\ufe00", "\uff20"},
                                                                                     {"\uffe0", "\uffff"},
                                                                                     {"\U0001f000", "\U0001ffff"}}};
  const auto first = static_cast<unsigned char>(character[0]);
  if (first < 0x80) return std::isalpha(first) != 0 || first == '_';
  return std::ranges::none_of(kSigns,
                              [&](const auto& block) { return character >= block.first && character <= block.second; });
}

std::string hint_for(std::string_view sign) {
  static const std::map<std::string_view, std::string_view> usual = {
      {"≤", "<="},   {"≥", ">="},  {"≠", "!="},  {"−", "-"},   {"–", "-"},
      {"×", "*"},    {"·", "*"},   {"…", ".."},  {"∈", "in"},  {"∧", "and"},
      {"∨", "or"},   {"¬", "not"}, {"&", "and"}, {"!", "not"}, {"%", "mod"},
      {"&&", "and"}, {"||", "or"}, {"**", "^"},  {"²", "^2"},  {"?", "if C then E else F"}};
  return usual.contains(sign) ? fmt::format(": did you mean {}?", usual.at(sign)) : "";
}

/// The length of the name or number that starts the text.
std::size_t word_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const std::string_view character = first_character(text.substr(length));
    const bool point = is_digit(text[0]) && character == "." && length + 1 < text.size() && is_digit(text[length + 1]);
    if (!point && !is_digit(character[0]) && !is_letter(character)) break;
    length += character.size();
  }
  return length;
}

}  // namespace

const std::vector<std::string_view>& reserved_words() {
  static const std::vector<std::string_view> words = {
      "players", "endless", "play", "wins", "param", "def",  "bool", "int",  "real",   "picks",
      "where",   "draw",    "var",  "let",  "if",    "then", "else", "for",  "repeat", "while",
      "loop",    "or",      "and",  "not",  "in",    "div",  "mod",  "true", "false"};
  return words;
}

Tokens::Tokens(const Program& program) : program_(program) {
  Lines lines(program.file.text, program.file.name);
  Where end{1, 0};
  while (const auto line = lines.next()) {
    const std::string_view code = line->substr(0, line->find('#'));
    const std::size_t before = all_.size();
    read_line(code, lines.number());
    if (all_.size() == before) continue;
    end = {lines.number(), all_.back().at.column + static_cast<int>(all_.back().text.size())};
    if (brackets_ == 0) all_.push_back({Token::Form::kLineEnd, "", end});
  }
  all_.push_back({Token::Form::kEnd, "", end});
}

void Tokens::read_line(std::string_view line, int number) {
  constexpr std::array<std::string_view, 7> kPairs = {"..", "==", "!=", "<=", ">=", "+=", "-="};
  constexpr std::size_t kLongestNumber = 1000;
  for (const std::string_view word : split_words(line)) {
    for (std::string_view rest = word; !rest.empty(); rest.remove_prefix(all_.back().text.size())) {
      Token token{
          Token::Form::kMark, rest.substr(0, word_length(rest)), {number, static_cast<int>(rest.data() - line.data())}};
      if (token.text.empty()) {
        token.text = std::ranges::count(kPairs, rest.substr(0, 2)) > 0 ? rest.substr(0, 2) : first_character(rest);
        if (rest.starts_with("//")) program_.fail(token.at, "a comment starts with #, and whole division is div");
        if (const std::string_view pair = rest.substr(0, 2); pair == "&&" || pair == "||" || pair == "**")
          token.text = pair;
        if (token.text == "||" || token.text == "**" ||
            (token.text != ".." && token.text != "!=" && token.text.find_first_of("()[]{}<>=+-*/^,:;|") != 0))
          program_.fail(token.at,
                        fmt::format("{} is not part of the language{}", quote(token.text), hint_for(token.text)));
      } else if (is_digit(rest[0])) {
        token.form = Token::Form::kNumber;
        if (token.text.size() > kLongestNumber)
          program_.fail(token.at, fmt::format("a number may have at most {} digits", kLongestNumber));
        if (token.text.find_first_not_of("0123456789.") != std::string_view::npos || !Rational::parse(token.text))
          program_.fail(token.at, quote(token.text) + " is neither a number nor a name: a product needs *");
      } else if (std::ranges::count(reserved_words(), token.text) == 0) {
        token.form = Token::Form::kName;
      }
      if (token.text == "(" || token.text == "[") ++brackets_;
      if (token.text == ")" || token.text == "]") brackets_ = std::max(0, brackets_ - 1);
      if (token.text == "where" && !all_.empty() && all_.back().form == Token::Form::kLineEnd) all_.pop_back();
      all_.push_back(token);
    }
  }
}

std::optional<std::size_t> Tokens::ahead_to(std::string_view mark, std::size_t from) const {
  for (int open = 0; open >= 0 && peek(from).form != Token::Form::kEnd; ++from) {
    if (open == 0 && sees(mark, from)) return from;
    if (sees("(", from) || sees("[", from) || sees("{", from)) ++open;
    if (sees(")", from) || sees("]", from) || sees("}", from)) --open;
  }
  return std::nullopt;
}

bool Tokens::take(std::string_view mark) {
  if (!sees(mark)) return false;
  ++position;
  return true;
}

void Tokens::expect(std::string_view mark, std::string_view why) {
  if (!take(mark)) unexpected(fmt::format("'{}'{}{}", mark, why.empty() ? "" : " ", why));
}

const Token& Tokens::expect_name() {
  if (std::ranges::count(reserved_words(), peek().text) > 0)
    program_.fail(peek().at, quote(peek().text) + " is a reserved word, and cannot be a name");
  if (peek().form != Token::Form::kName) unexpected("a name");
  return next();
}

void Tokens::skip_line_ends() {
  while (peek().form == Token::Form::kLineEnd) ++position;
}

void Tokens::unexpected(std::string_view expected) const {
  const Token& token = peek();
  const std::string found = token.text.empty()
                                ? (token.form == Token::Form::kEnd ? "the end of the file" : "the end of the line")
                                : quote(token.text);
  std::string hint = token.form == Token::Form::kName ? did_you_mean(token.text, reserved_words()) : "";
  if (token.text == "elif" || token.text == "elsif" || token.text == "elseif") hint = ": did you mean else if?";
  if (token.text == "=") hint = ": did you mean ==?";
  program_.fail(token.at, fmt::format("expected {}, and found {}{}", expected, found, hint));
}

}  // namespace synth::language
