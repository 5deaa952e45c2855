// The words of a program, and a cursor over them.
#pragma once

#include "kernel/games/language/program.hpp"

namespace synth::language {

struct Token {
  /// A mark is punctuation or a reserved word. Line ends inside brackets, or before `where`, are left out.
  enum class Form : std::uint8_t { kName, kNumber, kMark, kLineEnd, kEnd };
  Form form = Form::kEnd;
  std::string_view text;
  Where at;
};

class Tokens {
 public:
  /// Throws `InputError`. The program must outlive them.
  explicit Tokens(const Program& program);

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return all_[std::min(position + ahead, all_.size() - 1)];
  }
  [[nodiscard]] bool sees(std::string_view mark, std::size_t ahead = 0) const {
    return peek(ahead).form == Token::Form::kMark && peek(ahead).text == mark;
  }
  /// A word that has a meaning there, and is otherwise a name.
  [[nodiscard]] bool sees_word(std::string_view word, std::size_t ahead = 0) const {
    return peek(ahead).form == Token::Form::kName && peek(ahead).text == word;
  }
  /// How far ahead the mark stands, outside any bracket that opens on the way. Nothing where a bracket that
  /// was open closes first, or the file ends.
  [[nodiscard]] std::optional<std::size_t> ahead_to(std::string_view mark, std::size_t from) const;
  const Token& next() { return all_[std::min(position++, all_.size() - 1)]; }
  bool take(std::string_view mark);
  void expect(std::string_view mark, std::string_view why = "");
  const Token& expect_name();
  void skip_line_ends();
  /// Says what was expected, and what stands there.
  [[noreturn]] void unexpected(std::string_view expected) const;

  std::size_t position = 0;

 private:
  void read_line(std::string_view line, int number);

  const Program& program_;
  std::vector<Token> all_;
  int brackets_ = 0;
};

const std::vector<std::string_view>& reserved_words();

}  // namespace synth::language
