// How jobs divide a search.
#include "synth/search/job_claims.hpp"

#include "testing.hpp"

namespace synth::test {

TEST_CASE("a position is one job's until that job has stayed in it from one pause to the next", "[threads]") {
  const Scratch scratch;
  JobClaims first(scratch / "");
  JobClaims second(scratch / "");
  CHECK((first.admits(1) && !second.admits(1) && first.admits(1)));
  first.pause_at({{1, 10}, {2, 20}});
  second.pause_at({});
  CHECK((!second.admits(1) && !first.first_lead(1)));
  first.pause_at({{1, 11}, {3, 30}});
  second.pause_at({});
  CHECK((second.admits(1) && second.first_lead(1) == 11));
  CHECK((!second.admits(3) && second.admits(4)));
}

TEST_CASE("a claim ends when its job walks away, or when another gives that job up", "[threads]") {
  const Scratch scratch;
  JobClaims first(scratch / "");
  JobClaims second(scratch / "");
  CHECK((first.admits(1) && first.admits(2) && first.admits(3)));
  first.finish(3);
  first.pause_at({{1, 10}});
  CHECK((!second.admits(1) && second.admits(2) && !second.admits(3)));
  second.pause_at({});
  second.break_claims();
  CHECK((second.admits(1) && second.admits(3)));
}

}  // namespace synth::test
