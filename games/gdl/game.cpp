#include "games/gdl/game.hpp"

#include <fmt/format.h>

namespace synth {
namespace gdl {
namespace {

constexpr Count kBestScore = 100;

class MatchScript final : public Script {
 public:
  MatchScript(const SourceFile& file, Count score) : match_(std::make_shared<const Match>(file, score)) {}

  [[nodiscard]] std::string player(int number) const override {
    return match_->description.terms.text(match_->description.roles[number]);
  }
  [[nodiscard]] Rules compile(int hero) const override { return gdl::compile(*match_, hero); }
  [[nodiscard]] std::unique_ptr<Referee> referee(int hero, Count bound, const Values& /*parameters*/) const override {
    return make_referee(match_, hero, bound);
  }
  [[nodiscard]] std::string key() const override {
    return "A move is a term of the file, as in (mark 1 2). The outer brackets may be left out.";
  }
  [[nodiscard]] std::string unit() const override { return "step"; }
  [[nodiscard]] std::string aim() const override {
    return fmt::format("force a score of {}{}", match_->score < kBestScore ? "at least " : "", match_->score);
  }

 private:
  std::shared_ptr<const Match> match_;
};

}  // namespace

Match::Match(const SourceFile& file, Count least_score)
    : description(read_description(file)), constants(description), grounding(description), score(least_score) {
  const Terms& terms = grounding.possible.terms;
  for (const Ground goal : grounding.possible.atoms(kGoal)) {
    if (!parse_integer(terms.text(terms.arguments(goal)[1])))
      Lines("", file.name).fail_at(0, "the value in " + quote(terms.text(goal)) + " is not a whole number");
  }
}

bool Match::rewards(const Terms& terms, Ground goal, int role) const {
  return terms.arguments(goal)[0] == description.roles[role] &&
         parse_integer(terms.text(terms.arguments(goal)[1])) >= score;
}

}  // namespace gdl

FrontEnd gdl_front_end() {
  return {"gdl",
          {".gdl", ".kif"},
          1,
          "(",
          {"score"},
          [](const std::vector<SourceFile>& files, const Field& question) -> std::shared_ptr<const Script> {
            return std::make_shared<gdl::MatchScript>(files[0],
                                                      question.optional_integer("score").value_or(gdl::kBestScore));
          }};
}

}  // namespace synth
