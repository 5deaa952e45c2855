#include "strategy/sums/plain_race.hpp"

#include <algorithm>
#include <bit>
#include <exception>
#include <functional>
#include <tuple>
#include <utility>

#include "base/poll.hpp"

namespace synth::sums {
namespace {

using LiveMoves = std::array<Word, 2>;

constexpr int highest(Word moves) { return kWordBits - 1 - std::countl_zero(moves); }

struct TooManyReplies : std::exception {};

class RaceUnfolder {
 public:
  RaceUnfolder(Reserves& reserves, const Losses& losses, int winner, Count most)
      : race_(reserves.race()), reserves_(reserves), losses_(losses), me_(winner), rival_(1 - winner), left_(most) {}

  std::vector<PlainLemma> unfold() {
    LiveMoves start{};
    for (const int player : {0, 1}) {
      for (int move = 0; move < std::ssize(race_.names(player)); ++move) start[player] |= only_move(move);
    }
    PlainLemma first = me_ == 0 ? PlainLemma{start, {winning_reply(start).value()}} : answered(start).value();
    std::vector<PlainLemma> kept;
    std::vector<std::optional<int>> numbers(lemmas_.size());
    keep(std::move(first), numbers, kept);
    return kept;
  }

 private:
  [[nodiscard]] LiveMoves after(const LiveMoves& live, int player, int move) const {
    return {live[0] & ~race_.spoilt(player, move, 0), live[1] & ~race_.spoilt(player, move, 1)};
  }

  // These three follow `gather`, `covers` and `outlasts` in Lean, step by step.

  [[nodiscard]] Word gathered(Word free, Word enemy) const {
    Word taken = 0;
    while (free != 0) {
      const int move = highest(free);
      taken |= only_move(move);
      free &=
          ~race_.spoilt(me_, move, me_) & ~race_.spoilt_by_any(rival_, race_.spoilt(me_, move, rival_) & enemy, me_);
    }
    return taken;
  }

  [[nodiscard]] int cliques(Word moves) const {
    int count = 0;
    for (; moves != 0; ++count) {
      for (Word fitting = moves; fitting != 0; fitting &= moves & race_.spoilt(rival_, highest(fitting), rival_))
        moves &= ~only_move(highest(fitting));
    }
    return count;
  }

  /// In half moves, with the loser to move. The winner outlasts him unless it is negative.
  [[nodiscard]] int lead(const LiveMoves& live) const {
    const Word enemy = live[rival_];
    const Word safe = gathered(live[me_] & ~race_.spoilt_by_any(rival_, enemy, me_), enemy);
    const Word singles = gathered(live[me_] & ~race_.spoilt_by_any(me_, safe, me_), enemy);
    return std::popcount(singles) + (2 * (std::popcount(safe) - cliques(enemy)));
  }

  [[nodiscard]] LiveMoves image(int symmetry, const LiveMoves& live) const {
    return {race_.image(symmetry, 0, live[0]), race_.image(symmetry, 1, live[1])};
  }

  [[nodiscard]] int least_symmetry(const LiveMoves& live) const {
    int best = 0;
    for (int symmetry = 1; symmetry <= race_.symmetries(); ++symmetry) {
      if (image(symmetry, live) < image(best, live)) best = symmetry;
    }
    return best;
  }

