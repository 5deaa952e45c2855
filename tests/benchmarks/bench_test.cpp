#include <unistd.h>

#include <csignal>
#include <thread>

#include "jobs/verdict_reader.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// A suite of files whose formulas do not matter. The last has no label.
std::string tiny_suite(const Scratch& scratch, int labelled) {
  Json instances = Json::array();
  for (int i = 0; i <= labelled; ++i) {
    const std::string name = std::to_string(i) + " $x's.cnf";
    std::ignore = scratch.write(name, "p cnf 1 1\n1 0\n");
    instances.push_back({{"file", name}, {"expected", i < labelled ? Json(true) : Json()}});
  }
  std::ignore = scratch.write("manifest.json", dump({{"instances", instances}}));
  return scratch / "";
}

std::string shell_solver(const std::string& name, const std::string& script) {
  return name + "=" + shell_line({"sh", "-c", script, "solver"}) + " {}";
}

Json report_on(const std::string& results) { return synth("bench report --json", {results}).json(); }

/// Whether some process has this word in its command line.
bool is_running(const std::string& word) {
  return std::ranges::any_of(std::filesystem::directory_iterator("/proc"), [&](const auto& process) {
    std::string line;
    std::getline(std::ifstream(process.path() / "cmdline"), line);
    return has(line, word);
  });
}

std::map<std::string, std::string> files_in(const Path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(folder).string()] = read_text(entry.path());
  }
  return files;
}

}  // namespace

TEST_CASE("verdicts are read from lines and exit codes", "[bench]") {
  const std::vector<std::tuple<const char*, int, std::optional<bool>>> cases = {
      {"s SATISFIABLE\n", 10, true}, {"", 20, false},         {"c sat\ns cnf 0 3 4", 0, false},
      {"s cnf -1 3 4\n", 0, {}},     {"r SAT\r\n", 0, true},  {"unsat\n", 0, false},
      {"UNSAT\n", 10, {}},           {"sat\nunsat\n", 0, {}}, {"sat\n", 1, {}},
      {"unknown\n", 0, {}}};
  for (const auto& [output, code, answer] : cases) {
    VerdictReader reader;
    reader.feed(output);
    CHECK(reader.finish(code << 8).answer == answer);
  }
  const Command words = {"a b", "it's", "", "$HOME", "\\\""};
  CHECK(split_command(shell_line(words)) == words);
  CHECK(split_command(R"(a\ b "c \" d")") == Command{"a b", "c \" d"});
}

TEST_CASE("the smoke suite is repeatable, and its labels are certified", "[examples]") {
  const Scratch scratch;
  for (const char* name : {"a", "b"})
    REQUIRE(synth("bench generate --suite smoke --seed 5", {scratch / name}).code == 0);
  CHECK((files_in(scratch / "a") == files_in(scratch / "b")));
  std::set<std::string> extensions;
  const Json manifest = Json::parse(read_text(scratch / "a/manifest.json"));
  for (const Json& instance : manifest["instances"]) {
    extensions.insert(Path(instance["file"].get<std::string>()).extension().string());
    CHECK(instance["expected"].is_null() != (instance.contains("certificate") || instance.contains("proof")));
    if (!instance.contains("certificate")) continue;
    const std::string certificate = read_text(scratch / ("a/" + instance["certificate"].get<std::string>()));
    CHECK(fate_of(certificate) == Fate::kAccepted);
    if (instance.contains("question")) CHECK(Json::parse(certificate)["answer"] == instance["expected"]);
  }
  CHECK(extensions.size() == 4);
  REQUIRE(synth("bench run --solver synth --formats synth=qcir", {scratch / "a", "--results", scratch / "out"}).code ==
          0);
  const Json score = report_on(scratch / "out")["solvers"]["synth"];
  CHECK((score["solved"] == 8 && score["input"] == "question"));
}

TEST_CASE("results under other settings are not mixed in", "[bench]") {
  const Scratch scratch;
  const Command campaign = {tiny_suite(scratch, 1), "--results", scratch / "out"};
  REQUIRE(synth("bench run --timeout 5 --solver a=true", campaign).code == 0);
  CHECK(synth("bench run --timeout 6 --solver a=true", campaign).code == 2);
  CHECK(synth("bench run --timeout 5 --solver a=false", campaign).code == 2);
  CHECK(synth("bench run --timeout 5 --solver b=no-such-solver", campaign).code == 2);
  CHECK(synth("bench run --timeout 5 --solver =cmd=true", campaign).code == 2);
  CHECK(synth("bench run --timeout 5 --solver @b,c=false", campaign).code == 0);
  CHECK(synth("bench report --csv", {scratch / "a.csv", scratch / "out"}).code == 0);
  CHECK(has(read_text(scratch / "a.csv"), "\"'@b,c\",all,0,0,0,0,2,0,20.00"));
  std::ignore = tiny_suite(scratch, 2);
  CHECK(synth("bench run --timeout 5 --solver a=true", campaign).code == 2);
}

