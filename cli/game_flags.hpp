// A row of the table of games, as flags.
#pragma once

#include <CLI/CLI.hpp>

#include "games/table.hpp"

namespace synth {

class GameFlags {
 public:
  /// Adds the flags to the command, which stores their values here.
  GameFlags(const GameRow& row, CLI::App& command);
  GameFlags(const GameFlags&) = delete;
  GameFlags& operator=(const GameFlags&) = delete;
  ~GameFlags() = default;

  [[nodiscard]] const std::vector<Path>& files() const { return files_; }
  /// Reads the files, which may be large. Throws `InputError`.
  [[nodiscard]] Question question() const;

 private:
  void store(const Option& option, const std::string& flag, const std::string& word);

  Json json_;
  std::vector<Path> files_;
};

}  // namespace synth