  /// The proof guides the search, and the best lead is the soonest to be enough.
  std::optional<PlainReply> winning_reply(const LiveMoves& live) {
    std::vector<std::tuple<bool, int, int>> ranked;
    for (Word rest = live[me_]; rest != 0; rest &= rest - 1) {
      const int ahead = lead(after(live, me_, lowest(rest)));
      if (ahead >= 0) return PlainReply{.reply = lowest(rest)};
      ranked.emplace_back(false, ahead, lowest(rest));
    }
    for (auto& [is_proved, ahead, reply] : ranked) {
      const LiveMoves next = after(live, me_, reply);
      const int symmetry = least_symmetry(next);
      if (const int seen = met_.find(image(symmetry, next)); seen != PartIndex::kAbsent && outcomes_[seen])
        return PlainReply{0, reply, outcomes_[seen], symmetry};
      const Standing standing = race_.after({live, me_}, reply);
      const int margin = reserves_.margin(standing, me_, reserves_.choose(standing, me_));
      is_proved = margin > 0 || losses_.contains(standing);
      ahead += margin;
    }
    std::ranges::sort(ranked, std::greater<>());
    for (const auto& [is_proved, ahead, reply] : ranked) {
      const LiveMoves next = after(live, me_, reply);
      const int symmetry = least_symmetry(next);
      if (const auto lemma = lemma_for(image(symmetry, next))) return PlainReply{0, reply, lemma, symmetry};
    }
    return std::nullopt;
  }

  /// A reply to another move, whose lemma serves here too.
  [[nodiscard]] std::optional<PlainReply> reused(const LiveMoves& live, const std::vector<PlainReply>& replies) const {
    for (const PlainReply& old : replies) {
      if (!old.lemma || (live[me_] & only_move(old.reply)) == 0) continue;
      const LiveMoves next = image(old.symmetry, after(live, me_, old.reply));
      const LiveMoves& known = lemmas_[*old.lemma].live;
      if ((known[me_] & ~next[me_]) == 0 && (next[rival_] & ~known[rival_]) == 0) return old;
    }
    return std::nullopt;
  }

  /// The loser's best moves come first.
  std::optional<PlainLemma> answered(const LiveMoves& live) {
    std::vector<std::tuple<bool, int, int>> ranked;
    for (Word rest = live[rival_]; rest != 0; rest &= rest - 1) {
      const int move = lowest(rest);
      ranked.emplace_back(race_.best_like({live, rival_}, move) != move, lead(after(live, rival_, move)), move);
    }
    std::ranges::sort(ranked);
    PlainLemma lemma{live};
    for (const auto& [is_dominated, ahead, move] : ranked) {
      poll();
      if (--left_ < 0) throw TooManyReplies();
      std::optional<PlainReply> reply = reused(after(live, rival_, move), lemma.replies);
      if (!reply) reply = winning_reply(after(live, rival_, move));
      if (!reply) return std::nullopt;
      lemma.replies.emplace_back(*reply).move = move;
    }
    return lemma;
  }

  std::optional<int> lemma_for(const LiveMoves& live) {
    const int number = met_.add(live);
    if (number < std::ssize(outcomes_)) return outcomes_[number];
    outcomes_.emplace_back();
    std::optional<PlainLemma> lemma = answered(live);
    if (!lemma) return std::nullopt;
    lemmas_.push_back(*std::move(lemma));
    return outcomes_[number] = static_cast<int>(lemmas_.size()) - 1;
  }

  /// Appends it after the lemmas that it needs, and gives its new number.
  int keep(PlainLemma lemma, std::vector<std::optional<int>>& numbers, std::vector<PlainLemma>& kept) {
    for (PlainReply& reply : lemma.replies) {
      if (!reply.lemma) continue;
      std::optional<int>& number = numbers[*reply.lemma];
      if (!number) number = keep(std::move(lemmas_[*reply.lemma]), numbers, kept);
      reply.lemma = number;
    }
    kept.push_back(std::move(lemma));
    return static_cast<int>(kept.size()) - 1;
  }

  const Race& race_;
  Reserves& reserves_;
  const Losses& losses_;
  int me_;
  int rival_;
  Count left_;
  std::vector<PlainLemma> lemmas_;
  /// The positions in which the loser was to move, and the lemma of each that he loses.
  PartIndex met_;
  std::vector<std::optional<int>> outcomes_;
};

}  // namespace

std::optional<std::vector<PlainLemma>> plain_lemmas(Reserves& reserves, const Losses& losses, int winner, Count most) {
  try {
    return RaceUnfolder(reserves, losses, winner, most).unfold();
  } catch (const TooManyReplies&) {
    return std::nullopt;
  }
}

}  // namespace synth::sums
