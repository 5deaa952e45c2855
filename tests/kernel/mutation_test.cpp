// A changed certificate is refused, or else its claim is still true.
#include "brute_force.hpp"
#include "kernel/certificate/document.hpp"
#include "kernel/games/table.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

Json stones_certificate(int k, Method method) {
  return certificate_json(solved(with_bound(stones_on(BoardSize{4, 4}), k), method));
}

}  // namespace

TEST_CASE("each kind of damage to a lemma proof is refused", "[mutation]") {
  for (const int k : {4, 5}) {
    const Json good = stones_certificate(k, Method::kQbf);
    REQUIRE(fate_of(dump(good)) == Fate::kAccepted);
    const auto after = [&](const std::function<void(Json&, Json&)>& change) {
      Json bad = good;
      change(bad, bad["proofs"][0]);
      return fate_of(dump(bad));
    };
    const std::size_t root = good["proofs"][0]["lemmas"].size() - 1;
    CHECK(after([&](Json& all, Json&) { all["answer"] = k == 5; }) == Fate::kRefused);
    CHECK(after([&](Json& all, Json& proof) { all["answer"] = proof["answer"] = k == 5; }) == Fate::kRefused);
    CHECK(after([&](Json& all, Json&) { all["question"]["k"] = 9 - k; }) == Fate::kRefused);
    CHECK(after([&](Json&, Json& proof) { proof["lemmas"][root][2][0][0] = kPass; }) == Fate::kRefused);
    CHECK(after([&](Json&, Json& proof) { proof["lemmas"][root][2][0][0] = 16; }) == Fate::kRefused);
    CHECK(after([&](Json&, Json& proof) { proof["lemmas"][root][2][0][1] = root; }) == Fate::kRefused);
    CHECK(after([&](Json&, Json& proof) { proof["lemmas"][root][2][0][1] = 0; }) == Fate::kRefused);
    CHECK(after([&](Json&, Json& proof) { proof["lemmas"][root][2][0][1] = kSettled; }) == Fate::kRefused);
    CHECK(after([&](Json&, Json& proof) { proof["lemmas"][root][2].erase(0); }) == Fate::kRefused);
    CHECK(after([&](Json&, Json& proof) { proof["lemmas"].erase(root); }) == Fate::kRefused);
    CHECK(after([&](Json&, Json& proof) { proof["lemmas"].erase(root / 2); }) == Fate::kRefused);
    CHECK(after([&](Json&, Json& proof) { std::swap(proof["symmetries"][0][0], proof["symmetries"][0][1]); }) ==
          Fate::kRefused);
    CHECK(after([&](Json&, Json& proof) { proof["symmetries"][0] = identity(16); }) == Fate::kRefused);
    CHECK(after([&](Json& all, Json&) { all["format"] = kCertificateFormat + 1; }) == Fate::kMalformed);
  }
}

TEST_CASE("a template with one cell changed or dropped is refused", "[mutation]") {
  const Json partition = stones_certificate(5, Method::kTemplate);
  const Json reserve = stones_certificate(4, Method::kTemplate);
  const Json layers = certificate_json(solved(with_bound(Angel(1, 1, 1), 3)));
  const auto after = [](Json bad, const std::function<void(Json&)>& change) {
    change(bad["proofs"][0]["template"]["groups"]);
    return fate_of(dump(bad));
  };
  CHECK(after(partition, [](Json& parts) { std::swap(parts[0][0], parts[1][0]); }) == Fate::kRefused);
  CHECK(after(partition, [](Json& parts) { parts[0].erase(0); }) == Fate::kRefused);
  CHECK(after(partition, [](Json& parts) { parts.push_back(Json::array()); }) == Fate::kRefused);
  CHECK(after(reserve, [](Json& cells) { cells[0][0] = cells[0][1]; }) == Fate::kRefused);
  CHECK(after(reserve, [](Json& cells) { cells[0] = {0, 1, 2, 3, 4, 5, 6}; }) == Fate::kRefused);
  CHECK(after(reserve, [](Json& cells) { cells[0] = {0, 2, 5, 7, 8, 10}; }) == Fate::kRefused);
  CHECK(after(layers, [](Json& groups) { groups[2] = {0, 0, 0, 1, 1, 0, 0, 0}; }) == Fate::kRefused);
  CHECK(after(layers, [](Json& groups) { groups[0][0] = 2; }) == Fate::kRefused);
  CHECK(after(layers, [](Json& groups) { groups.erase(2); }) == Fate::kRefused);
  Json paired = reserve;
  paired["proofs"][0]["template"]["kind"] = "paired";
  CHECK(after(paired, [](Json& cells) { cells[0] = {0, 1, 2, 3, 4, 5, 6}; }) == Fate::kAccepted);
  CHECK(after(paired, [](Json& cells) { cells[0] = {0, 1, 2, 3, 6, 14, 15}; }) == Fate::kRefused);
}

