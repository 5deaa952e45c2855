// Proofs about rules over whole numbers, whose regions are automata. From each state of a side's region, he has a move,
// or else every move that the other has is one, that ends in his win or comes into his region again. Where endless play
// would not serve him, the rank falls on the way.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/field.hpp"
#include "kernel/automata/translation.hpp"
#include "kernel/games/compiled.hpp"
#include "kernel/proofs/verdict.hpp"

namespace synth {

struct AutomatonProof {
  Side winner = Side::kHero;
  /// By place, over the tracks of its live variables. They count only where none of its endings holds.
  std::vector<Automaton> regions;
  /// By place, as those of a `RegionRule`.
  std::vector<std::vector<Expr>> ranks;
};

/// A question's rules, and proofs whose terms are in their graph.
struct Automata {
  /// Throws `NoAutomaton` unless the question has no bound, and one side is served by all endless play.
  explicit Automata(const CompiledGame& game);
  [[nodiscard]] Translator translator();

  Rules rules;
  Digits digits;
  /// By name, for the variables whose values are not those of their tracks.
  std::map<std::string, Rungs> rungs;
  std::vector<AutomatonProof> proofs;
};

/// Some of a place's moves: terms for the picks, and a set over the live variables and those that the terms read.
struct MoveSet {
  Replacements picks;
  Automaton set;
};

/// From the states `within`: the winner's moves that keep his promise, or the other's moves that break it.
std::vector<MoveSet> deciding_moves(Translator& translator, const Rules& rules, const AutomatonProof& proof,
                                    PlaceId place, const Automaton& within);
/// The states `within` at which the promise is kept.
Automaton promise_kept(Translator& translator, const Rules& rules, const AutomatonProof& proof, PlaceId place,
                       const Automaton& within);
/// The values of the parameters that meet their `where`, and from which the proof wins.
Automaton starts_won(Translator& translator, const Rules& rules, const AutomatonProof& proof);
/// The values of the parameters at which the claim has the hero win. Throws `Refusal` unless it fits the question.
Automaton claimed_starts(Translator& translator, Automata& automata, const Verdict& claim);

/// Throws `Refusal` unless the proofs hold, and show exactly the claim.
void verify_automata(Automata& automata, const Verdict& claim);

/// The proofs, under the key "automata". `read_automata` throws `InputError` or `Refusal`.
Json automata_json(const Automata& automata);
Automata read_automata(const CompiledGame& game, const Field& document);

/// With the keys "digits", "names", "start", "accept" and "next". Its tracks are among `variables`, and the same two
/// errors are thrown.
Json automaton_json(const Exprs& exprs, const Automaton& automaton);
Automaton read_automaton(const Exprs& exprs, const std::vector<int>& variables, const Field& field);

}  // namespace synth
