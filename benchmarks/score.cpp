#include "benchmarks/score.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/csv.hpp"

namespace synth {
namespace {

GradedRun graded_run(const Campaign& campaign, const std::string& solver, std::size_t index) {
  const Instance& instance = campaign.instances[index];
  GradedRun run{solver, instance.file, Grade::kPending, std::nullopt, 0};
  const Path path = campaign.result_path(solver, index);
  if (!std::filesystem::exists(path)) return run;
  read_json_file(path, [&](std::istream& in) {
    const Json json = parse_json(in);
    const Field result(json, "the result");
    require_format(result, kResultsFormat);
    run.seconds = result["seconds"].number();
    const std::string outcome = result["outcome"].text();
    if (outcome == "answer") {
      run.answer = result["answer"].boolean();
      run.grade = instance.expected && instance.expected != run.answer ? Grade::kWrong : Grade::kSolved;
    } else if (outcome == "timeout" || outcome == "memout") {
      run.grade = outcome == "timeout" ? Grade::kTimeout : Grade::kMemout;
    } else {
      run.grade = Grade::kError;
    }
  });
  return run;
}

Json tally_json(const Tally& tally) {
  Json json;
  for (std::size_t i = 0; i < kGradeTotals.size(); ++i) json[std::string(kGradeTotals[i])] = tally.counts[i];
  json["par2"] = tally.par2;
  return json;
}

/// Each solver's families, and then its total.
std::vector<std::vector<std::string>> score_rows(const Scores& scores) {
  std::vector<std::vector<std::string>> rows = {{"solver", "family"}};
  rows[0].insert(rows[0].end(), kGradeTotals.begin(), kGradeTotals.end());
  rows[0].insert(rows[0].end(), {"par2", "input"});
  for (const auto& [solver, score] : scores.solvers) {
    std::vector<std::pair<std::string, Tally>> tallies(score.families.begin(), score.families.end());
    tallies.emplace_back("all", score.total);
    for (const auto& [family, tally] : tallies) {
      auto& row = rows.emplace_back(std::vector{printable(solver), printable(family)});
      for (const Count count : tally.counts) row.push_back(std::to_string(count));
      row.insert(row.end(), {fmt::format("{:.2f}", tally.par2), score.given_question ? "question" : "formula"});
    }
  }
  return rows;
}

constexpr std::array kGradeNames = {"solved", "wrong", "timeout", "memout", "error", "pending"};

/// The runs of one instance are its share of the virtual best solver, and perhaps one solver's alone.
void score_best(Scores& scores, std::span<const GradedRun> runs) {
  if (runs.empty()) return;
  const GradedRun& best =
      *std::ranges::min_element(runs, {}, [](const GradedRun& run) { return std::pair(run.grade, run.seconds); });
  scores.best.add(best, scores.limits.seconds);
  if (std::ranges::count(runs, Grade::kSolved, &GradedRun::grade) == 1) ++scores.solvers[best.solver].unique;
}

}  // namespace

void Tally::add(const GradedRun& run, double limit) {
  ++counts[static_cast<int>(run.grade)];
  if (run.grade != Grade::kPending) par2 += run.grade == Grade::kSolved ? run.seconds : 2 * limit;
}

Scores score_campaign(const Campaign& campaign) {
  Scores scores{campaign.limits};
  for (const auto& [name, entrant] : campaign.entrants) scores.solvers[name].given_question = entrant.given_question();
  for (std::size_t index = 0; index < campaign.instances.size(); ++index) {
    const Instance& instance = campaign.instances[index];
    const std::size_t first = scores.runs.size();
    std::map<bool, std::vector<std::string>> said;
    for (const auto& [name, entrant] : campaign.entrants) {
      if (!entrant.takes(instance)) continue;
      const GradedRun& run = scores.runs.emplace_back(graded_run(campaign, name, index));
      if (run.answer) said[*run.answer].push_back(name);
      if (run.grade == Grade::kWrong)
        scores.alarms.push_back(fmt::format("WRONG: {} says {} of {}", name, run.answer.value(), instance.file));
      for (Tally* tally : {&scores.solvers[name].total, &scores.solvers[name].families[instance.family]})
        tally->add(run, campaign.limits.seconds);
    }
    score_best(scores, std::span(scores.runs).subspan(first));
    if (said.size() == 2 && !instance.expected) {
      scores.alarms.push_back(fmt::format("DISAGREEMENT on {}: true from {}, and false from {}", instance.file,
                                          fmt::join(said[true], ", "), fmt::join(said[false], ", ")));
    }
  }
  return scores;
}

std::string scores_table(const Scores& scores) {
  const auto rows = score_rows(scores);
  std::vector<int> widths(rows[0].size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], text_width(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - text_width(row[i]), ' ');
      text += (i < 2 ? row[i] + padding : padding + row[i]) + (i + 1 < row.size() ? "  " : "\n");
    }
  }
  if (scores.solvers.size() > 1) {
    text += fmt::format("The virtual best solver solves {}, with a PAR-2 of {:.2f}.\n", scores.best.counts[0],
                        scores.best.par2);
    for (const auto& [name, score] : scores.solvers)
      text += fmt::format("Only {} solves {}.\n", printable(name), plural(score.unique, "instance"));
  }
  for (const std::string& alarm : scores.alarms) text += "!!! " + printable(alarm) + '\n';
  return text;
}

std::string scores_csv(const Scores& scores) { return csv_text(score_rows(scores)); }

std::string runs_csv(const Scores& scores) {
  std::vector<std::vector<std::string>> rows = {{"solver", "file", "grade", "answer", "seconds"}};
  for (const GradedRun& run : scores.runs)
    rows.push_back({run.solver, run.file, kGradeNames[static_cast<int>(run.grade)], run.answer ? dump(*run.answer) : "",
                    fmt::format("{:.3f}", run.seconds)});
  return csv_text(rows);
}

Json scores_json(const Scores& scores) {
  Json json = {{"timeout", scores.limits.seconds},
               {"solvers", Json::object()},
               {"virtual_best", tally_json(scores.best)},
               {"alarms", scores.alarms},
               {"runs", Json::array()}};
  for (const auto& [name, score] : scores.solvers) {
    Json& entry = json["solvers"][name] = tally_json(score.total);
    entry["input"] = score.given_question ? "question" : "formula";
    entry["unique"] = score.unique;
    entry["families"] = Json::object();
    for (const auto& [family, tally] : score.families) entry["families"][family] = tally_json(tally);
  }
  for (const GradedRun& run : scores.runs) {
    json["runs"].push_back({{"solver", run.solver},
                            {"file", run.file},
                            {"grade", kGradeNames[static_cast<int>(run.grade)]},
                            {"answer", or_null(run.answer)},
                            {"seconds", run.seconds}});
  }
  return json;
}

}  // namespace synth
