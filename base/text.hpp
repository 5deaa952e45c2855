// Lines, words and numbers of hand-made text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace synth {

/// A number of stones, rounds or plies.
using Count = std::int64_t;
/// The most that a question may name.
inline constexpr Count kMostCount = 1'000'000'000;

struct SourceFile {
  std::string name;
  std::string text;
};

/// Walks the lines of a text, whether they end in LF, CRLF or CR.
class Lines {
 public:
  Lines(std::string_view text, std::string source) : rest_(text), source_(std::move(source)) {}

  std::optional<std::string_view> next();
  [[nodiscard]] int number() const { return number_; }
  /// Throws an `InputError` that names the source and the current line.
  [[noreturn]] void fail(std::string_view cause) const { fail_at(number_, cause); }
  /// Line 0 stands for the whole source.
  [[nodiscard]] std::string message(int line, std::string_view cause) const;
  [[noreturn]] void fail_at(int line, std::string_view cause) const;

 private:
  std::string_view rest_;
  std::string source_;
  int number_ = 0;
};

/// Splits at white space, Unicode's too, and at each of `separators`. No word is empty.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators = "");

std::string lower_case(std::string_view text);
std::optional<Count> parse_integer(std::string_view text);

/// A user's word, safe for a terminal: control characters become question marks.
std::string printable(std::string_view word);
/// The same, shortened and in quotes, for a message.
std::string quote(std::string_view word);

/// Counts characters, not bytes.
int text_width(std::string_view text);

/// "1 round", "2 rounds".
std::string plural(Count count, std::string_view noun);

std::string trimmed(std::string_view text);
/// Puts the value in place of each mark.
std::string replaced(std::string text, std::string_view mark, std::string_view value);
/// The end of a message: ": did you mean x?" where a known word is close, and otherwise nothing.
std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& known);

}  // namespace synth
