#include "present/endless.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"
#include "kernel/arithmetic/sums.hpp"
#include "kernel/arithmetic/words.hpp"

namespace synth {
namespace {

void add_phrase_once(std::vector<std::string>& phrases, const std::string& phrase) {
  if (std::ranges::count(phrases, phrase) == 0) phrases.push_back(phrase);
}

std::string any_of_phrases(std::vector<std::string> phrases, Detail detail) {
  const std::size_t most = detail == Detail::kBrief ? 4 : 40;
  if (phrases.size() > most) {
    phrases[most - 1] = fmt::format("{} others", phrases.size() - most + 1);
    phrases.resize(most);
  }
  return printable(fmt::format("{}", fmt::join(phrases, ", or ")));
}

std::string recurrence_words(Rules& rules, Side winner, Detail detail) {
  const bool odd_is_his = served_by(rules, 1) == winner;
  std::vector<std::string> goals;
  for (const Place& place : rules.places) {
    if (place.colour == kNoExpr || place.colour == kZero) continue;
    if (!rules.exprs.range(place.colour).is_truth())
      return fmt::format("In an endless play, the greatest rank that recurs is {}.", odd_is_his ? "odd" : "even");
    const std::string at = place.name->at.starts_with("loc ") ? place.name->at : fmt::format("line {}", place.line);
    add_phrase_once(goals, place.colour == kOne ? "play is at " + at : condition_words(rules.exprs, place.colour));
  }
  if (goals.empty()) return "The condition on endless play never holds.";
  return fmt::format("In an endless play, it happens {} that {}.",
                     odd_is_his ? "again and again" : "only finitely often", any_of_phrases(goals, detail));
}

}  // namespace

std::string endless_words(Rules& rules, const RegionProof& proof, Detail detail) {
  Exprs& exprs = rules.exprs;
  std::vector<std::string> terms;
  for (const std::vector<RegionRule>& list : proof.rules) {
    for (const RegionRule& rule : list) {
      for (const Expr entry : rule.rank) {
        LocalView view(exprs, {});
        const Expr plain = expr_of(exprs, view.sum(entry));
        if (!exprs.is_constant(entry)) add_phrase_once(terms, number_words(exprs, view.cube().empty() ? plain : entry));
      }
    }
  }
  std::string recurrence = recurrence_words(rules, proof.winner, detail);
  if (terms.empty()) return recurrence;
  return fmt::format("{} Each loop on the way ends because a term falls: {}.", recurrence,
                     any_of_phrases(terms, detail));
}

}  // namespace synth
