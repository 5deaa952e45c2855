#include "kernel/regions/triangle_json.hpp"

#include <nlohmann/json.hpp>

namespace synth {
namespace {

constexpr std::array<std::string_view, 3> kRelationSigns = {"=", "<", "<="};
constexpr std::array<std::string_view, 3> kApexes = {"A", "B", "C"};

template <class Items, class Convert>
Json json_list(const Items& items, const Convert& convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

template <class Convert>
auto read_list(const Field& list, const Convert& convert) {
  std::vector<decltype(convert(list))> items;
  for (const Field& item : list.items()) items.push_back(convert(item));
  return items;
}

template <class Choices>
int read_choice(const Field& field, std::string_view text, const Choices& choices) {
  const auto found = std::ranges::find(choices, text);
  if (found == choices.end()) field.fail("cannot have " + quote(text));
  return static_cast<int>(found - choices.begin());
}

/// A term is an object from a variable's name, or "1", to its factor.
class LinearJson {
 public:
  explicit LinearJson(const Triangle& game) : names_(variable_names(game)) {}

  [[nodiscard]] Json write(const Term& term) const {
    Json json = Json::object();
    for (int i = 0; i < term.width(); ++i) {
      if (term.factor(i) != 0) json[names_[i]] = term.factor(i).text();
    }
    if (term.constant() != 0) json["1"] = term.constant().text();
    return json;
  }
  [[nodiscard]] Json write(const Constraint& constraint) const {
    return Json::array({write(constraint.term), kRelationSigns[static_cast<int>(constraint.relation)]});
  }
  template <class Item>
  [[nodiscard]] Json write(const std::vector<Item>& items) const {
    return json_list(items, [&](const Item& item) { return write(item); });
  }

  [[nodiscard]] Term term(const Field& field) const {
    if (!field.json().is_object()) field.fail("must be an object");
    Term sum;
    for (const auto& entry : field.json().items()) {
      const std::string& name = entry.key();
      const Term unit = name == "1" ? Term(1) : Term::variable(read_choice(field, name, names_));
      const auto factor = Rational::parse(field[name].text());
      if (!factor) field.fail("must have fractions as its factors");
      sum.add(unit, *factor);
    }
    return sum;
  }
  [[nodiscard]] Polyhedron polyhedron(const Field& field) const {
    return read_list(field, [&](const Field& item) {
      const auto parts = item.items(2);
      return Constraint{term(parts[0]), static_cast<Relation>(read_choice(item, parts[1].text(), kRelationSigns))};
    });
  }

 private:
  std::vector<std::string> names_;
};

}  // namespace

Json triangle_proof_json(const Triangle& game, const TriangleProof& proof) {
  const LinearJson linear(game);
  const auto rule_json = [&](const Rule& rule) {
    return Json{{"apex", kApexes.at(rule.move)},
                {"cut", linear.write(rule.parameters[0])},
                {"guard", linear.write(rule.guard)}};
  };
  const auto level_json = [&](const Level& level) {
    return Json{{"rules", json_list(level.rules, rule_json)}, {"region", linear.write(level.region)}};
  };
  const auto escape_json = [&](const Escape& escape) {
    return Json{{"guard", linear.write(escape.guard)}, {"triangle", linear.write(escape.angles)}};
  };
  return {{"levels", json_list(proof.levels, level_json)}, {"escapes", json_list(proof.escapes, escape_json)}};
}

TriangleProof read_triangle_proof(const Triangle& game, const Field& document) {
  const LinearJson linear(game);
  const auto rule = [&](const Field& field) {
    return Rule{linear.polyhedron(field["guard"]),
                read_choice(field["apex"], field["apex"].text(), kApexes),
                {linear.term(field["cut"])}};
  };
  const auto level = [&](const Field& field) {
    return Level{read_list(field["rules"], rule),
                 read_list(field["region"], [&](const Field& piece) { return linear.polyhedron(piece); })};
  };
  const auto escape = [&](const Field& field) {
    Escape read{linear.polyhedron(field["guard"]), {}};
    for (const Field& angle : field["triangle"].items(3)) read.angles.push_back(linear.term(angle));
    return read;
  };
  TriangleProof proof;
  proof.mulan_wins = document.flag("answer");
  proof.levels = read_list(document["levels"], level);
  proof.escapes = read_list(document["escapes"], escape);
  if (!game.theta)
    proof.thetas = read_list(document["thetas"], [](const Field& theta) { return parse_angle(theta.text()); });
  return proof;
}

}  // namespace synth
