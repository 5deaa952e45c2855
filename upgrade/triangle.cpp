#include "upgrade/triangle.hpp"

#include <set>

#include "kernel/games/table.hpp"
#include "kernel/games/triangle/triangle.hpp"
#include "kernel/regions/regions.hpp"
#include "kernel/rules/names.hpp"

namespace synth {
namespace {

using AngleTerms = std::array<Expr, 3>;

class TriangleRewriter {
 public:
  TriangleRewriter(const CompiledGame& game, const Field& head)
      : head_(head),
        levels_(head["levels"].items()),
        regions_(*at_bound(game, std::ssize(levels_) + 1)),
        exprs_(regions_.rules.exprs),
        theta_(triangle_of(game)->theta),
        total_(theta_ ? exprs_.constant(kStraight) : exprs_.read(regions_.rules.parameters[0])),
        unit_(theta_ ? exprs_.constant(*theta_) : kOne) {}

  Json rewritten() {
    const bool wins = head_.flag("answer");
    const Count depth = std::ssize(levels_);
    const Count survived = theta_ && wins ? depth - 1 : depth;
    // Outside levels that have stopped growing, Shan-Yu holds out however many cuts are left.
    const bool for_ever = !wins && depth > 0 && levels_.back()["region"].items().empty();
    RegionProof mulan{Side::kHero};
    RegionProof shan_yu{Side::kFoe};
    for (const Place& place : regions_.rules.places) {
      variables_ = variables_at(regions_.rules, place, 0);
      mulan.rules.push_back(wins ? mulan_rules(place, depth) : std::vector<RegionRule>());
      shan_yu.rules.push_back(shan_yu_rules(place, for_ever ? survived : 0, survived, for_ever));
    }
    if (wins) regions_.proofs.push_back(std::move(mulan));
    if (survived >= 0) regions_.proofs.push_back(std::move(shan_yu));
    return regions_json(regions_);
  }

 private:
  /// A place is told by the number of its picks.
  enum Picks : std::uint8_t { kStart, kHalf, kCut, kTriangle };

  /// Ranks go up by a level's two places, and then by the two before the loop.
  std::vector<RegionRule> mulan_rules(const Place& place, Count depth) {
    const auto rank = [&](Count number) { return std::vector{exprs_.constant(Rational::of(number))}; };
    const auto has_left = [&](Count cuts) {
      return exprs_.at_most(exprs_.constant(Rational::of(cuts)), read("picks left"));
    };
    if (place.picks.size() == kStart) return {{winning_totals(), {}, rank((2 * depth) + 2)}};
    if (place.picks.size() == kTriangle)
      return {{exprs_.all({winning_totals(), has_left(depth)}), {}, rank((2 * depth) + 1)}};
    std::vector<RegionRule> rules;
    for (Count level = 0; level < depth; ++level) {
      if (place.picks.size() == kHalf) {
        const Expr both = exprs_.all({has_left(level), cut_is_legal(), won(level, half(1)), won(level, half(2))});
        rules.push_back({both, {}, rank((2 * level) + 1)});
        continue;
      }
      for (const auto& [picks, guard] : cuts_of(levels_[level]))
        rules.push_back({exprs_.all({has_left(level + 1), is_triangle(), guard}), picks, rank((2 * level) + 2)});
    }
    return rules;
  }

  /// For each number of cuts left, from `fewest` to `most`.
  std::vector<RegionRule> shan_yu_rules(const Place& place, Count fewest, Count most, bool for_ever) {
    const auto has_left = [&](Count cuts) {
      return for_ever ? kOne : exprs_.equal(read("picks left"), exprs_.constant(Rational::of(cuts)));
    };
    if (place.picks.size() == kStart) return {{theta_ ? kOne : exprs_.negation(winning_totals())}};
    std::vector<RegionRule> rules;
    for (const Field& escape : place.picks.size() == kTriangle ? head_["escapes"].items() : std::vector<Field>()) {
      const AngleTerms none = {kZero, kZero, kZero};
      rules.push_back({exprs_.all({has_left(most), polyhedron(escape["guard"], none)})});
      for (const Field& angle : escape["triangle"].items(3)) rules.back().picks.push_back(term(angle, none));
    }
    for (Count left = fewest; left <= most; ++left) {
      if (place.picks.size() == kCut)
        rules.push_back({exprs_.all({has_left(left), is_triangle(), exprs_.negation(won(left, angles()))})});
      for (int kept = 1; place.picks.size() == kHalf && kept <= 2 && (for_ever || left < most); ++kept)
        rules.push_back({exprs_.all({has_left(left), cut_is_legal(), exprs_.negation(won(left, half(kept)))}),
                         {exprs_.constant(kept)}});
    }
    return rules;
  }

  /// By corner and cut, the guards of a level's rules in every order of the angles.
  std::map<std::vector<Expr>, Expr> cuts_of(const Field& level) {
    std::map<std::vector<Expr>, Expr> guards;
    std::set<Expr> seen;
    for (const Field& rule : level["rules"].items()) {
      const std::size_t apex = corner_named(rule["apex"], rule["apex"].text());
      for (const auto& order : kOrders) {
        const AngleTerms image = in_order(angles(), order);
        const Expr guard = polyhedron(rule["guard"], image);
        if (!seen.insert(guard).second) continue;
        // In a mirror image, the angle is that of the other half.
        const bool mirrored = order[(apex + 1) % 3] != (order[apex] + 1) % 3;
        const Expr cut = term(rule["cut"], image);
        Expr& all = guards[{exprs_.constant(order[apex]), mirrored ? exprs_.minus(total_, cut) : cut}];
        all = exprs_.any({all, guard});
      }
    }
    return guards;
  }

