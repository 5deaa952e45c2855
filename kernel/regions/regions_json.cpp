// A term is a list: an operation and then the numbers of earlier terms, or "variable" and a name. A constant is a
// string. A name stands for the variable that has it at the place of the rule.
#include <limits>
#include <nlohmann/json.hpp>

#include "kernel/arithmetic/point.hpp"
#include "kernel/certificate/legend_json.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/regions/regions.hpp"
#include "kernel/rules/names.hpp"

namespace synth {
namespace {

/// By `Op`: its name, and the fewest and most operands.
constexpr int kMany = 1'000'000;
constexpr std::array<std::tuple<std::string_view, int, int>, 13> kOperations = {{{"", 1, 0},
                                                                                 {"", 1, 0},
                                                                                 {"not", 1, 1},
                                                                                 {"and", 0, kMany},
                                                                                 {"or", 0, kMany},
                                                                                 {"=", 2, 2},
                                                                                 {"<=", 2, 2},
                                                                                 {"select", 2, kMany},
                                                                                 {"+", 0, kMany},
                                                                                 {"*", 2, 2},
                                                                                 {"/", 2, 2},
                                                                                 {"floor", 1, 1},
                                                                                 {"mod", 2, 2}}};

constexpr const char* kVariable = "variable";

class TermWriter {
 public:
  explicit TermWriter(const Exprs& exprs) : exprs_(exprs) {}

  int number(Expr expr) {
    if (const auto known = numbers_.find(expr); known != numbers_.end()) return known->second;
    Json term = Json::array({std::get<0>(kOperations.at(static_cast<int>(exprs_.op(expr))))});
    for (const Expr operand : exprs_.operands(expr)) term.push_back(number(operand));
    if (exprs_.is_constant(expr)) term = exprs_.value(expr).text();
    if (exprs_.op(expr) == Op::kVariable) term = Json::array({kVariable, exprs_.variable(exprs_.newest(expr)).name});
    const auto [entry, fresh] = written_.try_emplace(dump(term), terms.size());
    if (fresh) terms.push_back(std::move(term));
    return numbers_[expr] = entry->second;
  }
  Json numbers(const std::vector<Expr>& exprs) {
    Json list = Json::array();
    for (const Expr expr : exprs) list.push_back(number(expr));
    return list;
  }

  Json terms = Json::array();

 private:
  const Exprs& exprs_;
  std::unordered_map<Expr, int> numbers_;
  std::unordered_map<std::string, int> written_;
};

/// Reads the terms of the rules at one place.
class TermReader {
 public:
  TermReader(Rules& rules, const Place& place, const std::vector<Field>& terms) : exprs_(rules.exprs), terms_(terms) {
    for (const int variable : joined(rules.parameters, place.live))
      variables_[exprs_.variable(variable).name] = variable;
  }

  /// The term that the field gives by its number, which must be below `end`.
  Expr term(const Field& number, Count end, int depth = 0) {
    constexpr int kMostDepth = 5000;
    const Count index = number.integer(0, end - 1);
    if (const auto known = known_.find(index); known != known_.end()) return known->second.first;
    if (depth > kMostDepth) number.fail("is nested too deeply");
    const auto [expr, height] = read(terms_[index], index, depth);
    if (height > kMostDepth) number.fail("is nested too deeply");
    known_[index] = {expr, height};
    return expr;
  }

  std::vector<Expr> terms(const Field& list) {
    std::vector<Expr> exprs;
    for (const Field& number : list.items()) exprs.push_back(term(number, std::ssize(terms_)));
    return exprs;
  }

 private:
  /// With its height.
  std::pair<Expr, int> read(const Field& field, Count index, int depth) {
    if (field.json().is_string()) {
      const auto value = Rational::parse(field.text());
      if (!value) field.fail("must be a fraction");
      return {exprs_.constant(*value), 0};
    }
    const std::vector<Field> items = field.items();
    const std::string name = items.empty() ? "" : items[0].text();
    if (name == kVariable) {
      const auto found = variables_.find(field.items(2)[1].text());
      require(found != variables_.end(), "a rule reads a variable that has no value there");
      return {exprs_.read(found->second), 0};
    }
    const auto* found = std::ranges::find(kOperations, name, [](const auto& row) { return std::get<0>(row); });
    if (found == kOperations.end() || std::ssize(items) <= std::get<1>(*found) ||
        std::ssize(items) - 1 > std::get<2>(*found))
      field.fail("is no operation with its operands");
    const auto op = static_cast<Op>(found - kOperations.begin());
    std::vector<Expr> operands;
    int height = 0;
    for (const Field& item : std::span(items).subspan(1)) {
      operands.push_back(term(item, index, depth + 1));
      height = std::max(height, known_.at(item.integer()).second + 1);
      if (op <= Op::kOr && !exprs_.range(operands.back()).is_truth()) field.fail("needs truth values");
    }
    const Expr made = exprs_.make(op, std::move(operands));
    if (by_cases(exprs_, made) == kNoExpr) field.fail("is not linear");
    return {made, height};
  }

  Exprs& exprs_;
  const std::vector<Field>& terms_;
  std::map<std::string, int> variables_;
  std::unordered_map<Count, std::pair<Expr, int>> known_;
};

}  // namespace

Json regions_json(const Regions& regions) {
  TermWriter writer(regions.rules.exprs);
  Json proofs = Json::array();
  for (const RegionProof& proof : regions.proofs) {
    Json places = Json::array();
    for (PlaceId place = kStartPlace; place < std::ssize(proof.rules); ++place) {
      if (proof.rules[place].empty()) continue;
      Json& list = places.emplace_back(place_json(*regions.rules.places[place].name))["rules"];
      for (const RegionRule& rule : proof.rules[place])
        list.push_back({{"guard", writer.number(rule.guard)},
                        {"picks", writer.numbers(rule.picks)},
                        {"rank", writer.numbers(rule.rank)}});
    }
    proofs.push_back({{"answer", proof.winner == Side::kHero}, {"places", std::move(places)}});
    if (!proof.colours.empty()) proofs.back()["colours"] = proof.colours;
  }
  return {{"terms", std::move(writer.terms)}, {"regions", std::move(proofs)}};
}

Regions read_regions(const CompiledGame& game, const Field& document) {
  Regions regions(game);
  Rules& rules = regions.rules;
  const PlaceIndex places(rules);
  const std::vector<Field> terms = document["terms"].items();
  for (const Field& field : document["regions"].items()) {
    RegionProof& proof = regions.proofs.emplace_back(RegionProof{winner_if(field["answer"].boolean())});
    proof.rules.resize(rules.places.size());
    if (const auto colours = field.find("colours")) {
      for (const Field& colour : colours->items())
        proof.colours.push_back(colour.integer(0, std::numeric_limits<Count>::max()));
    }
    for (const Field& named : field["places"].items()) {
      const PlaceId place = places[read_place(named)];
      TermReader reader(rules, rules.places[place], terms);
      for (const Field& rule : named["rules"].items()) {
        const Expr guard = reader.term(rule["guard"], std::ssize(terms));
        if (!rules.exprs.range(guard).is_truth()) rule["guard"].fail("must be a truth value");
        proof.rules[place].push_back({guard, reader.terms(rule["picks"]), reader.terms(rule["rank"])});
      }
    }
  }
  return regions;
}

}  // namespace synth
