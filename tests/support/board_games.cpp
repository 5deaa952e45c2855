#include "board_games.hpp"

#include <utility>
#include <vector>

#include "base/files.hpp"
#include "base/lists.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/boards/verify.hpp"
#include "kernel/games/table.hpp"
#include "kernel/regions/regions.hpp"
#include "testing.hpp"

namespace synth::test {

std::string board_source(const std::string& name) {
  return read_text(source_file("tests/fixtures/boards/" + name + ".game"));
}

Question board_question(const std::string& source, const Json& set) {
  Json json = {{"game", "game"}, {"source", source}};
  if (!set.empty()) json["set"] = set;
  return read_question(Field(json, "the question"));
}

std::string slightly_changed(const std::string& source, Random& random) {
  const std::vector<std::pair<std::string, std::string>> changes = {{"1..", "2.."},
                                                                    {"+ 1", "+ 2"},
                                                                    {"- 1", "- 2"},
                                                                    {" and ", " or "},
                                                                    {"= false", "= true"},
                                                                    {"..n", "..n - 1"},
                                                                    {"== ", "!= "},
                                                                    {"<=", "<"},
                                                                    {"all(", "any("},
                                                                    {"not ", ""},
                                                                    {"3}", "2}"},
                                                                    {"= true", "= false"},
                                                                    {" where ", " where n != 5 and "},
                                                                    {"i, ", "1, "}};
  for (;;) {
    const auto& [old, fresh] = random.pick(changes);
    std::vector<std::size_t> spots;
    for (std::size_t at = source.find(old, source.find("\nvar")); at != std::string::npos;
         at = source.find(old, at + 1))
      spots.push_back(at);
    if (!spots.empty()) return std::string(source).replace(random.pick(spots), old.size(), fresh);
  }
}

std::string disagreements(const Certificate& certificate, int most) {
  const CompiledGame& game = *only<CompiledGame>(*certificate.question);
  Rules rules = game.rules();
  const Expr hero_wins = read_condition(rules, certificate.claim.condition.value());
  std::vector<Values> sizes(1);
  while (sizes[0].size() < rules.parameters.size()) {
    for (const Values& shorter : std::exchange(sizes, {})) {
      for (int value = 0; value <= most; ++value) sizes.push_back(joined(shorter, {value}));
    }
  }
  std::string wrong;
  for (const Values& size : sizes) {
    Assignment point;
    for (const int variable : rules.parameters) point.emplace(variable, size[point.size()]);
    At at(rules.exprs, point);
    if (!at.holds(rules.assumption)) continue;
    const Json question = boards::question_at(game, size);
    const Findings found = solved(read_question(Field(question, "the question")), Method::kSearch);
    if (found.verdict().answer != at.holds(hero_wins)) wrong += dump(question["set"]);
  }
  return wrong;
}

}  // namespace synth::test
