// Proofs, for Lean, that turn what is assumed about whole numbers into an automaton that accepts some natural ones.
// The lemmas are those of automata_steps.lean.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "export/lean/automata_facts.hpp"
#include "export/lean/phrase.hpp"
#include "kernel/arithmetic/sums.hpp"

namespace synth {

/// A set, and a proof that it holds its tracks. For an empty set that is a proof of `False`.
struct HeldSet {
  Automaton set;
  std::string proof;
};

/// A claim or its negation, with a proof.
struct Premise {
  Phrase claim;
  bool holds = true;
  std::string proof;
};

/// What is known at one point of a proof.
struct TrackScope {
  struct Equality {
    std::string proof;
    Phrase value;
  };
  HeldSet held;
  /// By their text: what names and the terms that are not linear are equal to.
  std::map<std::string, Equality> equations;
};

/// A whole number, whose track is its distance from the origin, or from the number just below.
struct Tracked {
  Phrase term;
  Phrase origin;
};

/// Each method that takes a scope gives the part of its set that is left, with no new track.
class Tracker {
 public:
  using Rest = std::function<HeldSet(TrackScope)>;
  /// A function in Lean: the names that it binds, and its body.
  struct Branch {
    std::string binders;
    Rest rest;
    std::optional<Track> new_track;
  };

  Tracker(Digits digits, Phrasing& phrasing) : facts(digits), digits_(digits), say_(phrasing) {}

  [[nodiscard]] TrackScope nothing_known() const;
  std::string new_name();
  /// That the automaton accepts these terms, one for each of its tracks.
  Phrase accepts(const Automaton& automaton, std::vector<Phrase> terms);

  HeldSet assume(const TrackScope& scope, const Premise& premise);
  /// Gives the numbers tracks, and assumes each part of the premises as soon as its names have theirs.
  HeldSet with_tracks(TrackScope scope, std::span<const Tracked> numbers, const std::vector<Premise>& premises,
                      const Rest& rest);
  /// `head` takes the branches, and proves whatever they all prove.
  HeldSet split(TrackScope scope, const std::string& head, const std::vector<Branch>& branches);
  /// What is left whatever natural number `rest` is given.
  HeldSet for_every(const TrackScope& scope, const std::function<HeldSet(TrackScope, const Phrase&)>& rest);

  AutomatonFacts facts;

 private:
  /// A term that is a track once negative values count as 0, and the proof of that.
  using Readings = std::vector<std::pair<Track, std::string>>;

  std::pair<Track, Phrase> new_track();
  HeldSet checked(const HeldSet& a, const HeldSet& b, bool sign, const Automaton& result);
  HeldSet spelt(const std::vector<Track>& tracks);
  HeldSet meet(const HeldSet& a, const HeldSet& b, bool sign);
  std::string widened(const HeldSet& held, const Automaton& wider);

  void add_parts(const Premise& premise, std::vector<Premise>& parts);
  [[nodiscard]] bool has_tracks(const TrackScope& scope, const Phrase& phrase) const;
  HeldSet assume_either(const TrackScope& scope, const Premise& premise);
  HeldSet assume_literal(const TrackScope& scope, const Premise& premise);
  HeldSet assume_comparison(const TrackScope& scope, const Phrase& claim, const std::string& proof);
  HeldSet assume_call(const TrackScope& scope, const Premise& premise);
  HeldSet assume_accepted(const TrackScope& scope, const Premise& premise, Readings readings);

  [[nodiscard]] Phrase open_term(const TrackScope& scope, const Phrase& term) const;
  HeldSet with_equation(TrackScope scope, const Phrase& term, const Rest& rest);
  HeldSet with_constant(const TrackScope& scope, const Phrase& term, const Rest& rest);
  HeldSet with_xor(const TrackScope& scope, const Phrase& term, const Rest& rest);
  [[nodiscard]] Sum sum_of(const TrackScope& scope, const Phrase& term) const;
  std::string linear_proof(const TrackScope& scope, const Phrase& term, std::vector<Track>& tracks) const;

  Digits digits_;
  Phrasing& say_;
  int names_ = 0;
  /// Both by their text in Lean.
  std::map<std::string, Track> tracks_;
  std::map<std::string, Automaton> automata_;
};

}  // namespace synth
