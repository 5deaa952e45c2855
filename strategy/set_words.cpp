#include "strategy/set_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/json.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/arithmetic/words.hpp"
#include "kernel/regions/regions.hpp"

namespace synth {
namespace {

std::string replacing(std::string text, const std::vector<std::pair<std::string_view, std::string_view>>& changes) {
  for (const auto& [from, to] : changes) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
      text.replace(at, from.size(), to);
  }
  return text;
}

/// (⌊kφ⌋, ⌊kφ⌋ + k) for some k >= 0. In Fibonacci digits the first ends in an even number of zeros, and the second is
/// the first with one zero more. The state has the digit that the first is due, or -1, and whether its zeros are odd.
Automaton golden_pairs() {
  const auto step = [](Recurrence::State at, int letter) {
    constexpr Count kAllZero = 0;
    constexpr Count kEven = 1;
    constexpr Count kOdd = 2;
    if (at.first != (letter & 1)) return Recurrence::State(-1, 0);
    const Count after_zero = at.second == kAllZero ? kAllZero : kEven + kOdd - at.second;
    return Recurrence::State(letter >> 1, at.first == 1 ? kEven : after_zero);
  };
  return automaton_by(kFibonacciDigits, {0, 1},
                      {step, [](Recurrence::State at) { return at.first == 0 && at.second <= 1; }});
}

class WordSearch {
 public:
  WordSearch(Translator& translator, const Automaton& set, const Automaton& care)
      : translator_(translator), exprs_(translator.exprs), set_(set), care_(care) {}

  /// Tries the forms for these numbers, each with the same amount added.
  void try_forms(const std::vector<int>& variables, int shift) {
    std::vector<Expr> terms;
    std::vector<std::string> texts;
    for (const int variable : variables) {
      terms.push_back(exprs_.plus(translator_.rung_of(variable), exprs_.constant(shift)));
      texts.push_back(number_words(exprs_, terms.back()));
    }
    if (terms.size() == 1) try_single(terms[0], texts[0]);
    if (terms.size() > 1 && care_.digits == Digits()) try_xor(terms, fmt::format("{}", fmt::join(texts, ", ")));
    if (terms.size() == 2 && care_.digits.fibonacci) {
      const Automaton pairs = golden_pairs();
      const std::string pair = "{floor(k * phi), floor(k * phi) + k}";
      offer(either(translator_.applied(pairs, terms, care_), translator_.applied(pairs, {terms[1], terms[0]}, care_)),
            fmt::format("{{{}}} == {} for some k", fmt::join(texts, ", "), pair),
            fmt::format("{{{}}} != {} for every k", fmt::join(texts, ", "), pair));
    }
  }

  std::optional<SetWords> found;
  /// The first that needs one exception.
  std::optional<SetWords> nearly;

 private:
  void offer(const Automaton& candidate, const std::string& holds, const std::string& fails, Expr formula = kNoExpr) {
    if (!found) offer_one(candidate, {holds, fails, formula});
    if (!found)
      offer_one(complement(candidate), {fails, holds, formula == kNoExpr ? formula : exprs_.negation(formula)});
  }

  void offer_one(const Automaton& candidate, const SetWords& words) {
    const Automaton extra = without(both(candidate, care_), set_);
    const Automaton differs = either(extra, without(both(set_, care_), candidate));
    if (differs.is_empty()) found = words;
    if (found || nearly) return;
    std::vector<Expr> there;
    std::vector<std::string> names;
    std::vector<std::string> values;
    for (const auto& [variable, value] : values_at(member_of(differs).value())) {
      there.push_back(exprs_.equal(exprs_.read(variable), exprs_.constant(value)));
      names.push_back(exprs_.variable(variable).name);
      values.push_back(value.text());
    }
    if (!without(differs, translator_.truth(exprs_.all(there))).is_empty()) return;
    const std::string is_there = fmt::format("{} == {} or ", tuple_words(names), tuple_words(values));
    const std::string is_elsewhere = fmt::format("{} != {} and ", tuple_words(names), tuple_words(values));
    nearly = extra.is_empty() ? SetWords{is_there + words.holds, is_elsewhere + words.fails}
                              : SetWords{is_elsewhere + words.holds, is_there + words.fails};
    if (words.formula == kNoExpr) return;
    nearly->formula = extra.is_empty() ? exprs_.any({exprs_.all(there), words.formula})
                                       : exprs_.all({exprs_.negation(exprs_.all(there)), words.formula});
  }

  [[nodiscard]] Assignment values_at(Tuple tracks) const {
    for (auto& [variable, value] : tracks) value = translator_.value_at(variable, value);
    return tracks;
  }

