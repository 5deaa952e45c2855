#include "kernel/sums/reserve.hpp"

#include <algorithm>
#include <bit>

namespace synth::sums {
namespace {

/// Grows a reserve greedily. Any choice would be sound, so long as it is as `Reserve` says.
class Reserver {
 public:
  Reserver(const Race& race, const Standing& now, int player)
      : race_(race), player_(player), theirs_(now.live[1 - player]), open_(now.live[player]) {}

  Reserve choose() {
    for (Word rest = open_; rest != 0; rest &= (rest - 1) & open_) {
      if (threats(lowest(rest)) == 0) reserve_.safe |= take(lowest(rest));
    }
    for (Word rest = open_; rest != 0; rest &= (rest - 1) & open_) try_ward(lowest(rest));
    for (Word rest = open_; rest != 0; rest &= (rest - 1) & open_) {
      if ((threats(lowest(rest)) & (twice_ | beside_guards_)) == 0)
        reserve_.kinds[kSingle] |= take_unguarded(lowest(rest));
    }
    for (Word rest = open_; rest != 0; rest &= (rest - 1) & open_) try_shared(lowest(rest));
    return reserve_;
  }

  [[nodiscard]] Word taken() const { return taken_; }

 private:
  [[nodiscard]] Word threats(int move) const { return race_.spoilt(player_, move, 1 - player_) & theirs_; }

  Word take(int move) {
    open_ &= ~race_.spoilt(player_, move, player_);
    twice_ |= reserve_.threats & threats(move);
    reserve_.threats |= threats(move);
    taken_ |= only_move(move);
    return only_move(move);
  }

  Word take_unguarded(int move) {
    beside_guards_ |= threats(move);
    return take(move);
  }

  void try_ward(int ward) {
    if ((threats(ward) & reserve_.threats) != 0) return;
    Word guards = open_ & ~race_.spoilt(player_, ward, player_);
    for (Word rest = threats(ward); rest != 0 && guards != 0; rest &= rest - 1)
      guards &= race_.spoilt(1 - player_, lowest(rest), player_);
    while (guards != 0 && (threats(lowest(guards)) & twice_) != 0) guards &= guards - 1;
    if (guards == 0) return;
    take_unguarded(ward);
    reserve_.kinds[kGuard] |= take(lowest(guards));
    reserve_.ward_of[lowest(guards)] = static_cast<std::uint8_t>(ward);
  }

  /// The singles with which it shares a threat become shared too. That is not worth doing to more than two.
  void try_shared(int move) {
    if ((threats(move) & twice_) != 0) return;
    const Word demoted =
        race_.spoilt_by_any(1 - player_, threats(move) & beside_guards_, player_) & reserve_.kinds[kSingle];
    if (std::popcount(demoted) > 2) return;
    reserve_.kinds[kSingle] &= ~demoted;
    reserve_.kinds[kShared] |= demoted | take_unguarded(move);
  }

  const Race& race_;
  int player_;
  Word theirs_;
  /// His moves that conflict with none in the reserve.
  Word open_;
  Word taken_ = 0;
  /// The other's moves that spoil two in the reserve, and those that spoil one that is no guard.
  Word twice_ = 0;
  Word beside_guards_ = 0;
  Reserve reserve_;
};

/// Covers the moves by sets in which all conflict. Their player makes at most one move from each.
int most_among(const Race& race, int player, Word moves) {
  int sets = 0;
  for (; moves != 0; ++sets) {
    for (Word fitting = moves; fitting != 0; fitting &= moves & race.spoilt(player, lowest(fitting), player))
      moves &= ~only_move(lowest(fitting));
  }
  return sets;
}

}  // namespace

Grade Reserve::grade(int move) const {
  const int graded = (kinds[kGuard] & only_move(move)) != 0 ? ward_of[move] : move;
  return (full & only_move(graded)) != 0 ? kFull : kLight;
}

Duel::Counts Reserve::counts() const {
  Duel::Counts all{};
  for (Word rest = kinds[kGuard]; rest != 0; rest &= rest - 1) ++all[kGuard][grade(lowest(rest))];
  for (const Kind kind : {kShared, kSingle})
    all[kind] = {std::popcount(kinds[kind] & ~full), std::popcount(kinds[kind] & full)};
  return all;
}

Reserves::Reserves(const Race& race) : race_(race), scales_{scale_for(0), scale_for(1)} {
  for (const Scale& scale : scales_) duels_.emplace_back(scale.move + scale.light, scale.move + scale.full);
}

Reserves::Scale Reserves::scale_for(int player) const {
  const int rival = 1 - player;
  Scale scale{kWordBits, true, kWordBits, kWordBits};
  for (int move = 0; move < std::ssize(race_.names(rival)); ++move)
    scale.move = std::min(scale.move, std::popcount(race_.cells_used(rival, move)));
  for (int move = 0; move < std::ssize(race_.names(player)); ++move) {
    const Word cells = race_.cells_used(player, move);
    scale.full = std::min(scale.full, std::popcount(cells));
    for (Word rest = race_.spoilt(player, move, rival); rest != 0; rest &= rest - 1)
      scale.light = std::min(scale.light, std::popcount(cells & race_.cells_used(rival, lowest(rest))));
  }
  scale.light = std::min(scale.light, scale.full);
  return scale.move == 0 ? Scale() : scale;
}

Reserve Reserves::choose(const Standing& now, int player) const {
  Reserver reserver(race_, now, player);
  Reserve reserve = reserver.choose();
  const Word usable = race_.cells_of(1 - player, reserve.threats);
  for (Word rest = reserver.taken() & ~reserve.safe; rest != 0; rest &= rest - 1) {
    if (std::popcount(race_.cells_used(player, lowest(rest)) & usable) >= scales_[player].full)
      reserve.full |= only_move(lowest(rest));
  }
  return reserve;
}

/// He plays out the duel, and then the safe moves. He wins if that gives him more moves than the other can make, or as
/// many where the other starts. The other's moves that are linked to a threat, by a chain of conflicts, are bounded by
/// their cells, less those that he takes. So all is counted in cells: a move of his is worth one of the other's, and
/// the cells that it takes.
int Reserves::margin(const Standing& now, int player, const Reserve& reserve) {
  const int rival = 1 - player;
  const Scale& scale = scales_[player];
  Word linked = 0;
  for (Word fresh = scale.counts_cells ? reserve.threats : 0; fresh != 0;) {
    linked |= fresh;
    fresh = race_.spoilt_by_any(rival, fresh, rival) & now.live[rival] & ~linked;
  }
  const bool starts = player == now.mover;
  const int sure_moves = std::popcount(reserve.safe) + (starts ? now.spare : 1 - now.spare);
  const int lead = sure_moves - most_among(race_, rival, now.live[rival] & ~linked);
  // The duel takes each guard to be full.
  const int overcounted = (scale.full - scale.light) * std::popcount(reserve.kinds[kGuard] & ~reserve.full);
  const int won = starts ? duels_[player].moving(reserve.counts()) : duels_[player].waiting(reserve.counts());
  return (scale.move * lead) + won - overcounted - std::popcount(race_.cells_of(rival, linked));
}

}  // namespace synth::sums
