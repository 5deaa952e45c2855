// A campaign's scores, and their reports.
#pragma once

#include "base/json.hpp"
#include "benchmarks/campaign.hpp"

namespace synth {

enum class Grade : std::uint8_t { kSolved, kWrong, kTimeout, kMemout, kError, kPending };
inline constexpr std::array<std::string_view, 6> kGradeTotals = {"solved",  "wrong",  "timeouts",
                                                                 "memouts", "errors", "pending"};

struct GradedRun;

struct Tally {
  std::array<Count, kGradeTotals.size()> counts{};
  /// The times of the solved runs, and twice the limit for each other finished one.
  double par2 = 0;

  void add(const GradedRun& run, double limit);
};

struct GradedRun {
  std::string solver;
  std::string file;
  Grade grade;
  std::optional<bool> answer;
  double seconds;
};

struct SolverScore {
  bool given_question = false;
  Tally total;
  /// The instances that no other solver solves.
  Count unique = 0;
  std::map<std::string, Tally> families;
};

struct Scores {
  RunLimits limits;
  std::map<std::string, SolverScore> solvers;
  std::vector<GradedRun> runs;
  /// Of the best run on each instance.
  Tally best;
  /// Wrong answers and disagreements, in words.
  std::vector<std::string> alarms;
};

Scores score_campaign(const Campaign& campaign);

std::string scores_table(const Scores& scores);
std::string scores_csv(const Scores& scores);
std::string runs_csv(const Scores& scores);
Json scores_json(const Scores& scores);
/// For each solver, how many instances it solves within each time.
std::string cactus_plot(const Scores& scores);
/// One solver's time against another's, for each instance that both have run. Throws `InputError` unless there are two.
std::string scatter_plot(const Scores& scores, std::vector<std::string> pair);

}  // namespace synth
