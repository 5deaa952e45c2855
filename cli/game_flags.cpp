#include "cli/game_flags.hpp"

#include "cli/common/command.hpp"

namespace synth {

GameFlags::GameFlags(const GameRow& row, CLI::App& command) : given_{{{"game", row.name}}} {
  command.footer("Examples:\n" + std::string(row.examples));
  for (const Option& option : row.options) {
    const std::string key(option.key);
    const std::string flag = key == lower_case(key) ? "--" + key : key;
    if (option.kind == Option::Kind::kFlag) {
      command.add_flag_callback(flag, [this, key] { given_.values[key] = true; }, std::string(option.help));
      continue;
    }
    const auto store_all = [this, &option, flag](const CLI::results_t& words) {
      for (const std::string& word : words) store(option, flag, word);
      return true;
    };
    CLI::Option* added = command.add_option(flag, store_all, std::string(option.help));
    added->type_name(std::string(option.value_name));
    if (option.kind == Option::Kind::kTexts) added->expected(1, -1)->allow_extra_args();
    if (option.kind == Option::Kind::kAssignments) added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (flag == key && &option == row.options.data()) added->required();
  }
}

bool GameFlags::store_range(const std::string& name, const Json::json_pointer& place, const std::string& word,
                            const Option& option) {
  const std::size_t dots = word.find("..");
  if (dots == std::string::npos) return false;
  const bool numeric = option.kind == Option::Kind::kCount;
  const Count least = numeric ? 0 : -kMostCount;
  const CountRange range{name, place, parse_count(name, trimmed(word.substr(0, dots)), least, option.most),
                         parse_count(name, trimmed(word.substr(dots + 2)), least, option.most), numeric};
  if (range.first > range.last) throw InputError("the range " + quote(word) + " is empty");
  ranges_.push_back(range);
  return true;
}

void GameFlags::store(const Option& option, const std::string& flag, const std::string& word) {
  const std::string key(option.key);
  Json& value = given_.values[key];
  const Json::json_pointer place = Json::json_pointer() / key;
  if (option.kind == Option::Kind::kTexts) {
    value.push_back(word);
  } else if (option.kind == Option::Kind::kAssignments) {
    const std::size_t sign = word.find('=');
    if (sign == std::string::npos) throw InputError(flag + " takes NAME=VALUE, not " + quote(word));
    const std::string name = trimmed(word.substr(0, sign));
    if (value.contains(name)) throw InputError(flag + " names " + quote(name) + " twice");
    value[name] = trimmed(word.substr(sign + 1));
    store_range(name, place / name, word.substr(sign + 1), option);
  } else if (option.kind == Option::Kind::kFile) {
    value = given_.files.emplace_back(word).string();
  } else if (key == "for" || !store_range(key, place, word, option)) {
    value = option.kind == Option::Kind::kCount ? Json(parse_count(flag, word, 0, option.most)) : Json(word);
  }
}

std::vector<QuestionFlags> GameFlags::entries() const {
  constexpr Count kMostEntries = 100'000;
  std::vector<QuestionFlags> all = {given_};
  for (const CountRange& range : ranges_) {
    if ((range.last - range.first + 1) * std::ssize(all) > kMostEntries)
      throw InputError("the ranges pass the limit of " + std::to_string(kMostEntries) + " entries");
    for (const QuestionFlags& earlier : std::exchange(all, {})) {
      for (Count value = range.first; value <= range.last; ++value) {
        all.push_back(earlier);
        all.back().values[range.place] = range.numeric ? Json(value) : Json(std::to_string(value));
        all.back().chosen[range.name] = value;
      }
    }
  }
  return all;
}

Question QuestionFlags::question() const {
  Origin origin{.flags = true};
  for (const Path& path : files) origin.files.push_back({path.string(), read_text(path)});
  return read_question(Field(values, "the question"), origin);
}

QuestionFlags QuestionFlags::with(const std::string& key, const Json& value) const {
  QuestionFlags changed = *this;
  changed.values[key] = value;
  return changed;
}

std::vector<QuestionFlags> questions_in(std::vector<std::string> words) {
  if (!words.empty() && words[0] == "synth") words.erase(words.begin());
  const auto row = std::ranges::find(game_table(), words.empty() ? "" : words[0], &GameRow::name);
  if (row == game_table().end()) throw InputError("a question starts with game, imo2018, angel or imo2026");
  CLI::App command;
  const GameFlags flags(*row, command);
  try {
    command.parse(std::vector(words.rbegin(), words.rend() - 1));
  } catch (const CLI::Error& error) {
    throw InputError("in a question: " + printable(error.what()));
  }
  return flags.entries();
}

}  // namespace synth
