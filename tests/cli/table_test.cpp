// Tables whose entries are saved, each by a job of its own.
#include "testing.hpp"

namespace synth::test {
namespace {

/// Alice wins unless n is a multiple of 4.
Command saved_bachet(const Scratch& scratch, const std::string& range, const Command& more = {}) {
  const std::string game = scratch.write("pile.game", R"(players Alice, Bob
param n = 1
var pile: 0..100 = n
loop { for p: players { p picks take: 1..3 where take <= pile
pile = pile - take } })");
  return joined({SYNTH_PROGRAM, "game", game, "--set", "n=" + range, "--checkpoint", scratch / "saved", "--json"},
                more);
}

void require_bachet_table(const Ran& ran, int size) {
  INFO(ran.err);
  REQUIRE(ran.code == 0);
  const Json table = ran.json()["table"];
  REQUIRE(std::ssize(table) == size);
  for (int n = 1; n <= size; ++n) CHECK((table[n - 1]["set"]["n"] == n && table[n - 1]["answer"] == (n % 4 != 0)));
}

/// Kills the command once half of 40 entries are saved, and runs it again. Solving an entry again would replace its
/// file, so the second names that the files are given in between must stay the same files.
constexpr const char* kKillingHalfway = R"script(
folder=$1
shift
"$@" >/dev/null &
while kill -0 $! && (($(ls "$folder/entries" 2>/dev/null | wc -l) < 20)); do sleep 0.01; done
kill -KILL $!
mkdir "$folder.before" && ln "$folder"/entries/*.json "$folder.before"
"$@" || exit
for file in "$folder.before"/*; do [[ $file -ef $folder/entries/${file##*/} ]] || exit 9; done
)script";

void require_resumed(const Command& wrapper, const Command& backend) {
  const Scratch scratch;
  const Command killing = {"bash", "-c", kKillingHalfway, "", scratch / "saved"};
  require_bachet_table(run(joined(joined(wrapper, killing), saved_bachet(scratch, "1..40", backend))), 40);
  CHECK(names_in(scratch / "saved.before").size() >= 20);
}

}  // namespace

TEST_CASE("a table that is killed goes on with the entries that are left", "[tables]") {
  require_resumed({}, {"--jobs", "2"});
}

TEST_CASE("a killed table goes on under GNU parallel", "[tables-parallel]") {
  require_resumed({}, {"--backend", "parallel", "--jobs", "2"});
}

TEST_CASE("a killed table goes on under Slurm", "[tables-slurm]") {
  require_resumed({"env", "NODE_CPUS=10", "ARRAY_SIZE=20", "bash", source_file("tests/scripts/with_slurm.sh")},
                  {"--backend", "slurm"});
}

TEST_CASE("a table's checkpoint serves wider ranges, and no other game", "[tables]") {
  const Scratch scratch;
  const Ran narrow = run(saved_bachet(scratch, "2..3"));
  const Ran wide = run(saved_bachet(scratch, "1..4"));
  require_bachet_table(wide, 4);
  CHECK(wide.json()["table"][1] == narrow.json()["table"][0]);
  CHECK(has(run(saved_bachet(scratch, "1..4", {"--winner"})).err, "another question"));

  const Command same = saved_bachet(scratch, "1..4");
  std::filesystem::rename(scratch / "saved/entries/at_1.json", scratch / "saved/entries/at_4.json");
  CHECK(has(run(same).err, "at_4.json"));
  std::ignore = scratch.write("pile.game", replaced(read_text(scratch / "pile.game"), "1..3", "1..2"));
  CHECK(has(run(same).err, "another question"));
}

TEST_CASE("an unknown entry is tried again only with other limits", "[tables]") {
  const Scratch scratch;
  const auto with_timeout = [&](const std::string& seconds) {
    return synth("imo2018 --board 9 --k 22..22 --threads 1 --json --timeout", {seconds, "--checkpoint", scratch / "s"});
  };
  const Ran first = with_timeout("0.1");
  CHECK((first.code == 3 && first.json()["table"][0]["reason"] == "timeout"));
  CHECK(with_timeout("0.1").json()["table"] == first.json()["table"]);
  CHECK(with_timeout("0.2").json()["table"] != first.json()["table"]);
}

TEST_CASE("a table of jobs tells an entry's mistake, and needs no checkpoint", "[tables]") {
  const Scratch scratch;
  const Ran bad = synth("imo2026 --theta 179..180 --checkpoint", {scratch / "saved"});
  CHECK((bad.code == 2 && bad.err == synth("imo2026 --theta 180").err));

  make_folder(scratch / "here");
  const Ran ran =
      run({"env", "-C", scratch / "here", SYNTH_PROGRAM, "imo2018", "--board", "2..3", "--max", "--jobs", "2"});
  CHECK((ran.code == 0 && ran.out == "board=2: 2\nboard=3: 4\n" && names_in(scratch / "here").empty()));
}

TEST_CASE("a stored table goes on", "[tables]") {
  const Scratch scratch;
  std::filesystem::copy(source_file("tests/fixtures/table-1"), scratch / "saved",
                        std::filesystem::copy_options::recursive);
  const Json table = synth("imo2018 --board 2..4 --max --json --checkpoint", {scratch / "saved"}).json()["table"];
  CHECK(table[1] == Json::parse(read_text(scratch / "saved/entries/at_3.json"))["entry"]);
  CHECK((table[1]["value"] == 4 && table[2]["value"] == 4));
}

}  // namespace synth::test
