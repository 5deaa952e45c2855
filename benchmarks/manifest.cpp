#include "benchmarks/manifest.hpp"

#include <set>

#include "base/errors.hpp"
#include "base/sha256.hpp"
#include "encode/writers.hpp"

namespace synth {
namespace {

/// Each subfolder is a family.
std::vector<Instance> formulas_in(const Path& folder) {
  std::vector<Instance> instances;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const Path file = entry.path().lexically_relative(folder);
    if (entry.is_regular_file() && format_named(file.extension().string()))
      instances.push_back({file.string(), file.has_parent_path() ? file.parent_path().string() : "other"});
  }
  if (instances.empty())
    throw InputError(printable(folder.string()) + " has no manifest.json, and no .qdimacs, .qcir, .cnf or .smt2 file");
  std::ranges::sort(instances, {}, &Instance::file);
  return instances;
}

}  // namespace

Json instance_json(const Instance& instance) {
  Json json = {{"file", instance.file},
               {"family", instance.family},
               {"sha256", instance.sha256},
               {"expected", or_null(instance.expected)}};
  if (!instance.question.empty()) json["question"] = instance.question;
  if (instance.source) json["source"] = *instance.source;
  return json;
}

std::vector<Instance> read_instances(const Field& list) {
  std::vector<Instance> instances;
  std::set<std::string> files;
  for (const Field& entry : list.items()) {
    Instance& instance = instances.emplace_back(entry["file"].text(), "other");
    if (!files.insert(instance.file).second) list.fail("has " + quote(instance.file) + " twice");
    if (const auto family = entry.find("family")) instance.family = family->text();
    if (const auto hash = entry.find("sha256")) instance.sha256 = lower_case(hash->text());
    if (const auto expected = entry.find("expected")) instance.expected = expected->boolean();
    if (const auto question = entry.find("question")) instance.question = question->texts();
    if (const auto source = entry.find("source")) instance.source = source->text();
  }
  return instances;
}

std::vector<Instance> load_manifest(const Path& folder) {
  std::vector<Instance> instances;
  if (std::filesystem::is_directory(folder) && !std::filesystem::exists(folder / "manifest.json")) {
    instances = formulas_in(folder);
  } else {
    read_json_file(folder / "manifest.json", [&](std::istream& in) {
      const Json json = parse_json(in);
      const Field manifest(json, "the manifest");
      if (manifest.find("format")) require_format(manifest, kManifestFormat);
      instances = read_instances(manifest["instances"]);
    });
  }
  for (Instance& instance : instances) {
    const std::string hash = sha256_of_file(folder / instance.file);
    if (!instance.sha256.empty() && instance.sha256 != hash) {
      throw InputError(printable((folder / instance.file).string()) +
                       " has changed: its SHA-256 is not the manifest's");
    }
    instance.sha256 = hash;
  }
  return instances;
}

}  // namespace synth
