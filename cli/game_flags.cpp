#include "cli/game_flags.hpp"

namespace synth {
namespace {

void store_flag(QuestionFlags& given, const Option& option, const std::string& flag, const std::string& word) {
  const std::string key(option.key);
  Json& value = given.values[key];
  if (option.kind == Option::Kind::kTexts) {
    value.push_back(word);
  } else if (option.kind == Option::Kind::kAssignments) {
    const std::size_t sign = word.find('=');
    if (sign == std::string::npos) throw InputError(flag + " takes NAME=VALUE, not " + quote(word));
    const std::string name = trimmed(word.substr(0, sign));
    if (value.contains(name)) throw InputError(flag + " names " + quote(name) + " twice");
    value[name] = trimmed(word.substr(sign + 1));
  } else if (option.kind == Option::Kind::kFile) {
    value = given.files.emplace_back(word).string();
  } else if (option.kind == Option::Kind::kCount && word.find("..") == std::string::npos) {
    value = parse_count(flag, word, 0, option.most);
  } else {
    value = word;
  }
}

}  // namespace

void add_game_flags(CLI::App& command, const GameRow& row, QuestionFlags& given) {
  given.values["game"] = row.name;
  command.footer("Examples:\n" + std::string(row.examples));
  for (const Option& option : row.options) {
    const std::string key(option.key);
    const std::string flag = key == lower_case(key) ? "--" + key : key;
    if (option.kind == Option::Kind::kFlag) {
      command.add_flag_callback(flag, [&given, key] { given.values[key] = true; }, std::string(option.help));
      continue;
    }
    const auto store_all = [&given, &option, flag](const CLI::results_t& words) {
      for (const std::string& word : words) store_flag(given, option, flag, word);
      return true;
    };
    CLI::Option* added = command.add_option(flag, store_all, std::string(option.help));
    added->type_name(std::string(option.value_name));
    if (option.kind == Option::Kind::kTexts) added->expected(1, -1)->allow_extra_args();
    if (option.kind == Option::Kind::kAssignments) added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (flag == key && &option == row.options.data()) added->required();
  }
}

Entries questions_in(std::vector<std::string> words) {
  if (!words.empty() && words[0] == "synth") words.erase(words.begin());
  QuestionFlags given{{{"game", words.empty() ? "" : words[0]}}};
  CLI::App command;
  add_game_flags(command, given.row(), given);
  try {
    parse_literally(command, words);
  } catch (const CLI::Error& error) {
    throw InputError("in a question: " + printable(error.what()));
  }
  return Entries(given);
}

}  // namespace synth
