#include "kernel/sums/race.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "kernel/proofs/require.hpp"

namespace synth::sums {

void Unions::add(int move, Word word) {
  if (std::ssize(unions_) <= move / 8) unions_.resize((move / 8) + 1);
  for (int byte = 0; Word& all : unions_[move / 8]) all |= (byte++ >> (move % 8) & 1) != 0 ? word : 0;
}

Race::Race(const Conflicts& graph, const std::vector<Symmetry>& symmetries) {
  require_form(graph.firsts <= kWordBits && graph.size() - graph.firsts <= kWordBits, "a player has over 64 moves");
  for (int move = 0; move < graph.size(); ++move) {
    const int player = move < graph.firsts ? 0 : 1;
    Entry& entry = moves_[player][names_[player].size()];
    names_[player].push_back(graph.moves[move].name);
    graph.spoilt[move].for_each([&](int one) {
      entry.spoilt[one < graph.firsts ? 0 : 1] |= only_move(one < graph.firsts ? one : one - graph.firsts);
    });
  }
  find_cells(graph);
  for (const int player : {0, 1}) {
    for (int move = 0; move < std::ssize(names_[player]); ++move) {
      for (const int whose : {0, 1}) spoilt_[player][whose].add(move, spoilt(player, move, whose));
      cells_[player].add(move, cells_used(player, move));
    }
  }
  for (const Symmetry& symmetry : symmetries) add_symmetry(graph, symmetry);
}

/// The first 64 variables whose writers all conflict.
void Race::find_cells(const Conflicts& graph) {
  std::map<int, Bits> writers;
  for (int move = 0; move < graph.size(); ++move) {
    for (const auto& [cell, value] : graph.moves[move].writes)
      writers.try_emplace(cell, graph.size()).first->second.set(move);
  }
  for (Word cell = 1; const auto& entry : writers) {
    const Bits& users = entry.second;
    if (!std::ranges::all_of(users.members(), [&](int move) { return users.subset_of(graph.spoilt[move]); })) continue;
    users.for_each(
        [&](int move) { (move < graph.firsts ? moves_[0][move] : moves_[1][move - graph.firsts]).cells |= cell; });
    cell <<= 1;
  }
}

void Race::add_symmetry(const Conflicts& graph, const Symmetry& symmetry) {
  require(std::ssize(symmetry) == graph.size(), "a symmetry has the wrong length");
  Bits met(graph.size());
  for (int move = 0; const int target : symmetry) {
    require(
        target >= 0 && target < graph.size() && !met.test(target) && (target < graph.firsts) == (move++ < graph.firsts),
        "a symmetry is no permutation of each player's moves");
    met.set(target);
  }
  std::array<Unions, 2>& images = symmetries_.emplace_back();
  for (int move = 0; move < graph.size(); ++move) {
    graph.spoilt[move].for_each([&](int one) {
      require(graph.spoilt[symmetry[move]].test(symmetry[one]), "a symmetry does not keep the conflicts");
    });
    const int player = move < graph.firsts ? 0 : 1;
    images[player].add(move - (player * graph.firsts), only_move(symmetry[move] - (player * graph.firsts)));
  }
}

Word Race::image(int symmetry, int player, Word moves) const {
  return symmetry == 0 ? moves : symmetries_[symmetry - 1][player](moves);
}

bool Race::all_conflict(int player, Word moves) const {
  for (Word rest = moves; rest != 0; rest &= rest - 1) {
    if ((moves & ~spoilt(player, lowest(rest), player)) != 0) return false;
  }
  return true;
}

/// Suppose that a move and those that it spoils are all safe, and all conflict. Its owner can make that move whenever
/// he likes, and never more than one of them, and none harms the other player. So together they are one spare move.
Word Race::set_aside(Standing& now, int player) const {
  Word& own = now.live[player];
  const Word exposed = spoilt_by_any(1 - player, now.live[1 - player], player);
  Word taken = 0;
  for (Word rest = own & ~exposed; rest != 0; rest &= rest - 1) {
    const Word group = spoilt(player, lowest(rest), player) & own;
    if ((group & exposed) != 0 || (own >> lowest(rest) & 1) == 0 || !all_conflict(player, group)) continue;
    own &= ~group;
    taken |= only_move(lowest(rest));
  }
  now.spare += player == now.mover ? std::popcount(taken) : -std::popcount(taken);
  return taken;
}

Standing Race::standard(Standing now, Trace* trace) const {
  Trace steps{{set_aside(now, 0), set_aside(now, 1)}};
  const std::array<Word, 2> live = now.live;
  for (int symmetry = 1; symmetry <= std::ssize(symmetries_); ++symmetry) {
    const Word first = image(symmetry, 0, live[0]);
    if (first > now.live[0]) continue;
    const Word second = image(symmetry, 1, live[1]);
    if (first == now.live[0] && second >= now.live[1]) continue;
    now.live = {first, second};
    steps.symmetry = symmetry;
  }
  if (trace != nullptr) *trace = steps;
  return now;
}

Standing Race::start(Trace* trace) const {
  Standing now;
  for (const int player : {0, 1}) {
    for (int move = 0; move < std::ssize(names_[player]); ++move) now.live[player] |= only_move(move);
  }
  return standard(now, trace);
}

Standing Race::after(Standing now, int move, Trace* trace) const {
  if (move == kSpend) {
    --now.spare;
  } else {
    for (const int whose : {0, 1}) now.live[whose] &= ~spoilt(now.mover, move, whose);
  }
  return standard({now.live, 1 - now.mover, -now.spare}, trace);
}

int Race::best_like(const Standing& now, int move) const {
  if (move == kSpend) return move;
  const auto spoilt_now = [&](int one, int whose) { return spoilt(now.mover, one, whose) & now.live[whose]; };
  const Word cost = spoilt_now(move, now.mover);
  const Word harm = spoilt_now(move, 1 - now.mover);
  for (Word rest = cost & ~only_move(move); rest != 0; rest &= rest - 1) {
    const Word other_cost = spoilt_now(lowest(rest), now.mover);
    const Word other_harm = spoilt_now(lowest(rest), 1 - now.mover);
    if ((other_cost & ~cost) != 0 || (harm & ~other_harm) != 0) continue;
    if (other_cost != cost || other_harm != harm || lowest(rest) < move) return best_like(now, lowest(rest));
  }
  return move;
}

}  // namespace synth::sums
