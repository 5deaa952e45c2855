#include "synth/scores/scores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/budget.hpp"
#include "base/lists.hpp"
#include "base/stats.hpp"
#include "kernel/certificate/value.hpp"
#include "referees/positions.hpp"
#include "synth/checked.hpp"
#include "synth/scores/totals_search.hpp"

namespace synth {
namespace {

constexpr const char* kOutright = "win";

bool may_use_totals(const Settings& settings) {
  return (settings.method == Method::kAuto || settings.method == Method::kSearch) && !settings.long_run;
}

Findings checked_findings(const Question& question, Proof proof, const Settings& settings) {
  const Verdict claim{.answer = proof.winner == Side::kHero};
  return checked({question, claim, {std::make_shared<const Proof>(std::move(proof))}}, settings, "search");
}

/// A forced move counts as the hero's, so her proof needs a link for it even where it ends the game.
void link_forced_moves(Proof& proof) {
  Legend& legend = proof.legend.value();
  const auto forced = static_cast<Cell>(std::ranges::find(legend.moves, "") - legend.moves.begin());
  if (forced == std::ssize(legend.moves)) legend.moves.emplace_back();
  for (LemmaId lemma = kFirstLemma; lemma < proof.lemmas.size(); ++lemma) {
    const Legend::Site& site = legend.sites[legend.stages[proof.lemmas.facts(lemma)[0]].site];
    if (site.place.player.empty() && proof.lemmas.links(lemma).empty())
      proof.lemmas.relink(lemma, std::array{Link{forced}});
  }
}

/// The fraction with the least denominator that lies strictly between two others.
Rational simplest_between(const Rational& low, const Rational& high) {
  const Rational whole = low.floor();
  if (whole + 1 < high) return whole + 1;
  return whole + (1 / (low == whole ? (1 / (high - whole)).floor() + 1
                                    : simplest_between(1 / (high - whole), 1 / (low - whole))));
}

class ValueSchedule {
 public:
  ValueSchedule(const CompiledGame& game, const Settings& settings, const Publish& publish)
      : game_(game), settings_(settings), publish_(publish) {
    for (const Place& place : game.rules().places) {
      for (const Exit& exit : joined(place.endings, place.exits)) {
        if (exit.score != kNoExpr) scores_ = hull(scores_, game.rules().exprs.range(exit.score));
      }
    }
    if (game.hero() == 1)
      scores_ = {scores_.high ? std::optional(-*scores_.high) : std::nullopt,
                 scores_.low ? std::optional(-*scores_.low) : std::nullopt, scores_.whole};
  }

  /// The search's table grows towards the value first, and then gives both proofs.
  void by_totals() {
    constexpr Count kWin = TotalsSearch::kWin;
    TotalsSearch search(game_);
    Count low = -kWin;
    Count high = kWin;
    for (Count wanted = 0; low < high; wanted = std::clamp(wanted, low + 1, std::max(low + 1, high))) {
      announce(fmt::format("searching at {}", wanted));
      const Count bound = std::clamp(search.bound_near(wanted), -kWin, kWin);
      (bound >= wanted ? low : high) = bound;
      wanted = high - low > kWin / 2 ? 2 * bound : low + ((high - low + 1) / 2);
    }
    for (const Side side : {Side::kHero, Side::kFoe}) {
      if (low == (side == Side::kHero ? -kWin : kWin)) continue;
      const int player = side == Side::kHero ? game_.hero() : 1 - game_.hero();
      Proof proof = search.proof(side, low);
      proof.winner = Side::kHero;
      const std::string score = std::abs(low) == kWin ? kOutright : std::to_string(game_.hero() == 0 ? low : -low);
      keep(player, checked_findings(score_question(game_, player, score), std::move(proof), settings_));
    }
  }

  /// Each score that is tried is the value, or is shown to lie on one side of it.
  void by_thresholds() {
    for (Rational score = first_guess(); !is_exact(); score = next_guess()) {
      if (!can_force(0, score.text())) {
        below_ = score;
        if (scores_.whole) turn_round(score - 1);
      } else if (scores_.whole || !can_force(1, score.text())) {
        above_ = score;
      }
      if (scores_.whole && above_ && below_ && *above_ + 1 == *below_) return;
      ask_outright();
    }
  }

 private:
  [[nodiscard]] bool is_exact() const { return findings_.verdict().answer.has_value(); }

  void keep(int player, Findings bound) {
    bounds_[player] = std::move(bound);
    Certificate certificate{.question = game_, .kind = ProofKind::kScores};
    Json argument = {{"scores", Json::array()}};
    findings_ = bounds_[player];
    findings_.validation = {};
    for (const auto& [number, one] : bounds_) {
      certificate.also.push_back(one.certificate.value());
      argument["scores"].push_back(number == 0 ? "lower" : "upper");
      findings_.validation.playouts += one.validation.playouts;
      if (one.validation.move) findings_.validation.move = one.validation.move;
    }
    certificate.argument = std::make_shared<const Json>(std::move(argument));
    certificate.claim = value_shown(game_, certificate.also);
    if (!certificate.claim.answer) findings_.validation.move.reset();
    findings_.certificate = std::move(certificate);
    publish_(findings_);
  }

