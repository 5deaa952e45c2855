#include "kernel/games/table.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/errors.hpp"

namespace synth {

const std::vector<GameRow>& game_table() {
  static const std::vector<GameRow> rows = {stones_row(), angel_row(), triangle_row(), file_row()};
  return rows;
}

Question read_question(const Field& question, const Origin& origin) {
  const std::string name = question["game"].text();
  const auto row = std::ranges::find(game_table(), name, &GameRow::name);
  if (row == game_table().end()) question["game"].fail("is " + quote(name) + ", which is not a game of this release");
  std::vector<std::string_view> keys = row->embedded;
  keys.emplace_back("game");
  for (const Option& option : row->options) {
    if (option.kind != Option::Kind::kFile || origin.flags) keys.push_back(option.key);
  }
  question.allow_only(keys);
  return row->read(question, origin);
}

std::string Origin::spell(std::string_view key) const {
  return flags ? fmt::format("--{}", key) : fmt::format("\"{}\"", key);
}

bool Origin::one_of(const Field& question, const std::string& first, const std::string& second) const {
  const auto given = [&](const std::string& key) {
    const auto field = question.find(key);
    return field && field->json() != false;
  };
  if (given(first) == given(second))
    throw InputError(fmt::format("give {} or {}{}", spell(first), spell(second), given(first) ? ", not both" : ""));
  return given(first);
}

void put_bound(Json& json, const char* key, const std::optional<Count>& bound) {
  if (bound) {
    json[key] = *bound;
  } else {
    json["max"] = true;
  }
}

std::optional<Count> get_bound(const Field& question, const Origin& origin, const std::string& key) {
  const bool open = !origin.one_of(question, key, "max") && question.flag("max");
  return open ? std::nullopt : std::optional(question[key].integer());
}

std::vector<std::string> optional_texts(const Field& question, const std::string& key) {
  const auto list = question.find(key);
  return list ? list->texts() : std::vector<std::string>();
}

}  // namespace synth
