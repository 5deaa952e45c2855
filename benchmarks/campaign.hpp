// A folder of results: campaign.json with the settings, and one file for each finished run.
#pragma once

#include <map>

#include "benchmarks/manifest.hpp"
#include "jobs/job.hpp"

namespace synth {

struct Entrant {
  /// "{}" in a word stands for the instance, and "{source}" for the game's own file. The word
  /// "{question}" stands for the words of the instance's question.
  Command command;
  /// Extensions. Empty is all.
  std::vector<std::string> formats;

  [[nodiscard]] bool names(std::string_view placeholder) const;
  /// It gets the game, and not the formula.
  [[nodiscard]] bool given_question() const { return names("{question}") || names("{source}"); }
  [[nodiscard]] bool takes(const Instance& instance) const;
  friend bool operator==(const Entrant&, const Entrant&) = default;
};

using Entrants = std::map<std::string, Entrant>;

/// From NAME or NAME=COMMAND, and NAME=EXT,EXT. Throws `InputError`.
Entrants parse_entrants(const std::vector<std::string>& solvers, const std::vector<std::string>& formats);

struct Campaign {
  Path folder;
  RunLimits limits;
  Entrants entrants;
  std::vector<Instance> instances;

  [[nodiscard]] Path result_path(const std::string& entrant, std::size_t instance) const;
};

Campaign load_campaign(const Path& folder);

/// Starts the campaign, or joins the one that is in its folder. Throws `InputError` where that has other
/// limits or instances, or another solver by one of these names.
void open_campaign(const Campaign& campaign, const Path& suite);

/// The runs that have no result yet. `suite` is the instances' folder.
std::vector<Job> pending_jobs(const Campaign& campaign, const Path& suite);

}  // namespace synth
