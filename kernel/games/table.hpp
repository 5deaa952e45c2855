// The table of games. A row declares a game's options once, as flags, as keys of a question and as help.
#pragma once

#include "kernel/games/game.hpp"

namespace synth {

struct Option {
  /// The value of a `kFile` is not a key of the question: its file arrives in `Origin::files`.
  enum class Kind : std::uint8_t { kFlag, kCount, kText, kTexts, kAssignments, kFile };
  /// The flag is the key after "--". A key in capitals is given by its place, with no flag.
  std::string_view key;
  Kind kind = Kind::kFlag;
  std::string_view value_name;
  std::string_view help;
  Count most = kMostCount;
};

/// Where a question came from. One that came as JSON has no files.
struct Origin {
  bool flags = false;
  std::vector<SourceFile> files;
  /// A program asks it through the library.
  bool library = false;

  /// Whether it is being asked, rather than read back from a certificate or a checkpoint.
  [[nodiscard]] bool is_asked() const { return flags || library; }
  /// An option, as its user wrote it.
  [[nodiscard]] std::string spell(std::string_view key) const;
  /// Throws `InputError` unless exactly one of the two options is given. Returns whether it is the first.
  [[nodiscard]] bool one_of(const Field& question, const std::string& first, const std::string& second) const;
};

struct GameRow {
  std::string_view name;
  std::string_view help;
  std::string_view examples;
  std::vector<Option> options;
  /// The keys that stand for its files.
  std::vector<std::string_view> embedded;
  /// Throws `InputError`.
  Question (*read)(const Field& question, const Origin& origin);
};

const std::vector<GameRow>& game_table();
GameRow stones_row();
GameRow angel_row();
GameRow triangle_row();
GameRow file_row();

/// Throws `InputError`.
Question read_question(const Field& question, const Origin& origin = {});

// What the rows share.

/// Writes the bound under its key, or else "max".
void put_bound(Json& json, const char* key, const std::optional<Count>& bound);
std::optional<Count> get_bound(const Field& question, const Origin& origin, const std::string& key);
std::vector<std::string> optional_texts(const Field& question, const std::string& key);

}  // namespace synth
