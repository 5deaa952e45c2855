#include "api/synth.hpp"

#include <sstream>

#include "api/common/check.hpp"
#include "api/instance.hpp"
#include "api/show.hpp"
#include "api/table.hpp"
#include "base/budget.hpp"
#include "upgrade/open.hpp"

namespace synth {
namespace {

struct Ending {
  Stopped stop{Reason::kNone};
  double seconds = 0;
};

/// Turns the failures of the work into those that the header names.
Ending under_limits(const Options& limits, const std::function<void()>& work) {
  Budget budget(limits.seconds, limits.megabytes);
  try {
    const Budget::Scope scope(&budget);
    work();
  } catch (const Stopped& stop) {
    return {stop, budget.elapsed()};
  } catch (const InputError& error) {
    throw std::invalid_argument(error.what());
  } catch (const Refusal& refusal) {
    throw Refused(refusal.what());
  }
  return {.seconds = budget.elapsed()};
}

QuestionFlags flags_of(std::string_view question, const Options& options) {
  std::istringstream in{std::string(question)};
  QuestionFlags flags{.values = parse_json(in), .library = true};
  if (!options.files.empty()) flags.name_files(options.files);
  return flags;
}

Enquiry keeping_certificate(const Options& options) {
  Enquiry enquiry{options};
  enquiry.kept = true;
  return enquiry;
}

Result result_of(const Bulletin& reply, const Json& json, const Enquiry& enquiry) {
  const Budget::Scope no_limit(nullptr);
  std::ostringstream certificate;
  if (reply.findings.certificate) write_certificate(certificate, *reply.findings.certificate, enquiry.encoding());
  return {reply.answer(), dump(json), std::move(certificate).str()};
}

Certificate certificate_in(std::string_view bytes) {
  std::istringstream in{std::string(bytes)};
  return read_certificate(in);
}

}  // namespace

Result solve(std::string_view question, const Options& options) {
  const Enquiry enquiry = keeping_certificate(options);
  Bulletin reply;
  const Ending ending = under_limits(
      options, [&] { enquire(flags_of(question, options), enquiry, [&](const Bulletin& latest) { reply = latest; }); });
  reply.stop(ending.stop);
  return result_of(reply, reply_json(reply, enquiry, ending.seconds), enquiry);
}

void solve_table(std::string_view question, const std::function<void(const Result&)>& each, const Options& options) {
  const Enquiry enquiry = keeping_certificate(options);
  under_limits({0, options.megabytes}, [&] {
    enquire_each(Entries(flags_of(question, options)), enquiry,
                 [&](const Bulletin& reply, const Json& entry) { each(result_of(reply, entry, enquiry)); });
  });
}

std::optional<std::string> write_instance(std::string_view question, const std::string& path, const Options& options) {
  std::optional<std::string> sizes;
  under_limits(options, [&] { sizes = dump(emit_question(flags_of(question, options), {options}, path)); });
  return sizes;
}

Result check(std::string_view certificate, const Options& options) {
  Bulletin reply;
  const Ending ending = under_limits(options, [&] {
    Certificate read = certificate_in(certificate);
    reply.question = read.question;
    reply.findings = checked(std::move(read), options.against, check_options_of(options));
  });
  reply.stop(ending.stop);
  return {reply.answer(), dump(reply.findings.certificate ? check_json(reply.findings, ending.seconds)
                                                          : reply_json(reply, {}, ending.seconds))};
}

std::optional<std::string> show(std::string_view certificate, Form form, const Options& options) {
  std::optional<std::string> text;
  under_limits(options, [&] {
    const Findings findings = checked(certificate_in(certificate), options.against, check_options_of(options));
    text = shown(findings.certificate.value(), form, options);
  });
  return text;
}

}  // namespace synth
