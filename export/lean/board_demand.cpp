#include "export/lean/board_demand.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/lists.hpp"
#include "kernel/rules/expr.hpp"

namespace synth::lean_boards {
namespace {

constexpr char kQuoteMark = '\x01';

std::string unquoted(const std::string& text, const std::function<std::string(TermId)>& write) {
  std::string plain;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = text.find(kQuoteMark, done)) != std::string::npos;
       done = text.find(kQuoteMark, at + 1) + 1)
    plain += text.substr(done, at - done) + write(std::stoi(text.substr(at + 1)));
  return plain + text.substr(done);
}

/// As `Terms::linear`, but it works out a product with a constant, and a quotient where only the constant leaves a
/// remainder.
LinearSum divided_out(const Terms& terms, TermId term) {
  const LinearSum plain = terms.linear(term);
  LinearSum sum{plain.constant};
  for (const auto& [atom, factor] : plain.factors) {
    LinearSum part{0, {{atom, 1}}};
    if (terms[atom].form == Form::kQuotient) {
      LinearSum exact;
      exact.add(divided_out(terms, terms[atom].parts[0]), 1 / terms[terms[atom].parts[1]].value);
      exact.constant = exact.constant.floor();
      if (std::ranges::all_of(exact.factors, [](const auto& one) { return one.second.is_whole(); })) part = exact;
    }
    for (std::size_t side = 0; terms[atom].form == Form::kTimes && side < 2; ++side) {
      const LinearSum one = divided_out(terms, terms[atom].parts[side]);
      if (one.factors.empty()) (part = {}).add(divided_out(terms, terms[atom].parts[1 - side]), one.constant);
    }
    sum.add(part, factor);
  }
  return sum;
}

Rational computed_by(Form form, const Rational& a, const Rational& b) {
  switch (form) {
    case Form::kAdd: return a + b;
    case Form::kSubtract: return a - b;
    case Form::kTimes: return a * b;
    case Form::kQuotient: return (a / b).floor();
    case Form::kModulo: return computed(Op::kModulo, a, b);
    case Form::kAtMost: return a <= b ? 1 : 0;
    case Form::kLess: return a < b ? 1 : 0;
    default: return a == b ? 1 : 0;
  }
}

}  // namespace

std::string quoted(TermId term) { return fmt::format("{0}{1}{0}", kQuoteMark, term); }

bool Demand::assume(Law law, int age) {
  const TermId claim = law.claim;
  if (laws_.contains(claim)) return false;
  laws_[claim] = std::move(law);
  search_.assume(claim);
  meet(claim, age);
  return true;
}

/// Where a board is cut into blocks, many indices are one map of a block to itself, written in many ways. A lemma then
/// says that the term equals the first such, and nothing more needs to be known of it.
void Demand::meet(TermId term, int age) {
  const TermNode& node = terms[term];
  if (node.form == Form::kLambda || !ages_.try_emplace(term, age).second) return;
  const std::optional<Call> map = prove_same_ ? map_of(term) : std::nullopt;
  if (map && maps_.contains(*map)) {
    const TermId same = terms.make(Form::kEqual, {term, maps_.at(*map)});
    if (const auto proof = prove_same_(same, map->first); proof && assume({same, *proof}, age)) return;
  }
  for (const TermId part : node.parts) meet(part, age);
  if (node.form != Form::kTimes || terms.is_atom(term)) met_[node.form].push_back(term);
  if (terms.is_atom(term)) define(term, age);
  if (map) maps_.try_emplace(*map, term);
}

