#include "benchmarks/generate.hpp"

#include <fmt/format.h>

#include "base/budget.hpp"
#include "base/prose.hpp"
#include "base/sha256.hpp"
#include "benchmarks/families/family.hpp"
#include "benchmarks/manifest.hpp"
#include "kernel/games/table.hpp"
#include "synth/ask.hpp"
#include "synth/emit.hpp"

namespace synth {
namespace {

/// One thread and no clock, so that the certificate is always the same.
Findings settle(const Question& question, Method method = Method::kAuto) {
  Findings findings = ask(question, {.method = method});
  if (findings.reason != Reason::kNone && findings.reason != Reason::kNoTemplate)
    throw Stopped(findings.reason, findings.detail);
  return findings;
}

constexpr std::string_view kOwnSuite = "custom";

struct Label {
  std::optional<bool> expected;
  /// The manifest's keys that back it.
  Json backing = Json::object();
};

class SuiteWriter {
 public:
  SuiteWriter(Path folder, double seconds) : folder_(std::move(folder)), seconds_(seconds) {}

  void add_all(const Subjects& subjects, std::ostream& progress) {
    for (int done = 0; const Subject& subject : subjects) {
      progress << fmt::format("{} of {}: {}\n", ++done, subjects.size(),
                              printable(subject.family + "/" + subject.name));
      add(subject);
    }
  }

  void add(const Subject& subject) {
    const std::string stem = subject.family + "/" + subject.name;
    announce("writing " + stem);
    make_folder(folder_ / subject.family);
    families_[subject.family] =
        subject.description.empty() ? std::string(family_description(subject.family)) : subject.description;
    Instance instance{.family = subject.family};
    if (!subject.file_text.empty()) {
      instance.source = stem + subject.file_extension;
      write_text(folder_ / *instance.source, subject.file_text);
    }
    for (const std::string& word : subject.words) {
      if (!subject.template_of) instance.question.push_back(word == "{}" ? instance.source.value() : word);
    }
    Label label = subject.labelled ? certify(subject, stem) : Label();
    for (const Format format : subject.formats) {
      instance.file = fmt::format("{}.{}", stem, extension_of(format));
      if (!files_.insert(instance.file).second) continue;
      const Sizes sizes =
          emit_file(folder_ / instance.file, subject.question, {format, subject.template_of, label.expected});
      if (subject.template_of && subject.labelled && !label.expected) label = refute(instance.file, stem);
      instance.sha256 = sha256_of_file(folder_ / instance.file);
      instance.expected = label.expected;
      Json& entry = instances_.emplace_back(instance_json(instance));
      entry.update(label.backing);
      entry["asks"] = subject.question->question_text();
      entry["parameters"] = subject.question->json();
      for (const char* embedded : {"file", "graph", "source"}) entry["parameters"].erase(embedded);
      for (const auto& [name, size] : sizes) entry["sizes"][name] = size;
    }
  }

  /// The manifest goes last, so that one never names a file that is not there.
  Count finish(const std::string& suite, std::uint64_t seed) const {
    std::string text = fmt::format(
        "# The {} suite\n\nWritten by `synth bench generate {}`. In manifest.json, each known answer "
        "names a\n"
        "certificate for `synth check`, or an LRAT proof.\n",
        suite, suite == kOwnSuite ? "--question" : fmt::format("--suite {} --seed {}", suite, seed));
    for (const auto& entry : families_.items()) {
      text += fmt::format("\n## {}\n\n", entry.key());
      for (const std::string& line : wrapped(entry.value().get<std::string>(), 100)) text += line + '\n';
    }
    write_text(folder_ / "families.md", text);
    write_text(folder_ / "manifest.json", dump({{"format", kManifestFormat},
                                                {"suite", suite},
                                                {"seed", seed},
                                                {"families", families_},
                                                {"instances", instances_}},
                                               1) +
                                              "\n");
    return std::ssize(instances_);
  }

 private:
  Label certify(const Subject& subject, const std::string& stem) const {
    Findings findings;
    try {
      within_seconds(seconds_, [&] {
        findings = settle(subject.question, subject.template_of ? Method::kTemplate : Method::kAuto);
      });
    } catch (const Stopped&) {
      poll();
      if (seconds_ == 0) throw;
      return {};
    }
    const std::optional<bool> answer = findings.verdict().answer;
    if (subject.template_of && (findings.method != "template" || winner_if(answer.value()) != subject.template_of))
      return {};
    const std::string file = stem + ".cert.json";
    save_certificate(folder_ / file, findings.certificate.value());
    const Proofs& proofs = findings.certificate.value().proofs;
    const bool closed_form = !proofs.empty() && proofs[0]->lemmas.size() <= 1;
    return {subject.template_of ? true : answer,
            {{"certificate", file},
             {"certified_by", closed_form && findings.method == "search" ? "template" : findings.method.value()}}};
  }

  [[nodiscard]] Label refute(const std::string& instance, const std::string& stem) const {
    const auto proof = lrat_refutation((folder_ / instance).string());
    if (!proof) return {};
    write_text(folder_ / (stem + ".lrat"), *proof);
    return {false, {{"proof", stem + ".lrat"}}};
  }

  Path folder_;
  double seconds_;
  std::set<std::string> files_;
  Json families_ = Json::object();
  Json instances_ = Json::array();
};

}  // namespace

Count generate_suite(const Path& folder, const std::string& suite, std::uint64_t seed, std::ostream& progress) {
  const Subjects subjects = suite_subjects(suite, seed, [&](const Question& question) {
    make_folder(folder);
    return settle(question).verdict().value.value();
  });
  SuiteWriter writer(folder, 0);
  writer.add_all(subjects, progress);
  return writer.finish(suite, seed);
}

Count generate_family(const Path& folder, const Subjects& subjects, double seconds, std::ostream& progress) {
  SuiteWriter writer(folder, seconds);
  writer.add_all(subjects, progress);
  return writer.finish(std::string(kOwnSuite), 0);
}

}  // namespace synth
