// A suite's manifest.json.
#pragma once

#include "base/json.hpp"

namespace synth {

inline constexpr int kManifestFormat = 1;

/// What running and scoring need to know of an instance. Paths are relative to the suite's folder.
struct Instance {
  std::string file;
  std::string family;
  std::string sha256;
  std::optional<bool> expected;
  /// The command line of synth that asks the same, if the formula is a game's question.
  std::vector<std::string> question;
  /// The game's own file, which `question` names.
  std::optional<std::string> source;

  [[nodiscard]] std::string extension() const { return lower_case(Path(file).extension().string()).erase(0, 1); }
};

Json instance_json(const Instance& instance);
std::vector<Instance> read_instances(const Field& list);

/// A folder with no manifest gives its formulas, with no answers. Throws `InputError`, also where a file is missing or
/// does not have its hash.
std::vector<Instance> load_manifest(const Path& folder);

}  // namespace synth
