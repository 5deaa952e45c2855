// The triangle's strategies as rules about angles. Each rule stands for all its images under renaming.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "present/explain.hpp"

namespace synth {
namespace {

constexpr std::array kAngleNames = {"A", "B", "C", "θ"};

/// With a `unit`, a constant that is a whole multiple of it is written so, and so is what is left of 180.
std::string term_words(Term term, const std::optional<Rational>& unit = std::nullopt) {
  for (const int straight : {0, kStraight, -kStraight}) {
    if (!unit || !((term.constant() - straight) / *unit).is_whole()) continue;
    term = term + Term(straight - term.constant()) + (((term.constant() - straight) / *unit) * Term::variable(3));
    break;
  }
  std::string text;
  // Positive parts first, so that a difference reads as one.
  for (const int sign : {1, -1}) {
    const auto add = [&](const Rational& factor, std::string_view name) {
      if (factor.sign() != sign) return;
      text += text.empty() ? (sign < 0 ? "-" : "") : (sign < 0 ? " - " : " + ");
      const Rational size = factor.magnitude();
      if (name.empty() || size != 1) text += size.text() + (name.empty() || name == "θ" ? "" : " ");
      text += name;
    };
    for (int i = 0; i < term.width(); ++i) add(term.factor(i), kAngleNames.at(i));
    add(term.constant(), "");
  }
  return text.empty() ? "0" : text;
}

/// Solved for its first variable.
std::string constraint_words(const Constraint& constraint, const std::optional<Rational>& unit) {
  const Term& term = constraint.term;
  if (term.width() == 0) return constraint.allows(term.constant().sign()) ? "0 = 0" : "0 = 1";
  int first = 0;
  while (term.factor(first) == 0) ++first;
  std::string sign = constraint.relation == Relation::kEqual ? "" : (term.factor(first) > 0 ? "<" : ">");
  if (constraint.relation != Relation::kLess) sign += "=";
  return fmt::format("{} {} {}", kAngleNames.at(first), sign, term_words(term.solved_for(first), unit));
}

std::string polyhedron_words(const Polyhedron& polyhedron, const std::optional<Rational>& unit = std::nullopt) {
  std::vector<std::string> parts;
  for (const Constraint& constraint : polyhedron) parts.push_back(constraint_words(constraint, unit));
  std::ranges::sort(parts);
  return parts.empty() ? "none of the above holds" : fmt::format("{}", fmt::join(parts, " and "));
}

void shorten(std::vector<std::string>& items, Detail detail) {
  constexpr std::ptrdiff_t kAtEachEnd = 6;
  if (detail == Detail::kFull || std::ssize(items) <= (2 * kAtEachEnd) + 2) return;
  items[kAtEachEnd] = fmt::format("... {} more, which the certificate holds ...", std::ssize(items) - (2 * kAtEachEnd));
  items.erase(items.begin() + kAtEachEnd + 1, items.end() - kAtEachEnd);
}

/// By the two parts of the apex, where the rule fixes them.
std::string cut_words(const Rule& rule, const std::optional<Rational>& theta) {
  const std::string_view apex = kAngleNames.at(rule.move);
  const Term part = Term(kStraight) - Term::variable((rule.move + 1) % 3) - rule.parameters[0];
  if (theta && part.width() == 0 && rule.guard.size() == 1 && rule.guard[0].relation == Relation::kEqual &&
      rule.guard[0].term.factor(rule.move) != 0) {
    const Term rest = rule.guard[0].term.solved_for(rule.move) - part;
    if (rest.width() == 0)
      return fmt::format("cut {} into {} and {}", apex, term_words(part, theta), term_words(rest, theta));
  }
  return fmt::format("cut from {} so that the angle is {}", apex, term_words(rule.parameters[0], theta));
}

Section mulan_rules(const ProvedTriangle& proved, Detail detail) {
  const auto& [game, proof] = proved;
  if (proof.levels.empty()) return {"Mulan needs no cut."};
  Section section{
      "Mulan names the angles A, B and C in any order that fits a rule, and follows the first rule that fits. "
      "A cut's angle is the one that it makes with the opposite side, in the half that keeps the next angle "
      "(B after A, C after B, A after C)."};
  for (int cuts = 1; const Level& level : proof.levels) {
    std::vector<Rule> rules = level.rules;
    std::ranges::sort(rules, {}, [](const Rule& rule) {
      return std::pair(rule.guard.size(), rule.guard.empty() ? 0 : rule.guard[0].term.constant().magnitude());
    });
    for (const Rule& rule : rules) {
      section.items.push_back(fmt::format("{} to go: where {}, {}", plural(cuts, "cut"),
                                          polyhedron_words(rule.guard, game.theta), cut_words(rule, game.theta)));
    }
    ++cuts;
  }
  shorten(section.items, detail);
  return section;
}

/// The values that no angle may take, and the rest of the attractor, as two lists.
std::pair<std::set<Rational>, std::vector<std::string>> shunned(const ProvedTriangle& proved, int cuts) {
  std::set<Rational> angles = {proved.game.theta.value()};
  std::vector<std::string> others;
  for (const Level& level : std::span(proved.proof.levels).first(cuts)) {
    for (const Polyhedron& piece : level.region) {
      const bool one_angle = piece.size() == 1 && piece[0].relation == Relation::kEqual &&
                             piece[0].term.width() - std::ranges::count(piece[0].term.factors(), Rational(0)) == 1;
      if (one_angle) {
        angles.insert(piece[0].term.solved_for(piece[0].term.width() - 1).constant());
      } else {
        others.push_back(polyhedron_words(piece));
      }
    }
  }
  return {angles, others};
}

std::string angle_list(const std::set<Rational>& angles) {
  std::vector<std::string> texts;
  bool multiples = angles.size() > 4;
  for (const Rational& angle : angles) {
    texts.push_back(angle.decimal());
    multiples = multiples && angle == *angles.begin() * static_cast<int>(texts.size());
  }
  if (multiples) return fmt::format("a multiple of {} up to {}", texts.front(), texts.back());
  return texts.size() == 1 ? texts[0] : fmt::format("one of {}", fmt::join(texts, ", "));
}

Section shan_yu_rules(const ProvedTriangle& proved, Detail detail) {
  const TriangleProof& proof = proved.proof;
  const int cuts = static_cast<int>(proof.levels.size()) - (proof.mulan_wins ? 1 : 0);
  const std::string start =
      spell(TrianglePlayer(proved.game, proof, proved.game.theta.value()).shan_yu_starts().value());
  if (!proof.mulan_wins && proof.stable()) {
    auto [angles, others] = shunned(proved, cuts);
    shorten(others, detail);
    return {fmt::format("Shan-Yu starts from {}, and keeps this true: no angle is {}{}. Whatever Mulan cuts, it holds "
                        "of one of the halves.",
                        start, angle_list(angles),
                        others.empty() ? "" : ", and under no naming of the angles does a line below hold"),
            others};
  }
  Section section{
      fmt::format("Shan-Yu survives {} from {}. He keeps a half that fits the line for the cuts that are left, and "
                  "there always is one.",
                  plural(cuts, "cut"), start)};
  for (int left = cuts; left >= 0; --left) {
    const auto [angles, others] = shunned(proved, left);
    section.items.push_back(fmt::format("{} left: no angle is {}", plural(left, "cut"), angle_list(angles)));
    for (const std::string& other : others) section.items.push_back("  and never " + other);
  }
  shorten(section.items, detail);
  return section;
}

Section escape_rules(const TriangleProof& proof, Detail detail) {
  Section section{
      "For every other real theta, Shan-Yu has a first triangle that no rule fits, and can keep a half that needs more "
      "cuts than are left."};
  for (const Escape& escape : proof.escapes) {
    section.items.push_back(fmt::format(
        "{}, start from {}, {}, {}", escape.guard.empty() ? "always" : "where " + polyhedron_words(escape.guard),
        term_words(escape.angles[0]), term_words(escape.angles[1]), term_words(escape.angles[2])));
  }
  shorten(section.items, detail);
  return section;
}

}  // namespace

std::string headline_of(const ProvedTriangle& proved, const Verdict& verdict) {
  if (verdict.thetas) {
    return fmt::format("Mulan can {} {}.", proved.game.aim(),
                       verdict.thetas->empty()
                           ? "for no theta"
                           : fmt::format("exactly where theta is one of {}", fmt::join(*verdict.thetas, ", ")));
  }
  if (!verdict.cuts) return fmt::format("Mulan cannot {}.", proved.game.aim());
  return fmt::format("Mulan can {}. The fewest cuts that suffice: {}.", proved.game.aim(), *verdict.cuts);
}

std::vector<Section> explain(const ProvedTriangle& proved, Detail detail) {
  const TriangleProof& proof = proved.proof;
  if (!proved.game.theta) return {mulan_rules(proved, detail), escape_rules(proof, detail)};
  if (!proof.mulan_wins) return {shan_yu_rules(proved, detail)};
  if (proof.levels.empty() || detail == Detail::kBrief) return {mulan_rules(proved, detail)};
  return {mulan_rules(proved, detail), shan_yu_rules(proved, detail)};
}

}  // namespace synth
