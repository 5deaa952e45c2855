#include "strategy/defence.hpp"

namespace synth {

std::vector<Move> listed_moves(const Referee& referee) {
  constexpr std::size_t kMostListed = 1024;
  try {
    const std::vector<Move> moves = referee.moves();
    return moves.size() <= kMostListed ? moves : std::vector<Move>();
  } catch (const InputError&) {
    return {};
  }
}

Defence::Defence(const Proof* proof) {
  for (LemmaId lemma = kFirstLemma; proof != nullptr && lemma < proof->lemmas.size(); ++lemma) {
    int height = 1;
    for (const Link& link : proof->lemmas.has_leaf(lemma) ? std::span<const Link>() : proof->lemmas.links(lemma)) {
      if (link.lemma != kSettled && link.lemma < lemma) height = std::max(height, heights_[link.lemma] + 1);
    }
    heights_.push_back(height);
  }
}

Move Defence::best(const Referee& referee, Player& player) const {
  Random random(0);
  Move best = player.challenge(referee, random, true);
  if (heights_.empty() || best == kNoMove) return best;
  const auto height_after = [&](Move move) {
    const LemmaId lemma = player.foresee(referee, move);
    return lemma == kSettled ? 0 : heights_[lemma];
  };
  int highest = height_after(best);
  for (const Move move : listed_moves(referee)) {
    if (const int height = height_after(move); height > highest) std::tie(best, highest) = std::pair(move, height);
  }
  return best;
}

}  // namespace synth
