#include "strategy/region_player.hpp"

#include "base/budget.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/sums.hpp"
#include "kernel/arithmetic/words.hpp"
#include "kernel/proofs/require.hpp"
#include "strategy/playouts.hpp"

namespace synth {
namespace {

/// Values for the variables where the condition holds: each at random where that is possible, and otherwise on a
/// boundary.
std::optional<Values> some_values(Exprs& exprs, Expr condition, const std::vector<int>& variables, Random& random) {
  auto point = find_point(exprs, condition);
  Values values;
  for (const int variable : variables) {
    if (!point) return std::nullopt;
    const int steps = exprs.variable(variable).range.whole ? 1 : random.between(1, 12);
    const Rational near = At(exprs, *point)(exprs.read(variable));
    const Rational wish = (random.one_in(2) ? near : 0) + (Rational(random.between(-12, 12)) / steps);
    const Expr narrower = exprs.all({condition, exprs.equal(exprs.read(variable), exprs.constant(wish))});
    if (auto other = find_point(exprs, narrower)) std::tie(condition, point) = std::pair(narrower, std::move(other));
  }
  for (const int variable : point ? variables : std::vector<int>())
    values.push_back(At(exprs, *point)(exprs.read(variable)));
  return point ? std::optional(values) : std::nullopt;
}

class RegionPlayer final : public Player {
 public:
  RegionPlayer(const Rules& rules, const RegionProof& proof) : rules_(rules), exprs_(rules_.exprs), proof_(proof) {}

  /// For the plays from now on.
  void start_from(const Values& parameters) {
    for (std::size_t i = 0; i < parameters.size(); ++i) start_[rules_.parameters[i]] = parameters[i];
    restart();
  }
  [[nodiscard]] bool has_rule() const { return rule_ != nullptr; }

  void restart() override {
    values_ = start_;
    rule_ = nullptr;
    enter(0, kNoExpr, {});
  }

  void observe(const Referee& referee, Move move) override {
    require(reach_pick(), "the compiled rules end a game that the literal rules do not");
    const std::string text = referee.spell(move);
    const std::vector<std::string_view> words = split_words(text, ",");
    Values picked;
    for (const Pick& pick : place().picks) {
      const std::string_view word = picked.size() < words.size() ? words[picked.size()] : "";
      picked.push_back(pick.labels ? Rational::of(std::ranges::find(*pick.labels, word) - pick.labels->begin())
                                   : Rational::parse(word).value() / unit_of(pick, referee));
    }
    advance(picked);
  }

  Move challenge(const Referee& referee, Random& random, bool greedy) override {
    if (!reach_pick() || std::ranges::count(place().picks, kNoExpr, &Pick::low) == 0)
      return referee.some_move(random, greedy);
    Substitution known(exprs_);
    for (const auto& [variable, value] : values_) known.bind(variable, exprs_.constant(value));
    const auto picked = some_values(exprs_, known(place().legal), picked_variables(place()), random);
    if (!picked) return kNoMove;
    const Move move = move_of(referee, *picked);
    require(!referee.objection(move), "the compiled rules have a move that the literal rules lack");
    return move;
  }

  std::string reason() override {
    constexpr std::size_t kMostComparisons = 8;
    const auto is_short = [&](Expr expr) { return comparisons_in(exprs_, expr).size() <= kMostComparisons; };
    if (!std::ranges::all_of(followed_->picks, is_short)) return Player::reason();
    std::string text = "The rule is to pick ";
    for (std::size_t i = 0; const Pick& pick : rules_.places[followed_at_].picks) {
      const Expr term = followed_->picks[i++];
      if (pick.labels && !exprs_.is_constant(term)) return Player::reason();
      text += (i == 1 ? "" : ", ") + exprs_.variable(pick.variable).name + " = " +
              (pick.labels ? pick.spell(exprs_.value(term)) : number_words(exprs_, term));
    }
    if (exprs_.is_constant(followed_->guard)) return text + ".";
    return text + (is_short(followed_->guard) ? " where " + condition_words(exprs_, followed_->guard) : " here") + ".";
  }

 private:
  [[nodiscard]] const Place& place() const { return rules_.places[place_]; }

