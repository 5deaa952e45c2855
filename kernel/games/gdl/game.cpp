#include "kernel/games/gdl/game.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "kernel/games/gdl/slips.hpp"

namespace synth {
namespace gdl {
namespace {

constexpr Count kBestScore = 100;

class MatchScript final : public Script {
 public:
  MatchScript(const SourceFile& file, Task task) : match_(std::make_shared<const Match>(file, task)) {}

  [[nodiscard]] std::string player(int number) const override { return match_->role_name(number); }
  [[nodiscard]] Rules compile(int hero) const override { return gdl::compile(*match_, hero); }
  [[nodiscard]] Source source() const override { return match_; }
  [[nodiscard]] std::string key() const override {
    return "A move is a term of the file, as in (mark 1 2). The outer brackets may be left out.";
  }
  [[nodiscard]] std::string unit() const override { return "step"; }
  [[nodiscard]] std::string aim(int /*hero*/) const override {
    const auto& [score, commits_first] = match_->task;
    const std::string goal = score ? fmt::format("a score of {}{}", *score < kBestScore ? "at least " : "", *score)
                                   : "a score above the other role's";
    return "force " + goal + (commits_first == Side::kFoe ? " by choosing second in each step" : "");
  }

  [[nodiscard]] std::vector<std::string> warnings(int hero) const override {
    std::vector<std::string> all = undefined_predicates(match_->description, {kInit, kNext, kLegal, kGoal, kTerminal});
    const auto goals = match_->goals_of(match_->grounding.possible, hero);
    if (!goals.empty() && goals.rbegin()->first < match_->task.score)
      all.push_back(fmt::format("no goal of {} reaches {}, as the greatest is {}: see --score and --winner",
                                printable(player(hero)), match_->task.score.value(), goals.rbegin()->first));
    return all;
  }

 private:
  std::shared_ptr<const Match> match_;
};

Count score_asked(const Field& question) {
  const auto score = question.find("score");
  if (!score || !score->json().is_string()) return score ? score->integer() : kBestScore;
  const Count typed = parse_integer(score->text()).value_or(-1);
  if (typed < 0 || typed > kMostCount)
    throw InputError("a goal value is a whole number from 0, and not " + quote(score->text()));
  return typed;
}

std::shared_ptr<const Script> read_match(const std::vector<SourceFile>& files, const Field& question) {
  Task task{.commits_first = question.flag("second") ? Side::kFoe : Side::kHero};
  if (question.flag("lead") && question.find("score")) question.fail(R"(has both "lead" and "score")");
  if (!question.flag("lead")) task.score = score_asked(question);
  return std::make_shared<MatchScript>(files[0], task);
}

}  // namespace

Match::Match(const SourceFile& file, Task asked)
    : description(read_description(file)), constants(description), grounding(ground(description)), task(asked) {
  const Terms& terms = grounding.possible.terms;
  for (const Ground goal : grounding.possible.atoms(kGoal)) {
    if (!parse_integer(terms.text(terms.arguments(goal)[1])))
      throw InputError(description.message(0, "the value in " + quote(terms.text(goal)) + " is not a whole number"));
  }
}

std::vector<Ground> Match::atoms_of(const Database& known, Keyword keyword, int role) const {
  std::vector<Ground> atoms = known.atoms(keyword);
  std::erase_if(atoms, [&](Ground atom) { return known.terms.arguments(atom)[0] != description.roles[role]; });
  return atoms;
}

std::multimap<Count, Ground> Match::goals_of(const Database& known, int role) const {
  std::multimap<Count, Ground> goals;
  for (const Ground goal : atoms_of(known, kGoal, role))
    goals.emplace(parse_integer(known.terms.text(known.terms.arguments(goal)[1])).value(), goal);
  return goals;
}

}  // namespace gdl

FrontEnd gdl_front_end() { return {"gdl", {".gdl", ".kif"}, 1, "(", {"score", "lead", "second"}, gdl::read_match}; }

}  // namespace synth
