#include "kernel/games/arithmetic.hpp"

#include <algorithm>
#include <set>

namespace synth {
namespace {

std::set<Polyhedron> pieces_under(const Region& region, const LinearMap& map) {
  std::set<Polyhedron> pieces;
  for (const Polyhedron& piece : region) pieces.insert(in_order(preimage(piece, map)));
  return pieces;
}

using WrittenMove = std::pair<Polyhedron, std::set<LinearMap>>;

std::vector<WrittenMove> moves_under(const ArithmeticGame& game, const LinearMap& map) {
  std::vector<WrittenMove> moves;
  for (const ArithmeticMove& move : game.moves) {
    WrittenMove& written = moves.emplace_back(in_order(preimage(move.legal, map)), std::set<LinearMap>());
    for (const LinearMap& outcome : move.outcomes) written.second.insert(after(outcome, map));
  }
  return moves;
}

}  // namespace

VariableSymmetries::VariableSymmetries(const ArithmeticGame& game) {
  constexpr int kMostPermuted = 6;
  const LinearMap same = identity_then(game.variables);
  const std::vector<WrittenMove> moves = moves_under(game, same);
  std::vector<bool> repeats(moves.size());
  LinearMap map = same;
  std::ranges::sort(map);
  all_.push_back(same);
  for (bool more = game.variables <= kMostPermuted; more; more = std::ranges::next_permutation(map).found) {
    const std::vector<WrittenMove> images = moves_under(game, map);
    if (map == same || pieces_under({game.domain}, map) != pieces_under({game.domain}, same) ||
        pieces_under(game.goal, map) != pieces_under(game.goal, same) || !std::ranges::is_permutation(images, moves)) {
      continue;
    }
    all_.push_back(map);
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (std::ranges::find(moves, images[i]) < moves.begin() + static_cast<int>(i)) repeats[i] = true;
    }
  }
  for (int move = 0; move < std::ssize(moves); ++move) {
    if (!repeats[move]) distinct_moves_.push_back(move);
  }
}

Region VariableSymmetries::spread(const Region& region) const {
  std::set<Polyhedron> pieces;
  for (const LinearMap& map : all_) pieces.merge(pieces_under(region, map));
  return {pieces.begin(), pieces.end()};
}

LinearMap identity_then(int variables, const std::vector<Term>& rest) {
  LinearMap map;
  for (int i = 0; i < variables; ++i) map.push_back(Term::variable(i));
  return joined(std::move(map), rest);
}

LinearMap after(const LinearMap& terms, const LinearMap& inner) {
  LinearMap map;
  for (const Term& term : terms) map.push_back(term.substituted(inner));
  return map;
}

}  // namespace synth