  /// Where the levels say that she wins within so many cuts.
  Expr won(Count cuts, const AngleTerms& triangle) {
    std::vector<Expr>& within = won_[triangle];
    if (within.empty())
      within = {exprs_.any(
          {exprs_.equal(triangle[0], unit_), exprs_.equal(triangle[1], unit_), exprs_.equal(triangle[2], unit_)})};
    while (std::ssize(within) <= cuts) {
      std::vector<Expr> pieces = {within.back()};
      for (const Field& piece : levels_[within.size() - 1]["region"].items()) {
        for (const auto& order : kOrders) pieces.push_back(polyhedron(piece, in_order(triangle, order)));
      }
      within.push_back(exprs_.any(std::move(pieces)));
    }
    return within[cuts];
  }

  Expr winning_totals() {
    if (theta_) return kOne;
    std::vector<Expr> totals;
    for (const std::string& theta : head_["thetas"].texts())
      totals.push_back(exprs_.equal(total_, exprs_.constant(kStraight / parse_angle(theta))));
    return exprs_.any(std::move(totals));
  }

  // The state at the place.

  Expr read(const std::string& name) { return exprs_.read(variables_.at(name).variable); }
  AngleTerms angles() { return {read("A"), read("B"), read("C")}; }
  AngleTerms half(int kept) {
    const Expr cut = read("cut");
    if (kept == 1) return {read("B"), cut, exprs_.minus(exprs_.minus(total_, read("B")), cut)};
    return {read("C"), exprs_.minus(total_, cut), exprs_.minus(cut, read("C"))};
  }
  Expr all_positive(const AngleTerms& triangle) {
    return exprs_.all(
        {exprs_.less(kZero, triangle[0]), exprs_.less(kZero, triangle[1]), exprs_.less(kZero, triangle[2])});
  }
  Expr is_triangle() {
    return exprs_.all(
        {all_positive(angles()), exprs_.equal(exprs_.make(Op::kAdd, {read("A"), read("B"), read("C")}), total_)});
  }
  Expr cut_is_legal() { return exprs_.all({all_positive(half(1)), all_positive(half(2))}); }

  // The old terms, which were in degrees.

  static constexpr std::array<std::array<int, 3>, 6> kOrders = {
      {{0, 1, 2}, {1, 2, 0}, {2, 0, 1}, {0, 2, 1}, {1, 0, 2}, {2, 1, 0}}};
  static AngleTerms in_order(const AngleTerms& triangle, const std::array<int, 3>& order) {
    return {triangle[order[0]], triangle[order[1]], triangle[order[2]]};
  }

  static std::size_t corner_named(const Field& field, const std::string& name) {
    if (name != "A" && name != "B" && name != "C") field.fail("cannot have " + quote(name));
    return name[0] - 'A';
  }

  /// An object from the names of the variables, and "1", to their factors.
  Expr term(const Field& field, const AngleTerms& triangle) {
    if (!field.json().is_object()) field.fail("must be an object");
    std::vector<Expr> parts;
    for (const auto& entry : field.json().items()) {
      const std::string& name = entry.key();
      const auto factor = Rational::parse(field[name].text());
      if (!factor) field.fail("must have fractions as its factors");
      if (name == "1") {
        parts.push_back(exprs_.times(exprs_.constant(*factor / kStraight), total_));
      } else {
        parts.push_back(exprs_.times(exprs_.constant(*factor),
                                     name == "theta" && !theta_ ? unit_ : triangle[corner_named(field, name)]));
      }
    }
    return exprs_.make(Op::kAdd, std::move(parts));
  }

  /// A list of terms, each with its relation to zero.
  Expr polyhedron(const Field& field, const AngleTerms& triangle) {
    std::vector<Expr> sides;
    for (const Field& side : field.items()) {
      const std::vector<Field> parts = side.items(2);
      const Expr gap = term(parts[0], triangle);
      const std::string relation = parts[1].text();
      if (relation != "=" && relation != "<" && relation != "<=") side.fail("cannot have " + quote(relation));
      sides.push_back(relation == "<" ? exprs_.less(gap, kZero)
                                      : exprs_.make(relation == "=" ? Op::kEqual : Op::kAtMost, {gap, kZero}));
    }
    return exprs_.all(std::move(sides));
  }

  const Field& head_;
  std::vector<Field> levels_;
  Regions regions_;
  Exprs& exprs_;
  std::optional<Rational> theta_;
  /// The straight angle and θ, in the units of the rules.
  Expr total_;
  Expr unit_;
  std::map<std::string, NamedVariable> variables_;
  std::map<AngleTerms, std::vector<Expr>> won_;
};

}  // namespace

void upgrade_triangle(Document& document) {
  const Field head(document.head, "the certificate");
  if (!head.find("levels")) return;
  const Question question = read_question(head["question"]);
  const auto* game = only<CompiledGame>(*question);
  if (game == nullptr || triangle_of(*game) == nullptr) return;
  const Json regions = TriangleRewriter(*game, head).rewritten();
  document.head.update(regions);
  document.head["format"] = 3;
}

}  // namespace synth
