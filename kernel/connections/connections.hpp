// Proofs about path games. A lemma is a connection: if the winner owns some cells, and the loser has none of its
// carrier, then the winner can answer the loser's moves so that, once the carrier is full, a path of his stones among
// all those cells joins its two ends. Links only point to earlier lemmas, so by induction all hold.
#pragma once

#include "kernel/games/positional/path_game.hpp"
#include "kernel/proofs/proof.hpp"

namespace synth {

struct Connection {
  enum class Rule : std::uint8_t {
    /// The links have disjoint carriers, and with the owned cells they make a chain. He answers where the loser moved.
    kSum,
    /// Each link wins once he has its move. Whatever the loser takes, some link does without it, or it can be undone.
    kAnswer,
    /// The link counts on two cells as his. He answers one with the other, which makes the first of no use.
    kCapture,
    /// White's cells bar every path of Black's.
    kCut,
    /// Only the last lemma: the winner moves first, and takes its link's move.
    kOpening
  };
  static constexpr int kRules = 8;

  Rule rule = Rule::kSum;
  std::array<Cell, 2> ends{};
  Bits owned;
  Bits carrier;

  /// The rule and the ends are in a lemma's label, and the two sets in its facts.
  static Connection of(const Lemmas& lemmas, LemmaId lemma, int cells);
  LemmaId add_to(Lemmas& lemmas, int cells, std::span<const Link> links) const;
};

/// Throws `Refusal` unless the proof holds.
void check_connections(const Positional& game, const Proof& proof, int threads);

/// Links with no lemma come first, in pairs: a cell of the loser's, and the winner's answer. Returns those, and the
/// rest.
std::pair<std::span<const Link>, std::span<const Link>> pairs_and_parts(std::span<const Link> links);

}  // namespace synth
