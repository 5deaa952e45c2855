#include "kernel/sums/conflicts.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/poll.hpp"

namespace synth::sums {
namespace {

bool legal_at_start(const CellMove& move) {
  return std::ranges::all_of(move.tests, [](const auto& test) { return (test.second & 1) != 0; });
}

/// No write may turn a test that fails into one that holds. That is so where the test accepts no value that is written.
/// Otherwise it must hold at the start, and either accept all that is written, or be of a cell that is written only
/// once. By induction, the moves that are not legal at the start are then never made, so their writes do not count.
void require_no_revival(const CellGame& game, const std::vector<CellMove>& live) {
  std::vector<Word> written(game.values.size());
  std::vector<bool> written_once(game.values.size(), true);
  for (const CellMove& move : live) {
    for (const auto& [cell, value] : move.writes) written[cell] |= Word{1} << value;
  }
  for (const CellMove& move : live) {
    for (const auto& [cell, value] : move.writes) {
      if (!move.tests.contains(cell) || (move.tests.at(cell) & written[cell]) != 0) written_once[cell] = false;
    }
  }
  for (const std::vector<CellMove>& moves : game.moves) {
    for (const CellMove& move : moves) {
      for (const auto& [cell, accepted] : move.tests) {
        const bool accepts_all = (written[cell] & ~accepted) == 0;
        require_form((accepted & written[cell]) == 0 || ((accepted & 1) != 0 && (accepts_all || written_once[cell])),
                     "a move can make another legal");
      }
    }
  }
}

}  // namespace

bool Conflicts::impartial() const {
  if (size() != 2 * firsts) return false;
  for (int move = 0; move < firsts; ++move) {
    bool alike = moves[move].name == moves[firsts + move].name && spoilt[move] == spoilt[firsts + move];
    spoilt[move].for_each([&](int one) { alike = alike && spoilt[move].test((one + firsts) % size()); });
    if (!alike) return false;
  }
  return true;
}

Conflicts conflicts_of(const CellGame& game) {
  Conflicts graph;
  for (const std::vector<CellMove>& moves : game.moves) {
    graph.firsts = graph.size();
    std::ranges::copy_if(moves, std::back_inserter(graph.moves), legal_at_start);
  }
  require_no_revival(game, graph.moves);
  std::vector<std::vector<std::pair<int, Word>>> testers(game.values.size());
  for (int move = 0; move < graph.size(); ++move) {
    for (const auto& [cell, accepted] : graph.moves[move].tests) testers[cell].emplace_back(move, accepted);
  }
  for (const CellMove& move : graph.moves) {
    poll();
    Bits& spoilt = graph.spoilt.emplace_back(graph.size());
    for (const auto& [cell, value] : move.writes) {
      for (const auto& [tester, accepted] : testers[cell]) {
        if ((accepted >> value & 1) == 0) spoilt.set(tester);
      }
    }
  }
  for (int move = 0; move < graph.size(); ++move) {
    require_form(graph.spoilt[move].test(move), "a move can be made twice");
    graph.spoilt[move].for_each(
        [&](int one) { require_form(graph.spoilt[one].test(move), "a move spoils one that does not spoil it"); });
  }
  return graph;
}

}  // namespace synth::sums
