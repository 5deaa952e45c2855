#include "cli/own_family.hpp"

#include <fmt/format.h>

#include <set>

#include "cli/game_flags.hpp"
#include "jobs/process.hpp"
#include "kernel/games/compiled.hpp"

namespace synth {
namespace {

std::vector<Format> default_formats(const Game& game) {
  const auto* compiled = only<CompiledGame>(game);
  if (compiled != nullptr && !compiled->rules().finite()) return {Format::kSmt};
  return {Format::kQdimacs, Format::kQcir};
}

/// The command line of one entry, with "{}" for its file.
std::vector<std::string> entry_words(const QuestionFlags& flags) {
  std::vector<std::string> words = {flags.values["game"]};
  const auto text = [](const Json& value) { return value.is_string() ? value.get<std::string>() : dump(value); };
  for (const auto& [key, value] : flags.values.items()) {
    if (key == "game") continue;
    if (key == lower_case(key) && !value.is_structured()) words.push_back("--" + key);
    if (!value.is_structured() && !value.is_boolean())
      words.push_back(!flags.files.empty() && value == flags.files[0].string() ? "{}" : text(value));
    for (const auto& item : value.items()) {
      if (value.is_structured())
        words.insert(words.end(), {"--" + key, (value.is_object() ? item.key() + "=" : "") + text(item.value())});
    }
  }
  return words;
}

Subject subject_of(const QuestionFlags& flags, const std::string& line) {
  Subject subject{
      .family = flags.files.empty() ? flags.values["game"].get<std::string>() : flags.files.back().stem().string(),
      .question = flags.question()};
  if (!subject.question->bound)
    throw InputError(quote(line) + " asks for a value, and an instance must be true or false");
  if (subject.family.empty() || subject.family.starts_with('.')) subject.family = "game";
  subject.name = subject.family;
  subject.description = "A family of the user's own. Each instance says what it asks in manifest.json.";
  for (const auto& [name, value] : flags.chosen.items()) subject.name += fmt::format("-{}{}", name, dump(value));
  if (flags.files.size() <= 1) subject.words = entry_words(flags);
  if (flags.files.size() == 1) {
    subject.file_text = read_text(flags.files[0]);
    subject.file_extension =
        format_named(flags.files[0].extension().string()) ? ".txt" : flags.files[0].extension().string();
  }
  return subject;
}

}  // namespace

Subjects own_subjects(const std::vector<std::string>& questions, const std::vector<std::string>& formats) {
  std::vector<Format> chosen;
  for (const std::string& name : formats) {
    const auto format = format_named(name);
    if (!format) throw InputError("--emit-as takes qdimacs, qcir, cnf or smt2, not " + quote(name));
    chosen.push_back(*format);
  }
  Subjects subjects;
  std::set<std::string> names;
  for (const std::string& line : questions) {
    const Entries entries = questions_in(split_command(line));
    for (Count index = 0; index < entries.size(); ++index) {
      Subject& subject = subjects.emplace_back(subject_of(entries[index], line));
      const std::string plain = subject.name;
      for (int number = 2; !names.insert(subject.name).second; ++number)
        subject.name = fmt::format("{}-{}", plain, number);
      subject.formats = chosen.empty() ? default_formats(*subject.question) : chosen;
    }
  }
  return subjects;
}

}  // namespace synth