  [[nodiscard]] Rational unit_of(const Pick& pick, const Referee& referee) const {
    return exprs_.variable(pick.variable).range.whole ? 1 : referee.unit();
  }

  [[nodiscard]] Move move_of(const Referee& referee, const Values& picked) const {
    std::string text;
    for (std::size_t i = 0; i < picked.size(); ++i) {
      const Pick& pick = place().picks[i];
      text += (i == 0 ? "" : ",") + pick.spell(picked[i] * unit_of(pick, referee));
    }
    return referee.parse(text);
  }

  Move suggest(const Referee& referee) override {
    require(reach_pick() && place().mover == proof_.winner, "the strategy has no move there");
    At at(exprs_, values_);
    Values picked;
    for (const Expr term : rule_->picks) picked.push_back(at(term));
    followed_ = rule_;
    followed_at_ = place_;
    const Move move = move_of(referee, picked);
    advance(picked);
    return move;
  }

  /// Makes the forced moves. Returns whether the game goes on.
  bool reach_pick() {
    for (; rule_ != nullptr && place().picks.empty(); poll()) advance({});
    return rule_ != nullptr;
  }

  void advance(const Values& picked) {
    Assignment with_picks = values_;
    for (std::size_t i = 0; i < picked.size(); ++i) with_picks[place().picks[i].variable] = picked[i];
    At at(exprs_, with_picks);
    const Exit& exit = *std::ranges::find_if(place().exits, [&](const Exit& one) { return at.holds(one.when); });
    std::vector<Expr> rank = std::exchange(rule_, nullptr)->rank;
    if (exit.end != End::kNone) return;
    for (Expr& entry : rank) entry = exprs_.constant(at(entry));
    const Expr colour = place().colour == kNoExpr ? kZero : exprs_.constant(at(place().colour));
    for (const auto& [variable, value] : exit.updates) values_[variable] = at(value);
    enter(exit.place, colour, rank);
  }

  /// Takes the first rule that applies, and that makes progress from the last colour and rank.
  void enter(int index, Expr colour, const std::vector<Expr>& rank) {
    place_ = index;
    At at(exprs_, values_);
    if (std::ranges::any_of(place().endings, [&](const Exit& ending) { return at.holds(ending.when); })) return;
    for (const RegionRule& rule : proof_.rules[index]) {
      if (!at.holds(rule.guard) ||
          (index > 0 && !at.holds(makes_progress(exprs_, rules_, proof_, colour, rank, rule.rank))))
        continue;
      rule_ = &rule;
      return;
    }
  }

  Rules rules_;
  Exprs& exprs_;
  const RegionProof& proof_;
  Assignment start_;
  Assignment values_;
  int place_ = 0;
  const RegionRule* rule_ = nullptr;
  /// The rule that gave the latest move, and its place.
  const RegionRule* followed_ = nullptr;
  int followed_at_ = 0;
};

}  // namespace

std::unique_ptr<Player> region_player(const Rules& rules, const RegionProof& proof, const Values& parameters) {
  auto player = std::make_unique<RegionPlayer>(rules, proof);
  player->start_from(parameters);
  return player->has_rule() ? std::move(player) : nullptr;
}

Validation play_out_regions(const CompiledGame& game, const Rules& rules, const RegionProof& proof,
                            const CheckOptions& options) {
  constexpr int kUsualPlayouts = 12;
  constexpr int kLongEnough = 40;
  Exprs exprs = rules.exprs;
  RegionPlayer player(rules, proof);
  Random random(options.seed);
  Validation total;
  for (int tried = 0; tried < options.playouts.value_or(kUsualPlayouts); ++tried) {
    const auto parameters =
        some_values(exprs, exprs.all({rules.assumption, start_of(exprs, proof)}), rules.parameters, random);
    if (!parameters) break;
    player.start_from(*parameters);
    require(player.has_rule(), "no rule applies at the start");
    if (const auto referee = make_referee(game, *parameters); !referee->winner() && referee->mover() == proof.winner)
      total.move = referee->spell(player.choose(*referee));
    if (play_once(*make_referee(game, *parameters), player, proof.winner, kLongEnough, random, tried % 2 == 0))
      ++total.playouts;
  }
  return total;
}

}  // namespace synth
