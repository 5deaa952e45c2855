// A term is a list: an operation and then the numbers of earlier terms. A constant is a string, and a variable a
// number.
#include "check/regions.hpp"
#include "rules/arithmetic/point.hpp"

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

class TermWriter {
 public:
  explicit TermWriter(const Exprs& exprs) : exprs_(exprs) {}

  int number(Expr expr) {
    if (const auto known = numbers_.find(expr); known != numbers_.end()) return known->second;
    Json term = Json::array({std::get<0>(kOperations.at(static_cast<int>(exprs_.op(expr))))});
    for (const Expr operand : exprs_.operands(expr)) term.push_back(number(operand));
    if (exprs_.operands(expr).empty())
      term = exprs_.is_constant(expr) ? Json(exprs_.value(expr).text()) : Json(exprs_.newest(expr));
    terms.push_back(std::move(term));
    return numbers_[expr] = static_cast<int>(terms.size()) - 1;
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
};

std::vector<Expr> read_terms(Exprs& exprs, const Field& list) {
  constexpr int kMostHeight = 5000;
  std::vector<Expr> terms;
  std::vector<int> heights;
  for (const Field& field : list.items()) {
    heights.push_back(0);
    if (field.json().is_number()) {
      terms.push_back(exprs.read(static_cast<int>(field.integer(0, exprs.variables() - 1))));
      continue;
    }
    if (field.json().is_string()) {
      const auto value = Rational::parse(field.text());
      if (!value) field.fail("must be a fraction");
      terms.push_back(exprs.constant(*value));
      continue;
    }
    const std::vector<Field> items = field.items();
    const auto* found = std::ranges::find(kOperations, items.empty() ? "" : items[0].text(),
                                          [](const auto& row) { return std::get<0>(row); });
    if (found == kOperations.end() || std::ssize(items) <= std::get<1>(*found) ||
        std::ssize(items) - 1 > std::get<2>(*found))
      field.fail("is no operation with its operands");
    const auto op = static_cast<Op>(found - kOperations.begin());
    std::vector<Expr> operands;
    for (const Field& item : std::span(items).subspan(1)) {
      const Count earlier = item.integer(0, std::ssize(terms) - 1);
      heights.back() = std::max(heights.back(), heights[earlier] + 1);
      if (!exprs.range(operands.emplace_back(terms[earlier])).is_truth() && op <= Op::kOr)
        field.fail("needs truth values");
    }
    if (heights.back() > kMostHeight) field.fail("is nested too deeply");
    if (by_cases(exprs, terms.emplace_back(exprs.make(op, std::move(operands)))) == kNoExpr)
      field.fail("is not linear");
  }
  return terms;
}

}  // namespace

Json regions_json(const Regions& regions) {
  TermWriter writer(regions.rules.exprs);
  Json proofs = Json::array();
  for (const RegionProof& proof : regions.proofs) {
    Json places = Json::array();
    for (const auto& rules : proof.rules) {
      Json& list = places.emplace_back(Json::array());
      for (const RegionRule& rule : rules)
        list.push_back({{"guard", writer.number(rule.guard)},
                        {"picks", writer.numbers(rule.picks)},
                        {"rank", writer.numbers(rule.rank)}});
    }
    proofs.push_back({{"answer", proof.winner == Side::kHero}, {"places", std::move(places)}});
  }
  return {{"terms", std::move(writer.terms)}, {"regions", std::move(proofs)}};
}

Regions read_regions(const CompiledGame& game, const Field& document) {
  Regions regions(game);
  const std::vector<Expr> terms = read_terms(regions.rules.exprs, document["terms"]);
  const auto listed = [&](const Field& field) {
    std::vector<Expr> exprs;
    for (const std::int32_t number : field.integers(0, std::ssize(terms) - 1)) exprs.push_back(terms[number]);
    return exprs;
  };
  for (const Field& field : document["regions"].items()) {
    RegionProof& proof = regions.proofs.emplace_back(RegionProof{winner_if(field["answer"].boolean())});
    for (const Field& place : field["places"].items()) {
      auto& rules = proof.rules.emplace_back();
      for (const Field& rule : place.items()) {
        rules.push_back(
            {terms[rule["guard"].integer(0, std::ssize(terms) - 1)], listed(rule["picks"]), listed(rule["rank"])});
        if (!regions.rules.exprs.range(rules.back().guard).is_truth()) rule["guard"].fail("must be a truth value");
      }
    }
  }
  return regions;
}

}  // namespace synth
