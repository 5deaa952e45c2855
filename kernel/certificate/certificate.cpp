#include "kernel/certificate/certificate.hpp"

#include "base/json.hpp"
#include "kernel/certificate/value.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/regions/regions.hpp"
#include "kernel/sums/question.hpp"

namespace synth {
namespace {

Json score_json(const std::optional<std::string>& score) {
  const auto whole = score ? parse_integer(*score) : std::nullopt;
  return whole ? Json(*whole) : or_null(score);
}

}  // namespace

void require_fitting_kind(const Certificate& certificate) {
  const auto* compiled = only<CompiledGame>(*certificate.question);
  const bool knows_colours = certificate.kind == ProofKind::kRegions;
  const bool rests_on_its_parts = certificate.kind == ProofKind::kScores;
  require(compiled == nullptr || !compiled->goes_by_colours() || knows_colours || rests_on_its_parts,
          "where colours decide endless play, the proof must be by regions");
}

Json verdict_json(const Verdict& verdict, const Question& question) {
  Json json = {{"answer", or_null(verdict.answer)}};
  if (const auto* compiled = only<CompiledGame>(*question); sums::asks_nimber(*question)) {
    sums::write_nimber_claim(*compiled, verdict, json);
  } else if (compiled != nullptr && !compiled->rules().parameters.empty()) {
    json["condition"] = or_null(verdict.condition);
    if (verdict.automaton) json["automaton"] = Json::parse(*verdict.automaton);
  } else if (!question->bound) {
    json["value"] = or_null(verdict.value);
    json["lower"] = or_null(verdict.lower);
    json["upper"] = or_null(verdict.upper);
  }
  if (asks_value(*question)) {
    json["value"] = score_json(verdict.answer ? verdict.least_score : std::nullopt);
    json["lower"] = score_json(verdict.least_score);
    json["upper"] = score_json(verdict.most_score);
  }
  question->write_own_claim(verdict, json);
  return json;
}

}  // namespace synth
