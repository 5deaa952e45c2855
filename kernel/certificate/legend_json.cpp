#include "kernel/certificate/legend_json.hpp"

#include <nlohmann/json.hpp>

#include "base/poll.hpp"

namespace synth {

Json place_json(const PlaceName& name) {
  Json json = {{"at", name.at}};
  if (!name.player.empty()) json.update({{"pick", name.pick}, {"player", name.player}});
  // The keys are in order, so each can go at the end without a search for its like.
  if (!name.known.empty()) json["known"] = Json::object_t(name.known.begin(), name.known.end());
  return json;
}

PlaceName read_place(const Field& object) {
  PlaceName name{object["at"].text(), {}, {}, {}};
  if (const auto player = object.find("player"))
    std::tie(name.pick, name.player) = std::pair(object["pick"].text(), player->text());
  if (const auto known = object.find("known")) {
    if (!known->json().is_object()) known->fail("must be an object");
    for (const auto& [key, value] : known->json().items()) name.known[key] = Field(value, quote(key)).text();
  }
  return name;
}

Json legend_json(const Legend& legend) {
  Json json = {{"variables", Json::array()}, {"sites", Json::array()}, {"stages", Json::array()}};
  for (const auto& [name, values] : legend.variables) json["variables"].push_back({{"name", name}, {"values", values}});
  for (const Legend::Site& site : legend.sites) {
    Json& entry = json["sites"].emplace_back(place_json(site.place));
    if (site.stepwise) entry["picked"] = site.picked;
    entry.update({{"variables", site.variables}, {"exact", site.exact}});
  }
  for (const auto& [site, values] : legend.stages) {
    poll();
    Json& entry = json["stages"].emplace_back(Json::array({site}));
    for (const std::string& value : values) entry.push_back(value);
  }
  json["moves"] = legend.moves;
  json["symmetries"] = legend.symmetries;
  return json;
}

Legend read_legend(const Field& object) {
  Legend legend;
  for (const Field& variable : object["variables"].items())
    legend.variables.push_back({variable["name"].text(), variable["values"].texts()});
  for (const Field& site : object["sites"].items()) {
    const std::optional<Count> picked = site.optional_integer("picked");
    legend.sites.push_back({read_place(site), picked.has_value(), static_cast<int>(picked.value_or(0)),
                            site["variables"].integers(), site["exact"].texts()});
  }
  for (const Field& stage : object["stages"].items()) {
    poll();
    const std::vector<Field> items = stage.items();
    if (items.empty()) stage.fail("must start with a site");
    Legend::Stage& read = legend.stages.emplace_back(Legend::Stage{static_cast<int>(items[0].integer()), {}});
    for (const Field& value : std::span(items).subspan(1)) read.values.push_back(value.text());
  }
  legend.moves = object["moves"].texts();
  for (const Field& symmetry : object["symmetries"].items()) legend.symmetries.push_back(symmetry.integers());
  return legend;
}

}  // namespace synth
