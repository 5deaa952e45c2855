#include "strategy/boards/player.hpp"

#include <algorithm>
#include <cmath>

#include "base/stats.hpp"
#include "base/text.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/proofs/require.hpp"
#include "referees/positions.hpp"
#include "strategy/boards/pilot.hpp"
#include "strategy/playouts.hpp"

namespace synth::boards {
namespace {

class PlanPlayer final : public Player {
 public:
  PlanPlayer(const Rules& rules, const Plan& plan, Numbers size)
      : calculator_(rules), plan_(plan), size_(std::move(size)), pilot_(calculator_, plan, size_) {}

  void restart() override { pilot_ = Pilot(calculator_, plan_, size_); }

  void observe(const Referee& referee, Move move) override {
    require(!pilot_.at.is_over(), "the compiled rules end a game that the literal rules do not");
    const std::string text = referee.spell(move);
    const std::vector<std::string_view> words = split_words(text, ",");
    Numbers picked;
    for (const Pick& pick : calculator_.place(pilot_.at).picks) {
      const std::string_view word = picked.size() < words.size() ? words[picked.size()] : "";
      picked.push_back(pick.labels ? static_cast<double>(std::ranges::find(*pick.labels, word) - pick.labels->begin())
                                   : Rational::parse(word).value().approximate());
    }
    pilot_.play(picked);
  }

 private:
  Move suggest(const Referee& referee) override {
    const auto reply = pilot_.is_to_move() ? pilot_.reply() : std::nullopt;
    if (!reply) throw Refusal("the strategy has no move there");
    const auto& [why, picked] = *reply;
    std::string text;
    for (std::size_t i = 0; const Pick& pick : calculator_.place(pilot_.at).picks) {
      text += i == 0 ? "" : ",";
      text += pick.spell(Rational::of(std::llround(picked[i++])));
    }
    const Move move = referee.parse(text);
    pilot_.play(picked, why);
    return move;
  }

  Calculator calculator_;
  const Plan& plan_;
  Numbers size_;
  Pilot pilot_;
};

/// The values of all the parameters that the proof's rules have.
Numbers whole_size(const BoardProof& proof, const Values& parameters) {
  Numbers size;
  for (const Rational& value : proof.whole_size(parameters)) size.push_back(value.approximate());
  return size;
}

bool applies(const BoardProof& proof, const Plan& plan, const Values& parameters) {
  Calculator calculator(proof.rules);
  Position at = calculator.before_start(whole_size(proof, parameters));
  return calculator.holds(at, plan.where);
}

/// A move takes time for each cell, so a large board gets few plays, and short ones.
Validation play_out_plan(const CompiledGame& game, const BoardProof& proof, const Plan& plan, const Values& parameters,
                         int plays, Random& random) {
  constexpr double kStepsInAPlay = 100'000;
  constexpr double kLongEnough = 60;
  const Numbers size = whole_size(proof, parameters);
  double cells = 1;
  for (const auto& [variable, grid] : Calculator(proof.rules).start(size).grids)
    cells += static_cast<double>(grid->cells.size());
  const int most_moves = static_cast<int>(std::clamp(kStepsInAPlay / cells, 4.0, kLongEnough));
  PlanPlayer player(proof.rules, plan, size);
  Validation total;
  if (const auto referee = make_referee(game, parameters); !referee->winner() && referee->mover() == plan.winner)
    total.move = referee->spell(player.choose(*referee));
  for (int tried = 0; tried < plays; ++tried) {
    if (play_once(*make_referee(game, parameters), player, plan.winner, most_moves, random, tried % 2 == 1))
      ++total.playouts;
  }
  return total;
}

}  // namespace

std::vector<Values> some_sizes(BoardProof& proof, const Plan& plan, int count) {
  constexpr int kMostTotal = 256;
  if (proof.open.empty()) return applies(proof, plan, {}) ? std::vector<Values>(1) : std::vector<Values>();
  Rules& rules = proof.rules;
  Exprs& exprs = rules.exprs;
  std::vector<Values> sizes;
  Expr left = exprs.all({proof.asked, plan.where});
  for (int most = 1; most <= kMostTotal && std::ssize(sizes) < count; most += 1 + (most / 8)) {
    std::vector<Expr> needs = {left};
    for (const int variable : proof.open)
      needs.push_back(exprs.between(exprs.constant(-most), exprs.read(variable), exprs.constant(most)));
    const auto point = find_point(exprs, exprs.all(std::move(needs)));
    if (!point) continue;
    sizes.emplace_back();
    std::vector<Expr> is_larger;
    for (const int variable : proof.open) {
      const Expr value = exprs.constant(sizes.back().emplace_back(At(exprs, *point)(exprs.read(variable))));
      is_larger.push_back(exprs.less(value, exprs.read(variable)));
    }
    const Expr all_larger = exprs.all({left, exprs.all(is_larger)});
    left = find_point(exprs, all_larger) ? all_larger : exprs.all({left, exprs.any(is_larger)});
  }
  return sizes;
}

std::optional<Strategy> strategy_by_plans(const Certificate& certificate, std::optional<Side> side,
                                          const Values& parameters) {
  const auto proof = std::make_shared<const BoardProof>(certificate);
  for (const Single& single : proof->singles) {
    if (single.values == parameters) return strategy_of(*single.certificate, side);
  }
  for (const Plan& plan : proof->plans) {
    if (side.value_or(plan.winner) != plan.winner || !applies(*proof, plan, parameters)) continue;
    return Strategy{certificate.question->clone(), parameters, plan.winner, proof,
                    std::make_unique<PlanPlayer>(proof->rules, plan, whole_size(*proof, parameters))};
  }
  return std::nullopt;
}

Validation check_boards(const Certificate& certificate, const CheckOptions& options) {
  constexpr int kSizes = 4;
  constexpr int kUsualPlays = 2;
  BoardProof proof = verify_boards(certificate);
  const CompiledGame& game = *only<CompiledGame>(*certificate.question);
  const Stopwatch watch(stats().playing);
  Random random(options.seed);
  Validation total;
  for (const Plan& plan : proof.plans) {
    const std::vector<Values> sizes = some_sizes(proof, plan, kSizes);
    for (int left = options.playouts.value_or(kUsualPlays * static_cast<int>(sizes.size()));
         const Values& size : sizes) {
      const int plays = left / static_cast<int>(&sizes.back() - &size + 1);
      left -= plays;
      const Validation one = play_out_plan(game, proof, plan, size, plays, random);
      total.playouts += one.playouts;
      if (!certificate.claim.condition && plan.winner == Side::kHero) total.move = one.move;
    }
  }
  return total;
}

}  // namespace synth::boards
