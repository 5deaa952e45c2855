#include "api/request.hpp"

#include "api/common/values.hpp"
#include "base/budget.hpp"
#include "base/threads.hpp"
#include "referees/positions.hpp"

namespace synth {

Question QuestionFlags::question() const {
  Origin origin{.flags = !library || !files.empty(), .files = sources, .library = library};
  for (const Path& path : std::span(files).subspan(std::min(sources.size(), files.size())))
    origin.files.push_back({path.string(), read_text(path)});
  return read_asked(values, origin);
}

void QuestionFlags::read_files() {
  sources.clear();
  for (const Path& path : files) sources.push_back({path.string(), read_text(path)});
}

const GameRow& QuestionFlags::row() const {
  const std::string name = Field(values, "the question")["game"].text();
  const auto found = std::ranges::find(game_table(), name, &GameRow::name);
  if (found == game_table().end())
    throw InputError(quote(name) + " is no game: a question starts with game, imo2018, angel or imo2026");
  return *found;
}

void QuestionFlags::name_files(const std::vector<std::string>& paths) {
  for (const std::string_view key : row().embedded) {
    if (values.contains(key)) throw InputError("a question with files cannot have " + quote(key));
  }
  for (const Option& option : row().options) {
    if (option.kind == Option::Kind::kFile && files.size() < paths.size())
      values[option.key] = files.emplace_back(paths[files.size()]).string();
  }
  if (files.size() < paths.size()) throw InputError("this game does not take " + plural(std::ssize(paths), "file"));
}

bool Enquiry::splits() const {
  return dispatch.jobs || dispatch.engine != Engine::kLocal || !dispatch.arguments.empty();
}

Encoding Enquiry::encoding() const {
  if (!kept) return Encoding::kQuickly;
  return packed ? Encoding::kPacked : Encoding::kJson;
}

Settings Enquiry::settings() const {
  Settings chosen{.method = static_cast<Method>(parse_choice("--method", method, kMethodWords)),
                  .check = check_options_of(*this),
                  .encoding = encoding()};
  if (solver) chosen.solver = static_cast<Backend>(parse_choice("--solver", *solver, kSolverWords));
  return chosen;
}

CheckOptions check_options_of(const Options& options) {
  return {options.threads > 0 ? options.threads : core_count(), options.seed, options.playouts};
}

}  // namespace synth