std::optional<Demand::Call> Demand::map_of(TermId term) const {
  constexpr int kReach = 12;
  if (terms[term].is_prop) return std::nullopt;
  std::set<TermId> parts;
  terms.gather(term, parts);
  const auto form_of = [&](TermId part) { return terms[part].form; };
  const auto count = [&](Form form) { return std::ranges::count(parts, form, form_of); };
  if (count(Form::kVariable) != 1 || count(Form::kLambda) > 0 || count(Form::kApply) > 0) return std::nullopt;
  Call map{*std::ranges::find(parts, Form::kVariable, form_of), {}};
  if (!terms.is_atom(map.first) || (count(Form::kModulo) == 0 && term != map.first)) return std::nullopt;
  const Demand blank(terms);
  for (int at = -kReach; at <= kReach; ++at) map.second.push_back(blank.value(term, {{map.first, at}}).value());
  return map;
}

/// Ties an atom to its parts.
void Demand::define(TermId atom, int age) {
  using enum Form;
  const std::vector<TermId>& parts = terms[atom].parts;
  const auto is = [&](TermId value) { return terms.make(kEqual, {atom, value}); };
  if (terms[atom].form == kQuotient) {
    const TermId low = terms.make(kTimes, {parts[1], atom});
    const TermId above = terms.make(kLess, {parts[0], terms.make(kAdd, {low, parts[1]})});
    assume(
        {terms.make(kAnd, {terms.make(kAtMost, {low, parts[0]}), above}),
         fmt::format("Linear.quotient_is {} {} (Int.sign_eq_one_iff_pos.mp rfl)", quoted(parts[0]), quoted(parts[1]))},
        age);
  } else if (terms[atom].form == kModulo) {
    const TermId multiple = terms.make(kTimes, {parts[1], terms.make(kQuotient, parts)});
    assume({is(terms.make(kSubtract, {parts[0], multiple})),
            fmt::format("Int.emod_def {} {}", quoted(parts[0]), quoted(parts[1]))},
           age);
  } else if (terms[atom].form == kChoice) {
    assume({terms.make(kAnd, {terms.implies(parts[0], is(parts[1])), terms.make(kOr, {parts[0], is(parts[2])})}),
            fmt::format("choice_cases {} {} {}", quoted(parts[0]), quoted(parts[1]), quoted(parts[2]))},
           age);
  } else if (terms[atom].form == kTimes) {
    multiply_out(atom, age);
  }
}

/// Takes one step towards a sum of products of atoms, with the older atom first.
void Demand::multiply_out(TermId product, int age) {
  using enum Form;
  const TermId left = terms[product].parts[0];
  const TermId right = terms[product].parts[1];
  const auto times = [&](TermId a, TermId b) { return terms.make(kTimes, {a, b}); };
  const auto is_plain = [&](TermId term) {
    return terms.is_atom(term) && divided_out(terms, term).factors.contains(term);
  };
  if (is_plain(left)) {
    if (!is_plain(right) || right < left)
      assume({terms.make(kEqual, {product, times(right, left)}),
              fmt::format("Int.mul_comm {} {}", quoted(left), quoted(right))},
             age);
    return;
  }
  LinearSum sum = divided_out(terms, left);
  const auto [atom, factor] =
      sum.factors.empty() ? std::pair<const TermId, Rational>(terms.number(0), 0) : *sum.factors.begin();
  sum.factors.erase(atom);
  const TermId rest = terms.rounded(sum);
  const TermId k = terms.number(factor);
  assume({terms.implies(
              terms.make(kEqual, {left, terms.make(kAdd, {times(k, atom), rest})}),
              terms.make(kEqual, {product, terms.make(kAdd, {times(k, times(atom, right)), times(rest, right)})})),
          fmt::format("times_sum {} {} {} {} {}", quoted(left), quoted(right), quoted(k), quoted(atom), quoted(rest))},
         age);
}

bool Demand::solve() {
  if (!search_.solve()) return false;
  calls_.clear();
  for (const TermId term : joined(met(Form::kApply), met(Form::kTimes))) {
    if (!terms[term].is_prop || search_.truth_of(term)) calls_.try_emplace(call_of(term, {}).value(), term);
  }
  return true;
}

