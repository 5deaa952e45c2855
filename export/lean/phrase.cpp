#include "export/lean/phrase.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/budget.hpp"
#include "base/errors.hpp"
#include "base/lists.hpp"
#include "base/prose.hpp"
#include "export/lean/table.hpp"
#include "kernel/rules/multiset.hpp"

namespace synth {
namespace {

using PhraseForm = PhraseNode::Form;

constexpr const char* kMultisetsInLean = "Lean takes a multiset only if its members are whole numbers or symbols";

constexpr int kCallLevel = 1000;
constexpr int kProductLevel = 70;
constexpr int kSumLevel = 65;
constexpr int kComparisonLevel = 50;
constexpr int kNotLevel = 40;
constexpr int kAndLevel = 35;
constexpr int kOrLevel = 30;

std::string at_level(const Phrase& phrase, int level) {
  return phrase->level >= level ? phrase->text : "(" + phrase->text + ")";
}

std::pair<std::string_view, int> operator_of(PhraseForm form, bool finite) {
  switch (form) {
    case PhraseForm::kAdd: return {"+", kSumLevel};
    case PhraseForm::kSubtract: return {"-", kSumLevel};
    case PhraseForm::kTimes: return {"*", kProductLevel};
    case PhraseForm::kQuotient: return {"/", kProductLevel};
    case PhraseForm::kRemainder: return {"%", kProductLevel};
    case PhraseForm::kAtMost: return {"≤", kComparisonLevel};
    case PhraseForm::kLess: return {"<", kComparisonLevel};
    case PhraseForm::kAnd: return {finite ? " && " : " ∧ ", kAndLevel};
    case PhraseForm::kOr: return {finite ? " || " : " ∨ ", kOrLevel};
    default: return {finite ? "==" : "=", kComparisonLevel};
  }
}

Rational whole_member(const Rational& member) {
  if (!member.is_whole()) throw InputError(kMultisetsInLean);
  return member;
}

/// The value of a term in whole numerals. Lean finds it too, by unfolding.
std::optional<Rational> computes_to(const Phrase& phrase) {
  if (phrase->sort == Sort::kReal || phrase->parts.empty())
    return phrase->sort == Sort::kInt && phrase->form == PhraseForm::kConstant ? std::optional(phrase->value)
                                                                               : std::nullopt;
  auto a = computes_to(phrase->parts[0]);
  const auto b = a ? computes_to(phrase->parts.back()) : std::nullopt;
  if (!a || !b) return std::nullopt;
  switch (phrase->form) {
    case PhraseForm::kSame: return a;
    case PhraseForm::kAdd: return *a + *b;
    case PhraseForm::kSubtract: return *a - *b;
    case PhraseForm::kRemainder: return *b > 0 ? std::optional(*a - (*b * (*a / *b).floor())) : std::nullopt;
    case PhraseForm::kEqual: return *a == *b ? 1 : 0;
    case PhraseForm::kAtMost: return *a <= *b ? 1 : 0;
    case PhraseForm::kLess: return *a < *b ? 1 : 0;
    default: return std::nullopt;
  }
}

}  // namespace

std::string argument(const Phrase& phrase) { return at_level(phrase, Phrasing::kClosed); }

Phrase Phrasing::node(PhraseNode made) {
  constexpr Count kLongestTerm = 400'000;
  poll();
  require_fits_lean(static_cast<double>(made.text.size()), kLongestTerm, "characters in one term");
  uses_reals_ = uses_reals_ || made.sort == Sort::kReal;
  return std::make_shared<const PhraseNode>(std::move(made));
}

std::string Phrasing::type(Sort sort) {
  uses_reals_ = uses_reals_ || sort == Sort::kReal;
  if (sort == Sort::kTruth) return finite_ ? "Bool" : "Prop";
  if (sort == Sort::kReal) return finite_ ? "Rat" : "R";
  return sort == Sort::kMultiset ? "List Int" : "Int";
}

Phrase Phrasing::constant(const Rational& value, Sort sort) {
  if (sort == Sort::kMultiset) {
    std::vector<std::string> members;
    for (const Rational& member : members_of(value)) members.push_back(whole_member(member).text());
    return node({PhraseForm::kConstant, sort, kClosed, fmt::format("[{}]", fmt::join(members, ", ")), {}, value});
  }
  std::string text = replaced(value.text(), "/", " / ");
  if (sort == Sort::kTruth) text = value == 0 ? "false" : "true";
  if (sort == Sort::kTruth && !finite_) text = capitalised(text);
  return node({PhraseForm::kConstant, sort, value.is_whole() && value >= 0 ? kClosed : kProductLevel, text, {}, value});
}

Phrase Phrasing::as(const Phrase& phrase, Sort sort) {
  if (phrase->sort == sort) return phrase;
  if (phrase->form == PhraseForm::kConstant)
    return constant(sort == Sort::kInt ? phrase->value.floor() : phrase->value, sort);
  if (sort == Sort::kMultiset || phrase->sort == Sort::kMultiset) throw InputError(kMultisetsInLean);
  if (sort == Sort::kTruth) return binary(PhraseForm::kEqual, phrase, constant(1, Sort::kInt));
  if (phrase->sort == Sort::kTruth) return choice(phrase, constant(1, sort), constant(0, sort));
  if (sort == Sort::kInt)
    return node(
        {PhraseForm::kFloor, sort, kCallLevel, (finite_ ? "Rat.floor " : "floor ") + argument(phrase), {phrase}});
  return node(
      {PhraseForm::kSame, sort, kClosed, fmt::format("(Int.cast {} : {})", argument(phrase), type(sort)), {phrase}});
}

Phrase Phrasing::ascribed(const Phrase& phrase, Sort sort) {
  Phrase inner = as(phrase, sort);
  if (inner->form != PhraseForm::kConstant) return inner;
  return node({PhraseForm::kSame, sort, kClosed, fmt::format("({} : {})", inner->text, type(sort)), {inner}});
}

Phrase Phrasing::binary(PhraseForm form, const Phrase& a, const Phrase& b) {
  const Sort sort = std::max({a->sort, b->sort, Sort::kInt});
  const auto [symbol, level] = operator_of(form, finite_);
  const Phrase left = b->form == PhraseForm::kConstant ? ascribed(a, sort) : as(a, sort);
  const Phrase right = as(b, sort);
  const bool compares = level == kComparisonLevel;
  return node({form,
               compares ? Sort::kTruth : sort,
               level,
               fmt::format("{} {} {}", at_level(left, level), symbol, at_level(right, level + 1)),
               {left, right}});
}

Phrase Phrasing::negation(const Phrase& phrase) {
  if (phrase->form != PhraseForm::kEqual)
    return node({PhraseForm::kNot, Sort::kTruth, kNotLevel, (finite_ ? "!" : "¬ ") + argument(phrase), {phrase}});
  return node({PhraseForm::kNot,
               Sort::kTruth,
               kComparisonLevel,
               fmt::format("{} {} {}", phrase->parts[0]->text, finite_ ? "!=" : "≠", phrase->parts[1]->text),
               {phrase}});
}

Phrase Phrasing::list(PhraseForm form, std::vector<Phrase> parts) {
  if (parts.size() < 2) return parts.empty() ? constant(form == PhraseForm::kAnd ? 1 : 0, Sort::kTruth) : parts[0];
  const auto [symbol, level] = operator_of(form, finite_);
  std::vector<std::string> texts;
  for (const Phrase& part : parts) texts.push_back(at_level(part, kAndLevel + 1));
  return node({form, Sort::kTruth, level, fmt::format("{}", fmt::join(texts, symbol)), std::move(parts)});
}

Phrase Phrasing::choice(const Phrase& condition, const Phrase& then, const Phrase& otherwise) {
  const Sort sort = std::max(then->sort, otherwise->sort);
  if (sort == Sort::kTruth && !finite_)
    return list(PhraseForm::kOr,
                {list(PhraseForm::kAnd, {condition, then}), list(PhraseForm::kAnd, {negation(condition), otherwise})});
  if (const auto holds = computes_to(condition)) return ascribed(*holds != 0 ? then : otherwise, sort);
  const std::vector parts = {condition, as(then, sort), as(otherwise, sort)};
  return node({PhraseForm::kChoice, sort, kClosed,
               fmt::format("(if {} then {} else {} : {})", test(parts[0]), parts[1]->text, parts[2]->text, type(sort)),
               parts});
}

std::string Phrasing::test(const Phrase& condition) const {
  const bool is_order = condition->form == PhraseForm::kAtMost || condition->form == PhraseForm::kLess;
  return finite_ && is_order ? "decide (" + condition->text + ")" : condition->text;
}

Phrase Phrasing::entry(const Phrase& index, const std::vector<Phrase>& entries) {
  std::vector<std::string> texts;
  for (const Phrase& one : entries) texts.push_back(one->text);
  const Sort sort = entries[0]->sort;
  const std::string element = sort == Sort::kMultiset ? "(" + type(sort) + ")" : type(sort);
  return node({PhraseForm::kEntry, sort, kClosed,
               fmt::format("(entry {} ([{}] : List {}))", argument(index), fmt::join(texts, ", "), element),
               joined(std::vector{index}, entries)});
}

Phrase Phrasing::call(std::string head, std::vector<Phrase> parts, Sort sort) {
  std::string text = '(' + head;
  for (const Phrase& part : parts) text += ' ' + argument(ascribed(part, part->sort));
  return node({PhraseForm::kCall, sort, kClosed, text + ')', std::move(parts), {}, std::move(head)});
}

}  // namespace synth
