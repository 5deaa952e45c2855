#include "kernel/certificate/subject.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <nlohmann/json.hpp>

#include "base/sha256.hpp"
#include "kernel/games/compiled.hpp"

namespace synth {
namespace {

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> all;
  for (Lines lines(text, ""); const auto line = lines.next();) all.emplace_back(*line);
  return all;
}

/// However the lines end.
bool has_sources(const Json& source, const std::vector<SourceFile>& files) {
  const Json texts = source.is_string() ? Json::array({source}) : source;
  return std::ranges::equal(texts, files, [](const Json& text, const SourceFile& file) {
    return lines_of(text.get<std::string>()) == lines_of(file.text);
  });
}

/// A positional game states the moves that were made as stones before play, after the file's own.
bool has_position(Json held, const Json& given) {
  const std::string turns = given["turns"];
  const std::size_t made = turns.size() - std::min(turns.size(), held["turns"].get<std::string>().size());
  held["turns"] = turns.substr(0, made) + held["turns"].get<std::string>();
  for (const char turn : turns.substr(0, made)) {
    Json& stones = held[turn == 'B' ? "black" : "white"]["stones"];
    if (stones.empty()) return false;
    stones.erase(stones.size() - 1);
  }
  if (made > 0 && held["first_moves"].empty()) held["first_moves"] = given["first_moves"];
  return held == given;
}

/// The part of a question that the files give under the key, or null where they cannot be read so.
Json embedded(const Json& question, const std::vector<SourceFile>& files, const char* key) {
  try {
    return read_question(Field(question, "the question"), {.flags = true, .files = files})->json().value(key, Json());
  } catch (const InputError&) {
    return {};
  }
}

bool is_about(const Json& question, const std::vector<SourceFile>& files) {
  if (question.contains("source")) return has_sources(question["source"], files);
  if (files.size() != 1) return false;
  if (question.contains("graph"))
    return question["graph"] == embedded({{"game", "imo2018"}, {"graph", files[0].name}, {"k", 0}}, files, "graph");
  const Json given = question.contains("file") ? embedded({{"game", "game"}}, files, "file") : Json();
  return !given.is_null() && has_position(question["file"], given);
}

/// A key of the question, as the flags that ask for it.
void add_flags(const std::string& key, const Json& value, std::vector<std::string>& flags) {
  const auto plain = [](const Json& one) { return one.is_string() ? one.get<std::string>() : dump(one); };
  if (value.is_boolean()) {
    // No flag asks for these.
    static const std::map<std::string, std::string> remarks = {{"breaker", "(as Breaker)"},
                                                               {"lead", "(for the greater goal value)"},
                                                               {"second", "(seeing the other's move in each step)"}};
    if (value == true) flags.push_back(remarks.contains(key) ? remarks.at(key) : "--" + key);
    return;
  }
  for (const auto& item : value.items()) {
    const std::string text = (value.is_object() ? item.key() + "=" : "") + plain(item.value());
    flags.push_back("--" + key + " " + (text.empty() || text.find(' ') != std::string::npos ? dump(text) : text));
  }
}

}  // namespace

std::string digest_of(const Game& game) {
  const Json question = game.json();
  const auto source = question.find("source");
  if (source == question.end()) return sha256_of_text(dump(question.value("file", question.value("graph", question))));
  return sha256_of_text(source->is_string() ? source->get<std::string>()
                                            : source->at(0).get<std::string>() + source->at(1).get<std::string>());
}

Json subject_json(const Question& question) {
  Json json = question->json();
  const Side asked = question->asked_side();
  Json subject = {{"players", {question->player(asked), question->player(other(asked))}}};
  if (json.contains("source") || json.contains("file") || json.contains("graph"))
    subject["sha256"] = digest_of(*question);
  for (const char* colour : {"black", "white"}) {
    for (const Json& cell : json.contains("file") ? json["file"][colour]["stones"] : Json::array())
      subject[colour].push_back(json["file"]["cells"][cell.get<std::size_t>()]);
  }
  for (const char* key : {"source", "file", "graph"}) json.erase(key);
  subject["question"] = std::move(json);
  return subject;
}

std::string subject_text(const Question& question) {
  const Json subject = subject_json(question);
  std::vector<std::string> lines = {
      fmt::format("Players: {}", fmt::join(subject["players"].get<std::vector<std::string>>(), " against "))};
  if (subject.contains("sha256")) lines.push_back("The game's SHA-256: " + subject["sha256"].get<std::string>());
  for (const char* colour : {"black", "white"}) {
    if (subject.contains(colour))
      lines.push_back(fmt::format("Stones before play, {}: {}", colour,
                                  fmt::join(subject[colour].get<std::vector<std::string>>(), " ")));
  }
  std::vector<std::string> flags;
  Json asked = subject["question"];
  // The certificate counts from after the opening, and the flag from the start.
  if (const auto* compiled = only<CompiledGame>(*question); compiled != nullptr && asked.contains("depth"))
    asked["depth"] = compiled->bound.value() + compiled->opening_picks();
  for (const auto& [key, value] : asked.items()) {
    if (key != "game" && key != "language") add_flags(key, value, flags);
  }
  lines.push_back(
      fmt::format("Question: {} {}", subject["question"]["game"].get<std::string>(), fmt::join(flags, " ")));
  std::string text;
  for (const std::string& line : lines) text += printable(line) + '\n';
  return text;
}

void require_about(const Question& question, const std::vector<SourceFile>& files) {
  if (!is_about(question->json(), files)) throw Refusal("it is not about the game of " + printable(files.back().name));
}

}  // namespace synth
