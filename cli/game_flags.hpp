// A row of the table of games, as flags.
#pragma once

#include <CLI/CLI.hpp>

#include "base/json.hpp"
#include "kernel/games/table.hpp"

namespace synth {

/// The values that make one question.
struct QuestionFlags {
  Json values;
  std::vector<Path> files;
  /// The value taken from each range, by its name.
  Json chosen = Json::object();

  /// Reads the files, which may be large. Throws `InputError`.
  [[nodiscard]] Question question() const;
  [[nodiscard]] QuestionFlags with(const std::string& key, const Json& value) const;
};

class GameFlags {
 public:
  /// Adds the flags to the command, which stores their values here.
  GameFlags(const GameRow& row, CLI::App& command);
  GameFlags(const GameFlags&) = delete;
  GameFlags& operator=(const GameFlags&) = delete;
  ~GameFlags() = default;

  [[nodiscard]] const std::vector<Path>& files() const { return given_.files; }
  [[nodiscard]] bool has_ranges() const { return !ranges_.empty(); }
  /// One for each choice of values from the ranges, the last changing fastest. Throws `InputError` past the limit.
  [[nodiscard]] std::vector<QuestionFlags> entries() const;

 private:
  struct CountRange {
    std::string name;
    Json::json_pointer place;
    Count first;
    Count last;
    /// Whether the question takes the value as a number, and not as text.
    bool numeric;
  };
  void store(const Option& option, const std::string& flag, const std::string& word);
  bool store_range(const std::string& name, const Json::json_pointer& place, const std::string& word,
                   const Option& option);

  QuestionFlags given_;
  std::vector<CountRange> ranges_;
};

/// From the words of a command line, such as "imo2018 --board 3..5 --k 4". Throws `InputError`.
std::vector<QuestionFlags> questions_in(std::vector<std::string> words);

}  // namespace synth
