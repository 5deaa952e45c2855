#include "api/instance.hpp"

#include <fmt/format.h>

#include "api/enquiry.hpp"
#include "api/long_run.hpp"
#include "base/budget.hpp"
#include "kernel/games/kinds.hpp"
#include "kernel/sums/question.hpp"
#include "referees/positions.hpp"
#include "synth/emit.hpp"
#include "synth/specialist.hpp"

namespace synth {
namespace {

/// Where only one side has a template, it need not be named.
Side template_side(const Options& options, const Question& question) {
  if (options.side) return side_named(*question, *options.side);
  const auto has = [&](Side side) {
    return match(
        *question, [](const CompiledGame& /*game*/) { return false; },
        [&](const ArenaGame& game) { return game.bound && !specialist_of(game).templates(side, *game.bound).empty(); });
  };
  if (has(Side::kHero) && has(Side::kFoe)) {
    throw InputError(fmt::format("say whose template to write: --side {} or --side {}",
                                 lower_case(question->player(Side::kHero)), lower_case(question->player(Side::kFoe))));
  }
  return winner_if(has(Side::kHero));
}

}  // namespace

Json emit_question(const QuestionFlags& flags, const Enquiry& enquiry, const Path& path) {
  require_no_long_run(enquiry);
  const auto format = format_named(path.extension().string());
  if (!format)
    throw InputError("--emit takes a file that ends in .qdimacs, .qcir, .cnf or .smt2, not " + quote(path.string()));
  const bool of_template = enquiry.settings().method == Method::kTemplate;
  if (enquiry.side && !of_template) throw InputError("--side needs --method template");
  require_writable({path}, flags.files);
  const Question question = question_after(flags.question(), enquiry.after);
  if (sums::asks_nimber(*question)) throw InputError("--emit does not go with --nimber");
  announce("writing the instance");
  const EmitRequest request{*format, of_template ? std::optional(template_side(enquiry, question)) : std::nullopt};
  Json json = {{"file", path.string()}, {"format", extension_of(*format)}};
  for (const auto& [name, size] : emit_file(path, question, request)) json[name] = size;
  return json;
}

}  // namespace synth