  bool can_force(int player, const std::string& score) {
    last_ = ask(score_question(game_, player, score), settings_);
    if (!last_.verdict().answer) throw Stopped(last_.reason, last_.detail);
    if (last_.verdict().answer == true) keep(player, last_);
    return last_.verdict().answer == true;
  }

  /// With whole scores, the lemmas that keep the first player below one score are those that force the one before it.
  void turn_round(const Rational& score) {
    const Proofs proofs = last_.certificate.value().proofs;
    if (proofs.size() != 1) {
      can_force(1, score.text());
      return;
    }
    Proof proof = *proofs[0];
    proof.winner = Side::kHero;
    if (proof.legend) link_forced_moves(proof);
    Findings turned = checked_findings(score_question(game_, 1, score.text()), std::move(proof), settings_);
    std::tie(turned.method, turned.solver, turned.warnings) = std::tie(last_.method, last_.solver, last_.warnings);
    keep(1, std::move(turned));
  }

  /// Once a player has done better than every score, or keeps doing better, it may be a win.
  void ask_outright() {
    constexpr int kStrideWorthAsking = 8;
    if (is_exact() || (above_ && below_) || asked_outright_) return;
    const bool is_past = above_ ? scores_.high && *above_ >= *scores_.high : scores_.low && *below_ <= *scores_.low;
    asked_outright_ = is_past || stride_ >= kStrideWorthAsking;
    if (asked_outright_) can_force(above_ ? 0 : 1, kOutright);
  }

  /// The middle score of a few random plays.
  [[nodiscard]] Rational first_guess() const {
    constexpr int kPlays = 9;
    constexpr int kLongestPlay = 500;
    Random random(settings_.check.seed);
    Values scores;
    for (int play = 0; play < kPlays; ++play) {
      const auto referee = make_referee(game_);
      for (int moves = 0; moves < kLongestPlay && !referee->winner(); ++moves) {
        const Move move = referee->some_move(random, false);
        if (move == kNoMove) break;
        referee->play(move);
      }
      if (const auto score = referee->score()) scores.push_back(*score);
    }
    std::ranges::sort(scores);
    return scores.empty() ? 0 : scores[scores.size() / 2];
  }

  /// In growing strides, and then by halves. Every other fraction is the simplest that is left, as the value soon will
  /// be.
  Rational next_guess() {
    if (is_exact()) return 0;
    if (!above_ || !below_) {
      const Rational stride = std::exchange(stride_, ++guesses_ < 2 ? 1 : 2 * stride_);
      return above_ ? above_->floor() + stride : -(-*below_).floor() - stride;
    }
    const Rational middle = (*above_ + *below_) / 2;
    if (scores_.whole) return middle.floor();
    const Rational margin = ++guesses_ % 2 == 0 ? 0 : (*below_ - *above_) / 3;
    return simplest_between(*above_ + margin, *below_ - margin);
  }

  const CompiledGame& game_;
  const Settings& settings_;
  const Publish& publish_;
  /// From the first player's side. A draw's 0 is among them.
  Range scores_{0, 0};
  /// The value is under one of these, and over the other, or with whole scores no less than it.
  std::optional<Rational> below_;
  std::optional<Rational> above_;
  Rational stride_ = 1;
  int guesses_ = 0;
  bool asked_outright_ = false;
  /// By player: the best score that he has been shown to force.
  std::map<int, Findings> bounds_;
  Findings last_;
  Findings findings_;
};

}  // namespace

void decide_value(const CompiledGame& game, const Settings& settings, const Publish& publish) {
  if (game.bound != kNoBound || !game.rules().parameters.empty())
    throw InputError("a game's value needs each parameter set, and no --depth or --shortest: or ask for one --score");
  if (settings.long_run) throw InputError("--checkpoint is for one question: give a --score");
  ValueSchedule schedule(game, settings, publish);
  try {
    if (!may_use_totals(settings)) throw NotByTotals();
    schedule.by_totals();
  } catch (const NotByTotals&) {
    schedule.by_thresholds();
  }
}

bool decided_by_totals(const CompiledGame& game, const Settings& settings, const Publish& publish) {
  if (!may_use_totals(settings) || running_totals(game.rules()).empty()) return false;
  const Json asked = game.json()["score"];
  const auto score = Rational::parse(asked.is_string() ? asked.get<std::string>() : dump(asked));
  // The gains are whole, so the threshold is rounded up.
  const Rational least = score ? -(game.hero() == 0 ? -*score : *score).floor() : Rational::of(TotalsSearch::kWin);
  if (least.magnitude() > Rational::of(TotalsSearch::kWin)) return false;
  try {
    TotalsSearch search(game);
    const Count wanted = least.count().value();
    const bool reached = search.bound_near(wanted) >= wanted;
    publish(checked_findings(game, search.proof(winner_if(reached), reached ? wanted : wanted - 1), settings));
    return true;
  } catch (const NotByTotals&) {
    return false;
  }
}

}  // namespace synth
