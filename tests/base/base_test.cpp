#include <gmpxx.h>

#include <sstream>

#include "base/sha256.hpp"
#include "testing.hpp"

namespace synth::test {

TEST_CASE("rationals agree with GMP on both sides of a machine word", "[base]") {
  Random random(7);
  const auto draw = [&] {
    const auto part = [&] { return static_cast<long>(random.next() >> random.between(24, 63)) + 1; };
    mpq_class value(random.one_in(2) ? part() : -part(), part());
    value.canonicalize();
    return value;
  };
  for (int i = 0; i < 3000; ++i) {
    const auto exactly = [](const mpq_class& value) { return Rational::parse(value.get_str()).value(); };
    const mpq_class a = draw();
    const mpq_class b = draw();
    REQUIRE((exactly(a) + exactly(b)).text() == mpq_class(a + b).get_str());
    REQUIRE((exactly(a) * exactly(b)).text() == mpq_class(a * b).get_str());
    REQUIRE((exactly(a) / exactly(b)).text() == mpq_class(a / b).get_str());
    REQUIRE((exactly(a) < exactly(b)) == (a < b));
  }
}

TEST_CASE("SHA-256 agrees with sha256sum around the block size", "[base]") {
  for (const int size : {0, 3, 55, 56, 64, 200}) {
    std::istringstream in(std::string(size, 'x'));
    CHECK(sha256_of(in) == run({"sha256sum"}, in.str()).out.substr(0, 64));
  }
}

TEST_CASE("a write that fails leaves the old file and no draft", "[base]") {
  const Scratch scratch;
  const std::string path = scratch.write("kept", "old");
  CHECK_THROWS(write_file(path, [](std::ostream& out) {
    out << "half";
    throw InputError("broken off");
  }));
  CHECK(read_text(path) == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(scratch / ""), {}) == 1);
}

}  // namespace synth::test
