#include "export/lean/finite.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "export/lean/export.hpp"
#include "export/lean/table.hpp"
#include "kernel/regions/counter.hpp"
#include "present/explain.hpp"

namespace synth {
namespace {

/// Which checkers a file needs.
struct FiniteCheckers {
  bool states = false;
  bool lemmas = false;

  void add(const FiniteCheckers& more) { *this = {states || more.states, lemmas || more.lemmas}; }
};

/// A few states are checked in less time than Lean takes to read the checker for lemmas.
FiniteProof finite_proof(const FiniteTask& task, FiniteCheckers& needs) {
  constexpr Count kFewOperations = 300'000;
  constexpr Count kMostOperations = 3'000'000;
  constexpr Count kMostNativeOperations = 30'000'000;
  std::optional<FiniteProof> proof;
  try {
    proof = lean_by_states(task, task.native ? 0 : kFewOperations);
  } catch (const InputError&) {
    if (auto by_lemmas = lean_by_lemmas(task)) {
      needs.lemmas = true;
      return *std::move(by_lemmas);
    }
    proof = lean_by_states(task, task.native ? kMostNativeOperations : kMostOperations);
  }
  needs.states = true;
  return *std::move(proof);
}

/// Lean's compiler has no code for the recursors that the checkers use. Each paragraph of native.lean gives it one, and
/// goes after the type that its first line names.
std::string compilable(std::string text) {
  // A recursor after a bracket is that of `Bool`, and only as `casesOn` does it leave the other branch alone.
  text = replaced(replaced(text, "noncomputable ", ""), ").rec ", ").casesOn ");
  for (const std::string& paragraph : lean_paragraphs("native")) {
    const std::string_view type = split_words(std::string_view(paragraph).substr(paragraph.find('`')), "`")[0];
    if (type == "Bool" || type == "Int" || type == "Nat" || type == "List" || type == "Turn") {
      text.insert(0, paragraph);
    } else if (const std::size_t at = text.find(fmt::format("\ninductive {}", type)); at != std::string::npos) {
      text.insert(text.find("\n\n", at) + 2, paragraph);
    }
  }
  return '\n' + text;
}

/// The definitions of one question's rules, the proofs about them, and what those show.
struct FiniteParts {
  std::string definitions;
  LeanText theorems;
  std::vector<LeanClaim> claims;
  FiniteCheckers needs;
};

FiniteParts finite_parts(const CompiledGame& game, Proofs proofs, bool native) {
  Count most = 0;
  for (const auto& proof : proofs) most = std::max(most, proof->bound);
  const bool counts = most < kEver;
  std::erase_if(proofs, [&](const auto& proof) { return !counts && proof->bound < kEver; });
  Rules rules = game.rules();
  rules.endless = rules.endless_at(most);
  if (counts) {
    rules.places[0].live = {rules.exprs.add_variable({"depth", {0, Rational::of(most)}})};
    count_picks(rules, most, rules.exprs.read(rules.places[0].live[0]));
  }
  GameText text(rules, true);
  FiniteParts parts{.definitions = text.definitions()};
  for (const auto& proof : proofs) {
    const bool must_end = proof->winner != rules.endless;
    const FiniteProof made = finite_proof({game, *proof, rules, text, counts, must_end, native}, parts.needs);
    const std::string name = fmt::format("{}_succeeds", lean_side(proof->winner).substr(1));
    const std::string start = counts ? fmt::format("(.start {})", proof->bound) : ".start";
    parts.theorems.seconds += made.theorems.seconds;
    parts.theorems.text += fmt::format("{}theorem {} : {} rules {} {} :=\n  {}\n\n", made.theorems.text, name,
                                       must_end ? "Wins" : "HoldsOut", lean_side(proof->winner), start, made.term);
    const std::string claim =
        fmt::format("{} rules .hero {}", rules.endless == Side::kHero ? "HoldsOut" : "Wins", start);
    parts.claims.push_back(proof->winner == Side::kHero ? LeanClaim{claim, name}
                                                        : LeanClaim{"¬ " + claim, name + ".excludes"});
  }
  if (parts.needs.states) {
    parts.theorems.text.insert(0, "deriving instance BEq, ReflBEq, LawfulBEq for State\n\n");
    if (native) parts.definitions = replaced(parts.definitions, "noncomputable ", "");
  }
  return parts;
}

}  // namespace

LeanText lean_finite(const std::vector<Certificate>& parts, bool native) {
  FiniteCheckers needs;
  std::string definitions;
  LeanText theorems;
  std::vector<LeanClaim> claims;
  for (const Certificate& part : parts) {
    const CompiledGame& game = *only<CompiledGame>(*part.question);
    const FiniteParts made = finite_parts(game, part.proofs, native);
    needs.add(made.needs);
    const std::string name = game.hero() == 0 ? "AtLeast" : "AtMost";
    const auto scoped = [&](const std::string& text) {
      return parts.size() == 1 ? text : fmt::format("namespace {0}\n\n{1}\nend {0}\n", name, text);
    };
    definitions += game_heading(game) + (parts.size() == 1 ? "" : "-- " + printable(headline(part)) + "\n\n") +
                   scoped(made.definitions);
    theorems = {theorems.text + scoped(made.theorems.text), theorems.seconds + made.theorems.seconds};
    for (const LeanClaim& claim : made.claims) {
      const LeanClaim in_full{replaced(claim.statement, " rules ", " " + name + ".rules "), name + '.' + claim.proof};
      claims.push_back(parts.size() == 1 ? claim : in_full);
    }
  }
  const std::string proofs = lean_sources({"tables"}) + (needs.states ? lean_sources({"states"}) : "") +
                             (needs.lemmas ? lean_sources({"conditions", "lemmas"}) : "") +
                             std::string(kCertificateHeading) + theorems.text;
  constexpr double kRulesPace = 5000;
  return {std::string(lean_source("turns")) + '\n' + lean_functions(definitions + (needs.lemmas ? "(entry " : "")) +
              definitions + lean_sources({"turns_facts"}) + (native ? compilable(proofs) : proofs) +
              lean_result(claims),
          theorems.seconds + (static_cast<double>(definitions.size()) / kRulesPace)};
}

}  // namespace synth
