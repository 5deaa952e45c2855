#include "export/lean/board_terms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "base/lists.hpp"
#include "base/poll.hpp"
#include "export/lean/game_text.hpp"
#include "export/lean/table.hpp"

namespace synth::lean_boards {

void LinearSum::add(const LinearSum& other, const Rational& times) {
  constant = constant + (times * other.constant);
  for (const auto& [atom, factor] : other.factors) {
    factors[atom] = factors[atom] + (times * factor);
    if (factors[atom] == 0) factors.erase(atom);
  }
}

TermId Terms::intern(TermNode node) {
  poll();
  const auto [entry, fresh] = numbers_.try_emplace({node.form, node.parts, node.value, node.is_prop}, nodes_.size());
  if (fresh) nodes_.push_back(std::move(node));
  return entry->second;
}

TermId Terms::variable(std::string name, bool is_prop) {
  const auto term = static_cast<TermId>(nodes_.size());
  nodes_.push_back({Form::kVariable, {}, 0, is_prop, 0, name.empty() ? fmt::format("_v{}", term) : std::move(name)});
  return term;
}

TermId Terms::function(const std::string& name) {
  if (!functions_.contains(name)) functions_[name] = variable(name);
  return functions_.at(name);
}

TermId Terms::make(Form form, std::vector<TermId> parts) {
  TermNode node{form, std::move(parts)};
  node.is_prop = form >= Form::kTruth || (form >= Form::kApply && nodes_[node.parts[0]].is_prop);
  for (const TermId part : node.parts) node.loose = std::max(node.loose, nodes_[part].loose);
  if (form == Form::kLambda && node.loose > 0) --node.loose;
  return intern(std::move(node));
}

TermId Terms::list(Form form, const std::vector<TermId>& parts) {
  if (parts.empty()) return truth(form == Form::kAnd);
  TermId rest = parts.back();
  for (std::size_t i = parts.size() - 1; i-- > 0;) rest = make(form, {parts[i], rest});
  return rest;
}

TermId Terms::between(TermId low, TermId value, TermId high) {
  return make(Form::kAnd, {make(Form::kAtMost, {low, value}), make(Form::kAtMost, {value, high})});
}

TermId Terms::rewritten(TermId term, const std::function<TermId(TermId, int)>& change) {
  std::map<std::pair<TermId, int>, TermId> images;
  const std::function<TermId(TermId, int)> image = [&](TermId part, int above) {
    if (const TermId changed = change(part, above); changed >= 0) return changed;
    if (const auto known = images.find({part, above}); known != images.end()) return known->second;
    const TermNode& node = nodes_[part];
    std::vector<TermId> parts = node.parts;
    for (TermId& inner : parts) inner = image(inner, above + (node.form == Form::kLambda ? 1 : 0));
    const TermId made = parts == node.parts ? part : make(node.form, std::move(parts));
    if (nodes_[made].name.empty()) nodes_[made].name = node.name;
    return images[{part, above}] = made;
  };
  return image(term, 0);
}

TermId Terms::with_values(TermId term, const Cell& variables, const Cell& values) {
  return rewritten(term, [&](TermId part, int /*above*/) {
    const auto found = std::ranges::find(variables, part);
    return found == variables.end() ? -1 : values[found - variables.begin()];
  });
}

TermId Terms::lambda(const std::string& name, const std::function<TermId(TermId)>& body) {
  const TermId index = variable();
  const TermId made = make(Form::kLambda, {rewritten(body(index), [&](TermId part, int above) {
                             if (part == index) return intern({Form::kBound, {}, above, false, above + 1});
                             return part < index ? part : -1;
                           })});
  if (nodes_[made].name.empty()) nodes_[made].name = name;
  return made;
}

TermId Terms::applied(TermId function, const std::vector<TermId>& arguments) {
  if (nodes_[function].form == Form::kVariable && !arguments.empty())
    return make(Form::kApply, joined({function}, arguments));
  for (const TermId argument : arguments) {
    function = rewritten(nodes_[function].parts[0], [&](TermId part, int above) {
      if (nodes_[part].loose <= above) return part;
      return nodes_[part].form == Form::kBound ? argument : -1;
    });
  }
  return function;
}

bool Terms::is_atom(TermId term) const {
  const TermNode& node = nodes_[term];
  if (node.form == Form::kTimes) return nodes_[node.parts[0]].form != Form::kNumber;
  return !node.is_prop && (node.form < Form::kNumber || (node.form > Form::kTimes && node.form < Form::kLambda));
}

LinearSum Terms::linear(TermId term) const {
  const TermNode& node = nodes_[term];
  if (is_atom(term)) return {0, {{term, 1}}};
  if (node.form == Form::kNumber) return {node.value};
  LinearSum sum = node.form == Form::kTimes ? LinearSum() : linear(node.parts[0]);
  const Rational sign = node.form == Form::kSubtract ? -1 : 1;
  sum.add(linear(node.parts[1]), node.form == Form::kTimes ? nodes_[node.parts[0]].value : sign);
  return sum;
}

TermId Terms::rounded(const LinearSum& sum) {
  Rational below = sum.constant.denominator();
  for (const auto& [atom, factor] : sum.factors) below = below * (factor * below).denominator();
  if (sum.factors.empty()) return number(sum.constant.floor());
  TermId total = sum.constant == 0 ? -1 : number(sum.constant * below);
  for (const auto& [atom, factor] : sum.factors) {
    const Rational times = below * (total < 0 ? factor : factor.magnitude());
    const TermId part = times == 1 ? atom : make(Form::kTimes, {number(times), atom});
    total = total < 0 ? part : make(factor < 0 ? Form::kSubtract : Form::kAdd, {total, part});
  }
  return below == 1 ? total : make(Form::kQuotient, {total, number(below)});
}

void Terms::gather(TermId term, std::set<TermId>& found) const {
  if (!found.insert(term).second) return;
  for (const TermId part : nodes_[term].parts) gather(part, found);
}

std::string TermPrinter::named(TermId term) {
  std::string type = terms_[term].is_prop ? "Prop" : "Int";
  for (TermId part = term; terms_[part].form == Form::kLambda; part = terms_[part].parts[0]) type.insert(0, "Int → ");
  const std::string text = (*this)(term);
  return fmt::format("let {} : {} := {};", names_[term] = fmt::format("_t{}", term), type, text);
}

std::string TermPrinter::whole(TermId term, int least) {
  std::set<TermId> parts;
  terms_.gather(term, parts);
  free_.clear();
  for (const TermId part : parts) {
    if (terms_[part].form == Form::kVariable) free_.insert(terms_[part].name);
  }
  return at_level(term, least);
}

std::string TermPrinter::at_level(TermId term, int least) {
  constexpr Count kLongestTerm = 200'000;
  if (const auto found = names_.find(term); found != names_.end()) return found->second;
  const auto [text, level] = text_of(term);
  require_fits_lean(static_cast<double>(text.size()), kLongestTerm, "characters for one term");
  return level < least ? '(' + text + ')' : text;
}

bool TermPrinter::shows_its_type(TermId term) const {
  const TermNode& node = terms_[term];
  if (node.form < Form::kNumber || node.form > Form::kModulo) return true;
  return std::ranges::any_of(node.parts, [&](TermId part) { return shows_its_type(part); });
}

/// Lean takes numerals alone for natural numbers.
std::string TermPrinter::typed(TermId term, int least) {
  return shows_its_type(term) ? at_level(term, least) : '(' + at_level(term, 0) + " : Int)";
}

std::string TermPrinter::binding(TermId lambda, std::string_view head, std::string_view separator) {
  if (names_.contains(lambda)) return fmt::format("{} _i : Int{} {} _i", head, separator, names_.at(lambda));
  const std::size_t outer = bound_.size();
  TermId body = lambda;
  for (; terms_[body].form == Form::kLambda; body = terms_[body].parts[0])
    bound_.push_back(new_name(terms_[body].name));
  const std::string text =
      fmt::format("{} {} : Int{} ", head, fmt::join(std::span(bound_).subspan(outer), " "), separator);
  const std::string rest = typed(body, 0);
  bound_.resize(outer);
  return text + rest;
}

/// The author's, or else a letter that is free.
std::string TermPrinter::new_name(const std::string& wanted) const {
  const auto is_free = [&](const std::string& name) {
    return !free_.contains(name) && std::ranges::count(bound_, name) == 0;
  };
  for (int copy = 1;; ++copy) {
    for (const char* stem : {wanted.c_str(), "i", "j", "k", "l"}) {
      if (is_free(lean_name(stem, copy))) return lean_name(stem, copy);
    }
  }
}

std::pair<std::string, int> TermPrinter::infix(Form form, const std::vector<TermId>& parts, bool negated) {
  struct Operator {
    const char* sign;
    int level;
    int left;
    int right;
  };
  static const std::map<Form, Operator> operators = {
      {Form::kAdd, {"+", 65, 65, 66}},      {Form::kSubtract, {"-", 65, 65, 66}}, {Form::kTimes, {"*", 70, 70, 71}},
      {Form::kQuotient, {"/", 70, 70, 71}}, {Form::kModulo, {"%", 70, 70, 71}},   {Form::kEqual, {"=", 50, 51, 51}},
      {Form::kAtMost, {"≤", 50, 51, 51}},   {Form::kLess, {"<", 50, 51, 51}},     {Form::kAnd, {"∧", 35, 36, 35}},
      {Form::kOr, {"∨", 30, 36, 30}},       {Form::kImplies, {"→", 25, 26, 25}},  {Form::kIff, {"↔", 20, 36, 36}}};
  const Operator& op = operators.at(form);
  const bool needs_type = form >= Form::kEqual && !shows_its_type(parts[1]);
  const std::string left = needs_type ? typed(parts[0], op.left) : at_level(parts[0], op.left);
  return {fmt::format("{} {} {}", left, negated ? "≠" : op.sign, at_level(parts[1], op.right)), op.level};
}

std::pair<std::string, int> TermPrinter::text_of(TermId term) {
  constexpr int kApplication = kClosed - 1;
  constexpr int kNegation = 40;
  const TermNode& node = terms_[term];
  const std::vector<TermId>& parts = node.parts;
  switch (node.form) {
    case Form::kVariable: return {node.name, kClosed};
    case Form::kBound: return {bound_.at(bound_.size() - 1 - node.value.count().value()), kClosed};
    case Form::kNumber: return {node.value.text(), node.value < 0 ? 0 : kClosed};
    case Form::kTruth: return {node.value == 0 ? "False" : "True", kClosed};
    case Form::kChoice:
      return {fmt::format("if {} then {} else {}", at_level(parts[0], 1), typed(parts[1], 1), at_level(parts[2], 0)),
              0};
    case Form::kSum:
      return {fmt::format("(sumOver {} {} {})", at_level(parts[0], kClosed), at_level(parts[1], kClosed),
                          at_level(parts[2], 0)),
              kClosed};
    case Form::kApply: {
      std::string text;
      for (const TermId part : parts) text += (text.empty() ? "" : " ") + at_level(part, kClosed);
      // `lean_functions` looks for a bracket before the name.
      return terms_[parts[0]].name == "remainder" ? std::pair('(' + text + ')', kClosed)
                                                  : std::pair(text, kApplication);
    }
    case Form::kLambda: return {binding(term, "fun", " =>"), 0};
    case Form::kSome: return {binding(parts[0], "∃", ","), 0};
    case Form::kAll: return {binding(parts[0], "∀", ","), 0};
    case Form::kNot:
      if (terms_[parts[0]].form == Form::kEqual) return infix(Form::kEqual, terms_[parts[0]].parts, true);
      return {"¬ " + at_level(parts[0], kApplication), kNegation};
    default: return infix(node.form, parts, false);
  }
}

}  // namespace synth::lean_boards