TEST_CASE("a stored suite and its results of format 1 still open", "[bench]") {
  const Scratch scratch;
  const std::string stored = source_file("tests/fixtures/campaign-1");
  CHECK(synth("bench report --svg", {scratch / "a.svg", stored + "/results"}).code == 0);
  CHECK(has(read_text(scratch / "a.svg"), "2 of 2 solved"));
  REQUIRE(synth("bench run --solver synth", {stored + "/suite", "--results", scratch / "out"}).code == 0);
  CHECK(report_on(scratch / "out")["solvers"]["synth"]["solved"] == 2);
}

TEST_CASE("bad solvers are scored rightly, and leave no process", "[bad-solvers]") {
  const Scratch scratch;
  const std::string mark = "86" + std::to_string(getpid());
  const std::vector<std::tuple<std::string, std::string, std::string>> solvers = {
      {"honest", R"(test -f "$1" && exit 10)", "solved"},
      {"liar", "echo s UNSATISFIABLE", "wrong"},
      {"crash", "echo SAT; kill -SEGV $$", "errors"},
      {"torn", "echo SAT; exit 20", "errors"},
      {"hang", "trap '' TERM; sleep " + mark, "timeouts"},
      {"fork", "(setsid sleep " + mark + " &); sleep " + mark + " & exit 10", "solved"},
      {"flood", "yes " + mark, "timeouts"},
      {"glutton", "(head -c 400000000 /dev/zero | tail >/dev/null; sleep " + mark + ") & wait", "memouts"},
  };
  Command arguments = {tiny_suite(scratch, 1), "--results", scratch / "out"};
  for (const auto& [name, script, grade] : solvers)
    arguments = joined(arguments, {"--solver", shell_solver(name, script)});
  REQUIRE(synth("bench run --timeout 2 --memory 40 --jobs 2", arguments).code == 0);
  CHECK(!is_running(mark));
  const Ran report = synth("bench report --json", {scratch / "out"});
  INFO(report.out);
  CHECK(report.code == 1);
  for (const auto& [name, script, grade] : solvers)
    CHECK(report.json()["solvers"][name][grade] == (name == "liar" ? 1 : 2));
  CHECK(report.json()["solvers"]["hang"]["par2"] == 8);
  CHECK((has(report.out, "WRONG: liar") && has(report.out, "DISAGREEMENT")));
}

TEST_CASE("a campaign killed with SIGKILL resumes to a complete result", "[bad-solvers]") {
  const Scratch scratch;
  const std::string mark = "87" + std::to_string(getpid());
  // The second run kills the campaign, which is its wrapper's parent, and then hangs.
  const std::string script =
      R"(case "$1" in */1\ *) mkdir "$1.once" && kill -KILL $(cut -d" " -f4 /proc/$PPID/stat) && sleep )" + mark +
      "; esac; exit 10";
  const Command campaign = {tiny_suite(scratch, 3), "--results", scratch / "out", "--solver",
                            shell_solver("a", script)};
  REQUIRE(synth("bench run", campaign).code == -SIGKILL);
  for (int waited = 0; is_running(mark) && waited < 200; ++waited)
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  CHECK(!is_running(mark));
  CHECK(report_on(scratch / "out")["solvers"]["a"]["pending"] == 3);
  CHECK(has(synth("bench run", campaign).out, "3 of 3"));
  CHECK(report_on(scratch / "out")["solvers"]["a"]["solved"] == 4);
}

TEST_CASE("real solvers agree with the smoke suite, on every back end", "[backends]") {
  const Scratch scratch;
  REQUIRE(synth("bench generate", {scratch / "suite"}).code == 0);
  const auto verdicts = [&](const Command& prefix, const std::string& backend, const Command& options) {
    const Command command = {SYNTH_PROGRAM,     "bench",     "run",   scratch / "suite", "--results",
                             scratch / backend, "--backend", backend, "--jobs",          "2",
                             "--solver",        "depqbf"};
    const Ran ran = run(joined(joined(prefix, command), options));
    INFO(ran.err);
    REQUIRE(ran.code == 0);
    std::map<std::string, Json> answers;
    const Json report = report_on(scratch / backend);
    for (const Json& one : report["runs"]) {
      CHECK(one["grade"] == "solved");
      if (one["solver"] == "depqbf") answers[one["file"].get<std::string>()] = one["answer"];
    }
    return answers;
  };
  const auto local = verdicts({}, "local", {"--solver", "cadical", "--solver", "z3"});
  CHECK(local.size() == 8);
  CHECK(verdicts({}, "parallel", {"--backend-arg=--sshlogin", "--backend-arg", ":"}) == local);
  CHECK(verdicts({"bash", source_file("tests/scripts/with_slurm.sh")}, "slurm", {"--backend-arg=--time=5"}) == local);
}

