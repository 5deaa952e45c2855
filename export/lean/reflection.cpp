#include "export/lean/reflection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/errors.hpp"
#include "export/lean/refutation.hpp"

namespace synth {
namespace {

class Reflection {
 public:
  using enum PhraseNode::Form;

  std::string contradiction(const Meaning::Claims& claims) {
    std::vector<Claim> given;
    for (const auto& [phrase, holds] : claims) given.push_back(holds ? claim(phrase) : negated(claim(phrase)));
    std::vector<std::string> texts;
    std::vector<LinearShape> shapes;
    for (const std::vector<Claim>* list : {&definitions_, &given}) {
      for (const Claim& one : *list) {
        texts.push_back(one.text);
        shapes.push_back(one.holds);
      }
    }
    return fmt::format("Linear.refuted (F := {}) [{}] [{}]\n    [{}]\n    {} (by decide +kernel){}",
                       say_.uses_reals() ? "R" : "Rat", fmt::join(wholes_, ", "), fmt::join(reals_, ", "),
                       fmt::join(texts, ", "), lean_refutation(shapes, is_whole_), proofs_);
  }

 private:
  /// Lean holds it as the sum `times * value`, whose factors are whole.
  struct Number {
    std::string text;
    Term value;
    Rational times = 1;
  };
  struct Claim {
    std::string text;
    LinearShape holds;
    LinearShape fails;
  };

  static Claim negated(const Claim& claim) { return {"(.not " + claim.text + ")", claim.fails, claim.holds}; }

  static Number numeral(const Rational& value) {
    const Rational below = value.denominator();
    std::string text = fmt::format("(.num {})", (value * below).magnitude().text());
    if (value < 0) text = "(.neg " + text + ")";
    return {below == 1 ? text : fmt::format("(.over {} {})", text, below.text()), value, below};
  }

  Number number(const Phrase& phrase) {
    say_.type(phrase->sort);
    if (phrase->form == kConstant) return numeral(phrase->value);
    if (phrase->form == kSame) {
      Number inner = number(phrase->parts[0]);
      if (phrase->parts[0]->sort != phrase->sort) inner.text = "(.cast " + inner.text + ")";
      return inner;
    }
    if (phrase->form != kAdd && phrase->form != kSubtract && phrase->form != kTimes) return atom(phrase);
    const Number a = number(phrase->parts[0]);
    const Number b = number(phrase->parts[1]);
    const auto made = [&](std::string_view name, Term value) {
      return Number{fmt::format("(.{} {} {})", name, a.text, b.text), std::move(value), a.times * b.times};
    };
    if (phrase->form == kAdd) return made("add", a.value + b.value);
    if (phrase->form == kSubtract) return made("sub", a.value - b.value);
    return a.text.find(".atom") == std::string::npos ? made("mul", a.value.constant() * b.value) : atom(phrase);
  }

  Number atom(const Phrase& phrase) {
    if (const auto found = atoms_.find(phrase->text); found != atoms_.end()) return found->second;
    std::vector<std::string>& list = phrase->sort == Sort::kInt ? wholes_ : reals_;
    Number made{fmt::format("(.atom {})", list.size()), Term::variable(static_cast<int>(is_whole_.size()))};
    list.push_back(phrase->text);
    is_whole_.push_back(phrase->sort == Sort::kInt);
    atoms_.emplace(phrase->text, made);
    define(phrase);
    return made;
  }

  void suppose(const Phrase& fact, const std::string& proof) {
    Claim made = claim(fact);
    definitions_.push_back(std::move(made));
    proofs_ += "\n    (" + proof + ")";
  }

