// What the tests share: Catch2 in either version, scratch folders, and running programs.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include "base/json.hpp"
#include "jobs/process.hpp"
#include "kernel/games/graphs/reader.hpp"
#include "kernel/games/stones/arena.hpp"
#include "kernel/games/triangle/triangle.hpp"
#include "kernel/templates/angel.hpp"
#include "kernel/templates/templates.hpp"
#include "referees/angel.hpp"
#include "referees/positional.hpp"
#include "referees/stones.hpp"
#include "synth/ask.hpp"
#include "upgrade/open.hpp"

namespace synth::test {

/// A folder that is removed afterwards. Its name has a space and a quote, as users' names do.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] std::string operator/(const std::string& name) const { return (path_ / name).string(); }
  /// Returns the file's path.
  [[nodiscard]] std::string write(const std::string& name, std::string_view text) const;

 private:
  Path path_;
};

struct Ran {
  int code = 0;
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const { return Json::parse(out); }
};

Ran run(const Command& command, std::string_view input = "");
/// The words of `line`, split as a shell would, and then `more`.
Ran synth(std::string_view line, const Command& more = {}, std::string_view input = "");

std::string source_file(const std::string& name);
inline bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// The message of the `InputError` that `action` throws, or else a text that says it threw none.
std::string input_error(const std::function<void()>& action);

/// With a few playouts, on one thread unless told.
Findings solved(const Question& question, Method method = Method::kAuto, std::optional<Backend> solver = std::nullopt,
                int threads = 1);
Question question_from(std::string_view json);
Positional example_game(const std::string& name);
Json certificate_json(const Findings& findings);

enum class Fate : std::uint8_t { kAccepted, kRefused, kMalformed };
/// Reads and checks the text, with no playouts, so that only the check itself can refuse it.
Fate fate_of(const std::string& certificate);

/// Puts junk, or a value close by, in place of one somewhere inside.
void change_one_value(Json& json, Random& random);

}  // namespace synth::test
