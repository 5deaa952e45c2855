#include "upgrade/numbered.hpp"

#include "kernel/certificate/legend_json.hpp"
#include "kernel/games/table.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/regions/regions.hpp"
#include "upgrade/numbered_lemmas.hpp"

namespace synth {
namespace {

void name_regions(const CompiledGame& game, Json& json) {
  const Rules rules = Regions(game).rules;
  const Field head(json, "the certificate");
  Json terms = Json::array();
  for (const Field& term : head["terms"].items()) {
    if (!term.json().is_number()) {
      terms.push_back(term.json());
      continue;
    }
    const auto variable = static_cast<int>(term.integer(0, rules.exprs.variables() - 1));
    terms.push_back(Json::array({"variable", rules.exprs.variable(variable).name}));
  }
  Json proofs = Json::array();
  for (const Field& proof : head["regions"].items()) {
    const std::vector<Field> places = proof["places"].items();
    require(places.size() == rules.places.size(), "the rules have other places");
    Json named = Json::array();
    for (std::size_t i = 0; i < places.size(); ++i)
      named.emplace_back(place_json(*rules.places[i].name))["rules"] = places[i].json();
    proofs.push_back({{"answer", proof["answer"].boolean()}, {"places", std::move(named)}});
  }
  json.update({{"terms", std::move(terms)}, {"regions", std::move(proofs)}});
}

}  // namespace

void upgrade_numbered(Document& document) {
  const Field head(document.head, "the certificate");
  if (head["format"].integer() != 2 || head["question"].find("file")) return;
  const Question question = read_question(head["question"]);
  const auto* game = only<CompiledGame>(*question);
  if (game == nullptr) return;
  if (head.find("regions")) {
    name_regions(*game, document.head);
  } else {
    for (std::size_t i = 0; const Field& old : head["proofs"].items()) {
      Proof proof = with_names(*game, old, std::move(document.lemmas[i]));
      document.lemmas[i] = std::move(proof.lemmas);
      document.head["proofs"][i++].update(legend_json(proof.legend.value()));
    }
  }
  document.head["format"] = 3;
}

}  // namespace synth