  /// Ties an atom to its parts.
  void define(const Phrase& atom) {
    const std::vector<Phrase>& parts = atom->parts;
    const auto within = [&](const Phrase& low, const Phrase& value, const Phrase& width) {
      return say_.list(kAnd,
                       {say_.binary(kAtMost, low, value), say_.binary(kLess, value, say_.binary(kAdd, low, width))});
    };
    if (atom->form == kFloor) {
      suppose(within(say_.as(atom, Sort::kReal), parts[0], say_.constant(1, Sort::kReal)),
              "Floor.bounds (R := R) " + argument(parts[0]));
    } else if (atom->form == kQuotient && atom->sort == Sort::kInt) {
      suppose(within(say_.binary(kTimes, parts[1], atom), parts[0], parts[1]),
              fmt::format("Linear.quotient_is {} {} (by decide)", argument(parts[0]), argument(parts[1])));
    } else if (atom->form == kRemainder) {
      const Phrase multiple = say_.binary(kTimes, parts[1], say_.binary(kQuotient, parts[0], parts[1]));
      suppose(say_.binary(kEqual, atom, say_.binary(kSubtract, parts[0], multiple)),
              fmt::format("Int.emod_def {} {}", argument(parts[0]), argument(parts[1])));
    } else if (atom->form == kChoice) {
      suppose(say_.list(kOr, {say_.list(kAnd, {parts[0], say_.binary(kEqual, atom, parts[1])}),
                              say_.list(kAnd, {say_.negation(parts[0]), say_.binary(kEqual, atom, parts[2])})}),
              fmt::format("Linear.choice_is (N := {}) {} {} {}", say_.type(atom->sort), argument(parts[0]),
                          argument(parts[1]), argument(parts[2])));
    }
  }

  /// This and `claim` follow `Claim.shape` in Lean.
  Claim comparison(const Phrase& phrase) {
    const Number a = number(phrase->parts[0]);
    const Number b = number(phrase->parts[1]);
    const Term gap = (a.times * b.times) * (a.value - b.value);
    const auto row = [](Constraint bound) { return LinearShape{.row = std::move(bound)}; };
    const auto text = [&](std::string_view relation) {
      return fmt::format("(.{} .{} {} {})", phrase->parts[0]->sort == Sort::kInt ? "whole" : "real", relation, a.text,
                         b.text);
    };
    if (phrase->form == kAtMost) return {text("le"), row(at_most(gap, 0)), row(less(0, gap))};
    if (phrase->form == kLess) return {text("lt"), row(less(gap, 0)), row(at_most(0, gap))};
    return {text("eq"),
            {LinearShape::Kind::kBoth, {}, {row(at_most(gap, 0)), row(at_most(0, gap))}},
            {LinearShape::Kind::kEither, {}, {row(less(gap, 0)), row(less(0, gap))}}};
  }

  Claim claim(const Phrase& phrase) {
    using enum LinearShape::Kind;
    const std::vector<Phrase>& parts = phrase->parts;
    if (phrase->form == kSame) return claim(parts[0]);
    if (phrase->form == kNot) return negated(claim(parts[0]));
    if (phrase->form == kConstant) {
      const LinearShape yes{.row = at_most(0, 0)};
      const LinearShape no{.row = less(0, 0)};
      return phrase->value != 0 ? Claim{".yes", yes, no} : Claim{".no", no, yes};
    }
    if (phrase->form != kAnd && phrase->form != kOr) return comparison(phrase);
    const Claim first = claim(parts[0]);
    const Claim rest = claim(say_.list(phrase->form, {parts.begin() + 1, parts.end()}));
    const bool needs_both = phrase->form == kAnd;
    return {fmt::format("(.{} {} {})", needs_both ? "and" : "or", first.text, rest.text),
            {needs_both ? kBoth : kEither, {}, {first.holds, rest.holds}},
            {needs_both ? kEither : kBoth, {}, {first.fails, rest.fails}}};
  }

  Phrasing say_{false};
  std::map<std::string, Number> atoms_;
  std::vector<std::string> wholes_;
  std::vector<std::string> reals_;
  std::vector<bool> is_whole_;
  /// What ties the atoms to their parts, and the proofs of that.
  std::vector<Claim> definitions_;
  std::string proofs_;
};

}  // namespace

bool mentions_reals(const Phrase& phrase) {
  return phrase->sort == Sort::kReal || std::ranges::any_of(phrase->parts, mentions_reals);
}

std::string lean_contradiction(const Meaning::Claims& claims) { return Reflection().contradiction(claims); }

}  // namespace synth
