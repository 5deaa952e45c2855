#include "cli/game_flags.hpp"

#include "cli/common/command.hpp"

namespace synth {

GameFlags::GameFlags(const GameRow& row, CLI::App& command) : json_({{"game", row.name}}) {
  command.footer("Examples:\n" + std::string(row.examples));
  for (const Option& option : row.options) {
    const std::string key(option.key);
    const std::string flag = key == lower_case(key) ? "--" + key : key;
    if (option.kind == Option::Kind::kFlag) {
      command.add_flag_callback(flag, [this, key] { json_[key] = true; }, std::string(option.help));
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

void GameFlags::store(const Option& option, const std::string& flag, const std::string& word) {
  Json& value = json_[std::string(option.key)];
  if (option.kind == Option::Kind::kCount) {
    value = parse_count(flag, word, 0, option.most);
  } else if (option.kind == Option::Kind::kTexts) {
    value.push_back(word);
  } else if (option.kind == Option::Kind::kAssignments) {
    const std::size_t sign = word.find('=');
    if (sign == std::string::npos) throw InputError(flag + " takes NAME=VALUE, not " + quote(word));
    const std::string name = trimmed(word.substr(0, sign));
    if (value.contains(name)) throw InputError(flag + " names " + quote(name) + " twice");
    value[name] = trimmed(word.substr(sign + 1));
  } else {
    value = word;
  }
  if (option.kind == Option::Kind::kFile) files_.emplace_back(word);
}

Question GameFlags::question() const {
  Origin origin{.flags = true};
  for (const Path& path : files_) origin.files.push_back({path.string(), read_text(path)});
  return read_question(Field(json_, "the question"), origin);
}

}  // namespace synth
