#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/poll.hpp"

namespace synth {
namespace {

/// The length of the white space that starts the text: a no-break space or a stray byte order mark too.
std::size_t space_length(std::string_view text) {
  const char first = text.front();
  if (first == ' ' || (first >= '\t' && first <= '\r') || first == '\x1a') return 1;
  if (static_cast<unsigned char>(first) < 0x80) return 0;
  constexpr std::array<std::string_view, 6> kWide = {"\u00a0", "\u3000", "\ufeff", "\u200b", "\u202f", "\u2009"};
  for (const std::string_view space : kWide) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  for (std::size_t j = 0; j < row.size(); ++j) row[j] = j;
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)}));
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string_view> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  poll();
  ++number_;
  const std::size_t end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; }) - rest_.begin();
  const std::string_view line = rest_.substr(0, end);
  rest_.remove_prefix(end);
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
  if (line.find('\0') != std::string_view::npos) fail("a zero byte: this is not a text file");
  return line;
}

std::string Lines::message(int line, std::string_view cause) const {
  return line > 0 ? fmt::format("{}:{}: {}", source_, line, cause) : fmt::format("{}: {}", source_, cause);
}

void Lines::fail_at(int line, std::string_view cause) const { throw InputError(message(line, cause)); }

std::vector<std::string_view> split_words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= text.size();) {
    const bool boundary = i == text.size() || separators.find(text[i]) != std::string_view::npos;
    const std::size_t gap = boundary ? 1 : space_length(text.substr(i));
    if (gap == 0) {
      ++i;
      continue;
    }
    if (i > start) words.push_back(text.substr(start, i - start));
    start = i += gap;
  }
  return words;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::optional<Count> parse_integer(std::string_view text) {
  Count value = 0;
  const auto [end, code] = std::from_chars(text.begin(), text.end(), value);
  if (code != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

std::string printable(std::string_view word) {
  std::string safe(word);
  std::ranges::replace_if(safe, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  // XML allows neither of these two.
  return replaced(replaced(std::move(safe), "\xef\xbf\xbe", "?"), "\xef\xbf\xbf", "?");
}

std::string quote(std::string_view word) {
  std::size_t length = std::min<std::size_t>(word.size(), 60);
  while (length > 0 && length < word.size() && (word[length] & 0xc0) == 0x80) --length;
  return fmt::format("'{}{}'", printable(word.substr(0, length)), length < word.size() ? "..." : "");
}

int text_width(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string plural(Count count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string trimmed(std::string_view text) {
  const auto words = split_words(text);
  return words.empty() ? "" : std::string(words.front().begin(), words.back().end());
}

std::string replaced(std::string text, std::string_view mark, std::string_view value) {
  for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += value.size())
    text.replace(at, mark.size(), value);
  return text;
}

std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& known) {
  if (known.empty()) return "";
  const auto distance = [&](std::string_view other) {
    const std::size_t edits = edit_distance(lower_case(word.substr(0, 40)), lower_case(other.substr(0, 40)));
    // Two letters that are swapped are one slip.
    return edits == 2 && std::ranges::is_permutation(word.substr(0, 40), other.substr(0, 40)) ? 1 : edits;
  };
  const std::string_view nearest = std::ranges::min(known, {}, distance);
  const std::size_t tolerated = std::min<std::size_t>(3, word.size() / 2);
  return distance(nearest) <= tolerated ? fmt::format(": did you mean {}?", printable(nearest)) : "";
}

}  // namespace synth
