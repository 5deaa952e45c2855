#include "api/common/check.hpp"

#include "api/common/report.hpp"
#include "base/budget.hpp"
#include "kernel/certificate/subject.hpp"
#include "present/explain.hpp"

namespace synth {
namespace {

Json with_subject(Json json, const Certificate& part) {
  json.update({{"proves", headline(part)}, {"about", subject_json(part.question)}});
  return json;
}

}  // namespace

Findings checked(Certificate certificate, const std::vector<std::string>& against, const CheckOptions& options) {
  std::vector<SourceFile> files;
  for (const std::string& name : against) files.push_back({name, read_text(name)});
  if (!files.empty()) {
    for (const Certificate& part : joined({certificate}, certificate.also)) require_about(part.question, files);
  }
  announce("checking the proof");
  const Validation validation = check_certificate(certificate, options);
  return {std::move(certificate), validation};
}

Json check_json(const Findings& findings, double seconds) {
  const Certificate& certificate = findings.certificate.value();
  Json json = with_subject(findings_json(findings, certificate.question, seconds), certificate);
  for (const Certificate& more : certificate.also)
    json["also"].push_back(with_subject(verdict_json(more.claim, more.question), more));
  return json;
}

std::string check_text(const Findings& findings, double seconds) {
  const Certificate& certificate = findings.certificate.value();
  std::string text = findings_text(findings, seconds) + subject_text(certificate.question);
  for (const Certificate& more : certificate.also)
    text += "\nAlso checked: " + headline(more) + '\n' + subject_text(more.question);
  return text;
}

}  // namespace synth