TEST_CASE("Slurm's jobs are awaited on a hidden partition, through filters and a failing squeue", "[backends]") {
  const Scratch scratch;
  const std::string suite = tiny_suite(scratch, 3);
  const auto wrap = [&](const std::string& name, const std::string& before) {
    const std::string path = scratch.write(name, "#!/bin/sh\n" + before + "\nexec " + find_program(name) + " \"$@\"\n");
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  };
  wrap("squeue", R"(mkdir "$0.once" 2>/dev/null && exit 1)");
  wrap("sbatch", R"(echo "$@" >"$0.log")");
  const Ran ran = run({"bash",
                       source_file("tests/scripts/with_slurm.sh"),
                       "env",
                       "SQUEUE_PARTITION=main",
                       "PATH=" + suite + ":" + std::getenv("PATH"),
                       SYNTH_PROGRAM,
                       "bench",
                       "run",
                       suite,
                       "--results",
                       scratch / "out",
                       "--backend",
                       "slurm",
                       "--backend-arg=--partition=quiet",
                       "--timeout",
                       "90",
                       "--memory",
                       "100",
                       "--solver",
                       shell_solver("slow", "sleep 1; exit 10")});
  INFO(ran.err);
  CHECK(ran.code == 0);
  CHECK(report_on(scratch / "out")["solvers"]["slow"]["solved"] == 4);
  CHECK(has(read_text(scratch / "sbatch.log"), "--time=3 --mem=238M"));
}

TEST_CASE("--jobs counts for all of GNU parallel's machines together", "[backends]") {
  const Scratch scratch;
  // In place of ssh, it runs the command here. Like sshd it sets SHELL, with which parallel starts a remote command.
  const std::string ssh = scratch.write("mock-ssh", "#!/bin/sh\nshift 2\nSHELL=/bin/sh exec sh -c \"$*\"\n");
  std::filesystem::permissions(ssh, std::filesystem::perms::owner_all);
  const std::string solver = shell_solver("a", R"(cd "${1%/*}"; printf + >>turns; sleep 1; printf - >>turns; exit 10)");
  REQUIRE(run({"env", "PARALLEL_SSH=mock-ssh", "PATH=" + scratch / "" + ":" + std::getenv("PATH"), SYNTH_PROGRAM,
               "bench", "run", tiny_suite(scratch, 4), "--results", scratch / "out", "--solver", solver, "--backend",
               "parallel", "--jobs", "2", "--backend-arg=--sshlogin=2/one.invalid,2/two.invalid"})
              .code == 0);
  int running = 0;
  int most = 0;
  for (const char turn : read_text(scratch / "turns")) most = std::max(most, running += turn == '+' ? 1 : -1);
  CHECK((most == 2 && report_on(scratch / "out")["solvers"]["a"]["solved"] == 5));
}

TEST_CASE("a back end that fails is noticed", "[bench]") {
  const Scratch scratch;
  const std::string suite = tiny_suite(scratch, 1);
  for (const auto& [script, cause] :
       {std::pair("exit 1", "not GNU parallel"), {"echo GNU parallel; test $1 = --version", "back end failed"}}) {
    std::filesystem::permissions(scratch.write("parallel", std::string("#!/bin/sh\n") + script),
                                 std::filesystem::perms::owner_all);
    const Ran ran = run({"env", "PATH=" + suite + ":" + std::getenv("PATH"), SYNTH_PROGRAM, "bench", "run", suite,
                         "--results", scratch / "out", "--backend", "parallel", "--solver", "a=true"});
    CHECK((ran.code == 2 && has(ran.err, cause)));
  }
}

TEST_CASE("a solver cannot read the status", "[bench]") {
  const Scratch scratch;
  REQUIRE(synth("bench generate", {scratch / "suite"}).code == 0);
  REQUIRE(synth("bench run --formats cheat=smt2",
                {scratch / "suite", "--results", scratch / "out", "--solver",
                 shell_solver("cheat", R"(grep -q check-sat "$1" && ! grep -q :status "$1" && exit 10)")})
              .code == 0);
  const Json score = report_on(scratch / "out")["solvers"]["cheat"];
  CHECK((score["errors"] == 0 && score["wrong"] > 0));
}

}  // namespace synth::test