  void try_single(Expr term, const std::string& text) {
    const auto offer_call = [&](Expr test, const std::string& call) {
      offer(translator_.truth(test), call, "not " + call, test);
    };
    if (care_.digits.fibonacci) return offer_call(exprs_.make(Op::kIsFibonacci, {term}), "fibonacci(" + text + ")");
    for (const int base : {care_.digits.base, care_.digits.base * care_.digits.base})
      offer_call(exprs_.make(Op::kIsPower, {term, exprs_.constant(base)}), fmt::format("power({}, {})", text, base));
  }

  void try_xor(const std::vector<Expr>& terms, const std::string& list) {
    Expr total = terms[0];
    for (const Expr term : std::span(terms).subspan(1)) total = exprs_.make(Op::kXor, {total, term});
    std::vector<Expr> small;
    for (const Expr term : terms) small.push_back(exprs_.at_most(term, kOne));
    const auto offer_value = [&](Expr value, const std::string& text) {
      offer(translator_.truth(exprs_.equal(total, value)), fmt::format("xor({}) == {}", list, text),
            fmt::format("xor({}) != {}", list, text), exprs_.equal(total, value));
    };
    offer_value(kZero, "0");
    // Another value is that of any member.
    for (const Automaton& part : {without(care_, set_), both(care_, set_)}) {
      const Rational value = At(exprs_, values_at(member_of(part).value_or(Tuple())))(total);
      if (!found && value != 0) offer_value(exprs_.constant(value), value.text());
    }
    if (!found) offer_value(exprs_.all(small), fmt::format("(if max({}) <= 1 then 1 else 0)", list));
  }

  Translator& translator_;
  Exprs& exprs_;
  const Automaton& set_;
  const Automaton& care_;
};

}  // namespace

bool agree_within(const Automaton& a, const Automaton& b, const Automaton& care) {
  return without(both(a, care), b).is_empty() && without(both(b, care), a).is_empty();
}

std::optional<SetWords> set_words(Translator& translator, const std::vector<int>& variables, const Automaton& set,
                                  const Automaton& care) {
  constexpr std::size_t kMostVariables = 7;
  if (variables.size() > kMostVariables) return std::nullopt;
  // A variable is left out where the set is the same whatever its value.
  std::vector<int> needed = variables;
  std::erase_if(needed, [&](int variable) { return agree_within(for_some(both(set, care), variable), set, care); });
  std::vector<std::vector<int>> choices = {variables};
  if (needed != variables) choices.push_back(needed);
  for (const int variable : needed.size() > 1 ? needed : std::vector<int>()) choices.push_back({variable});
  WordSearch search(translator, set, care);
  try {
    for (const int shift : {0, 1, -1, 2, -2, 3, -3}) {
      for (const std::vector<int>& choice : choices) {
        if (!search.found && (std::abs(shift) <= 1 || choice.size() <= 2)) search.try_forms(choice, shift);
      }
    }
  } catch (const NoAutomaton&) {
    return std::nullopt;
  }
  return search.found ? search.found : search.nearly;
}

std::optional<SetWords> claim_words(const CompiledGame& game, const Verdict& claim) {
  Rules rules = game.rules();
  if (claim.condition) {
    const Expr holds = read_condition(rules, *claim.condition);
    const auto spelt = [&](Expr condition) {
      return replacing(condition_words(rules.exprs, condition), {{" = ", " == "},
                                                                 {"≠", "!="},
                                                                 {"≤", "<="},
                                                                 {"≥", ">="},
                                                                 {"·", " * "},
                                                                 {" is in ", " in "},
                                                                 {" is not in ", " not in "}});
    };
    return SetWords{spelt(holds), spelt(rules.exprs.negation(holds))};
  }
  if (!claim.automaton) return std::nullopt;
  const Json stated = Json::parse(*claim.automaton);
  const Automaton set = read_automaton(rules.exprs, rules.parameters, Field(stated, "the automaton"));
  Translator translator(rules.exprs, set.digits);
  return set_words(translator, rules.parameters, set, translator.truth(rules.assumption));
}

std::string in_prose(const std::string& words) {
  return replacing(words, {{" == ", " = "}, {" != ", " ≠ "}, {" <= ", " ≤ "}, {"floor(k * phi)", "⌊kφ⌋"}});
}

std::string automaton_phrase(const Automaton& automaton) {
  return fmt::format("an automaton of {} on {}", plural(automaton.states(), "state"),
                     automaton.digits.fibonacci ? "Fibonacci digits" : "digits in base " + automaton.digits.text());
}

std::string tuple_words(const std::vector<std::string>& entries) {
  return entries.size() == 1 ? entries[0] : fmt::format("({})", fmt::join(entries, ", "));
}

}  // namespace synth
