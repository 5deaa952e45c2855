#include "testing.hpp"

#include <sys/wait.h>

#include <sstream>

#include "kernel/games/positional/reader.hpp"
#include "kernel/games/table.hpp"

namespace synth::test {

Scratch::Scratch() {
  std::string name = (std::filesystem::temp_directory_path() / "synth test's XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw InputError("cannot make a scratch folder");
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view text) const {
  std::ofstream(path_ / name, std::ios::binary) << text;
  return *this / name;
}

Ran run(const Command& command, std::string_view input) {
  const Scratch scratch;
  const Command redirected = {"sh", "-c", R"(exec "$@" <"$0in" >"$0out" 2>"$0err")", scratch / ""};
  std::ignore = scratch.write("in", input);
  int status = 0;
  waitpid(launch(joined(redirected, command), {}), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_text(scratch / "out"),
          read_text(scratch / "err")};
}

Ran synth(std::string_view line, const Command& more, std::string_view input) {
  return run(joined(split_command(shell_line({SYNTH_PROGRAM}) + " " + std::string(line)), more), input);
}

std::string source_file(const std::string& name) { return SYNTH_SOURCE_DIR "/" + name; }

std::string input_error(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

Findings solved(const Question& question, Method method, std::optional<Backend> solver, int threads) {
  return ask(question, {method, solver, {.threads = threads, .playouts = 6}});
}

Question question_from(std::string_view json) { return read_question(Field(Json::parse(json), "the question")); }

Positional example_game(const std::string& name) {
  Positional game{parse_positional(read_text(source_file("examples/" + name)), name)};
  return with_bound(game, game.last_bound());
}

Json certificate_json(const Findings& findings) {
  std::stringstream text;
  write_certificate(text, findings.certificate.value());
  return Json::parse(text);
}

Fate fate_of(const std::string& certificate) {
  try {
    std::istringstream text(certificate);
    check_certificate(read_certificate(text), {.playouts = 0});
    return Fate::kAccepted;
  } catch (const Refusal&) {
    return Fate::kRefused;
  } catch (const InputError&) {
    return Fate::kMalformed;
  }
}

void change_one_value(Json& json, Random& random) {
  Json* at = &json;
  while (at->is_structured() && !at->empty() && !random.one_in(12))
    at = &*std::next(at->begin(), random.between(0, static_cast<int>(at->size()) - 1));
  const std::vector<Json> junk = {
      nullptr, -1, -2, 0, 1, 7, 2'000'000'000, 1.5, "", "x", true, Json::array(), Json::object(), Json::array({0})};
  if (at->is_number_integer() && random.one_in(2)) {
    *at = at->get<Count>() + random.between(-2, 2);
  } else if (at->is_string() && !at->get<std::string>().empty() && random.one_in(2)) {
    at->get_ref<std::string&>()[0] = "0123456789abcdef"[random.between(0, 15)];
  } else {
    *at = random.pick(junk);
  }
}

}  // namespace synth::test
