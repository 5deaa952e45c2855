#include "export/lean/automata_terms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>
#include <ranges>

#include "base/errors.hpp"
#include "kernel/automata/relations.hpp"

namespace synth {
namespace {

using TermForm = PhraseNode::Form;

constexpr const char* kNotByAutomata = "Lean's automata cannot follow this game's arithmetic";

bool is_numeral(const Phrase& phrase) {
  return phrase->form == TermForm::kSame ? is_numeral(phrase->parts[0]) : phrase->form == TermForm::kConstant;
}

const Rational& constant_of(const Phrase& phrase) {
  if (!is_numeral(phrase)) throw InputError(kNotByAutomata);
  return phrase->form == TermForm::kSame ? constant_of(phrase->parts[0]) : phrase->value;
}

Count small_count(const Rational& value) {
  constexpr int kLargest = 1'000'000;
  if (value.magnitude() > kLargest) throw InputError("a factor is too large for Lean's automata");
  return value.count().value();
}

/// The tracks' proofs are found by unification, so the claim must be as it is written here.
std::string as_written(const Premise& premise) {
  return fmt::format("(show {}{} from {})", premise.holds ? "" : "¬ ", argument(premise.claim), premise.proof);
}

/// `same` proves that the premise's claim is equivalent to another.
std::string rewritten(const std::string& same, const Premise& premise) {
  return premise.holds ? fmt::format("({}.mp {})", same, premise.proof)
                       : fmt::format("(mt {}.mpr {})", same, premise.proof);
}

}  // namespace

Phrase Tracker::accepts(const Automaton& automaton, std::vector<Phrase> terms) {
  const std::string name = facts.name_of(automaton);
  automata_.try_emplace(name, automaton);
  std::vector<std::string> texts;
  for (const Phrase& term : terms) texts.push_back(term->text);
  const std::string text = fmt::format("Accepts {} {} [{}]", facts.digits(), name, fmt::join(texts, ", "));
  return std::make_shared<const PhraseNode>(
      PhraseNode{TermForm::kCall, Sort::kTruth, Phrasing::kClosed - 1, text, std::move(terms), {}, name});
}

/// Takes conjunctions and negations apart.
void Tracker::add_parts(const Premise& premise, std::vector<Premise>& parts) {
  const auto& [claim, holds, proof] = premise;
  if (claim->form == TermForm::kNot) {
    add_parts({claim->parts[0], !holds, holds ? proof : "(twice " + proof + ")"}, parts);
  } else if (claim->form == (holds ? TermForm::kAnd : TermForm::kOr)) {
    const std::string pair = holds ? proof : "(neither " + proof + ")";
    add_parts({claim->parts[0], holds, pair + ".1"}, parts);
    add_parts({say_.list(claim->form, {claim->parts.begin() + 1, claim->parts.end()}), holds, pair + ".2"}, parts);
  } else {
    parts.push_back(premise);
  }
}

bool Tracker::has_tracks(const TrackScope& scope, const Phrase& phrase) const {
  if (phrase->form == TermForm::kName) return scope.equations.contains(phrase->text) || tracks_.contains(phrase->text);
  return std::ranges::all_of(phrase->parts, [&](const Phrase& part) { return has_tracks(scope, part); });
}

HeldSet Tracker::with_tracks(TrackScope scope, std::span<const Tracked> numbers, const std::vector<Premise>& premises,
                             const Rest& rest) {
  std::vector<Premise> parts;
  for (const Premise& premise : premises) add_parts(premise, parts);
  std::vector<Premise> waiting;
  for (const Premise& part : parts) {
    if (has_tracks(scope, part.claim)) {
      scope.held = assume(scope, part);
    } else {
      waiting.push_back(part);
    }
  }
  if (scope.held.set.is_empty()) return scope.held;
  if (numbers.empty()) return rest(std::move(scope));
  const Tracked& first = numbers[0];
  const auto [track, distance] = new_track();
  const std::string name = new_name();
  const auto branch = [&, own = track](const Phrase& value) {
    return Branch{lean_track(own) + ' ' + name,
                  [&, value](TrackScope inner) {
                    inner.equations[first.term->text] = {name, value};
                    return with_tracks(std::move(inner), numbers.subspan(1), waiting, rest);
                  },
                  own};
  };
  const Phrase below = say_.binary(TermForm::kSubtract, first.origin, say_.constant(1, Sort::kInt));
  return split(std::move(scope), fmt::format("on_either_side {} {}", argument(first.term), argument(first.origin)),
               {branch(say_.binary(TermForm::kAdd, first.origin, distance)),
                branch(say_.binary(TermForm::kSubtract, below, distance))});
}

HeldSet Tracker::assume(const TrackScope& scope, const Premise& premise) {
  std::vector<Premise> parts;
  add_parts(premise, parts);
  TrackScope now = scope;
  for (const Premise& part : parts) {
    if (now.held.set.is_empty()) break;
    const TermForm form = part.claim->form;
    if (form == TermForm::kAnd || form == TermForm::kOr) {
      now.held = assume_either(now, part);
    } else if (form != TermForm::kConstant) {
      now.held = assume_literal(now, part);
    } else if ((part.claim->value != 0) != part.holds) {
      now.held = {all_or_none(digits_, false), part.holds ? part.proof : "(" + part.proof + " trivial)"};
    }
  }
  return now.held;
}

HeldSet Tracker::assume_either(const TrackScope& scope, const Premise& premise) {
  const std::vector<Phrase>& parts = premise.claim->parts;
  const std::string name = new_name();
  const auto branch = [&](const Phrase& claim) {
    return Branch{name, [&, claim](const TrackScope& inner) { return assume(inner, {claim, premise.holds, name}); }};
  };
  return split(scope, (premise.holds ? "Or.elim " : "not_and_cases ") + premise.proof,
               {branch(parts[0]), branch(say_.list(premise.claim->form, {parts.begin() + 1, parts.end()}))});
}

HeldSet Tracker::assume_literal(const TrackScope& scope, const Premise& premise) {
  using enum TermForm;
  const std::vector<Phrase>& parts = premise.claim->parts;
  const TermForm form = premise.claim->form;
  if (form == kCall && !automata_.contains(premise.claim->head)) return assume_call(scope, premise);
  for (const Phrase& part : parts) {
    if (const Phrase open = open_term(scope, part))
      return with_equation(scope, open, [&](const TrackScope& inner) { return assume(inner, premise); });
  }
  if (form == kCall) return assume_accepted(scope, premise, {});
  if (is_numeral(parts[0]) && is_numeral(parts[1])) {
    const Rational gap = constant_of(parts[1]) - constant_of(parts[0]);
    if ((gap == 0 ? form != kLess : gap > 0 && form != kEqual) == premise.holds) return scope.held;
    return {all_or_none(digits_, false), fmt::format("(absurd {} (by decide) : False)", as_written(premise))};
  }
  const auto is_below = [&](const Phrase& a, const Phrase& b) {
    return say_.binary(kAtMost, say_.binary(kAdd, a, say_.constant(1, Sort::kInt)), b);
  };
  const auto by = [&](std::string_view lemma) { return fmt::format("({} {})", lemma, as_written(premise)); };
  if (premise.holds && form == kLess)
    return assume_comparison(scope, is_below(parts[0], parts[1]), by("Int.add_one_le_of_lt"));
  if (premise.holds) return assume_comparison(scope, premise.claim, as_written(premise));
  if (form == kLess) return assume_comparison(scope, say_.binary(kAtMost, parts[1], parts[0]), by("Int.not_lt.mp"));
  if (form == kAtMost) return assume_comparison(scope, is_below(parts[1], parts[0]), by("is_above"));
  return assume(scope,
                {say_.list(kOr, {is_below(parts[0], parts[1]), is_below(parts[1], parts[0])}), true, by("differs")});
}

HeldSet Tracker::assume_comparison(const TrackScope& scope, const Phrase& claim, const std::string& proof) {
  const bool equal = claim->form == TermForm::kEqual;
  const Sum gap = sum_of(scope, claim->parts[0]).add(sum_of(scope, claim->parts[1]), -1);
  std::vector<Track> tracks;
  std::vector<Count> factors;
  for (const auto& [track, factor] : gap.parts) {
    tracks.push_back(track);
    factors.push_back(small_count(factor));
  }
  Automaton set = equal ? is_zero(digits_, gap) : is_at_most_zero(digits_, gap);
  if (set.is_empty()) {
    const int letters = letter_count(digits_, tracks.size());
    set = {digits_, tracks, letters, std::vector<int>(letters)};
  }
  invariant(set.tracks == tracks, "a comparison reads its tracks in their order");
  const std::string own = lean_tracks(tracks);
  const std::string left = linear_proof(scope, claim->parts[0], tracks);
  const std::string right = linear_proof(scope, claim->parts[1], tracks);
  const std::string accepted = fmt::format(
      "({}.{} {} {} {}\n  {} {} rfl)", facts.comparison(set, factors, small_count(-gap.constant), equal),
      equal ? "eq" : "le", own, lean_tracks({tracks.begin() + std::ssize(factors), tracks.end()}), proof, left, right);
  if (set.is_empty()) return {all_or_none(digits_, false), "(reads_nothing " + accepted + ")"};
  return meet(scope.held, {set, accepted}, true);
}

/// A test for a power or a Fibonacci number.
HeldSet Tracker::assume_call(const TrackScope& scope, const Premise& premise) {
  const std::vector<Phrase>& parts = premise.claim->parts;
  int stride = 1;
  std::string lemma = "isFibonacci_iff";
  if (premise.claim->head == "isPower" && !digits_.fibonacci) {
    Rational power = digits_.base;
    for (; power < constant_of(parts[1]); ++stride) power = power * digits_.base;
    if (power != constant_of(parts[1]) || stride > kLongestStride) throw InputError(kNotByAutomata);
    lemma = fmt::format("isPower_iff {} {} {} (by decide)", digits_.base, stride, argument(parts[1]));
  } else if (premise.claim->head != "isFibonacci" || !digits_.fibonacci) {
    throw InputError(kNotByAutomata);
  }
  const Automaton single = is_single_one(digits_, 0, stride);
  const std::string same = fmt::format("({} {})", lemma, argument(parts[0]));
  return assume(scope, {accepts(single, {parts[0]}), premise.holds, rewritten(same, premise)});
}

HeldSet Tracker::assume_accepted(const TrackScope& scope, const Premise& premise, Readings readings) {
  using enum TermForm;
  const std::vector<Phrase>& terms = premise.claim->parts;
  if (scope.held.set.is_empty()) return scope.held;
  if (readings.size() == terms.size()) {
    HeldSet read{automata_.at(premise.claim->head)};
    read.set.tracks.clear();
    std::string same;
    for (const auto& [track, proof] : readings) {
      read.set.tracks.push_back(track);
      same += fmt::format("also {} <| ", proof);
    }
    same = fmt::format("(accepts_iff {} {} {} {} <| {}no_more)", facts.digits(), premise.claim->head,
                       premise.claim->text.substr(premise.claim->text.find('[')), lean_tracks(read.set.tracks), same);
    read.proof = rewritten(same, premise);
    if (read.set.is_empty() && premise.holds) read.proof = "(reads_nothing " + read.proof + ")";
    return meet(scope.held, read, premise.holds);
  }
  const Phrase& term = terms[readings.size()];
  const Sum sum = sum_of(scope, term);
  if (sum.constant == 0 && sum.parts.size() == 1 && sum.parts.begin()->second == 1 &&
      std::ranges::count(std::views::keys(readings), sum.parts.begin()->first) == 0) {
    std::vector<Track> tracks = {sum.parts.begin()->first};
    const std::string proof = linear_proof(scope, term, tracks);
    readings.emplace_back(tracks[0],
                          fmt::format("(as_track {} {} {} rfl)", lean_tracks(tracks), argument(term), proof));
    return assume_accepted(scope, premise, std::move(readings));
  }
  const auto [track, number] = new_track();
  const Phrase zero = say_.constant(0, Sort::kInt);
  const Phrase is_cut = say_.list(kAnd, {say_.binary(kLess, term, zero), say_.binary(kEqual, number, zero)});
  const Premise tie{say_.list(kOr, {say_.binary(kEqual, term, number), is_cut}), true, new_name()};
  readings.emplace_back(track, new_name());
  const auto rest = [&](TrackScope inner) {
    inner.held = assume(inner, tie);
    return assume_accepted(inner, premise, readings);
  };
  return split(scope, "with_track " + argument(term),
               {{fmt::format("{} {} {}", lean_track(track), readings.back().second, tie.proof), rest, track}});
}

/// The first part that needs an equation before the term is linear in the tracks, if any does.
Phrase Tracker::open_term(const TrackScope& scope, const Phrase& term) const {
  using enum TermForm;
  // A comparison has about as many cases as its constant is large.
  constexpr int kLargestConstant = 100;
  if (const auto found = scope.equations.find(term->text); found != scope.equations.end())
    return open_term(scope, found->second.value);
  switch (term->form) {
    case kConstant: return term->value.magnitude() > kLargestConstant ? term : nullptr;
    case kName: return nullptr;
    case kSame:
    case kTimes: return open_term(scope, term->parts.back());
    case kAdd:
    case kSubtract: {
      const Phrase first = open_term(scope, term->parts[0]);
      return first ? first : open_term(scope, term->parts[1]);
    }
    default: return term;
  }
}

HeldSet Tracker::with_equation(TrackScope scope, const Phrase& term, const Rest& rest) {
  using enum TermForm;
  const std::vector<Phrase>& parts = term->parts;
  if (term->form == kConstant) return with_constant(scope, term, rest);
  if (term->form == kCall && term->head == "xorOf") return with_xor(scope, term, rest);
  if (term->form == kChoice) {
    const std::string test = new_name();
    const std::string same = new_name();
    const auto branch = [&](bool holds) {
      return Branch{test + ' ' + same, [&, holds](TrackScope inner) {
                      inner.held = assume(inner, {parts[0], holds, test});
                      inner.equations[term->text] = {same, parts[holds ? 1 : 2]};
                      return rest(std::move(inner));
                    }};
    };
    return split(std::move(scope),
                 fmt::format("by_choice {} {} {}", argument(parts[0]), argument(parts[1]), argument(parts[2])),
                 {branch(true), branch(false)});
  }
  if ((term->form != kQuotient && term->form != kRemainder) || constant_of(parts[1]) <= 0)
    throw InputError(kNotByAutomata);
  const std::string arguments = argument(parts[0]) + ' ' + argument(parts[1]);
  const Phrase multiple = say_.binary(kTimes, parts[1], say_.binary(kQuotient, parts[0], parts[1]));
  if (term->form == kRemainder) {
    scope.equations[term->text] = {"(Int.emod_def " + arguments + ")", say_.binary(kSubtract, parts[0], multiple)};
    return rest(std::move(scope));
  }
  const Premise bounds{say_.list(kAnd, {say_.binary(kAtMost, multiple, parts[0]),
                                        say_.binary(kLess, parts[0], say_.binary(kAdd, multiple, parts[1]))}),
                       true, "(quotient_bounds " + arguments + " (by decide))"};
  const Tracked quotient{term, say_.constant(0, Sort::kInt)};
  return with_tracks(std::move(scope), {&quotient, 1}, {}, [&](TrackScope inner) {
    inner.held = assume(inner, bounds);
    return rest(std::move(inner));
  });
}

HeldSet Tracker::with_constant(const TrackScope& scope, const Phrase& term, const Rest& rest) {
  const auto [track, number] = new_track();
  const Rational size = term->value.magnitude();
  const HeldSet exact{is_zero(digits_, {{{track, 1}}, -size}), new_name()};
  const Phrase sign = say_.constant(term->value.sign(), Sort::kInt);
  const TrackScope::Equality equation{new_name(), say_.binary(TermForm::kTimes, sign, number)};
  const auto on = [&](TrackScope inner) {
    inner.held = meet(inner.held, exact, true);
    inner.equations[term->text] = equation;
    return rest(std::move(inner));
  };
  return split(scope,
               fmt::format("with_constant {} {} {} {} {} (by decide +kernel)", facts.digits(), facts.name_of(exact.set),
                           argument(term), argument(sign), digits_.of(size).size()),
               {{fmt::format("{} {} {}", lean_track(track), equation.proof, exact.proof), on, track}});
}

HeldSet Tracker::with_xor(const TrackScope& scope, const Phrase& term, const Rest& rest) {
  using enum TermForm;
  if (digits_ != Digits()) throw InputError(kNotByAutomata);
  const Phrase a = say_.ascribed(term->parts[0], Sort::kInt);
  const Phrase b = say_.ascribed(term->parts[1], Sort::kInt);
  const auto [track, number] = new_track();
  const Phrase zero = say_.constant(0, Sort::kInt);
  const Phrase is_negative = say_.list(kOr, {say_.binary(kLess, a, zero), say_.binary(kLess, b, zero)});
  const TrackScope::Equality equation{new_name(), say_.choice(is_negative, zero, number)};
  const Premise tie{accepts(is_xor(0, 1, 2), {a, b, number}), true, new_name()};
  const auto on = [&](TrackScope inner) {
    inner.held = assume(inner, tie);
    inner.equations[term->text] = equation;
    return rest(std::move(inner));
  };
  return split(scope, fmt::format("with_xor {} {}", argument(a), argument(b)),
               {{fmt::format("{} {} {}", lean_track(track), equation.proof, tie.proof), on, track}});
}

Sum Tracker::sum_of(const TrackScope& scope, const Phrase& term) const {
  using enum TermForm;
  if (const auto found = scope.equations.find(term->text); found != scope.equations.end())
    return sum_of(scope, found->second.value);
  const std::vector<Phrase>& parts = term->parts;
  switch (term->form) {
    case kConstant: return {{}, term->value};
    case kName: return {{{tracks_.at(term->text), 1}}};
    case kSame: return sum_of(scope, parts[0]);
    case kTimes: return sum_of(scope, parts[1]).times(constant_of(parts[0]));
    default: return sum_of(scope, parts[0]).add(sum_of(scope, parts[1]), term->form == kAdd ? 1 : -1);
  }
}

/// A proof of `Is`. It adds the tracks that the list lacks.
std::string Tracker::linear_proof(const TrackScope& scope, const Phrase& term, std::vector<Track>& tracks) const {
  using enum TermForm;
  if (const auto found = scope.equations.find(term->text); found != scope.equations.end())
    return fmt::format("(.same {} {})", found->second.proof, linear_proof(scope, found->second.value, tracks));
  const std::vector<Phrase>& parts = term->parts;
  if (term->form == kConstant) return "(.num " + argument(term) + ")";
  if (term->form == kSame) return linear_proof(scope, parts[0], tracks);
  if (term->form == kTimes)
    return fmt::format("(.mul {} {})", argument(parts[0]), linear_proof(scope, parts[1], tracks));
  if (term->form == kName) {
    if (std::ranges::count(tracks, tracks_.at(term->text)) == 0) tracks.push_back(tracks_.at(term->text));
    return fmt::format("(.track {})", std::ranges::find(tracks, tracks_.at(term->text)) - tracks.begin());
  }
  const std::string first = linear_proof(scope, parts[0], tracks);
  return fmt::format("(.{} {} {})", term->form == kAdd ? "add" : "sub", first, linear_proof(scope, parts[1], tracks));
}

}  // namespace synth
