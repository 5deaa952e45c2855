// Checkpoints, and searches that are split into jobs.
#include "synth/checkpoint_folder.hpp"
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

Count positions_of(const Ran& ran) { return ran.json()["stats"]["positions"].get<Count>(); }

/// Its positions repeat, so it is solved backwards.
Command repeating_game() {
  return {"game", source_file("tests/fixtures/checkpoint-1/ring.game"), "--method", "search"};
}

/// Puts mocks of Slurm's programs in the scratch folder, and returns the words that run a command beside them. sbatch
/// notes its arguments, and runs `job` for each task of the array. squeue shows it as pending once.
Command beside_mock_slurm(const Scratch& scratch, const std::string& job) {
  const auto program = [&](const std::string& name, const std::string& script) {
    std::filesystem::permissions(scratch.write(name, "#!/bin/bash\n" + script + "\n"),
                                 std::filesystem::perms::owner_all);
  };
  program("scontrol", "echo MaxArraySize = 1001");
  program("scancel", "");
  program("squeue", R"(mkdir "$0.once" 2>/dev/null && echo 77 PENDING "ReqNodeNotAvail, UnavailableNodes:n1"; true)");
  program("sbatch", R"(echo "$@" >"$0.arguments"
    for word; do case $word in
      --chdir=*) cd "${word#*=}" ;; --output=*) log=${word#*=} ;; --array=0-*) last=${word#*-*-*-} ;;
    esac; done
    script=${!#}
    for task in $(seq 0 "${last%\%*}"); do export SLURM_ARRAY_TASK_ID=$task; )" +
                        job + R"(
    done >>"$log" 2>&1
    echo 77)");
  return {"env", "PATH=" + scratch / "" + ":" + std::getenv("PATH")};
}

}  // namespace

TEST_CASE("stored checkpoints go on from their saved work", "[long-runs]") {
  const std::string stored = source_file("tests/fixtures/checkpoint-1/");
  const Command stones = {"imo2018", "--board", "6", "--k", "11", "--method", "search"};
  const std::vector<std::tuple<std::string, Command, bool>> cases = {
      {"stones", stones, false},
      {"stones-marked", stones, false},
      {"program", {"game", stored + "domineering.game", "--set", "w=4", "--set", "h=8"}, true},
      {"hex", {"game", stored + "hex.pg", "--after", "c4", "--after", "d3"}, true},
      {"states", repeating_game(), false}};
  for (const auto& [name, question, answer] : cases) {
    INFO(name);
    const Scratch scratch;
    std::filesystem::copy(stored + name, scratch / "saved", std::filesystem::copy_options::recursive);
    const Ran resumed = run(saving_in(scratch, question, {"--threads", "1"}));
    require_answer(resumed, answer);
    CHECK(positions_of(resumed) < 2 * positions_of(run(saving_in(Scratch(), question, {"--threads", "1"}))) / 3);
  }
}

TEST_CASE("a game whose positions repeat goes on from its checkpoint", "[long-runs]") {
  const Scratch scratch;
  const Command command = saving_in(scratch, repeating_game(), {"--threads", "1"});
  const Ran whole = run(command);
  require_answer(whole, false);
  const std::vector<Path> files = files_in(scratch, ".solved");
  REQUIRE(files.size() >= 3);
  const Ran again = run(command);
  require_answer(again, false);
  std::filesystem::resize_file(files.back(), std::filesystem::file_size(files.back()) - 5);
  const Ran cut = run(command);
  CHECK((cut.code == 2 && has(cut.err, files.back().filename().string())));
  std::filesystem::remove(files.back());
  const Ran rest = run(command);
  require_answer(rest, false);
  CHECK((positions_of(again) < positions_of(rest) && positions_of(rest) < positions_of(whole)));
}

TEST_CASE("a search goes on where its checkpoint cannot be written", "[long-runs]") {
  for (const Command& question :
       {Command{"imo2018", "--board", "6", "--k", "11", "--method", "search"}, repeating_game()}) {
    const Scratch scratch;
    const Ran ran = run(joined({"bash", "-c", R"(ulimit -f 1; "$@")", ""}, saving_in(scratch, question)));
    require_answer(ran, false);
    CHECK((has(ran.err, "warning: cannot write") && ran.json()["warnings"].size() == 1));
  }
}

TEST_CASE("a file of a checkpoint that failed is written with a later one", "[cli]") {
  const Scratch scratch;
  CheckpointFolder folder(scratch.write("blocked", "") + "/search");
  folder.add("first", "1");
  CHECK((folder.flush() && folder.names().contains("first")));
  std::filesystem::remove(scratch / "blocked");
  folder.add("second", "2");
  CHECK(!folder.flush());
  CHECK(read_text(folder.path() / "first") + read_text(folder.path() / "second") == "12");
}

TEST_CASE("a split search reserves memory, says why it is pending, and keeps the logs of failed jobs", "[long-runs]") {
  const Scratch scratch;
  const Command slurm = beside_mock_slurm(scratch, R"(echo node is ill; echo junk >task.json; sh "$script")");
  const Ran ran = run(joined(slurm, saving_in(scratch, {"angel", "--p", "1", "--rounds", "20"},
                                              {"--backend", "slurm", "--jobs", "1", "--threads", "1", "--memory",
                                               "1000", "--backend-arg=--mem-bind=local"})));
  INFO(ran.err);
  CHECK(has(read_text(scratch / "sbatch.arguments"), "--mem=1228M"));
  CHECK(has(ran.err, "77 is pending: ReqNodeNotAvail, UnavailableNodes:n1"));
  const Path log = files_in(scratch, ".log").at(0);
  CHECK(has(read_text(log), "node is ill"));
  CHECK((ran.code == 2 && has(ran.err, log.parent_path().filename().string())));
}

TEST_CASE("a result that shows late is not taken for a dead job's", "[bench]") {
  const Scratch scratch;
  std::ignore = scratch.write("a.cnf", "p cnf 0 0\n");
  const Command slurm =
      beside_mock_slurm(scratch, R"(sh "$script"; mv runs/a/*.json late; (sleep 3; mv late runs/a/0000-a.cnf.json) &)");
  const Ran ran = run(joined(slurm, {SYNTH_PROGRAM, "bench", "run", scratch / "", "--results", scratch / "out",
                                     "--backend", "slurm", "--solver", "a=sh -c 'exit 10'"}));
  CHECK((ran.code == 0 && has(ran.out, "1 of 1")));
}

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
