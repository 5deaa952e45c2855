#include "base/sexpr.hpp"

namespace synth {

std::string Sexpr::text() const {
  std::string inner;
  for (const Sexpr& item : items) inner += (inner.empty() ? "" : " ") + item.text();
  return word.empty() ? "(" + inner + ")" : word;
}

std::vector<Sexpr> parse_sexprs(std::string_view text, const std::string& source) {
  constexpr std::size_t kMostNesting = 500;
  std::vector<Sexpr> open(1);
  Lines lines(text, source);
  while (const auto line = lines.next()) {
    for (std::string_view rest : split_words(line->substr(0, line->find(';')))) {
      while (!rest.empty()) {
        const std::string_view word =
            rest.substr(0, rest[0] == '|' ? rest.find('|', 1) + 1 : std::max<std::size_t>(1, rest.find_first_of("()")));
        if (word.empty()) lines.fail("a name in bars is not closed, or has a space");
        rest.remove_prefix(word.size());
        if (word == ")" && open.size() == 1) lines.fail("this ')' closes nothing");
        if (word == "(" && open.size() > kMostNesting)
          lines.fail("this is nested past the limit of " + std::to_string(kMostNesting) + " levels");
        if (word != ")") open.push_back({word == "(" ? "" : std::string(word), {}, lines.number()});
        if (word == "(") continue;
        open[open.size() - 2].items.push_back(std::move(open.back()));
        open.pop_back();
      }
    }
  }
  if (open.size() > 1) lines.fail_at(open[1].line, "this '(' is never closed");
  return std::move(open[0].items);
}

}  // namespace synth
