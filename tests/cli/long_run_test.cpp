// Checkpoints, and searches that are split into jobs.
#include "testing.hpp"

namespace synth::test {
namespace {

/// Each takes a few seconds.
const Command& long_program() {
  static const Command words = {"game", source_file("examples/domineering.game"), "--set", "w=6", "--set", "h=7"};
  return words;
}
const Command& long_stones() {
  static const Command words = {"imo2018", "--board", "6x7", "--k", "12"};
  return words;
}

Command saving_in(const Scratch& scratch, const Command& question, const Command& more = {}) {
  return joined(joined(joined({SYNTH_PROGRAM}, question), {"--checkpoint", scratch / "saved", "--json", "--stats"}),
                more);
}

std::vector<Path> files_in(const Scratch& scratch, std::string_view extension) {
  std::vector<Path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch / "saved")) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

/// Runs the command and kills it, or one of its jobs, once a few chunks are saved. Then it runs it to the end.
constexpr const char* kKilling = R"script(
victim=$1 folder=$2
shift 2
"$@" >"$folder.out" &
coordinator=$!
until (($(find "$folder" -name '*.chunk' 2>/dev/null | wc -l) >= 4)); do sleep 0.05; done
if [[ $victim == job ]]; then
  for ((process = coordinator; ; )); do
    child=$(pgrep --oldest --parent "$process") || break
    process=$child
  done
  kill -KILL "$process"
  wait "$coordinator" && cat "$folder.out"
else
  kill -KILL "$coordinator"
  "$@"
fi
)script";

void require_answer(const Ran& ran, bool answer = true) {
  INFO(ran.err);
  REQUIRE(ran.code == 0);
  CHECK((ran.json()["answer"] == answer && ran.json()["checked"] == true));
}

}  // namespace

TEST_CASE("runs that each time out get to the end", "[long-runs]") {
  for (const Command& question : {long_program(), long_stones()}) {
    const Scratch scratch;
    const Ran first = run(saving_in(scratch, question, {"--threads", "1", "--timeout", "0.7"}));
    CHECK((first.code == 3 && !files_in(scratch, ".chunk").empty()));
    Ran last;
    for (int tries = 0; tries < 30 && (last.code == 3 || tries == 0); ++tries)
      last = run(saving_in(scratch, question, {"--timeout", std::to_string(2 + (tries / 3))}));
    require_answer(last, question == long_stones());
    const Ran again = run(saving_in(scratch, question, {"--cert", scratch / "c", "--cert-format", "packed"}));
    CHECK(again.json()["stats"]["positions"] < 50'000);
    CHECK(synth("check", {scratch / "c"}).code == 0);
  }
}

TEST_CASE("a search that outgrows its memory goes on from its checkpoint", "[long-runs]") {
  const Scratch scratch;
  require_answer(run(saving_in(scratch, {"angel", "--p", "1", "--rounds", "12"}, {"--memory", "130"})));
}

TEST_CASE("a checkpoint is for one question, and its damage is told", "[long-runs]") {
  const Scratch scratch;
  const Command question = {"angel", "--p", "1", "--rounds", "11"};
  require_answer(run(saving_in(scratch, question)));
  const Ran other = run(saving_in(scratch, {"angel", "--p", "1", "--rounds", "10"}));
  CHECK((other.code == 2 && has(other.err, "another question")));
  const Path chunk = files_in(scratch, ".chunk").at(0);
  std::filesystem::resize_file(chunk, std::filesystem::file_size(chunk) - 9);
  const Ran cut = run(saving_in(scratch, question));
  CHECK((cut.code == 2 && has(cut.err, chunk.filename().string()) && has(cut.err, "cut short")));
  std::filesystem::remove(chunk);
  require_answer(run(saving_in(scratch, question)));
  CHECK(has(synth("imo2018 --board 3 --k 2 --checkpoint", {scratch / ""}).err, "not empty"));
  CHECK(has(synth("imo2018 --board 3 --k 2 --jobs 2").err, "--checkpoint"));
  CHECK(has(synth("imo2026 --theta 60 --checkpoint", {scratch / "new"}).err, "finitely many"));
}

TEST_CASE("a best-first search goes on from its checkpoint", "[long-runs]") {
  const Scratch scratch;
  const Command hex = {"game", source_file("examples/hex-5x5.pg"), "--after", "a2"};
  const Json first = run(saving_in(scratch, hex)).json();
  const Json second = run(saving_in(scratch, hex)).json();
  CHECK((first["stats"]["positions"] > 1 && second["stats"]["positions"] == 0));
  CHECK((second["checked"] == true && second["answer"] == first["answer"]));
}

TEST_CASE("a split search outlives a killed job and a killed coordinator", "[long-runs]") {
  for (const char* victim : {"job", "coordinator"}) {
    const Scratch scratch;
    require_answer(run(joined({"bash", "-c", kKilling, "", victim, scratch / "saved"},
                              saving_in(scratch, long_program(), {"--jobs", "2", "--threads", "1"}))),
                   false);
  }
}

TEST_CASE("a search is split on GNU parallel, over ssh, and on Slurm", "[splitting]") {
  const Command split = {"--jobs", "2", "--threads", "1", "--timeout", "200", "--backend"};
  const std::vector<std::pair<Command, Command>> ways = {
      {{"bash", source_file("tests/scripts/with_sshd.sh")}, {"parallel", "--backend-arg=--sshlogin=2/loopback"}},
      {{"bash", source_file("tests/scripts/with_slurm.sh")}, {"slurm"}}};
  for (const auto& [wrapper, backend] : ways) {
    const Scratch scratch;
    const Ran ran = run(joined(wrapper, saving_in(scratch, long_stones(), joined(split, backend))));
    require_answer(ran);
    CHECK(std::ranges::any_of(std::filesystem::recursive_directory_iterator(scratch / "saved"),
                              [](const auto& entry) { return entry.path().filename().string().starts_with("done-"); }));
  }
}

}  // namespace synth::test
