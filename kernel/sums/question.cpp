#include "kernel/sums/question.hpp"

#include <vector>

#include "base/json.hpp"

namespace synth::sums {

bool asks_nimber(const Game& game) {
  return only<CompiledGame>(game) != nullptr && Field(game.json(), "the question").flag("nimber");
}

void write_nimber_claim(const CompiledGame& game, const Verdict& claim, Json& json) {
  if (game.rules().parameters.empty()) {
    json["value"] = or_null(claim.value);
    return;
  }
  json["period"] = claim.period ? Json(claim.period->length) : Json();
  json["from"] = claim.period ? Json(claim.period->from) : Json();
  json["values"] = claim.period ? Json(claim.period->values) : Json();
}

void read_nimber_claim(const Field& head, Verdict& claim) {
  if (!head.find("period")) return;
  const std::vector<std::int32_t> values = head["values"].integers();
  claim.period = {head["from"].integer(-kMostCount), head["period"].integer(), {values.begin(), values.end()}};
}

}  // namespace synth::sums
