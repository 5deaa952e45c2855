// Packed certificates: they hold what JSON does, and damage is told.
#include <sstream>

#include "kernel/certificate/packed_lemmas.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

std::string encoded(const Certificate& certificate, Encoding encoding) {
  std::ostringstream out;
  write_certificate(out, certificate, encoding);
  return out.str();
}

/// One zstd frame of raw and run-length blocks that doesn't state its size: `bytes`, and then so many runs of 100 kB.
std::string unsized_block(const std::string& bytes, int runs) {
  const auto little_endian = [](std::size_t number, int length) {
    std::string digits;
    for (int i = 0; i < length; ++i) digits += static_cast<char>(number >> (8 * i));
    return digits;
  };
  std::string frame("\x28\xb5\x2f\xfd\x00\x38", 6);
  frame += little_endian(bytes.size() << 3, 3) + bytes;
  for (int run = 0; run < runs; ++run) frame += little_endian((100'000 << 3) | 2, 3) + " ";
  frame += little_endian(1, 3);
  return little_endian(frame.size(), 4) + frame;
}

}  // namespace

TEST_CASE("a frame need not state its size", "[mutation]") {
  std::istringstream whole(unsized_block("abc", 3));
  CHECK(read_block(whole) == "abc" + std::string(300'000, ' '));
  std::string cut = unsized_block("abc", 3);
  cut[0] = static_cast<char>(cut[0] - 3);
  std::istringstream unfinished(cut);
  CHECK(has(input_error([&] { read_block(unfinished); }), "damaged"));
  const Scratch scratch;
  const Ran ran =
      synth("check --memory 100 --json", {scratch.write("bomb", "\x89synth\n\x01" + unsized_block("", 15'000))});
  CHECK((ran.code == 3 && ran.json()["reason"] == "memory"));
}

TEST_CASE("every stored certificate comes back from packing as it was", "[mutation]") {
  for (const char* folder :
       {"tests/fixtures/certificates-1", "tests/fixtures/certificates-2", "tests/fixtures/certificates-3"}) {
    for (const auto& entry : std::filesystem::directory_iterator(source_file(folder))) {
      INFO(entry.path().string());
      std::istringstream packed(encoded(load_certificate(entry.path()), Encoding::kPacked));
      const std::string back = encoded(read_certificate(packed), Encoding::kJson);
      // The stored text has been through none of our readers, so whatever one of them drops is missed.
      const nlohmann::json stored = nlohmann::json::parse(read_text(entry.path()));
      if (nlohmann::json::parse(back)["format"] == stored["format"]) {
        CHECK(nlohmann::json::parse(back) == stored);
      } else {
        CHECK(nlohmann::json::parse(back)["answer"] == stored["answer"]);
        CHECK(fate_of(back) == Fate::kAccepted);
      }
    }
  }
}

TEST_CASE("a packed certificate that is cut or changed is malformed", "[mutation]") {
  const Certificate certificate = load_certificate(source_file("tests/fixtures/certificates-1/stones-lemmas.json"));
  const std::string packed = encoded(certificate, Encoding::kPacked);
  REQUIRE(fate_of(packed) == Fate::kAccepted);
  CHECK(fate_of(packed + "x") == Fate::kMalformed);
  Random random(5);
  for (int i = 0; i < 100; ++i) {
    const std::size_t at = random.next() % packed.size();
    CHECK(fate_of(packed.substr(0, at)) == Fate::kMalformed);
    std::string changed = packed;
    changed[at] = static_cast<char>(changed[at] ^ 1);
    // A frame's header has bits that mean nothing, so a change may leave all as it was.
    if (fate_of(changed) == Fate::kMalformed) continue;
    std::istringstream same(changed);
    CHECK(encoded(read_certificate(same), Encoding::kJson) == encoded(certificate, Encoding::kJson));
  }
}

TEST_CASE("columns of nonsense under a good checksum are malformed, or are lemmas", "[mutation]") {
  Random random(6);
  int malformed = 0;
  for (int i = 0; i < 300; ++i) {
    std::stringstream file;
    write_block(file, std::string{20, 1, 100, 100, 1}, Packing::kFast);
    for (int block = 0; block < 10; ++block) {
      std::string bytes(200, 0);
      std::ranges::generate(bytes, [&] { return static_cast<char>(random.between(0, random.one_in(30) ? 255 : 2)); });
      write_block(file, bytes, Packing::kFast);
    }
    Lemmas lemmas;
    try {
      read_packed(file, lemmas);
      CHECK(lemmas.size() == 20);
    } catch (const InputError&) {
      ++malformed;
    }
  }
  CHECK(malformed > 0);
}

TEST_CASE("a small file that unpacks to a great deal meets the memory limit", "[limits]") {
  const Scratch scratch;
  std::ostringstream bomb;
  bomb << "\x89synth\n\x01";
  write_block(bomb, std::string(300'000'000, ' '), Packing::kFast);
  const Ran ran = synth("check --memory 100 --json", {scratch.write("bomb", bomb.str())});
  CHECK((ran.code == 3 && ran.json()["reason"] == "memory"));
}

TEST_CASE("a large proof packs to under an eighth, and is read by its content", "[values]") {
  const Scratch scratch;
  for (const char* format : {"json", "packed"})
    REQUIRE(synth("imo2018 --board 5x9 --k 13 --threads 1 --cert-format", {format, "--cert", scratch / format}).code ==
            0);
  CHECK(8 * std::filesystem::file_size(scratch / "packed") < std::filesystem::file_size(scratch / "json"));
  CHECK(run({SYNTH_CHECK_PROGRAM, scratch / "packed"}).code == 0);
}

}  // namespace synth::test
