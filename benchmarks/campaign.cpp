#include "benchmarks/campaign.hpp"

#include <fmt/format.h>

#include <sstream>

#include "base/errors.hpp"
#include "encode/writers.hpp"

namespace synth {
namespace {

Entrant preset(const std::string& name) {
  const Entrants presets = {
      {"cadical", {{"cadical", "-q", "-n", "{}"}, {"cnf"}}},
      {"minisat", {{"minisat", "-verb=0", "{}"}, {"cnf"}}},
      {"depqbf", {{"depqbf", "{}"}, {"qdimacs"}}},
      {"z3", {{"z3", "{}"}, {"cnf", "smt2"}}},
      {"synth", {{"synth", "{question}", "--threads", "1", "--timeout", "0", "--json", "--sat-exit-codes"}, {}}},
  };
  if (!presets.contains(name))
    throw InputError(quote(name) + " has no preset (cadical, depqbf, minisat, synth and z3 do): write NAME=COMMAND");
  return presets.at(name);
}

/// As a part of a file's name.
std::string file_safe(std::string_view name) {
  std::string safe;
  for (const char c : name) {
    const bool plain =
        std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '_' || (c == '.' && !safe.empty());
    safe += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return safe;
}

Command command_for(const Entrant& entrant, const Instance& instance, const Path& suite, const Path& formula) {
  const auto located = [&](const std::string& file) { return std::filesystem::absolute(suite / file).string(); };
  Command command;
  for (const std::string& word : entrant.command) {
    if (word == "{question}") {
      for (const std::string& part : instance.question)
        command.push_back(part == instance.source ? located(part) : part);
    } else if (word.find("{source}") != std::string::npos) {
      command.push_back(replaced(word, "{source}", located(instance.source.value())));
    } else {
      command.push_back(replaced(word, "{}", formula.string()));
    }
  }
  command[0] = command[0] == "synth" ? this_program() : find_program(command[0]);
  return command;
}

/// Solvers get a copy of an SMT-LIB file, without its status.
Path formula_path(const Campaign& campaign, std::size_t index, const Path& suite) {
  const Instance& instance = campaign.instances[index];
  if (instance.extension() != "smt2") return std::filesystem::absolute(suite / instance.file);
  return std::filesystem::absolute(campaign.folder) / "formulas" / std::to_string(index) /
         Path(instance.file).filename();
}

void copy_without_status(const Path& from, const Path& to) {
  std::ostringstream whole;
  whole << open_for_reading(from).rdbuf();
  std::string text = std::move(whole).str();
  for (std::size_t at = 0; (at = text.find(":status", at)) != std::string::npos; ++at) {
    const std::size_t start = text.rfind('(', at);
    const std::size_t end = text.find(')', at);
    if (start == std::string::npos || end == std::string::npos ||
        trimmed(text.substr(start + 1, at - start - 1)) != "set-info")
      continue;
    text.erase(start, end + 1 - start);
    at = start;
  }
  make_folder(to.parent_path());
  write_text(to, text);
}

Json instances_json(const std::vector<Instance>& instances) {
  Json list = Json::array();
  for (const Instance& instance : instances) list.push_back(instance_json(instance));
  return list;
}

}  // namespace

bool Entrant::names(std::string_view placeholder) const {
  return std::ranges::any_of(command,
                             [&](const std::string& word) { return word.find(placeholder) != std::string::npos; });
}

bool Entrant::takes(const Instance& instance) const {
  if ((names("{question}") && instance.question.empty()) ||
      (names("{source}") && (!instance.source || instance.question.empty())))
    return false;
  return formats.empty() || std::ranges::count(formats, instance.extension()) > 0;
}

Entrants parse_entrants(const std::vector<std::string>& solvers, const std::vector<std::string>& formats) {
  constexpr std::size_t kLongestName = 64;
  Entrants entrants;
  for (const std::string& solver : solvers) {
    const std::size_t equals = solver.find('=');
    const std::string name = solver.substr(0, equals);
    if (name.empty() || name.size() > kLongestName)
      throw InputError(fmt::format("a solver's name must have from 1 to {} characters", kLongestName));
    Entrant entrant =
        equals == std::string::npos ? preset(name) : Entrant{split_command(solver.substr(equals + 1)), {}};
    if (!entrant.names("{}") && !entrant.given_question()) entrant.command.emplace_back("{}");
    if (!entrants.emplace(name, entrant).second) throw InputError("two solvers are named " + quote(name));
  }
  for (const std::string& entry : formats) {
    const std::size_t equals = entry.find('=');
    const auto entrant = entrants.find(entry.substr(0, equals));
    if (equals == std::string::npos || entrant == entrants.end())
      throw InputError("--formats takes NAME=EXT,EXT for one of the solvers, not " + quote(entry));
    entrant->second.formats.clear();
    for (const std::string_view extension : split_words(std::string_view(entry).substr(equals + 1), ",.")) {
      if (!format_named(extension))
        throw InputError(quote(extension) + " is not a format: they are qdimacs, qcir, cnf and smt2");
      entrant->second.formats.push_back(lower_case(extension));
    }
    if (entrant->second.formats.empty()) throw InputError("--formats names no format in " + quote(entry));
    std::ranges::sort(entrant->second.formats);
  }
  return entrants;
}

Path Campaign::result_path(const std::string& entrant, std::size_t instance) const {
  constexpr std::size_t kLongestStem = 120;
  const std::string stem = file_safe(Path(instances[instance].file).filename().string()).substr(0, kLongestStem);
  return std::filesystem::absolute(folder) / "runs" / file_safe(entrant) / fmt::format("{:04}-{}.json", instance, stem);
}

Campaign load_campaign(const Path& folder) {
  Campaign campaign{folder};
  read_json_file(folder / "campaign.json", [&](std::istream& in) {
    const Json json = parse_json(in);
    const Field document(json, "the campaign");
    require_format(document, kResultsFormat);
    campaign.limits = {document["timeout"].number(), document["memory"].number()};
    for (const Field& solver : document["solvers"].items())
      campaign.entrants[solver["name"].text()] = {solver["command"].texts(), solver["formats"].texts()};
    campaign.instances = read_instances(document["instances"]);
  });
  return campaign;
}

void open_campaign(const Campaign& campaign, const Path& suite) {
  Entrants entrants = campaign.entrants;
  const Path file = campaign.folder / "campaign.json";
  const auto refuse = [&](const std::string& difference) {
    throw InputError(fmt::format("{} holds results {}: give the same settings, or another --results folder",
                                 printable(campaign.folder.string()), difference));
  };
  if (std::filesystem::exists(file)) {
    const Campaign old = load_campaign(campaign.folder);
    if (old.limits != campaign.limits) {
      refuse(fmt::format("for --timeout {} and {}", old.limits.seconds,
                         old.limits.megabytes > 0 ? fmt::format("--memory {}", old.limits.megabytes) : "no --memory"));
    }
    if (instances_json(old.instances) != instances_json(campaign.instances)) refuse("for other instances");
    for (const auto& [name, entrant] : old.entrants) {
      if (entrants.emplace(name, entrant).first->second != entrant)
        refuse("for another command or other formats under the name " + quote(name));
    }
  } else if (std::filesystem::exists(campaign.folder / "runs")) {
    refuse("without their campaign.json");
  }
  Json solvers = Json::array();
  for (const auto& [name, entrant] : entrants)
    solvers.push_back({{"name", name}, {"command", entrant.command}, {"formats", entrant.formats}});
  make_folder(campaign.folder);
  write_text(file, dump({{"format", kResultsFormat},
                         {"timeout", campaign.limits.seconds},
                         {"memory", campaign.limits.megabytes},
                         {"solvers", solvers},
                         {"instances", instances_json(campaign.instances)}},
                        1) +
                       "\n");
  for (const auto& entry : entrants) make_folder(campaign.folder / "runs" / file_safe(entry.first));
  for (std::size_t i = 0; i < campaign.instances.size(); ++i) {
    const Path formula = formula_path(campaign, i, suite);
    if (!std::filesystem::exists(formula)) copy_without_status(suite / campaign.instances[i].file, formula);
  }
}

std::vector<Job> pending_jobs(const Campaign& campaign, const Path& suite) {
  std::vector<Job> jobs;
  for (std::size_t i = 0; i < campaign.instances.size(); ++i) {
    for (const auto& [name, entrant] : campaign.entrants) {
      const Path result = campaign.result_path(name, i);
      if (entrant.takes(campaign.instances[i]) && !std::filesystem::exists(result))
        jobs.push_back({command_for(entrant, campaign.instances[i], suite, formula_path(campaign, i, suite)), result});
    }
  }
  return jobs;
}

}  // namespace synth