TEST_CASE("a proof moved to a neighbouring game passes only where its claim holds", "[mutation]") {
  Random random(12);
  int refused = 0;
  int accepted = 0;
  for_random_games(300, 13, [&]<class Game>(const Game& game) {
    const Json good = certificate_json(solved(game, random.one_in(2) ? Method::kQbf : Method::kSearch));
    for (int i = 0; i < 12; ++i) {
      Json bad = good;
      change_one_value(bad["question"], random);
      if (random.one_in(3)) bad["answer"] = bad["proofs"][0]["answer"] = good["answer"] != true;
      if (random.one_in(3)) change_one_value(bad["proofs"], random);
      // A larger board or a longer game would be beyond the brute force.
      const auto too_large = [&](const char* key) {
        return bad["question"].is_object() && bad["question"].contains(key) &&
               bad["question"][key] > good["question"].value(key, Json(0));
      };
      if (std::ranges::any_of(std::array{"board", "p", "rounds", "burns", "box"}, too_large) ||
          (good["question"].contains("box") && !bad["question"].contains("box")))
        continue;
      INFO(dump(bad));
      const Fate fate = fate_of(dump(bad));
      refused += fate == Fate::kRefused ? 1 : 0;
      if (fate != Fate::kAccepted) continue;
      const Game moved = *only<Game>(*question_from(dump(bad["question"])));
      if constexpr (std::is_same_v<Game, Angel>) {
        if (moved.box != game.box) continue;
      }
      ++accepted;
      REQUIRE(bad["answer"] == brute_force(moved));
    }
  });
  CHECK(refused > share_of(500));
  CHECK(accepted > share_of(300));
}

TEST_CASE("no damaged file crashes the checker", "[mutation]") {
  Random random(14);
  for (const auto& entry : std::filesystem::directory_iterator(source_file("tests/fixtures/certificates-1"))) {
    const std::string text = read_text(entry.path());
    INFO(entry.path().string());
    REQUIRE(fate_of(text) == Fate::kAccepted);
    for (int i = 0; i < share_of(100); ++i) {
      Json bad = Json::parse(text);
      change_one_value(bad, random);
      INFO(dump(bad));
      CHECK_NOTHROW(fate_of(dump(bad)));
      CHECK(fate_of(text.substr(0, random.between(0, static_cast<int>(text.size()) - 3))) == Fate::kMalformed);
    }
  }
  CHECK(fate_of(std::string(100'000, '[')) == Fate::kMalformed);
}

TEST_CASE("a question that could be read in two ways is malformed", "[mutation]") {
  const auto with = [](const std::string& keys) {
    return fate_of(R"({"format":1,"answer":true,"proofs":[{"answer":true,"template":{"kind":"counting","groups":[]}}],)"
                   R"("question":{"game":"angel","p":1,"rounds":1,)" +
                   keys + "}}");
  };
  CHECK(with(R"("burns":1)") == Fate::kAccepted);
  CHECK(with(R"("burns":9)") == Fate::kRefused);
  CHECK(with(R"("burns":9,"burns":1)") == Fate::kMalformed);
  CHECK(with(R"("Burns":9)") == Fate::kMalformed);
}

}  // namespace synth::test