std::optional<Demand::Call> Demand::call_of(TermId term, const Trial& trial) const {
  const TermNode& node = terms[term];
  Call call{node.form == Form::kApply ? node.parts[0] : -1, {}};
  for (const TermId part : node.parts) {
    if (part == call.first) continue;
    const auto argument = value(part, trial);
    if (!argument) return std::nullopt;
    call.second.push_back(*argument);
  }
  return call;
}

std::optional<Rational> Demand::connective(const TermNode& node, const Trial& trial) const {
  std::optional<Rational> first = value(node.parts[0], trial);
  if (first && (node.form == Form::kNot || node.form == Form::kImplies)) first = 1 - *first;
  const Rational deciding = node.form == Form::kAnd ? 0 : 1;
  if (node.form == Form::kNot || first == deciding) return first;
  const auto second = value(node.parts[1], trial);
  return first || second == deciding ? second : std::nullopt;
}

std::optional<Rational> Demand::value(TermId term, const Trial& trial) const {
  const TermNode& node = terms[term];
  if (node.form == Form::kNumber || node.form == Form::kTruth) return node.value;
  if (const auto tried = trial.find(term); tried != trial.end()) return tried->second;
  if (terms.is_atom(term) && has_met(term)) return search_.value_of(term).value_or(0);
  if (const auto truth = search_.truth_of(term)) return *truth ? 1 : 0;
  if (node.form == Form::kApply) {
    const auto call = call_of(term, trial);
    if (call && calls_.contains(*call)) return value(calls_.at(*call));
    if (!call || terms[call->first].name != "remainder") return std::nullopt;
    return computed(Op::kModulo, call->second[0], call->second[1]);
  }
  if (node.form >= Form::kNot && node.form <= Form::kImplies) return connective(node, trial);
  if (node.form == Form::kVariable && !node.is_prop) return 0;
  if (node.parts.size() < 2 || node.form == Form::kSum) return std::nullopt;
  const auto first = value(node.parts[0], trial);
  if (!first) return std::nullopt;
  if (node.form == Form::kChoice) return value(node.parts[*first == 0 ? 2 : 1], trial);
  const auto second = value(node.parts[1], trial);
  return second ? std::optional(computed_by(node.form, *first, *second)) : std::nullopt;
}

void Demand::assume_congruence(TermId first, TermId second) {
  const TermNode& a = terms[first];
  const bool is_product = a.form == Form::kTimes;
  std::string proof = "Eq.refl _";
  std::string binders;
  std::vector<TermId> same;
  for (std::size_t i = is_product ? 0 : 1; i < a.parts.size(); ++i) {
    same.push_back(terms.make(Form::kEqual, {a.parts[i], terms[second].parts[i]}));
    binders += fmt::format(" (_e{} : {})", i, quoted(same.back()));
    proof = fmt::format("congr ({}) _e{}", proof, i);
  }
  TermId claim = terms.make(a.is_prop ? Form::kIff : Form::kEqual, {first, second});
  for (std::size_t i = same.size(); i-- > 0;) claim = terms.implies(same[i], claim);
  assume({claim, fmt::format("fun{} => {} (show {} = {} from {})", binders, a.is_prop ? "Iff.of_eq" : "id",
                             quoted(first), quoted(second), proof)},
         std::max(age_of(first), age_of(second)));
}

void Demand::mend_remainder(TermId remainder) {
  using enum Form;
  constexpr int kMostQuotient = 2;
  const TermId number = terms[remainder].parts[1];
  const TermId modulus = terms[remainder].parts[2];
  const Values at = call_of(remainder, {}).value().second;
  if (at[1] <= 0 || value(remainder) == computed(Op::kModulo, at[0], at[1])) return;
  const auto is_reduced = [&](TermId term) {
    return terms.make(kAnd, {terms.make(kAtMost, {terms.number(0), term}), terms.make(kLess, {term, modulus})});
  };
  const std::string arguments = quoted(number) + ' ' + quoted(modulus);
  const Rational quotient = (at[0] / at[1]).floor();
  assume({terms.implies(terms.make(kLess, {terms.number(0), modulus}), is_reduced(remainder)),
          "remainder_bounds " + arguments},
         age_of(remainder));
  if (quotient.magnitude() > kMostQuotient) return;
  const TermId rest = terms.make(kSubtract, {number, terms.make(kTimes, {terms.number(quotient), modulus})});
  assume({terms.implies(is_reduced(rest), terms.make(kEqual, {remainder, rest})),
          fmt::format("remainder_is {} {}", arguments, quoted(terms.number(quotient)))},
         age_of(remainder));
}

