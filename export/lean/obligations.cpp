#include "export/lean/obligations.hpp"

#include <fmt/format.h>

#include <ranges>

#include "base/errors.hpp"
#include "export/lean/reflection.hpp"
#include "export/lean/table.hpp"

namespace synth {
namespace {

void add_names(const Phrase& phrase, std::map<std::string, Sort>& names) {
  if (phrase->form == PhraseNode::Form::kName) names[phrase->text] = phrase->sort;
  for (const Phrase& part : phrase->parts) add_names(part, names);
}

}  // namespace

/// Lean reads a list as its first part and the rest.
std::pair<Obligations::Known, Obligations::Known> Obligations::halves(const Known& known) {
  const std::vector<Phrase>& parts = known.claim->parts;
  return {{parts[0], known.holds, "", known.depth},
          {say_.list(known.claim->form, {parts.begin() + 1, parts.end()}), known.holds, "", known.depth}};
}

std::optional<Obligations::Refutation> Obligations::add(Case& into, const Known& known) {
  using enum PhraseNode::Form;
  const auto& [claim, holds, proof, depth] = known;
  if (claim->form == kConstant) {
    if ((claim->value != 0) == holds) return std::nullopt;
    return Refutation{holds ? proof : proof + " trivial", {depth}};
  }
  if (claim->form == kNot) return add(into, {claim->parts[0], !holds, holds ? proof : "(twice " + proof + ")", depth});
  if (claim->form == (holds ? kOr : kAnd)) {
    into.choices.push_back(known);
    return std::nullopt;
  }
  if (claim->form == (holds ? kAnd : kOr)) {
    auto [first, rest] = halves(known);
    const std::string both = holds ? proof : "(neither " + proof + ")";
    first.proof = both + ".1";
    rest.proof = both + ".2";
    const auto refuted = add(into, first);
    return refuted ? refuted : add(into, rest);
  }
  const auto [entry, fresh] = atom_numbers_.try_emplace(claim->text, atoms_.size());
  if (fresh) atoms_.push_back(claim);
  into.literals.try_emplace({entry->second, holds}, known);
  if (!into.literals.contains({entry->second, !holds})) return std::nullopt;
  const Known& yes = into.literals.at({entry->second, true});
  const Known& no = into.literals.at({entry->second, false});
  return Refutation{no.proof + " " + yes.proof, {yes.depth, no.depth}};
}

Meaning::Claims Obligations::claims_of(const Core& core) const {
  Meaning::Claims claims;
  for (const auto& [number, holds] : core) claims.emplace_back(atoms_[number], holds);
  return claims;
}

std::map<std::string, Sort> Obligations::names_in(const Core& core) const {
  std::map<std::string, Sort> names;
  for (const Literal& literal : core) add_names(atoms_[literal.first], names);
  return names;
}

Obligations::Refutation Obligations::by_core(const Case& current, const Core& core) {
  constexpr Count kMostCores = 1200;
  Refutation refutation{fmt::format("_fact{}_", cores_.try_emplace(core, cores_.size()).first->second)};
  require_fits_lean(static_cast<double>(cores_.size()), kMostCores, "facts of arithmetic");
  if (std::ranges::any_of(core, [&](const Literal& literal) { return mentions_reals(atoms_[literal.first]); }))
    refutation.term += " (R := R)";
  for (const auto& entry : names_in(core)) refutation.term += " " + entry.first;
  for (const Literal& literal : core) {
    refutation.term += " " + current.literals.at(literal).proof;
    refutation.depths.insert(current.literals.at(literal).depth);
  }
  return refutation;
}

/// Takes a point that meets the literals, and splits on the latest choice that fails there.
Obligations::Refutation Obligations::refute(Case current, const std::vector<Known>& news, int depth) {
  constexpr Count kMostCases = 30'000;
  require_fits_lean(static_cast<double>(++cases_), kMostCases, "cases");
  for (const Known& known : news) {
    if (auto refuted = add(current, known)) return *refuted;
  }
  const auto keys = std::views::keys(current.literals);
  Core literals(keys.begin(), keys.end());
  for (const auto& entry : cores_) {
    if (std::ranges::includes(literals, entry.first)) return by_core(current, entry.first);
  }
  auto point = meaning_.point_of(claims_of(literals));
  if (!point) {
    std::vector<Literal> order(literals.begin(), literals.end());
    std::ranges::stable_sort(order, std::greater(), [&](Literal literal) {
      return std::pair(current.literals.at(literal).depth, atoms_[literal.first]->text.size());
    });
    for (const Literal& literal : order) {
      literals.erase(literal);
      if (meaning_.point_of(claims_of(literals))) literals.insert(literal);
    }
    return by_core(current, literals);
  }
  const auto broken = std::ranges::find_if(std::views::reverse(current.choices), [&](const Known& choice) {
    return meaning_.holds_at(choice.claim, *point) != choice.holds;
  });
  invariant(broken != current.choices.rend(), "what Lean is to prove is true");
  const Known choice = std::move(*broken);
  current.choices.erase(std::prev(broken.base()));
  auto [first, rest] = halves(choice);
  first.depth = rest.depth = depth + 1;
  first.proof = rest.proof = fmt::format("_c{}", depth + 1);
  Refutation left = refute(current, {first}, depth + 1);
  if (left.depths.erase(depth + 1) == 0) return left;
  Refutation right = refute(std::move(current), {rest}, depth + 1);
  if (right.depths.erase(depth + 1) == 0) return right;
  left.depths.merge(right.depths);
  left.depths.insert(choice.depth);
  return {fmt::format("{0} {1} (fun {2} => {3})\n    fun {2} => {4}", choice.holds ? "either" : "not_both",
                      choice.proof, first.proof, left.term, right.term),
          left.depths};
}

std::string Obligations::prove(const std::vector<Hypothesis>& hypotheses, const Phrase& goal) {
  std::vector<Known> given = {{goal, false, "_goal"}};
  for (const auto& [name, claim] : hypotheses) given.push_back({claim, true, name});
  return "Classical.byContradiction fun _goal => " + refute({}, given, 0).term;
}

std::string Obligations::theorems(std::string_view terms) {
  std::string text;
  for (const auto& [core, number] : cores_) {
    const std::string name = fmt::format("_fact{}_", number);
    if (terms.find(name) == std::string_view::npos) continue;
    text += "theorem " + name;
    for (const auto& [variable, sort] : names_in(core)) text += fmt::format(" ({} : {})", variable, say_.type(sort));
    text += " : ";
    for (const auto& [claim, holds] : claims_of(core)) text += fmt::format("{}{} → ", holds ? "" : "¬ ", claim->text);
    text += "False :=\n  " + lean_contradiction(claims_of(core)) + '\n';
  }
  return text;
}

}  // namespace synth
