#include "export/lean/finite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "export/lean/export.hpp"
#include "export/lean/idle_faults.hpp"
#include "export/lean/placements.hpp"
#include "export/lean/table.hpp"
#include "kernel/games/kinds.hpp"
#include "kernel/regions/counter.hpp"
#include "kernel/rules/loop_tests.hpp"
#include "present/explain.hpp"

namespace synth {
namespace {

/// Which checkers a file needs, in their order.
struct FiniteCheckers {
  std::vector<std::string_view> names;

  [[nodiscard]] bool has(std::string_view name) const { return std::ranges::count(names, name) > 0; }
  void add(const std::vector<std::string_view>& more) {
    for (const std::string_view name : more) {
      if (!has(name)) names.push_back(name);
    }
  }
};

/// A few states are checked in less time than Lean takes to read the checker for lemmas.
FiniteProof finite_proof(const FiniteTask& task) {
  constexpr Count kFewOperations = 300'000;
  constexpr Count kMostOperations = 3'000'000;
  constexpr Count kMostNativeOperations = 30'000'000;
  try {
    return lean_by_states(task, task.native ? 0 : kFewOperations);
  } catch (const InputError&) {
    if (auto by_lemmas = lean_by_lemmas(task)) return *std::move(by_lemmas);
    return lean_by_states(task, task.native ? kMostNativeOperations : kMostOperations);
  }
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

  /// The winner must end play, unless endless play serves him.
  void add(const FiniteProof& made, Side winner, Side endless, const std::string& start) {
    const std::string name = fmt::format("{}_succeeds", lean_side(winner).substr(1));
    needs.add(made.checkers);
    theorems.seconds += made.theorems.seconds;
    theorems.text += fmt::format("{}theorem {} : {} rules {} {} :=\n  {}\n\n", made.theorems.text, name,
                                 winner == endless ? "HoldsOut" : "Wins", lean_side(winner), start, made.term);
    const std::string claim = fmt::format("{} rules .hero {}", endless == Side::kHero ? "HoldsOut" : "Wins", start);
    claims.push_back(winner == Side::kHero ? LeanClaim{claim, name} : LeanClaim{"¬ " + claim, name + ".excludes"});
  }
};

FiniteParts parts_by_lemmas(const CompiledGame& game, Proofs proofs, bool native) {
  Count most = 0;
  for (const auto& proof : proofs) most = std::max(most, proof->bound);
  const bool counts = most < kEver;
  std::erase_if(proofs, [&](const auto& proof) { return !counts && proof->bound < kEver; });
  Rules rules = without_idle_faults(game.rules());
  rules.endless = rules.endless_at(most);
  if (counts) {
    rules.places[0].live = {rules.exprs.add_variable({"depth", {0, Rational::of(most)}})};
    count_picks(rules, most, rules.exprs.read(rules.places[0].live[0]));
  }
  GameText text(rules, true);
  FiniteParts parts{.definitions = text.definitions()};
  for (const auto& proof : proofs) {
    const bool must_end = proof->winner != rules.endless;
    parts.add(finite_proof({game, *proof, rules, text, counts, must_end, native}), proof->winner, rules.endless,
              counts ? fmt::format("(.start {})", proof->bound) : ".start");
  }
  if (parts.needs.has("states")) {
    parts.theorems.text.insert(0, "deriving instance BEq, ReflBEq, LawfulBEq for State\n\n");
    if (native) parts.definitions = replaced(parts.definitions, "noncomputable ", "");
  }
  return parts;
}

std::optional<FiniteParts> parts_by_sums(const CompiledGame& game, const Json& proof, bool native) {
  sums::Proved proved = sums::check_sums(game, proof);
  Rules rules = with_tests_as_endings(game.rules());
  rules.endless = rules.endless_at(game.bound.value());
  GameText text(rules, true);
  FiniteParts parts{.definitions = text.definitions()};
  std::optional<FiniteProof> made = lean_by_placement(proved, rules, text, native);
  if (!made) return std::nullopt;
  if (proved.winner() == rules.endless) made->term = "Wins.holdsOut <| " + made->term;
  parts.add(*made, proved.winner(), rules.endless, ".start");
  return parts;
}

/// Lean has no checker for the other proofs of a finite game. The theorem is the same whatever proves it.
Certificate with_lemmas(const Certificate& certificate, const LeanOptions& options) {
  const auto has_legend = [](const auto& proof) { return proof->legend.has_value(); };
  if (certificate.kind == ProofKind::kLemmas && std::ranges::all_of(certificate.proofs, has_legend)) return certificate;
  if (const CompiledGame& game = *only<CompiledGame>(*certificate.question);
      !game.rules().finite() || game.goes_by_colours()) {
    throw InputError(certificate.kind == ProofKind::kSums
                         ? "Lean takes a proof by sums only if the game is finite"
                         : "Lean takes a value only of a finite game with no 'often': give --side for one bound");
  }
  Certificate found = options.solve(certificate.question, true);
  if (found.kind != ProofKind::kLemmas || !std::ranges::all_of(found.proofs, has_legend))
    throw InputError("Lean needs a proof of this game by lemmas, and the search gave none");
  return found;
}

FiniteParts finite_parts(const Certificate& certificate, const LeanOptions& options) {
  const CompiledGame& game = *only<CompiledGame>(*certificate.question);
  if (certificate.kind == ProofKind::kSums && game.rules().finite()) {
    if (auto parts = parts_by_sums(game, certificate.argument->at("sums"), options.native)) return *std::move(parts);
  }
  return parts_by_lemmas(game, with_lemmas(certificate, options).proofs, options.native);
}

}  // namespace

LeanText lean_finite(const Certificate& certificate, const LeanOptions& options) {
  const std::vector<Certificate> parts =
      certificate.kind == ProofKind::kScores ? certificate.also : std::vector{certificate};
  FiniteCheckers needs;
  std::string definitions;
  LeanText theorems;
  std::vector<LeanClaim> claims;
  for (const Certificate& part : parts) {
    const CompiledGame& game = *only<CompiledGame>(*part.question);
    const FiniteParts made = finite_parts(part, options);
    needs.add(made.needs.names);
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
  std::string proofs = lean_sources({"tables"});
  for (const std::string_view name : needs.names) proofs += lean_sources({name});
  proofs += std::string(kCertificateHeading) + theorems.text;
  constexpr double kRulesPace = 5000;
  return {std::string(lean_source("turns")) + '\n' +
              lean_functions(definitions + (needs.has("conditions") ? "(entry " : "")) + definitions +
              lean_sources({"turns_facts"}) + (options.native ? compilable(proofs) : proofs) + lean_result(claims),
          theorems.seconds + (static_cast<double>(definitions.size()) / kRulesPace)};
}

}  // namespace synth
