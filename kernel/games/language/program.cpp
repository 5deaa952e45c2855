#include "kernel/games/language/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace synth::language {

std::optional<int> Axis::find(const Rational& index) const {
  if (values.empty()) return std::nullopt;
  const Count at =
      consecutive ? (index - values[0]).count().value_or(-1) : std::ranges::find(values, index) - values.begin();
  return at >= 0 && at < std::ssize(values) ? std::optional(static_cast<int>(at)) : std::nullopt;
}

std::string Program::spell(Kind kind, const Rational& value) const {
  if (is_multiset(kind))
    return spell_value(labels_from(kind == Kind::kSymbols ? symbols : std::vector<std::string>(), true), value);
  if (kind == Kind::kTruth) return value == 0 ? "false" : "true";
  return kind == Kind::kSymbol ? symbols.at(value.count().value()) : value.text();
}

std::string Program::entry_name(const Name& name, int offset) const {
  if (name.is_open) return name.text;
  std::string indices;
  for (const auto& axis : std::views::reverse(name.axes)) {
    const auto [rest, at] = std::div(offset, static_cast<int>(axis.values.size()));
    indices.insert(0, spell(axis.kind, axis.values[at]) + (indices.empty() ? "" : ", "));
    offset = rest;
  }
  return name.axes.empty() ? name.text : fmt::format("{}[{}]", name.text, indices);
}

bool Program::tests_often(const Statement& pick) const {
  const auto has_value = [&](int index) {
    const Name& name = names[index];
    return name.constant || std::ranges::count(parameters, index) > 0 ||
           std::pair(name.at.line, name.at.column) < std::pair(pick.at.line, pick.at.column);
  };
  return often && std::ranges::all_of(reads(*often), has_value);
}

std::set<int> Program::reads(const Type& type) const {
  std::set<int> read = type.members ? reads(*type.members) : std::set<int>();
  for (const Node& end : type.ends) read.merge(reads(end));
  return read;
}

std::set<int> Program::reads(const Node& node) const {
  std::set<int> read = reads(node.type);
  if (node.form == Node::Form::kName && names[node.name].entries.empty()) read.insert(node.name);
  if (node.form == Node::Form::kCall) read.insert(names[node.name].reads.begin(), names[node.name].reads.end());
  for (const Node& part : node.parts) read.merge(reads(part));
  for (const int binder : node.binders) read.merge(reads(names[binder].type));
  for (const int binder : node.binders) read.erase(binder);
  return read;
}

std::string Program::message(Where at, std::string_view cause) const {
  constexpr std::size_t kMostContext = 100;
  Lines lines(file.text, file.name);
  std::string_view line;
  while (lines.number() < at.line) {
    const auto next = lines.next();
    if (!next) break;
    line = *next;
  }
  const std::size_t column = std::min<std::size_t>(at.column, line.size());
  const auto boundary = [&](std::size_t byte) {
    while (byte < line.size() && (line[byte] & 0xc0) == 0x80) ++byte;
    return byte;
  };
  const std::size_t from = boundary(column - std::min(column, kMostContext));
  const std::string shown =
      printable(replaced(std::string(line.substr(from, boundary(column + kMostContext) - from)), "\t", " "));
  return fmt::format("{}:{}:{}: {}\n  {}\n  {:>{}}", printable(file.name), at.line,
                     text_width(line.substr(0, column)) + 1, cause, shown, '^',
                     text_width(line.substr(from, column - from)) + 1);
}

}  // namespace synth::language
