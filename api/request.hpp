// What is asked: the values that make a question, and the options that go with it.
#pragma once

#include "api/synth.hpp"
#include "base/json.hpp"
#include "jobs/backends.hpp"
#include "kernel/games/table.hpp"
#include "strategy/check_options.hpp"
#include "synth/ask.hpp"

namespace synth {

/// In the order of `Method` and of `Backend`.
inline constexpr const char* kMethodWords = "auto|qbf|template|search|attractor";
inline constexpr const char* kSolverWords = "cadical|z3";

struct QuestionFlags {
  Json values;
  std::vector<Path> files;
  /// The value taken from each range, by its name.
  Json chosen = Json::object();
  /// A program wrote the values, as JSON.
  bool library = false;
  /// The texts of the files, where they have been read already.
  std::vector<SourceFile> sources;

  /// Reads the files, which may be large. All these throw `InputError`.
  [[nodiscard]] Question question() const;
  [[nodiscard]] const GameRow& row() const;
  /// Reads the files once for all later questions.
  void read_files();
  /// Gives the game by its files, as a command line does.
  void name_files(const std::vector<std::string>& paths);
};

struct Enquiry : Options {
  /// Where the jobs of a split search go. They run this program's `bench part`, so only `synth` itself can set it.
  Dispatch dispatch;
  /// Whether the certificate's bytes are wanted, if there is one.
  bool kept = false;
  /// Whether the answer must come with one certificate.
  bool certified = false;

  [[nodiscard]] bool splits() const;
  /// Bytes that are kept are checked in their own encoding.
  [[nodiscard]] Encoding encoding() const;
  /// With no checkpoint yet. Throws `InputError`.
  [[nodiscard]] Settings settings() const;
};

CheckOptions check_options_of(const Options& options);

}  // namespace synth
