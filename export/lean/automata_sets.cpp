// The part of `Tracker` that joins, meets and projects sets.
#include <fmt/format.h>

#include <algorithm>

#include "export/lean/automata_terms.hpp"
#include "export/lean/table.hpp"

namespace synth {
namespace {

std::vector<Track> tracks_beyond(const Automaton& set, const std::vector<Track>& known) {
  std::vector<Track> tracks = set.tracks;
  std::erase_if(tracks, [&](Track track) { return std::ranges::count(known, track) > 0; });
  return tracks;
}

}  // namespace

TrackScope Tracker::nothing_known() const {
  return {{all_or_none(digits_, true), fmt::format("(reads_everything {})", facts.digits())}};
}

std::string Tracker::new_name() {
  constexpr Count kMostNames = 100'000;
  require_fits_lean(names_, kMostNames, "cases");
  return fmt::format("_h{}", ++names_);
}

std::pair<Track, Phrase> Tracker::new_track() {
  const auto track = static_cast<Track>(tracks_.size());
  const Phrase number = say_.name(fmt::format("({} : Int)", lean_track(track)), Sort::kInt);
  tracks_[number->text] = track;
  return {track, number};
}

HeldSet Tracker::checked(const HeldSet& a, const HeldSet& b, bool sign, const Automaton& result) {
  const Automaton set = result.is_empty() ? all_or_none(digits_, false) : result;
  const std::string proof = fmt::format("({} {} {})", facts.implication(a.set, b.set, sign, set), a.proof, b.proof);
  return {set, set.is_empty() ? "(reads_nothing " + proof + ")" : proof};
}

/// No two Fibonacci digits in a row are 1. In a base there is nothing to say.
HeldSet Tracker::spelt(const std::vector<Track>& tracks) {
  if (tracks.empty() || !digits_.fibonacci) return nothing_known().held;
  const Automaton all = automaton_by(
      digits_, tracks, {[](Recurrence::State at, int) { return at; }, [](Recurrence::State) { return true; }});
  return {all, fmt::format("({}.always {} rfl)", facts.comparison(all, std::vector<Count>(tracks.size()), 0, false),
                           lean_tracks(tracks))};
}

/// Unless `sign`, the second proof says that its set does not hold its tracks.
HeldSet Tracker::meet(const HeldSet& a, const HeldSet& b, bool sign) {
  if (sign && b.set.is_empty()) return b;
  if ((sign ? without(a.set, b.set) : both(a.set, b.set)).is_empty()) return a;
  if (sign && without(b.set, a.set).is_empty()) return b;
  if (sign) return checked(a, b, true, both(a.set, b.set));
  const HeldSet others = spelt(tracks_beyond(b.set, a.set.tracks));
  if (others.set.tracks.empty()) return checked(a, b, false, without(a.set, b.set));
  const HeldSet wide = a.set.tracks.empty() ? others : checked(a, others, true, both(a.set, others.set));
  return checked(wide, b, false, without(wide.set, b.set));
}

std::string Tracker::widened(const HeldSet& held, const Automaton& wider) {
  if (held.set.is_empty()) return "False.elim " + held.proof;
  if (facts.reads(held.set) == facts.reads(wider)) return held.proof;
  return checked(held, spelt(tracks_beyond(wider, held.set.tracks)), true, wider).proof;
}

HeldSet Tracker::split(TrackScope scope, const std::string& head, const std::vector<Branch>& branches) {
  HeldSet before = scope.held;
  if (before.set.is_empty()) return before;
  const bool is_named = before.proof.starts_with('_');
  if (!is_named) scope.held.proof = new_name();
  std::vector<HeldSet> parts;
  Automaton all = all_or_none(digits_, false);
  for (const Branch& branch : branches) {
    const Automaton& part = parts.emplace_back(branch.rest(scope)).set;
    all = either(all, branch.new_track ? for_some(part, *branch.new_track) : part);
    if (without(before.set, all).is_empty()) return before;
  }
  std::string text = is_named ? head : fmt::format("have {} := {};\n  {}", scope.held.proof, before.proof, head);
  for (std::size_t i = 0; i < parts.size(); ++i)
    text += fmt::format("\n  (fun {} => {})", branches[i].binders, widened(parts[i], all));
  return {all, fmt::format("({} : {})", text, all.is_empty() ? "False" : facts.reads(all))};
}

// Where some number is not left, the subset construction provides one, and `rest` contradicts that. Those numbers are
// few, so a second proof that starts from them has far smaller automata than the first, which finds them.
HeldSet Tracker::for_every(const TrackScope& scope, const std::function<HeldSet(TrackScope, const Phrase&)>& rest) {
  const auto [track, number] = new_track();
  TrackScope inner = scope;
  inner.held.proof = new_name();
  inner.held.set = without(scope.held.set, rest(inner, number).set);
  if (inner.held.set.is_empty()) return scope.held;
  const HeldSet never = rest(inner, number);
  invariant(never.set.is_empty(), "the same sets are left each time");
  const Automaton some = for_some(inner.held.set, track);
  const std::string none = fmt::format("(fun {0} => ({1} {0}).elim fun {2} {0} =>\n  {3})", inner.held.proof,
                                       facts.provision(some, inner.held.set, track), lean_track(track), never.proof);
  return meet(scope.held, {some, none}, false);
}

}  // namespace synth
