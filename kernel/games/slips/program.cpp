#include "kernel/games/slips/program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/poll.hpp"

namespace synth::language {
namespace {

bool touches(const Token& left, const Token& right) {
  return left.at.line == right.at.line && left.at.column + std::ssize(left.text) == right.at.column;
}

std::size_t whole_digits(const Token& token) {
  return token.form == Token::Form::kNumber ? std::min(token.text.find('.'), token.text.size()) : 0;
}

}  // namespace

/// `{100,200}` is a list. Digits are taken for one number where a group starts with 0, or the list's other commas have
/// a space after them.
void Slips::check_numbers(const Tokens& tokens) {
  const auto is_comma = [&](std::size_t at, bool spaced) {
    const Token& next = tokens.peek(at + 1);
    return tokens.sees(",", at) && next.form == Token::Form::kNumber && touches(tokens.peek(at), next) != spaced;
  };
  for (std::size_t first = 1, last = 1; tokens.peek(first).form != Token::Form::kEnd; first = ++last) {
    const Token& lead = tokens.peek(first);
    if (lead.form != Token::Form::kNumber) continue;
    bool grouped = lead.text.size() <= 3 && lead.text[0] != '0';
    bool padded = false;
    for (; is_comma(last + 1, false); last += 2) {
      const Token& group = tokens.peek(last + 2);
      const bool zero_led = whole_digits(group) > 1 && group.text[0] == '0';
      grouped = grouped && (whole_digits(group) == 3 || zero_led);
      padded = padded || zero_led;
    }
    if (last == first || !grouped || !(padded || is_comma(first - 1, true) || is_comma(last + 1, true))) continue;
    const std::string_view text(lead.text.begin(), tokens.peek(last).text.end());
    found.push_back(
        {lead.at, quote(text) + " could be one number or several: leave out its commas, or put a space after each"});
  }
}

void Slips::note_symbol(Where at) {
  by_lower_case_.emplace(lower_case(program_.symbols.back()), symbols_.size());
  symbols_.push_back({at});
}

/// A list that has both spellings means both. So does `{black, white}` beside the players Black and White.
void Slips::check_list(const Type& list, int known) {
  const std::set<Rational> listed(list.values.begin(), list.values.end());
  const bool has_player = listed.contains(0) || listed.contains(1);
  for (int symbol = known; symbol < std::ssize(symbols_); ++symbol) {
    const int old = by_lower_case_.at(lower_case(program_.symbols[symbol]));
    if (listed.contains(old) || (old <= 1 && !has_player)) continue;
    found.push_back(
        {symbols_[symbol].at,
         fmt::format("{} is a new symbol that differs only by case from {}, on line {}",
                     quote(program_.symbols[symbol]), quote(program_.symbols[old]), symbols_[old].at.line)});
  }
}

Slips::Symbols Slips::held_by(const Node& node) const {
  using enum Node::Form;
  if (node.form == kOther) return {0, 1};
  if (node.form == kLiteral && node.kind == Kind::kSymbol) return {static_cast<int>(node.value.count().value())};
  if (node.form == kIf) {
    Symbols either = held_by(node.parts[1]);
    Symbols otherwise = held_by(node.parts[2]);
    if (either.empty() || otherwise.empty()) return {};
    either.merge(otherwise);
    return either;
  }
  if (node.form != kName && node.form != kCall) return {};
  if (held_.contains(node.name)) return held_.at(node.name);
  const Type& type = program_.names[node.name].type;
  if (type.kind != Kind::kSymbol) return {};
  Symbols listed;
  for (const Rational& value : type.values) listed.insert(static_cast<int>(value.count().value()));
  return listed;
}

void Slips::check_comparison(const Node& node) {
  const auto width = static_cast<std::size_t>(node.width);
  if (node.form == Node::Form::kChain) {
    for (std::size_t i = 1; i < node.parts.size(); ++i) compare(node.parts[i - 1], {&node.parts[i]});
    return;
  }
  for (std::size_t column = 0; column < width; ++column) {
    std::vector<const Node*> choices;
    for (std::size_t i = width + column; i < node.parts.size(); i += width) choices.push_back(&node.parts[i]);
    compare(node.parts[column], choices);
  }
}

/// The left side is compared with each of the right.
void Slips::compare(const Node& left, const std::vector<const Node*>& right) {
  poll();
  const auto is_literal = [](const Node* node) { return node->form == Node::Form::kLiteral; };
  const Symbols ours = held_by(left);
  Symbols theirs;
  for (const Node* choice : right) {
    Symbols more = held_by(*choice);
    if (more.empty()) return;
    theirs.merge(more);
  }
  const bool fixed_right = std::ranges::all_of(right, is_literal);
  if (ours.empty() || theirs.empty() || (is_literal(&left) && fixed_right)) return;
  Symbols only_ours;
  Symbols only_theirs;
  std::ranges::set_difference(ours, theirs, std::inserter(only_ours, only_ours.end()));
  std::ranges::set_difference(theirs, ours, std::inserter(only_theirs, only_theirs.end()));
  if (only_ours.size() == ours.size()) {
    const int newest = std::max(*ours.rbegin(), *theirs.rbegin());
    found.push_back({left.at, fmt::format("the two sides can never be equal: only one of them can be {}",
                                          quote(program_.symbols[newest]))});
  }
  for (const int symbol : ours) symbols_[symbol].matched = symbols_[symbol].matched || theirs.contains(symbol);
  if (is_literal(&left) || fixed_right || only_ours.empty() || only_theirs.empty()) return;
  // Lists that differ in more than a few symbols differ on purpose.
  constexpr std::size_t kFew = 3;
  if (std::max(only_ours.size(), only_theirs.size()) > kFew) return;
  for (const int symbol : only_ours) symbols_[symbol].rivals.insert(only_theirs.begin(), only_theirs.end());
  for (const int symbol : only_theirs) symbols_[symbol].rivals.insert(only_ours.begin(), only_ours.end());
}

/// Two lists may overlap on purpose. So the rival must be close in spelling, or be an older symbol that the rules name.
void Slips::check_strays() {
  for (int symbol = static_cast<int>(symbols_.size()) - 1; symbol > 1; --symbol) {
    const Use& use = symbols_[symbol];
    const std::string& text = program_.symbols[symbol];
    if (use.matched || use.mentions > 1) continue;
    for (const int rival : use.rivals) {
      const std::string hint = did_you_mean(text, {program_.symbols[rival]});
      if (hint.empty() && (rival > symbol || symbols_[rival].mentions <= 1)) continue;
      found.push_back(
          {use.at, fmt::format("{} is a new symbol, and is compared with nothing that could hold it: write {} if you "
                               "mean that, and otherwise name it in a condition",
                               quote(text), quote(program_.symbols[rival]))});
    }
  }
}

void refuse_slips(const Program& program) {
  Program again{program.file, program.settings, program.array_settings};
  Slips slips(again);
  Parser(again, slips).parse_file();
  if (!slips.found.empty()) program.fail(slips.found[0].at, slips.found[0].cause);
}

}  // namespace synth::language
