// The player follows a standing that is no better for him than the real position. Once a reserve decides, he plays
// that.
#include <algorithm>
#include <bit>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "kernel/proofs/require.hpp"
#include "strategy/sums/players.hpp"

namespace synth::sums {
namespace {

class RacePlayer final : public Player {
 public:
  RacePlayer(Reserves& reserves, const Losses& losses, int player)
      : race_(reserves.race()), reserves_(reserves), losses_(losses), me_(player) {
    begin();
  }

  void restart() override { begin(); }

  void observe(const Referee& referee, Move move) override {
    const int rival = 1 - me_;
    const std::vector<std::string>& names = race_.names(rival);
    const auto real = std::ranges::find(names, referee.spell(move)) - names.begin();
    require(real < std::ssize(names), "the compiled rules lack a move that the literal rules have");
    const auto own = static_cast<int>(std::ranges::find(real_[rival], real) - real_[rival].begin());
    // A move that is not live here is one of those that were set aside.
    const bool is_live = (now_.live[rival] >> own & 1) != 0;
    if (reserve_) {
      if (is_live) remove_spoilt(rival, own);
      return;
    }
    now_.spare = losses_.most_spare(now_);
    if (is_live || now_.spare > 0) {
      advance(is_live ? race_.best_like(now_, own) : Race::kSpend);
    } else {
      owes_spare_ = true;
    }
  }

 private:
  void begin() {
    for (const int player : {0, 1}) {
      real_[player].resize(race_.names(player).size());
      std::iota(real_[player].begin(), real_[player].end(), 0);
    }
    spare_moves_.clear();
    reserve_.reset();
    owes_spare_ = false;
    Race::Trace trace;
    arrive(race_.start(&trace), trace);
  }

  Move suggest(const Referee& referee) override {
    const int real = std::exchange(owes_spare_, false) ? spare_move() : (reserve_ ? reserved_move() : proved_move());
    return referee.parse(race_.names(me_)[real]);
  }

  int spare_move() {
    require(!spare_moves_.empty(), "the strategy has no move there");
    const int real = spare_moves_.back();
    spare_moves_.pop_back();
    return real;
  }

  int reserved_move() {
    Reserve& reserve = reserve_.value();
    drop_spoilt(reserve);
    std::optional<int> best;
    int most = 0;
    for (const Kind kind : {kGuard, kShared, kSingle}) {
      for (Word rest = reserve.kinds[kind]; rest != 0; rest &= rest - 1) {
        const int worth = reserves_.duel(me_).playing(reserve.counts(), kind, reserve.grade(lowest(rest)));
        if (worth > most) best = lowest(rest);
        most = std::max(most, worth);
      }
    }
    if (!best && reserve.safe == 0) return spare_move();
    const int move = best ? *best : lowest(reserve.safe);
    if ((reserve.kinds[kGuard] & only_move(move)) != 0) reserve.safe |= only_move(reserve.ward_of[move]);
    reserve.kinds[kGuard] &= ~only_move(move);
    remove_spoilt(me_, move);
    return real_[me_][move];
  }

  /// The ward of a guard that is spoilt becomes a single.
  void drop_spoilt(Reserve& reserve) const {
    for (Word rest = reserve.kinds[kGuard] & ~now_.live[me_]; rest != 0; rest &= rest - 1)
      reserve.kinds[kSingle] |= only_move(reserve.ward_of[lowest(rest)]);
    for (Word& kind : reserve.kinds) kind &= now_.live[me_];
    reserve.safe &= now_.live[me_];
  }

  int proved_move() {
    for (int move = 0; move <= Race::kSpend; ++move) {
      if (!Race::can_make(now_, move)) continue;
      if (const Standing next = race_.after(now_, move); !losses_.contains(next) && !reserves_.outlasts(next, me_))
        continue;
      const int real = move == Race::kSpend ? spare_move() : real_[me_][move];
      advance(move);
      return real;
    }
    throw Refusal("the strategy has no move there");
  }

  void remove_spoilt(int player, int move) {
    for (const int whose : {0, 1}) now_.live[whose] &= ~race_.spoilt(player, move, whose);
  }

  void advance(int move) {
    Race::Trace trace;
    arrive(race_.after(now_, move, &trace), trace);
  }

  void arrive(const Standing& next, const Race::Trace& trace) {
    for_each_bit({&trace.set_aside[me_], 1}, [&](int move) { spare_moves_.push_back(real_[me_][move]); });
    for (const int player : {0, 1}) {
      const std::vector<int> before = real_[player];
      for (int move = 0; move < std::ssize(before); ++move)
        real_[player][std::countr_zero(race_.image(trace.symmetry, player, Word{1} << move))] = before[move];
    }
    now_ = next;
    if (reserves_.outlasts(now_, me_)) reserve_ = reserves_.choose(now_, me_);
  }

  const Race& race_;
  Reserves& reserves_;
  const Losses& losses_;
  int me_;
  Standing now_;
  /// For each player and move of the standing, that move on the real board.
  std::array<std::vector<int>, 2> real_;
  std::vector<int> spare_moves_;
  /// Whether the other has just used a spare move that was matched by one of his own.
  bool owes_spare_ = false;
  std::optional<Reserve> reserve_;
};

}  // namespace

std::unique_ptr<Player> race_player(Reserves& reserves, const Losses& losses, int player) {
  return std::make_unique<RacePlayer>(reserves, losses, player);
}

}  // namespace synth::sums
