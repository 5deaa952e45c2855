#include "api/synth.hpp"

#include <sstream>

#include "base/budget.hpp"
#include "base/threads.hpp"
#include "kernel/games/table.hpp"
#include "synth/ask.hpp"
#include "upgrade/open.hpp"

namespace synth {
namespace {

/// `work` reads the text, and sets the question as soon as it knows it.
using ApiWork = std::function<Findings(std::istream& text, const CheckOptions&, std::optional<Question>&)>;

Result under_options(std::string_view text, const Options& options, bool with_certificate, const ApiWork& work) {
  Budget budget(options.seconds, options.megabytes);
  std::optional<Question> question;
  Findings findings;
  try {
    const Budget::Scope scope(&budget);
    std::istringstream in{std::string(text)};
    findings = work(in, {.threads = options.threads > 0 ? options.threads : core_count()}, question);
  } catch (const Stopped& stop) {
    findings.reason = stop.reason;
  } catch (const InputError& error) {
    throw std::invalid_argument(error.what());
  } catch (const Refusal& refusal) {
    throw Refused(refusal.what());
  }
  std::ostringstream certificate;
  if (with_certificate && findings.certificate) write_certificate(certificate, *findings.certificate);
  return {findings.verdict().answer, dump(findings_json(findings, question, budget.elapsed())), certificate.str()};
}

}  // namespace

Result solve(std::string_view question, const Options& options) {
  return under_options(question, options, true,
                       [](std::istream& text, const CheckOptions& check, std::optional<Question>& read) {
                         const Json json = parse_json(text);
                         read = read_asked(json, {.library = true});
                         return ask(*read, {.check = check});
                       });
}

Result check(std::string_view certificate, const Options& options) {
  return under_options(certificate, options, false,
                       [](std::istream& text, const CheckOptions& check, std::optional<Question>& read) {
                         const Certificate whole = read_certificate(text);
                         read = whole.question;
                         return Findings{whole, check_certificate(whole, check)};
                       });
}

}  // namespace synth