void Demand::mend_functions() {
  constexpr int kMostTries = 3;
  const std::size_t before = size();
  const std::vector<TermId> products = met(Form::kTimes);
  const std::vector<TermId> calls = met(Form::kApply);
  for (const TermId term : calls) {
    if (terms[terms[term].parts[0]].name == "remainder") mend_remainder(term);
  }
  if (size() > before) return;
  for (const TermId term : joined(calls, products)) {
    if (terms[term].is_prop && !search_.truth_of(term)) continue;
    const TermId first = calls_.at(call_of(term, {}).value());
    if (value(first) != value(term)) assume_congruence(first, term);
  }
  for (const TermId product : products) {
    const std::vector<TermId>& parts = terms[product].parts;
    const Values at = call_of(product, {}).value().second;
    if (value(product) == at[0] * at[1] || ++tries_[product] > kMostTries) continue;
    const TermId k = terms.number(at[0]);
    assume({terms.implies(terms.make(Form::kEqual, {parts[0], k}),
                          terms.make(Form::kEqual, {product, terms.make(Form::kTimes, {k, parts[1]})})),
            fmt::format("times_number {} {} {}", quoted(parts[0]), quoted(parts[1]), quoted(k))},
           age_of(product));
    assume({terms.make(Form::kEqual, {product, terms.make(Form::kTimes, {parts[1], parts[0]})}),
            fmt::format("Int.mul_comm {} {}", quoted(parts[0]), quoted(parts[1]))},
           age_of(product));
  }
}

std::string Demand::contradiction(const ClauseProof& clauses, const std::string& step) const {
  const auto quoted_list = [](std::vector<TermId> list, TermId filler) {
    if (list.empty()) list = {filler};
    std::vector<std::string> items(list.size());
    std::ranges::transform(list, items.begin(), quoted);
    return search_tree(items);
  };
  std::string last = fmt::format("Clauses.refuted {} {} {}", step, quoted_list(clauses.numbers, terms.number(0)),
                                 quoted_list(clauses.conditions, terms.truth(true)));
  for (const TermId claim : clauses.claims) {
    const Law& law = laws_.at(claim);
    last += law.witness ? fmt::format(" _w{}", *law.witness) : " (" + law.proof + ')';
  }
  std::set<TermId> needed;
  const auto need = [&](TermId term) { return terms.gather(term, needed), std::string(); };
  unquoted(last, need);
  // A witness is newer than all that its proof reads.
  std::map<TermId, const Law*, std::greater<>> witnesses;
  for (const auto& [claim, law] : laws_) {
    if (law.witness) witnesses[*law.witness] = &law;
    if (law.witness && std::ranges::count(clauses.claims, claim) > 0) needed.insert(*law.witness);
  }
  for (const auto& [witness, law] : witnesses) {
    if (needed.contains(witness)) unquoted(law->proof, need);
  }
  TermPrinter print(terms);
  const auto write = [&](TermId term) { return print.argument(term); };
  std::string text;
  for (const TermId term : needed) {
    const TermNode& node = terms[term];
    if (witnesses.contains(term))
      text += fmt::format("\n    Exists.elim ({}) fun {} _w{} =>", unquoted(witnesses.at(term)->proof, write),
                          node.name, term);
    if (node.loose == 0 && (node.form == Form::kLambda || node.form == Form::kChoice))
      text += "\n    " + print.named(term);
  }
  return text + "\n    " + unquoted(last, write);
}

}  // namespace synth::lean_boards
