#include "present/regions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/prose.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/simplify.hpp"
#include "kernel/arithmetic/words.hpp"
#include "kernel/regions/regions.hpp"
#include "present/endless.hpp"

namespace synth {
namespace {

constexpr std::size_t kMostBriefRules = 6;

/// Nothing where it is too long to read.
std::optional<std::string> plain_words(Exprs& exprs, Expr condition, Expr care, Detail detail) {
  constexpr std::size_t kMostToSimplify = 80;
  if (comparisons_in(exprs, condition).size() <= kMostToSimplify) condition = simplified(exprs, condition, care);
  if (comparisons_in(exprs, condition).size() > (detail == Detail::kBrief ? 10 : kMostToSimplify)) return std::nullopt;
  return printable(condition_words(exprs, condition));
}

/// Without those that an earlier one always overrules, and with neighbours that pick alike joined.
std::vector<RegionRule> rules_in_force(Exprs& exprs, const std::vector<RegionRule>& rules) {
  std::vector<RegionRule> kept;
  Expr earlier = kZero;
  for (const RegionRule& rule : rules) {
    if (!find_point(exprs, exprs.all({rule.guard, exprs.negation(earlier)}))) continue;
    earlier = exprs.any({earlier, rule.guard});
    if (kept.empty() || kept.back().picks != rule.picks) kept.push_back({kZero, rule.picks});
    kept.back().guard = exprs.any({kept.back().guard, rule.guard});
  }
  return kept;
}

/// What every guard of a place asks for, which is true of the place anyway.
Expr common_ground(Exprs& exprs, const Regions& regions, std::size_t place) {
  std::optional<std::vector<Expr>> common;
  for (const RegionProof& proof : regions.proofs) {
    for (const RegionRule& rule : proof.rules[place]) {
      std::vector<Expr> parts = parts_of(exprs, Op::kAnd, rule.guard);
      if (common) std::erase_if(parts, [&](Expr part) { return std::ranges::count(*common, part) == 0; });
      common = std::move(parts);
    }
  }
  return regions.proofs.size() == 2 && common ? exprs.all(*common) : kOne;
}

/// Without the choices that always go one way where `care` holds.
Expr settled_within(Exprs& exprs, Expr number, Expr care) {
  std::vector<Expr> parts = exprs.operands(number);
  if (exprs.op(number) == Op::kSelect && parts.size() == 3 && exprs.range(parts[0]).is_truth()) {
    if (!find_point(exprs, exprs.all({care, exprs.negation(parts[0])}))) return parts[2];
  }
  if (exprs.op(number) != Op::kAdd && exprs.op(number) != Op::kTimes) return number;
  for (Expr& part : parts) part = settled_within(exprs, part, care);
  return exprs.make(exprs.op(number), std::move(parts));
}

/// A term falls exactly where this does: it has no constant that is added, and no common factor.
std::string measure_words(Exprs& exprs, Expr term, Expr care) {
  term = settled_within(exprs, term, care);
  if (exprs.op(term) == Op::kTimes && exprs.value(exprs.operands(term)[0]) > 0) term = exprs.operands(term)[1];
  std::vector<Expr> parts = parts_of(exprs, Op::kAdd, term);
  std::erase_if(parts, [&](Expr part) { return exprs.is_constant(part); });
  return printable(number_words(exprs, exprs.make(Op::kAdd, std::move(parts))));
}

/// That the term is whole, if that is enough in the region for the guard to hold, and is not always so.
std::string multiple_words(Exprs& exprs, Expr term, Expr guard, Expr region) {
  const Expr is_whole = exprs.equal(exprs.make(Op::kModulo, {term, kOne}), kZero);
  const Expr missed = exprs.all({region, exprs.negation(guard)});
  if (exprs.variables_in({term}).size() > 1 || !find_point(exprs, missed) ||
      find_point(exprs, exprs.all({missed, is_whole})))
    return "";
  return " where " + printable(condition_words(exprs, simplified(exprs, is_whole, kOne)));
}

/// What falls each time that play comes to the first place with a rank. Empty where that would be long.
std::string rank_words(Exprs& exprs, const RegionProof& proof) {
  constexpr std::size_t kMostMeasures = 5;
  for (const std::vector<RegionRule>& rules : proof.rules) {
    std::map<std::vector<Expr>, Expr> guards;
    for (const RegionRule& rule : rules) {
      std::vector<Expr> terms = rule.rank;
      std::erase_if(terms, [&](Expr entry) { return exprs.is_constant(entry); });
      if (!terms.empty()) guards[terms] = exprs.any({guards[terms], rule.guard});
    }
    if (guards.size() > kMostMeasures) break;
    std::vector<std::string> measures;
    for (const auto& [terms, guard] : guards) {
      std::vector<std::string> entries;
      for (const Expr term : terms) entries.push_back(measure_words(exprs, term, guard));
      measures.push_back(
          fmt::format("{}{}", fmt::join(entries, ", or else "),
                      guards.size() > 1 ? multiple_words(exprs, terms[0], guard, guards_of(exprs, rules)) : ""));
    }
    if (measures.size() == 1) return fmt::format(" Play ends because {} keeps falling.", measures[0]);
    if (!measures.empty())
      return fmt::format(" Play ends because a measure keeps falling, which is one of these: {}.",
                         fmt::join(measures, "; "));
  }
  return "";
}

std::vector<std::string> choice_words(Exprs& exprs, const Place& place, const std::vector<RegionRule>& all, Expr left,
                                      Detail detail) {
  const std::size_t most_rules = detail == Detail::kBrief ? kMostBriefRules : 200;
  if (constexpr std::size_t kMostToSift = 400; all.size() > kMostToSift)
    return {fmt::format("line {}: {} rules, which the certificate holds", place.line, all.size())};
  const std::vector<RegionRule> rules = rules_in_force(exprs, all);
  std::vector<std::string> items;
  for (const RegionRule& rule : rules) {
    const auto guard = &rule == &rules.back() ? "always" : plain_words(exprs, rule.guard, left, detail);
    if (!guard || items.size() == most_rules) {
      items.push_back(fmt::format("line {}: {}{}, which the certificate holds", place.line, items.empty() ? "" : "and ",
                                  plural(std::ssize(rules) - std::ssize(items), items.empty() ? "rule" : "more rule")));
      break;
    }
    items.push_back(fmt::format("line {}: {}pick {}", place.line,
                                guard != "always" ? "where " + *guard + ", " : (items.empty() ? "" : "otherwise "),
                                pick_words(exprs, place, rule)));
    left = exprs.all({left, exprs.negation(rule.guard)});
  }
  return items;
}

/// Whether only the same player's own picks lead to the place, so that nothing new holds there.
bool only_follows_own_picks(const Rules& rules, PlaceId index) {
  return std::ranges::all_of(rules.places, [&](const Place& place) {
    const auto leads_there = [&](const Exit& exit) { return exit.end == End::kNone && exit.place == index; };
    return (!place.picks.empty() && place.mover == rules.places[index].mover) ||
           std::ranges::none_of(place.exits, leads_there);
  });
}

// In brief, rules that are long give way to what they achieve: the positions that the other is left.
Section explain_proof(const CompiledGame& game, Regions& regions, const RegionProof& proof, Detail detail) {
  constexpr std::size_t kLongestBriefLine = 130;
  Exprs& exprs = regions.rules.exprs;
  const std::string winner = capitalised(game.player(proof.winner));
  // By place.
  std::map<std::size_t, std::vector<std::string>> lines;
  std::vector<std::size_t> choices;
  for (PlaceId index = kStartPlace; index < std::ssize(proof.rules); ++index) {
    const Place& place = regions.rules.places[index];
    if (proof.rules[index].empty() || place.picks.empty()) continue;
    if (place.mover == proof.winner) choices.push_back(index);
    if (place.mover == proof.winner || (detail == Detail::kBrief && only_follows_own_picks(regions.rules, index)))
      continue;
    const Expr region = guards_of(exprs, proof.rules[index]);
    const auto kept = plain_words(exprs, region, common_ground(exprs, regions, index), detail);
    if (!kept || kept == "always") continue;
    lines[index] = {
        fmt::format("line {}: {} is only ever left positions where {}", place.line, game.player(place.mover), *kept)};
  }
  const bool may_give_way = detail == Detail::kBrief && !lines.empty();
  bool gives_way = may_give_way && std::ranges::any_of(choices, [&](std::size_t index) {
                     return rules_in_force(exprs, proof.rules[index]).size() > kMostBriefRules;
                   });
  for (const std::size_t index : gives_way ? std::vector<std::size_t>() : choices) {
    const std::vector<RegionRule>& rules = proof.rules[index];
    lines[index] = choice_words(exprs, regions.rules.places[index], rules, guards_of(exprs, rules), detail);
    for (const std::string& line : may_give_way ? lines[index] : std::vector<std::string>())
      gives_way = gives_way || line.size() > kLongestBriefLine || line.ends_with("the certificate holds");
  }
  Section section{winner + (gives_way ? " always has a move to one of these positions, and the certificate says which."
                                      : " follows the first rule that fits.")};
  for (const auto& [index, texts] : lines) {
    if (!gives_way || std::ranges::count(choices, index) == 0) section.items = joined(std::move(section.items), texts);
  }
  if (!game.goes_by_colours()) section.text += rank_words(exprs, proof);
  if (section.items.empty()) section.text = winner + " needs no choice.";
  if (game.goes_by_colours()) section.text += " " + endless_words(regions.rules, proof, detail);
  return section;
}

/// Small values of one or two parameters. Those of a real go in halves.
Board who_wins(Rules& rules, Expr condition, const std::string& hero) {
  Exprs& exprs = rules.exprs;
  const Assignment corner = find_point(exprs, rules.assumption).value();
  std::vector<Values> axes;
  std::vector<std::vector<std::string>> labels;
  for (const int variable : rules.parameters) {
    const int parts = exprs.variable(variable).range.whole ? 1 : 2;
    const Rational first = At(exprs, corner)(exprs.read(variable)).floor();
    axes.emplace_back();
    labels.emplace_back();
    for (int i = 0; i < (rules.parameters.size() == 1 && parts == 1 ? 24 : 12); ++i)
      labels.back().push_back(axes.back().emplace_back(first + (Rational(i) / parts)).text());
  }
  Board board = grid_board(labels[0], labels.size() == 2 ? labels[1] : std::vector<std::string>{""});
  board.caption = printable(
      fmt::format("{} wins the marked values: {} across{}", capitalised(hero), exprs.variable(rules.parameters[0]).name,
                  axes.size() == 2 ? ", " + exprs.variable(rules.parameters[1]).name + " down" : ""));
  for (std::size_t index = 0; Square& square : board.squares) {
    Assignment point = {{rules.parameters[0], axes[0][index % board.width]}};
    if (axes.size() == 2) point[rules.parameters[1]] = axes[1][index / board.width];
    At at(exprs, point);
    if (at.holds(rules.assumption))
      square = at.holds(condition) ? Square{Square::Look::kMarked, '#'} : Square{Square::Look::kFree, '.'};
    ++index;
  }
  return board;
}

}  // namespace

std::string pick_words(Exprs& exprs, const Place& place, const RegionRule& rule) {
  constexpr std::size_t kMostComparisons = 12;
  std::vector<std::string> parts;
  for (std::size_t i = 0; const Pick& pick : place.picks) {
    const Expr term = rule.picks[i++];
    const bool long_term = comparisons_in(exprs, term).size() > kMostComparisons;
    const bool spelt =
        exprs.is_constant(term) && (!pick.labels || (exprs.value(term).is_whole() && exprs.value(term) >= 0 &&
                                                     exprs.value(term) < Rational::of(std::ssize(*pick.labels))));
    parts.push_back(
        fmt::format("{} = {}", exprs.variable(pick.variable).name,
                    spelt ? pick.spell(exprs.value(term)) : (long_term ? "(a long term)" : number_words(exprs, term))));
  }
  return printable(fmt::format("{}", fmt::join(parts, ", ")));
}

std::string condition_headline(const CompiledGame& game, const std::string& condition) {
  Rules rules = game.rules();
  const Expr holds = read_condition(rules, condition);
  const std::string hero = capitalised(game.player(Side::kHero));
  const std::string wins = game.bound == kNoBound ? "wins" : "can " + game.aim();
  if (rules.exprs.is_constant(holds))
    return fmt::format("{} {} for {} of the parameters.", hero, wins, holds == kOne ? "every value" : "no value");
  return fmt::format("{} {} exactly where {}.", hero, wins, printable(condition_words(rules.exprs, holds)));
}

std::vector<Section> explain_regions(const Certificate& certificate, Detail detail) {
  const CompiledGame& game = *only<CompiledGame>(*certificate.question);
  std::vector<Section> sections;
  for (auto& [bounded, regions, hero_wins] : read_bounds(game, *certificate.argument, certificate.claim)) {
    const bool counts = game.asks_fewest() || game.bound < kEver;
    for (const RegionProof& proof : regions.proofs) {
      if (certificate.claim.value && proof.winner == Side::kFoe && detail == Detail::kBrief) continue;
      sections.push_back(counts ? explain_levels(*bounded, regions.rules, proof, detail)
                                : explain_proof(game, regions, proof, detail));
      sections.back().winner = proof.winner;
    }
    if (certificate.claim.condition && regions.rules.parameters.size() <= 2)
      sections.back().boards = {who_wins(regions.rules, hero_wins, game.player(Side::kHero))};
  }
  return sections;
}

}  // namespace synth
