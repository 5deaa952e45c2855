// A strategy under a bound, in words. Its guards are read as they are, since they are too many to simplify.
#include <fmt/format.h>

#include <algorithm>

#include "base/prose.hpp"
#include "kernel/arithmetic/sums.hpp"
#include "kernel/arithmetic/words.hpp"
#include "present/regions.hpp"
#include "present/triangle.hpp"

namespace synth {
namespace {

/// Takes the size of the expression, written out, from `room`.
bool fits_in(const Exprs& exprs, Expr expr, int& room) {
  --room;
  return room >= 0 && std::ranges::all_of(exprs.operands(expr), [&](Expr part) { return fits_in(exprs, part, room); });
}

/// What every guard asks for, which is true whenever play comes there.
std::vector<Expr> asked_by_all(const Exprs& exprs, const std::vector<RegionRule>& rules) {
  std::vector<Expr> common = parts_of(exprs, Op::kAnd, rules.at(0).guard);
  for (const RegionRule& rule : rules) {
    const std::vector<Expr> parts = parts_of(exprs, Op::kAnd, rule.guard);
    std::erase_if(common, [&](Expr part) { return std::ranges::count(parts, part) == 0; });
  }
  return common;
}

class LevelWords {
 public:
  LevelWords(const CompiledGame& game, Rules& rules)
      : game_(game), exprs_(rules.exprs), left_(game.bound < kEver ? exprs_.read(exprs_.variables() - 1) : kNoExpr) {}

  /// Nothing where it is too long to read.
  std::optional<std::string> line(const Place& place, const RegionRule& rule, const std::vector<Expr>& known) {
    constexpr std::size_t kMostCharacters = 240;
    std::string when;
    std::vector<Expr> rest;
    for (const Expr part : parts_of(exprs_, Op::kAnd, rule.guard)) {
      if (std::ranges::count(known, part) > 0) continue;
      const auto picks_left = when.empty() ? left_words(part) : std::nullopt;
      if (picks_left) when = *picks_left;
      if (!picks_left) rest.push_back(part);
    }
    const Expr guard = exprs_.all(rest);
    if (int room = 4000; !fits_in(exprs_, guard, room)) return std::nullopt;
    const std::string where = guard == kOne ? "" : "where " + printable(condition_words(exprs_, guard));
    if (where.size() > kMostCharacters) return std::nullopt;
    if (rule.picks.empty())
      return fmt::format("{}{} is only ever left positions {}", when, game_.player(place.mover), where);
    return fmt::format("{}{}{}pick {}", when, where, where.empty() ? "" : ", ", pick_words(exprs_, place, rule));
  }

 private:
  [[nodiscard]] std::optional<std::string> left_words(Expr test) const {
    const std::vector<Expr>& sides = exprs_.operands(test);
    // A counter of at most 1 is a truth value.
    if (test == left_ || (exprs_.op(test) == Op::kNot && sides[0] == left_))
      return fmt::format("with {} left, ", plural(test == left_ ? 1 : 0, game_.unit()));
    const bool exactly = exprs_.op(test) == Op::kEqual && sides[0] == left_;
    const bool at_least = exprs_.op(test) == Op::kAtMost && sides[1] == left_;
    if ((!exactly && !at_least) || !exprs_.is_constant(sides[exactly ? 1 : 0])) return std::nullopt;
    const auto picks = exprs_.value(sides[exactly ? 1 : 0]).count();
    if (!picks) return std::nullopt;
    return fmt::format("with {}{} left, ", at_least ? "at least " : "", plural(*picks, game_.unit()));
  }

  const CompiledGame& game_;
  Exprs& exprs_;
  Expr left_;
};

}  // namespace

Section explain_levels(const CompiledGame& game, Rules& rules, const RegionProof& proof, Detail detail) {
  const std::size_t most_lines = detail == Detail::kBrief ? 18 : 200;
  const std::string winner = capitalised(game.player(proof.winner));
  const Triangle* triangle = triangle_of(game);
  Section section{fmt::format("{} {} {}. {} follows the first rule that fits.", capitalised(game.player(Side::kHero)),
                              proof.winner == Side::kHero ? "can" : "cannot", game.aim(), winner)};
  if (!game.asks_fewest() || detail == Detail::kBrief) section.text = winner + " follows the first rule that fits.";
  if (triangle != nullptr) section.text += " " + triangle_legend(*triangle, proof.winner);
  LevelWords words(game, rules);
  for (std::size_t index = 0; index < rules.places.size(); ++index) {
    const Place& place = rules.places[index];
    const std::vector<RegionRule>& all = proof.rules[index];
    const bool chooses = place.mover == proof.winner;
    if (all.empty() || place.picks.empty() || (!chooses && proof.winner == Side::kHero)) continue;
    const std::string at = triangle == nullptr ? fmt::format("line {}: ", place.line) : "";
    const std::vector<Expr> known = chooses ? asked_by_all(rules.exprs, all) : std::vector<Expr>();
    std::size_t shown = 0;
    for (; shown < std::min(all.size(), most_lines); ++shown) {
      const auto line = words.line(place, all[shown], known);
      if (!line) break;
      section.items.push_back(at + *line);
    }
    if (shown == all.size()) continue;
    const std::string rest = plural(static_cast<Count>(all.size() - shown), shown == 0 ? "long rule" : "more rule");
    section.items.push_back(fmt::format("{}{}{}, which the certificate holds", at, shown == 0 ? "" : "and ", rest));
  }
  if (section.items.empty()) section.text = winner + " needs no choice.";
  return section;
}

}  // namespace synth
